//! Anyone's f-puzzles JSON as a puzzle. Whatever might be a rule is understood or refused.

use alloc::string::{String, ToString};
use alloc::{format, vec, vec::Vec};

use serde_json::{Map, Value};

use crate::error::{Error, refuse};
use crate::variant::geometry::CELLS;
use crate::variant::geometry::{Cells, mask_of, step};
use crate::variant::json::DIRECTIONS;
use crate::variant::kinds::KINDS;
use crate::variant::mark::{Form, Kind, Mark};
use crate::variant::marked::Marked;
use crate::{Board, BoardRef, Rules, Size};

/// Far more than fit on a board that a person can read.
const MOST_MARKS: usize = 1000;
/// Fields that say nothing about the digits, though they hold a list or `true`.
const HARMLESS: &[&str] = &[
    "grid",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "fogofwar",
    "foglight",
];
/// The fields of a cell and of a mark that are read, or that only colour them or hold a player's notes.
const CELL_FIELDS: &str =
    "value given region c cArray highlight centerPencilMarks cornerPencilMarks candidates";
const MARK_FIELDS: &str = "cell cells lines value direction baseC fontC outlineC width fromConstraint isNewConstraint isLLConstraint";
/// Fields that only draw. Setters use them for rules that the format lacks.
const DRAWINGS: &[&str] = &["line", "circle", "rectangle", "text", "cage"];

/// A puzzle that was read from f-puzzles' JSON.
///
/// ```
/// use sudoku_sizes::Fpuzzle;
///
/// let read = Fpuzzle::parse(r#"{"size":4,"antiknight":true,"grid":[
///     [{"value":1,"given":true},{"value":2,"given":true},{"value":3,"given":true},{}],
///     [{},{},{},{}], [{},{},{},{}], [{},{},{},{}]]}"#)?;
/// assert_eq!(read.puzzle().solve()?.to_string(), "1234432134122143");
/// # Ok::<(), sudoku_sizes::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fpuzzle {
    /// Its size and marks.
    pub rules: Rules,
    /// Its givens.
    pub clues: Board,
    /// The solution that it states, unchecked.
    pub solution: Option<Board>,
}

impl Fpuzzle {
    /// Reads one JSON object. Its fields of text or numbers, such as `title`, are passed over.
    ///
    /// # Errors
    ///
    /// If it is damaged, or has a field that may be a rule unknown here. A mere drawing may be one,
    /// unless the other rules leave one solution.
    pub fn parse(json: &str) -> Result<Self, Error> {
        let fields: Map<String, Value> = serde_json::from_str(json)
            .map_err(|cause| Error::Refused(format!("this is not f-puzzles' JSON: {cause}")))?;
        let (size, clues, regions) = grid(&fields)?;
        let mut reader = Reader {
            size,
            marks: Vec::new(),
        };
        reader.regions(&regions)?;
        let mut drawn = None;
        for (key, value) in fields
            .iter()
            .filter(|(key, value)| is_set(value) && !HARMLESS.contains(&key.as_str()))
        {
            if DRAWINGS.contains(&key.as_str()) {
                for drawing in list(value) {
                    drawn = drawn.or(may_hide_a_rule(drawing, &fields)?.then_some(key));
                }
            } else {
                reader
                    .field(key, value)
                    .map_err(|cause| Error::Refused(format!("{key}: {cause}")))?;
            }
        }
        let read = Self {
            rules: Rules::marked(size, Marked::new(reader.marks)),
            clues,
            solution: solution(fields.get("solution").unwrap_or(&Value::Null), size)?,
        };
        if let Some(key) = drawn.filter(|_| read.puzzle().solve().is_err()) {
            refuse!(
                "{key}: this drawing stands for no known rule, and the known ones don't give one solution"
            );
        }
        Ok(read)
    }

    /// Whether a field of this name, however it is spelled, would hold a rule that is known here.
    pub fn names_a_rule(key: &str) -> bool {
        let key = letters(key);
        key == "negative"
            || KINDS
                .iter()
                .any(|kind| kind.form != Form::Region && kind.key == key)
    }

    /// The givens with their rules.
    pub fn puzzle(&self) -> BoardRef<'_> {
        BoardRef::new(&self.rules, self.clues.cells())
    }
}

fn is_set(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::Array(entries) => !entries.is_empty(),
        Value::String(text) => !text.is_empty(),
        _ => true,
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn letters(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '+', '_'], "")
}

/// A drawing can say which of the puzzle's rules it shows, such as `German Whispers`. One without
/// cells only carries some text.
fn may_hide_a_rule(drawing: &Value, fields: &Map<String, Value>) -> Result<bool, Error> {
    let Some(name) = drawing["fromConstraint"].as_str() else {
        return Ok(is_set(&drawing["cells"]) || is_set(&drawing["lines"]));
    };
    let mut listed = KINDS
        .iter()
        .filter(|kind| fields.get(kind.key).is_some_and(is_set));
    if !listed.any(|kind| letters(name).ends_with(kind.key)) {
        refuse!("a drawing stands for the rule {name:.40?}, which is not known or not listed");
    }
    Ok(false)
}

/// Refuses a field of a cell or a mark that may change its rule.
fn check_fields(entry: &Value, known: &str) -> Result<(), Error> {
    let is_known = |key: &str| known.split(' ').any(|known| known == key);
    for (key, value) in entry.as_object().into_iter().flatten() {
        // A cage's digits differ unless it says otherwise.
        if if key == "unique" {
            *value == false
        } else {
            is_set(value) && !is_known(key)
        } {
            refuse!("the field {key:.40} may be a rule that is not known");
        }
    }
    Ok(())
}

/// A whole number, which may be in quotes.
fn number(value: &Value) -> Result<Option<u16>, Error> {
    let text = value
        .as_str()
        .map_or_else(|| value.to_string(), |text| text.trim().into());
    // Data frames write whole numbers so, in a column that has gaps.
    match text.strip_suffix(".0").unwrap_or(&text).parse() {
        Ok(number) => Ok(Some(number)),
        Err(_) if !is_set(value) => Ok(None),
        Err(_) => refuse!(
            "{:.40} is not a whole number below 65,536",
            value.to_string()
        ),
    }
}

/// The size, the givens, and each cell's region unless those are boxes.
fn grid(fields: &Map<String, Value>) -> Result<(Size, Board, Vec<usize>), Error> {
    let rows = fields.get("grid").map_or(&[][..], list);
    let side = number(fields.get("size").unwrap_or(&Value::Null))?.map_or(rows.len(), usize::from);
    let Some(usual) = Size::from_side(side) else {
        refuse!("the size is {side}, but the sizes are 4, 6, 9, 12 and 16");
    };
    if rows.len() != side
        || rows
            .iter()
            .any(|row| list(row).len() != side || !list(row).iter().all(Value::is_object))
    {
        refuse!("the grid must be {side} lists of {side} objects");
    }
    let (mut digits, mut regions) = (Vec::new(), Vec::new());
    for (cell, entry) in rows.iter().flat_map(list).enumerate() {
        let given = if is_set(&entry["given"]) {
            number(&entry["value"])?
        } else {
            None
        };
        digits.push(given.map_or(0, |digit| digit.min(255) as u8));
        regions.push(match entry.get("region").map(number).transpose()? {
            None => usual.houses_of(cell)[2] - 2 * side,
            Some(Some(region)) => region.into(),
            Some(None) => refuse!("{} is in no region", usual.name_of(cell)),
        });
        check_fields(entry, CELL_FIELDS)?;
    }
    let are_boxes = |size: &&Size| {
        let first_in =
            |cell| (0..cell).find(|&other| size.houses_of(other)[2] == size.houses_of(cell)[2]);
        let first_like = |cell| (0..cell).find(|&other| regions[other] == regions[cell]);
        size.side() == side && (0..side * side).all(|cell| first_in(cell) == first_like(cell))
    };
    let (size, regions) = Size::ALL
        .iter()
        .find(are_boxes)
        .map_or((usual, regions.clone()), |&size| (size, vec![]));
    Ok((size, Board::new(size, &digits)?, regions))
}

/// It is a list or a text, and blank or partial where the setter has given none.
fn solution(value: &Value, size: Size) -> Result<Option<Board>, Error> {
    let digit = |entry: &Value| {
        number(entry)
            .ok()
            .flatten()
            .map_or(0, |digit| digit.min(255) as u8)
    };
    let board = match value {
        Value::String(text) if !text.is_empty() => Board::parse(size, &text.replace(',', "")),
        Value::Array(entries) if !entries.is_empty() => {
            let flat = entries.iter().flat_map(|entry| {
                entry
                    .as_array()
                    .map_or(core::slice::from_ref(entry), Vec::as_slice)
            });
            Board::new(size, &Vec::from_iter(flat.map(digit)))
        }
        _ => return Ok(None),
    };
    let board = board.map_err(|cause| Error::Refused(format!("solution: {cause}")))?;
    Ok((!board.cells().contains(&0)).then_some(board))
}

struct Reader {
    size: Size,
    marks: Vec<Mark>,
}

impl Reader {
    fn add(&mut self, mark: impl FnOnce() -> Mark) -> Result<(), Error> {
        if self.size.cells() > CELLS {
            refuse!("boards larger than 9×9 can have only the classic rules");
        } else if self.marks.len() == MOST_MARKS {
            refuse!("a puzzle can have {MOST_MARKS} marks at most");
        }
        self.marks.push(mark());
        Ok(())
    }

    fn regions(&mut self, regions: &[usize]) -> Result<(), Error> {
        let kind = KINDS
            .iter()
            .find(|kind| kind.form == Form::Region)
            .expect("jigsaws are known");
        let mut numbers = regions.to_vec();
        numbers.sort_unstable();
        for same in numbers.chunk_by(|a, b| a == b) {
            if same.len() != self.size.side() {
                refuse!(
                    "region {} has {} cells, not {}",
                    same[0],
                    same.len(),
                    self.size.side()
                );
            }
            let cells = (0..regions.len()).filter(|&cell| regions[cell] == same[0]);
            self.add(|| kind.on(&Cells::from_iter(cells.map(|cell| cell as u8)), None))?;
        }
        Ok(())
    }

    fn field(&mut self, key: &str, value: &Value) -> Result<(), Error> {
        if key == "negative" && value.is_array() {
            return list(value).iter().try_for_each(|name| {
                match KINDS
                    .iter()
                    .find(|kind| matches!(kind.form, Form::Negative(own) if name == own))
                {
                    Some(kind) => self.add(|| kind.on(&[], None)),
                    None if HARMLESS.iter().any(|harmless| name == harmless) => Ok(()),
                    None => refuse!("the rule {:.40} is not known", name.to_string()),
                }
            });
        }
        let is_named = |kind: &&&Kind| match kind.form {
            Form::Diagonal => key.strip_suffix(['+', '-']) == Some(kind.key),
            Form::Region | Form::Negative(_) => false,
            _ => kind.key == key,
        };
        let size = self.size;
        match (
            KINDS.iter().find(is_named).map(|&kind| (kind, kind.form)),
            value,
        ) {
            (None, Value::String(_) | Value::Number(_)) if !Fpuzzle::names_a_rule(key) => Ok(()),
            (None, _) => refuse!("this rule is not known in this form"),
            (Some((kind, Form::Flag)), Value::Bool(_)) => self.add(|| kind.on(&[], None)),
            (Some((kind, Form::Diagonal)), Value::Bool(_)) => {
                self.add(|| Mark::diagonal(kind, size, key.ends_with('+')))
            }
            (Some((_, Form::Flag | Form::Diagonal)), _) => refuse!("it must be true or false"),
            (Some((kind, _)), Value::Array(entries)) => {
                entries.iter().try_for_each(|entry| self.entry(kind, entry))
            }
            (Some(_), _) => refuse!("it must be a list"),
        }
    }

    fn entry(&mut self, kind: &'static Kind, entry: &Value) -> Result<(), Error> {
        check_fields(entry, MARK_FIELDS)?;
        let usual = (kind.usual_value)(self.size.side() as u16);
        let value = || Ok::<_, Error>(number(&entry["value"])?.or(usual));
        let lines = || match list(&entry["lines"]) {
            [] => refuse!("an entry has no lines"),
            lines => Ok(lines),
        };
        let mut marks = Vec::new();
        match kind.form {
            Form::Cell => marks.push((self.cells(core::slice::from_ref(&entry["cell"]))?, None)),
            Form::Area => {
                let mut cells = self.cells(list(&entry["cells"]))?;
                cells.sort_unstable();
                cells.dedup();
                marks.push((cells, value()?));
            }
            Form::Edge(letters) => {
                let text = entry["value"].as_str().unwrap_or_default();
                let value = match letters
                    .iter()
                    .find(|letter| letter.0.eq_ignore_ascii_case(text.trim()))
                {
                    Some(letter) => Some(letter.1),
                    None if letters.is_empty() => value()?,
                    None => refuse!("{text:.40?} is none of its letters"),
                };
                let cells = self.cells(list(&entry["cells"]))?;
                if cells.len() != 2 || cells[0] == cells[1] {
                    refuse!("an entry must have two cells");
                }
                marks.push((cells, value));
            }
            Form::Line { .. } => {
                let value = if usual.is_some() {
                    value()?.filter(|&value| value > 0).or(usual)
                } else {
                    None
                };
                for line in lines()? {
                    let cells = self.cells(list(line))?;
                    let open =
                        &cells[usize::from(cells.len() > 1 && cells.first() == cells.last())..];
                    if kind.has_no_repeats && mask_of(open).count_ones() as usize != open.len() {
                        refuse!("a line passes through a cell twice");
                    }
                    marks.push((cells, value));
                }
            }
            Form::Arrow => {
                let bulb = self.cells(list(&entry["cells"]))?;
                for line in lines()? {
                    let line = self.cells(list(line))?;
                    if bulb.len() > 3 || line.len() < 2 || !bulb.contains(&line[0]) {
                        refuse!("an arrow must lead out of a bulb of one to three cells");
                    }
                    marks.push((
                        bulb.iter().chain(&line[1..]).copied().collect(),
                        Some(bulb.len() as u16),
                    ));
                }
            }
            // Without a number, it says nothing.
            Form::Outside { is_diagonal } => {
                if let Some(value) = value()? {
                    marks.push((self.ray(entry, is_diagonal)?, Some(value)));
                }
            }
            _ => unreachable!("the other forms have no entries"),
        }
        marks
            .into_iter()
            .try_for_each(|(cells, value): (Cells, _)| self.add(|| kind.on(&cells, value)))
    }

    /// The cells that a mark outside the board points at.
    fn ray(&self, entry: &Value, is_diagonal: bool) -> Result<Cells, Error> {
        let (side, (row, column)) = (self.size.side() as i8, place(&entry["cell"])?);
        let inwards = |line: i8| i8::from(line < 0) - i8::from(line >= side);
        let named = DIRECTIONS
            .iter()
            .find(|known| entry["direction"] == known.0);
        let by = if is_diagonal {
            named.map_or((0, 0), |known| known.1)
        } else {
            (inwards(row), inwards(column))
        };
        let is_outside =
            (inwards(row), inwards(column)) != (0, 0) && (by.0 * by.1 != 0) == is_diagonal;
        let Some(first) = self
            .cell((row + by.0, column + by.1))
            .filter(|_| is_outside)
        else {
            refuse!("the mark at {} doesn't point into the board", entry["cell"]);
        };
        Ok(core::iter::successors(Some(first), |&cell| step(self.size, cell, by)).collect())
    }

    fn cell(&self, (row, column): (i8, i8)) -> Option<u8> {
        let side = self.size.side().min(9) as i8;
        ((0..side).contains(&row) && (0..side).contains(&column))
            .then(|| (row * side + column) as u8)
    }

    fn cells(&self, names: &[Value]) -> Result<Cells, Error> {
        if names.is_empty() || names.len() > CELLS + 1 {
            refuse!("an entry has {} cells", names.len());
        }
        let cell = |name| match self.cell(place(name)?) {
            Some(cell) => Ok(cell),
            None => refuse!("{name} is not on the board"),
        };
        names.iter().map(cell).collect()
    }
}

/// The row and column of a name such as `R1C2`, from 0.
fn place(name: &Value) -> Result<(i8, i8), Error> {
    let lines = name
        .as_str()
        .and_then(|name| name.strip_prefix(['R', 'r'])?.split_once(['C', 'c']));
    let line = |text: &str| {
        Some(
            text.parse::<i8>()
                .ok()
                .filter(|line| (0..100).contains(line))?
                - 1,
        )
    };
    match lines.and_then(|(row, column)| line(row).zip(line(column))) {
        Some(place) => Ok(place),
        None => refuse!("{:.40} is not a cell such as \"R1C2\"", name.to_string()),
    }
}

//! A model's answers, row for row. No row is passed over, and none is an error.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use sudoku_sizes::{Rules, Size};
use sudoku_support::spelling::option;

use crate::ahead::Ahead;
use crate::board::{Cells, are_cells, has_clash};
use crate::decode::typed::rows::Need;
use crate::decode::{Rows, Step, Subject};
use crate::error::{ReadError, fatal};
use crate::grammar::answer::answer_in;
use crate::grammar::chat::Chat;
use crate::names;
use crate::parcel::{Item, Keying, Parcel, Parcels};
use crate::record::Options;
use crate::records::lines::Lines;
use crate::records::queue::Queue;
use crate::roles::{answer, cell_names};
use crate::row::{Form, LeftOut, Names, Row, listed};
use crate::text::excerpt;
use crate::value::FieldValue;

/// More lines than the largest drawing has.
const SAMPLE: u64 = 64;

/// One row of a file of predictions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prediction {
    /// The line on which it starts, or its row in a typed file, from 1.
    pub line: u64,
    /// Its id, if it has one.
    pub id: Option<String>,
    /// What the model said. It may be anything.
    pub value: FieldValue,
    /// The puzzle that it answers, if the row shows that beyond doubt.
    pub puzzle: Option<Box<Cells>>,
    /// That puzzle's marks, if the row shows a whole variant.
    pub rules: Option<Rules>,
}

impl Prediction {
    /// One with neither id nor puzzle.
    pub fn new(value: FieldValue, line: u64) -> Self {
        Self {
            line,
            id: None,
            value,
            puzzle: None,
            rules: None,
        }
    }

    fn of_text(text: &str, line: u64) -> Self {
        Self::new(FieldValue::Text(text.into()), line)
    }
}

impl Item for Prediction {
    /// Few, since a parcel of records mostly ends within one, whose first part has to be moved.
    const PARCEL: usize = 128;

    fn line_mut(&mut self) -> &mut u64 {
        &mut self.line
    }
}

/// Where rows with these names have their answer, id and puzzle.
#[derive(Clone, Default)]
struct Roles {
    names: Option<Arc<Names>>,
    answer: Option<usize>,
    /// The answer's fields, if it has one for each cell.
    cells: Vec<usize>,
    id: Option<usize>,
    question: Option<usize>,
    /// The puzzle with its marks.
    whole: Option<usize>,
}

/// Streams a file of predictions: one for each line, row or item of a list, whatever it holds.
///
/// An error concerns the whole file, and ends the reading.
pub struct PredictionReader {
    rows: Rows,
    wanted: Option<String>,
    id: String,
    /// What came of going to the row that is yet to be read.
    pending: Option<Result<Step, ReadError>>,
    /// The lines before that row.
    early: VecDeque<Prediction>,
    /// For a file of bare boards that take several lines each.
    drawn: Option<(Lines, Queue)>,
    roles: Roles,
    /// The answers' column, once a row has had it, and what messages call it.
    column: Option<(String, String)>,
    /// Names in earlier rows that a later row's must be weighed against.
    rivals: Vec<String>,
    /// Why the first row with names had no such column.
    refusal: Option<ReadError>,
    has_ended: bool,
    parcels: Ahead<Parcel<Prediction>>,
    keying: Option<Keying<Prediction>>,
}

impl PredictionReader {
    /// Opens a file, or standard input if the path is `-`.
    ///
    /// Without `column`, the answers are under a name such as `prediction`, or else in
    /// the only column that could hold them.
    pub fn open(path: &Path, column: Option<&str>, size: Size) -> Result<Self, ReadError> {
        let options = Options {
            column: column.map(Into::into),
            size,
            ..Options::default()
        };
        let mut reader = Self {
            rows: Rows::open(path, Subject::Answers, &options)?,
            wanted: column.map(names::plain),
            id: "id".into(),
            pending: None,
            early: VecDeque::new(),
            drawn: None,
            roles: Roles::default(),
            column: None,
            rivals: Vec::new(),
            refusal: None,
            has_ended: false,
            parcels: Ahead::new(1),
            keying: None,
        };
        if reader.rows.is_typed() {
            reader
                .choose()
                .map_err(|it| it.in_file(&reader.rows.name))?;
        }
        reader.start(&options);
        Ok(reader)
    }

    /// Goes to the first row that has names or a board. The lines before it may draw boards.
    fn start(&mut self, options: &Options) {
        let (mut lines, mut queue, size) = (Lines::new(options), Queue::default(), options.size);
        let mut step = self.rows.advance(true);
        while let (Ok(Step::Row), row) = (&step, &self.rows.row)
            && (row.form == Form::Line && row.line < SAMPLE)
            && (row
                .value(0)
                .numbers(size)
                .or_else(|| answer_in(&row.text(0), size)))
            .is_none()
        {
            lines.read(row.get(0), row.line, &mut queue);
            self.early
                .push_back(Prediction::new(row.value(0), row.line));
            step = self.rows.advance(true);
        }
        if step == Ok(Step::End) {
            lines.finish(&mut queue);
        }
        if options.column.is_none() && queue.has_record() {
            (self.early, self.drawn) = (VecDeque::new(), Some((lines, queue)));
        }
        self.pending = Some(step);
    }

    /// The columns of the first row that may hold ids, best first, with their values.
    pub fn ids(&self) -> Vec<(String, String)> {
        let row = &self.rows.row;
        let named = (row.names.plain.iter().zip(0..)).filter(|(name, _)| names::is_id(name));
        let mut ids =
            Vec::from_iter(named.map(|(id, at)| (id.clone(), row.text(at).trim().into())));
        ids.sort_by_key(|(name, _)| names::id_rank(name));
        ids
    }

    /// Takes the ids from this one of [`Self::ids`], and not from `id`.
    pub fn use_id(&mut self, name: &str) {
        (self.id, self.roles) = (name.into(), Roles::default());
    }

    /// What messages call the column that the answers so far came from, if the file has columns.
    pub fn column(&self) -> Option<String> {
        let (name, shown) = self.column.as_ref()?;
        (name != "board" || self.rows.row.names.written.len() > 1).then(|| shown.clone())
    }

    /// Gives the latest row's columns their roles. An object may lack the answer, but no table.
    fn choose(&mut self) -> Result<(), ReadError> {
        let (row, wanted) = (&self.rows.row, self.wanted.as_deref());
        let (own, line) = (row.names.clone(), Some(row.line).filter(|&line| line > 0));
        self.rivals.retain(|rival| !own.plain.contains(rival));
        let mut all = [&own.plain[..], &self.rivals].concat();
        let runs = cell_names::runs(&own.plain, row.size);
        for run in &runs {
            run.fields.iter().for_each(|&at| all[at].clear());
            all[run.fields[0]].clone_from(&run.name);
        }
        let (at, flag) = (answer::column(&all, wanted), option("prediction"));
        let (chosen, array) = (at.map(|at| &all[at]), at.and_then(|at| own.left_out(at)));
        let mut candidates = answer::candidates(&all).map(|at| &all[at]);
        if let (None, Some((column, _))) = (wanted, &self.column)
            && chosen != Some(column)
        {
            let rival = chosen.or_else(|| candidates.find(|&name| name != column));
            let rival = rival.map_or("a puzzle beside it".into(), |name| excerpt(name));
            let cause = format!(
                "the answers so far were under {}, but this row has {rival}; name their column with {flag}",
                excerpt(column)
            );
            return Err(fatal(line, cause));
        } else if let Some(array) = array.filter(|array| !array.has_wrong_length) {
            return Err(fatal(None, unreadable(array)));
        } else if let Some(name) = chosen {
            self.column = Some((name.clone(), array.map_or_else(|| excerpt(name), described)));
        } else {
            let mut cause = match wanted.map(excerpt) {
                Some(wanted) => format!(
                    "there is no column {wanted}; the columns are {}",
                    listed(&all)
                ),
                None => format!(
                    "name the column of the answers with {flag}: {}",
                    listed(&all)
                ),
            };
            cause.extend(
                own.left_out
                    .iter()
                    .map(|it| format!("; {}", unreadable(it))),
            );
            if row.form != Form::Object {
                return Err(fatal(line, cause));
            }
            self.refusal.get_or_insert(fatal(line, cause));
        }
        // Two are enough to keep a doubt alive.
        let rivals = chosen.map_or_else(|| candidates.take(2).collect(), |name| vec![name]);
        self.rivals = Vec::from_iter(rivals.into_iter().filter(|_| wanted.is_none()).cloned());
        let (id, question) = (own.position(&self.id), answer::question(&all));
        let run = runs.into_iter().find(|run| Some(run.fields[0]) == at);
        let cells = run.map_or(Vec::new(), |run| run.fields);
        let ids = (0..own.written.len()).filter(|&at| names::is_id(&all[at]));
        let whole = own.position("fpuzzles").or_else(|| own.position("link"));
        let fields = ids
            .chain(question)
            .chain(whole)
            .chain(at)
            .chain(cells.clone());
        self.rows.need(Need::Only(fields.collect()));
        self.roles = Roles {
            names: Some(own),
            answer: at,
            cells,
            id,
            question,
            whole,
        };
        Ok(())
    }

    fn read(&mut self) -> Result<Option<Prediction>, ReadError> {
        loop {
            let found = match self.drawn.as_mut().and_then(|(_, queue)| queue.pop()) {
                Some(Ok(it)) => Some(Prediction::new(FieldValue::Numbers(it.puzzle), it.line)),
                Some(Err(error)) if !error.is_damaged_record() => return Err(error),
                Some(Err(error)) => error.line().map(|it| Prediction::of_text("damaged", it)),
                None => self.early.pop_front(),
            };
            if found.is_some() {
                return Ok(found);
            }
            let step = self
                .pending
                .take()
                .unwrap_or_else(|| self.rows.advance(true));
            let row = &self.rows.row;
            match (step, &mut self.drawn) {
                (Ok(Step::Row), Some((lines, queue))) if row.form == Form::Line => {
                    lines.read(row.get(0), row.line, queue);
                }
                (Ok(Step::Row), _) if row.has_names() => return self.named().map(Some),
                (Ok(Step::Row), _) => return Ok(Some(Prediction::new(row.value(0), row.line))),
                // The boards in what is left of an object may be the puzzle or its stored solution.
                (Err(error), _) if error.is_damaged_record() => {
                    return Ok(error.line().map(|line| Prediction::of_text("", line)));
                }
                (Err(error), _) => return Err(error),
                (Ok(_), Some((lines, queue))) if !lines.is_between_boards() => lines.finish(queue),
                (Ok(_), _) if self.column.is_some() || row.line == 0 => return Ok(None),
                (Ok(_), _) => {
                    let lacks = |name| fatal(None, format!("has no column {}", excerpt(name)));
                    let refusal = self.refusal.take().or(self.wanted.as_deref().map(lacks));
                    return refusal.map_or(Ok(None), Err);
                }
            }
        }
    }

    fn named(&mut self) -> Result<Prediction, ReadError> {
        if !self.roles.are_for(&self.rows.row) {
            self.choose()?;
        }
        Ok(self.roles.prediction(&self.rows.row))
    }
}

impl Roles {
    fn are_for(&self, row: &Row) -> bool {
        (self.names.iter()).any(|names| Arc::ptr_eq(names, &row.names))
    }

    fn prediction(&self, row: &Row) -> Prediction {
        let question = self.question.filter(|_| self.answer.is_some());
        let whole = self.whole.filter(|&at| Some(at) != self.answer);
        let whole = whole.and_then(|at| row.value(at).fpuzzle_of_size(row.size)?.ok());
        let givens = (whole.as_ref()).map(|it| Box::new(Cells::from_cells(it.clues.cells())));
        Prediction {
            line: row.line,
            id: self.id.map(|at| row.text(at).trim().to_owned()),
            value: match self.answer {
                Some(at) if row.names.left_out(at).is_some() => {
                    FieldValue::Text("a row of the wrong length".into())
                }
                _ if !self.cells.is_empty() => {
                    let cells = self.cells.iter().map(|&at| row.text(at));
                    FieldValue::Text(Vec::from_iter(cells).join(" "))
                }
                at => row.value(at.unwrap_or(row.len())),
            },
            rules: whole.map(|it| it.rules).filter(|it| !it.is_classic()),
            puzzle: givens
                .or_else(|| puzzle_in(row.value(question?), question == self.answer, row.size)),
        }
    }
}

impl Parcels<Prediction> for PredictionReader {
    fn read_ahead(&mut self, threads: usize, keying: Option<Keying<Prediction>>) {
        (self.parcels, self.keying) = (Ahead::new(threads), keying);
    }

    fn parcel(&mut self) -> Option<&mut Parcel<Prediction>> {
        let row = &self.rows.row;
        if self.parcels.is_due(&self.rows)
            && (self.pending.is_none() && self.early.is_empty() && self.drawn.is_none())
            && (!self.has_ended && (!row.has_names() || self.roles.are_for(row)))
        {
            let (roles, keying) = (self.roles.clone(), self.keying.clone());
            self.parcels.start(&mut self.rows, move |fork, to| {
                let prediction = match fork.next_alike()? {
                    row if row.has_names() => roles.prediction(row),
                    row => Prediction::new(row.value(0), row.line),
                };
                to.push(prediction, &keying);
                Some(())
            });
        }
        self.parcels.front(&mut self.rows)
    }
}

impl Iterator for PredictionReader {
    type Item = Result<Prediction, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.parcels.is_on()
            && let Some(parcel) = self.parcel()
        {
            return parcel.pop().map(Ok);
        }
        let item = (!self.has_ended).then(|| self.read())?;
        self.has_ended = !matches!(item, Ok(Some(_)));
        item.map_err(|it| it.in_file(&self.rows.name)).transpose()
    }
}

fn described(array: &LeftOut) -> String {
    let sizes = Vec::from_iter(array.sizes.iter().map(u64::to_string)).join("×");
    format!("{} ({sizes})", excerpt(&array.name))
}

fn unreadable(array: &LeftOut) -> String {
    described(array) + " can't be read as boards: " + &array.why
}

/// The puzzle in a board, a prompt or a chat's question. A model's own words never count.
fn puzzle_in(value: FieldValue, is_answer: bool, size: Size) -> Option<Box<Cells>> {
    let question = match &value {
        FieldValue::Text(text) => Chat::parse(text).map(|it| FieldValue::Text(it.question)),
        FieldValue::Numbers(_) => None,
    };
    let question = question.or((!is_answer).then_some(value))?;
    let cells = match question.numbers(size) {
        // An HRM trainer's tokens have 1 for a blank.
        Some(tokens) if tokens.is_full() => tokens.iter().map(|token| token - 1).collect(),
        digits => digits.or_else(|| question.board(size).ok())?,
    };
    let is_board = cells.len() == size.cells() && are_cells(&cells, size);
    (is_board && !cells.is_full() && !has_clash(&cells, size)).then(|| Box::new(cells))
}

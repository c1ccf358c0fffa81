//! A row as a line with holes for its boards.

use anyhow::{Context, Result, ensure};
use sudoku_read::{Cells, FieldSpan, fpuzzle_in, is_canonical_name, unquoted};
use sudoku_sizes::{Board, Size};

use super::boards::follows;
use super::change::Change;
use super::prose::{Search, has_words, is_brief};
use super::redone::Redone;
use super::spelling::Spelling;
use super::stencil::{Escape, Stencil, Text, verbatim};
use super::whole::{Whole, is_part};
use crate::format::{Ending, push_integer};
use crate::rewrite::{Field, Row, Style};

const GROUP: &[u8] = b"group";
const DROP: &str = "leave that column out";
/// Words in the names of columns that answer a question.
const REPLIES: &str = "answer response reply completion output chosen target label solution";

pub(super) struct Template<'a> {
    row: &'a Row<'a>,
    style: Style,
    size: Size,
    line: Stencil<'a>,
    redone: Redone<'a>,
    /// Whether the puzzle stands in a question, so that all other text may be about it.
    is_asked: bool,
    /// Bare boards in a .txt file get neither a header nor a group.
    stays_bare: bool,
}

impl<'a> Template<'a> {
    /// A row that has a group stays in it. Any other gets `group`.
    pub(super) fn new(
        row: &'a Row<'a>,
        puzzle: &'a Board,
        group: u64,
        ending: &Ending,
    ) -> Result<Self> {
        let style = Style::new(row, ending, false).filter(|it| it.is_json == row.is_json());
        let style = style.with_context(|| {
            let kept = if row.is_json() { "jsonl" } else { "csv" };
            let asked = &ending.extension;
            format!("these rows can't be written as .{asked}: name the output .{kept}")
        })?;
        let (record, size) = (row.record, puzzle.size());
        let mut template = Self {
            row,
            style,
            size,
            line: Stencil::for_a_line(),
            redone: Redone::new(puzzle, record.rules.as_ref(), &row.fields),
            is_asked: false,
            stays_bare: record.source.is_none() && ending.extension == "txt",
        };
        match record.source {
            // Lists of bare boards are long, and have nothing to search.
            None => template.line.push_board(*puzzle, Spelling::PLAIN),
            Some(_) => template.add_fields()?,
        }
        let text = &mut template.line.text;
        if !template.stays_bare && !has_group(row) {
            style.start_field(row.fields.len(), GROUP, text)?;
            push_integer(text, group);
        }
        style.end_row(text);
        // Whatever form the reader took them from, a board that stayed would be a wrong label.
        let mut needed = [&record.puzzle].into_iter().chain(&record.solution);
        ensure!(
            needed.all(|cells| template.line.shows(cells))
                && (!record.is_fpuzzle || template.line.shows_marks()),
            "a board can't be rewritten in the form that it has"
        );
        Ok(template)
    }

    pub(super) fn write(&self, by: &Change<'_>, out: &mut Vec<u8>) -> Result<()> {
        self.line.write(&self.redone, by, out)
    }

    /// A table without a header gets one only if a group after its cells would pass for one more.
    pub(super) fn write_header(&self, out: &mut Vec<u8>) -> Result<()> {
        if self.stays_bare {
            return Ok(());
        }
        let (row, puzzle) = (self.row, &self.row.record.puzzle);
        if let Some(layout) = row.layout.filter(|layout| layout.header.is_none()) {
            let last = layout.width.checked_sub(puzzle.len()).map(FieldSpan::Cells);
            let spans = [
                layout.solution,
                puzzle.contains(&0).then_some(layout.puzzle),
            ];
            if last.is_none() || !spans.contains(&last) {
                return Ok(());
            }
        }
        let names = row.names().chain((!has_group(row)).then_some(GROUP.into()));
        self.style.push_header(&Vec::from_iter(names), out)
    }

    fn add_fields(&mut self) -> Result<()> {
        let (row, mut boards, mut index) = (self.row, self.row.boards(), 0);
        let is_whole = self.add_own_members()?;
        let is_taken = |field: &Field<'_>| is_whole && is_part(&field.name, &field.value);
        if row.record.is_fpuzzle {
            let holds_whole = |field: &Field<'_>| {
                is_taken(field)
                    || fpuzzle_in(&String::from_utf8_lossy(&unquoted(&field.value))).is_some()
            };
            boards.retain(
                |(span, _)| !matches!(span, FieldSpan::Field(at) if holds_whole(&row.fields[*at])),
            );
        }
        self.is_asked = matches!(boards[..], [(FieldSpan::Field(at), board), ..]
            if *board == row.record.puzzle && has_words(&row.fields[at].value, self.size));
        while let Some(field) = row.fields.get(index) {
            if is_taken(field) {
                index += 1;
                continue;
            }
            (self.style).start_field(
                index + usize::from(is_whole),
                &field.name,
                &mut self.line.text,
            )?;
            index += self.add(index, &boards)?;
        }
        Ok(())
    }

    /// Starts the line with the puzzle's own members, if the row is an object of f-puzzles.
    fn add_own_members(&mut self) -> Result<bool> {
        let row = self.row;
        if !row.is_json() || !row.record.is_fpuzzle {
            return Ok(false);
        }
        let mut object = Vec::new();
        let parts = row.fields.iter().filter(|it| is_part(&it.name, &it.value));
        self.style.push_row(
            parts.map(|it| (&it.name, &it.value)),
            &mut object,
            |json, out| {
                out.extend_from_slice(json);
                Ok(())
            },
        )?;
        let Some((whole, _)) = Whole::of(&String::from_utf8_lossy(&object), row.record)? else {
            return Ok(false);
        };
        self.line.push_text(Text::Whole(whole.into()), verbatim);
        Ok(true)
    }

    /// Adds the field at `index`, or the board whose cells start there. Returns how many fields.
    fn add(&mut self, index: usize, boards: &[(FieldSpan, &'a Cells)]) -> Result<usize> {
        let (row, style, size) = (self.row, self.style, self.size);
        let Field { name, value } = &row.fields[index];
        let spans = [FieldSpan::Field(index), FieldSpan::Cells(index)];
        let mut here = boards.iter().filter(|(span, _)| spans.contains(span));
        // A board that doesn't follow the puzzle may only stand among words, as an example.
        ensure!(
            here.clone().all(|(_, board)| follows(row.record, board)) || has_words(value, size),
            "its {} is a board that contradicts the puzzle, so what a transform makes of it is \
             unknown; {DROP}",
            String::from_utf8_lossy(&row.names().nth(index).unwrap_or_default()).trim()
        );
        let first = here.next();
        if let Some(&(FieldSpan::Cells(_), board)) = first {
            self.add_cells(board, &row.fields[index..])?;
            return Ok(size.cells());
        }
        if let (Some(&(_, board)), None) = (first, here.next())
            && let Some((spelling, is_quoted)) = self.spell(board, value)
        {
            let board = board.to_board(size);
            (self.line).quoted_if(is_quoted, |line| line.push_board(board, spelling));
        } else if let Some(prose) = self.prose(name, value, first.is_some())? {
            let escape: Escape = match style.is_json {
                true => verbatim,
                false => |text| String::from_utf8_lossy(text).replace('"', "\"\"").into(),
            };
            let is_quoted = style.needs_quotes(value);
            (self.line).quoted_if(is_quoted, |line| line.push_escaped(prose, escape));
        } else if style.is_json {
            self.line.text.extend_from_slice(value);
        } else {
            style.push_text(value, &mut self.line.text)?;
        }
        Ok(1)
    }

    /// Adds a board that has one of the `fields` for each cell.
    fn add_cells(&mut self, board: &Cells, fields: &[Field<'_>]) -> Result<()> {
        let spelled = |cell: usize| fields.get(cell).map_or(&[][..], |field| &field.value);
        let (mut blank, first_blank) = (Vec::new(), board.iter().position(|&digit| digit == 0));
        (self.style).push_text(spelled(first_blank.unwrap_or(0)), &mut blank)?;
        let spelling = Spelling::in_fields(board, spelled, self.style.delimiter, blank);
        self.line.push_board(board.to_board(self.size), spelling);
        Ok(())
    }

    /// How to write a value that is just this board, and whether in quotes. Its own spelling stays
    /// where it can.
    fn spell(&self, board: &Cells, value: &'a [u8]) -> Option<(Spelling<'a>, bool)> {
        let (style, has_words) = (self.style, || has_words(value, self.size));
        let fits = |spelling: &Spelling<'_>| match style.is_json {
            true => spelling.stays_json(board),
            false => !value.contains(&b'"'),
        };
        if follows(self.row.record, board)
            && !(self.is_asked && has_words())
            && let Some(spelling) = Spelling::of(value, board).filter(fits)
        {
            return Some((spelling, style.needs_quotes(value)));
        }
        let is_just_a_board = !has_words() && !value.starts_with(b"{");
        is_just_a_board.then_some((Spelling::PLAIN, style.is_json))
    }

    /// Any other value with its holes, unless it has none. It is refused if a copy could be wrong.
    fn prose(&self, name: &[u8], value: &[u8], has_boards: bool) -> Result<Option<Stencil<'a>>> {
        let (record, named) = (self.row.record, self.redone.named(name));
        let is_harmless = match named {
            Some(_) => matches!(value, b"" | b"null" | b"\"\""),
            None => !self.is_asked && is_brief(value, self.size),
        };
        let name = || String::from_utf8_lossy(name).trim().to_lowercase();
        if !has_boards && (is_harmless || is_canonical_name(&name())) {
            return Ok(None);
        }
        let (name, found) = (name(), Search::of(value, record, &self.redone, named)?);
        let has_holes = found.stencil.has_holes();
        if let Some(column) = named {
            ensure!(
                has_holes,
                "its {name} is not our column {} for that puzzle, so it can't be worked out for \
                 the copies; {DROP}, or rename it if no transform changes it",
                column.name()
            );
        }
        ensure!(
            !found.speaks_of_cells,
            "its text speaks of single cells in {name:?}, which would be wrong after a transform"
        );
        if self.is_asked && record.solution.is_none() && value.iter().any(u8::is_ascii_digit) {
            let is_reply = REPLIES.split(' ').any(|word| name.contains(word)) && !has_holes
                || String::from_utf8_lossy(value).contains("assistant");
            ensure!(
                !is_reply,
                "its answer is no board, and might be wrong after a transform"
            );
        }
        Ok(has_holes.then_some(found.stencil))
    }
}

fn has_group(row: &Row<'_>) -> bool {
    match row.layout {
        Some(layout) => layout.group.is_some(),
        None => (row.fields.iter()).any(|field| field.name.eq_ignore_ascii_case(GROUP)),
    }
}

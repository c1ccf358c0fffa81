//! Makes a record of a row's fields, whether they come from text or from a typed file.

use std::sync::Arc;

use sudoku_support::count;
use sudoku_support::spelling::option;

use crate::board::Cells;
use crate::error::{ReadError, damaged, fatal};
use crate::grammar::alphabet::{lone_cell, spell};
use crate::grammar::causes::{MISSING_BOARD, why_no_board, wrong_length};
use crate::grammar::content::Content;
use crate::grammar::question::{Exchange, stored_solution};
use crate::layout::{FieldSpan, Layout};
use crate::record::{Detail, Record, Source};
use crate::row::{Form, Row};
use crate::text::{excerpt, lossy};

pub(super) const ONLY_SOLUTION: &str = "the puzzle is missing, and only its solution is there";
const STOOD_IN: &str = "this row has a puzzle in a column that had none in the first row, so the \
    boards so far were only solutions; choose the column with ";

pub(super) fn wrong_width(row: &Row, width: usize) -> ReadError {
    let length = count::of(row.len() as u64, "field");
    let cause = format!("the row has {length}, but the header has {width}");
    damaged(row.line, cause)
}

impl Layout {
    pub(crate) fn record(self: &Arc<Self>, row: &Row, detail: Detail) -> Result<Record, ReadError> {
        let mut asked = None;
        let puzzle = self.puzzle.board(row).ok_or(()).or_else(|()| {
            let fault = |cause: String| self.fault(self.puzzle, cause + &self.advice, row);
            let exchange = self.exchange(row).map_err(fault)?;
            asked = Some(exchange.solution);
            Ok(exchange.puzzle)
        });
        let asks = |span: &FieldSpan| matches!(span.content(row), Content::Puzzle | Content::Prose);
        // Programs leave out empty fields at the end, but a lone solution may have moved left.
        let mut names = self.header.iter().flatten().filter(|name| !name.is_empty());
        let may_have_moved =
            names.nth(row.len()).is_some() && puzzle.as_ref().is_ok_and(Cells::is_full);
        if self.doubts.iter().flatten().any(asks) {
            return Err(fatal(row.line, STOOD_IN.to_owned() + &option("column")));
        } else if may_have_moved || (row.len() > self.width && row.used() > self.width) {
            return Err(wrong_width(row, self.width));
        }
        let mut record = Record::bare(puzzle?, row.line);
        record.is_nested = row.is_nested;
        if let Some(mask) = self.mask.and_then(|span| span.board(row)) {
            let cells = record.puzzle.iter().zip(&*mask);
            let clues = Cells::from_iter(cells.map(|(&cell, &bit)| cell * u8::from(bit == 1)));
            // A mask that marks blanks says something else.
            if clues.clues() == mask.clues() {
                record.puzzle = clues;
            }
        }
        if self.kept.iter().any(Option::is_some) {
            record.kept = Vec::from_iter(self.kept.iter().map(|it| it.map(|at| row.value(at))));
        }
        if detail >= Detail::Solution {
            let solution = asked.or_else(|| Some(self.stored(self.solution?, row)));
            let fault = |cause| self.fault(self.solution.unwrap_or(self.puzzle), cause, row);
            record.solution = solution.unwrap_or(Ok(None)).map_err(fault)?;
            record.group = self.group.map(|at| row.text(at).trim().to_owned());
        }
        if detail == Detail::Source && (self.width > 1 || self.header.is_some()) {
            record.source = Some(self.source(row));
        }
        Ok(record)
    }

    fn source(self: &Arc<Self>, row: &Row) -> Source {
        let others = (self.others.iter()).filter_map(|&span| Some((span, span.board(row)?)));
        // A board with a key for each cell has none of its own.
        let key = |span| match span {
            FieldSpan::Field(at) => lossy(&row.names.written[at]).into_owned(),
            FieldSpan::Cells(_) => String::new(),
        };
        let field =
            |at| (row.cells(at)).map_or_else(|| row.get(at).into(), |it| spell(it, b'0', row.size));
        match row.form {
            Form::Object => Source::Json {
                object: row.object.clone(),
                puzzle_key: key(self.puzzle),
                solution_key: self.solution.map(key),
                other_boards: others.map(|(span, board)| (key(span), board)).collect(),
            },
            _ => Source::Fields {
                layout: Arc::clone(self),
                fields: (0..row.len()).map(field).collect(),
                other_boards: others.collect(),
            },
        }
    }

    /// The fields that [`Self::record`] looks at, short of [`Detail::Source`].
    pub(crate) fn fields_read(&self, row: &Row, detail: Detail) -> Vec<usize> {
        let needs_answer = detail > Detail::Puzzle || self.puzzle.board(row).is_none();
        let solution = self.solution.iter().filter(|_| needs_answer);
        let boards = solution
            .chain([&self.puzzle])
            .chain(&self.mask)
            .chain(self.doubts.iter().flatten());
        let values = self.kept.iter().flatten().copied().chain(self.group);
        values.chain(boards.flat_map(|it| it.fields(row))).collect()
    }

    /// The puzzle in a field that is no bare board.
    fn exchange(&self, row: &Row) -> Result<Exchange, String> {
        let text = (self.puzzle.text(row)).ok_or_else(|| why_no_cells(self.puzzle, row))?;
        if self.reads_answers {
            let board = stored_solution(&text, row.size)?;
            return Ok(board.ok_or_else(|| why_no_board(&text, row.size))?.into());
        }
        let answer = self.solution.map(|span| match span.board(row) {
            Some(board) => format!("{:?}", &board[..]),
            None => row.value(span.fields(row).start).text().into_owned(),
        });
        let answer = answer.filter(|answer| !answer.trim().is_empty());
        Exchange::read(&text, answer.as_deref(), row.size)
    }

    /// The solution beside a bare puzzle.
    fn stored(&self, span: FieldSpan, row: &Row) -> Result<Option<Cells>, String> {
        if let Some(board) = span.board(row) {
            return Ok(Some(board));
        }
        let text = span.text(row).ok_or_else(|| why_no_cells(span, row))?;
        match stored_solution(&text, row.size)? {
            None if !self.has_replies && text.contains(char::is_numeric) => {
                Err(why_no_board(&text, row.size))
            }
            board => Ok(board),
        }
    }

    /// A cause with the name of the column that it is in.
    fn fault(&self, span: FieldSpan, cause: String, row: &Row) -> ReadError {
        let at = match span {
            FieldSpan::Field(at) => Some(at),
            FieldSpan::Cells(_) => bad_cell(span, row),
        };
        let name = at.and_then(|at| match self.header.iter().flatten().nth(at) {
            Some(name) => Some(excerpt(&lossy(name))),
            None => (self.width > 1).then(|| (at + 1).to_string()),
        });
        let place = String::from_iter(name.map(|name| format!("column {name}: ")));
        damaged(row.line, place + &cause)
    }
}

fn bad_cell(span: FieldSpan, row: &Row) -> Option<usize> {
    (span.fields(row)).find(|&at| lone_cell(&row.text(at), row.size).is_none())
}

/// Why an array, or fields of a cell each, are no board.
fn why_no_cells(span: FieldSpan, row: &Row) -> String {
    match (span, span.cells(row), bad_cell(span, row)) {
        (FieldSpan::Field(at), ..) => row.value(at).board(row.size).err().unwrap_or_default(),
        (_, Some(Err(cause)), _) => cause,
        (.., Some(at)) => format!("{} is not a cell", excerpt(&row.text(at))),
        _ if span.fields(row).end <= row.len() => MISSING_BOARD.to_owned(),
        (FieldSpan::Cells(first), ..) => wrong_length(row.len().saturating_sub(first), row.size),
    }
}

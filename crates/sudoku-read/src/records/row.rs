//! Makes a record of a row's fields, whether they come from text or from a typed file.

use std::sync::Arc;

use sudoku_sizes::Fpuzzle;
use sudoku_support::count;
use sudoku_support::spelling::option;

use crate::board::{Cells, are_cells};
use crate::error::{ReadError, damaged, fatal};
use crate::grammar::alphabet::{lone_cell, spell};
use crate::grammar::causes::{MISSING_BOARD, why_no_board, wrong_length};
use crate::grammar::chat::Chat;
use crate::grammar::content::Content;
use crate::grammar::question::{Exchange, stored_solution};
use crate::layout::{FieldSpan, Layout};
use crate::record::{Batch, Detail, Record, Source};
use crate::row::{Form, Row};
use crate::signs::Sign;
use crate::text::{excerpt, lossy};

pub(super) const ONLY_SOLUTION: &str = "the puzzle is missing, and only its solution is there";
const OTHER_GIVENS: &str = "these are not the givens of the f-puzzles puzzle beside them";
const STOOD_IN: &str = "this row has a puzzle in a column that had none in the first row, so the \
    boards so far were only solutions; choose the column with ";

pub(super) fn wrong_width(row: &Row, width: usize) -> ReadError {
    let length = count::of(row.len() as u64, "field");
    let cause = format!("the row has {length}, but the header has {width}");
    damaged(row.line, cause)
}

impl Layout {
    pub(crate) fn record(self: &Arc<Self>, row: &Row, detail: Detail) -> Result<Record, ReadError> {
        if let Some(sign) = self.sign(row) {
            let read = sign.read(row)?;
            if !(self.is_chosen && read.rules.is_classic()) {
                return self.whole_record(read, row, detail);
            }
        }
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

        if let Some(mask) = self.mask.and_then(|span| span.board(row)) {
            let cells = record.puzzle.iter().zip(&*mask);
            let clues = Cells::from_iter(cells.map(|(&cell, &bit)| cell * u8::from(bit == 1)));
            // A mask that marks blanks says something else.
            if clues.clues() == mask.clues() {
                record.puzzle = clues;
            }
        }

        if detail >= Detail::Solution {
            let solution = asked.or_else(|| Some(self.stored(self.solution?, row)));
            let fault = |cause| self.fault(self.solution.unwrap_or(self.puzzle), cause, row);
            record.solution = solution.unwrap_or(Ok(None)).map_err(fault)?;
        }
        self.add_rest(&mut record, row, detail);
        Ok(record)
    }

    /// Adds the puzzle in a typed file's row if it is a bare board, which needs no record around it.
    #[inline]
    pub(crate) fn push_plain(&self, row: &Row, batch: &mut Batch) -> Option<()> {
        (self.doubts.is_none() && self.mask.is_none() && self.sign(row).is_none()).then_some(())?;
        match row.cells(self.puzzle.fields(row).start) {
            Some(cells) => are_cells(cells, row.size).then(|| batch.push(cells, row.line)),
            None => (self.puzzle.board(row).as_ref()).map(|it| batch.push(it, row.line)),
        }
    }

    /// Gives a record all that is no board.
    #[inline]
    fn add_rest(self: &Arc<Self>, record: &mut Record, row: &Row, detail: Detail) {
        record.is_nested = row.is_nested;
        if self.kept.iter().any(Option::is_some) {
            record.kept = Vec::from_iter(self.kept.iter().map(|it| it.map(|at| row.value(at))));
        }
        if detail >= Detail::Solution {
            record.group = self.group.map(|at| row.text(at).trim().to_owned());
        }
        if detail == Detail::Source && (self.width > 1 || self.header.is_some()) {
            record.source = Some(self.source(row));
        }
    }

    /// What shows that this row's puzzle is more than its cells.
    #[inline]
    pub(crate) fn sign(&self, row: &Row) -> Option<Sign> {
        let shown = self.signs.iter().copied().find(|sign| sign.shows_in(row));
        shown.or_else(|| Sign::in_field(row, self.puzzle.fields(row).start))
    }

    fn whole_record(
        self: &Arc<Self>,
        read: Fpuzzle,
        row: &Row,
        detail: Detail,
    ) -> Result<Record, ReadError> {
        let mut record = Record::of_fpuzzle(read, row.line);
        if row.used() > self.width {
            return Err(wrong_width(row, self.width));
        } else if let Some(span) = self.givens {
            let differ = match span.board(row) {
                Some(givens) => givens != record.puzzle,
                None => {
                    span.content(row) == Content::Damaged
                        && Sign::in_field(row, span.fields(row).start).is_none()
                }
            };
            if differ {
                return Err(self.fault(span, OTHER_GIVENS.to_owned(), row));
            }
        }
        record.solution = match detail {
            Detail::Puzzle => None,
            _ => self.beside_whole(row)?.or(record.solution),
        };
        match self.header {
            // Unlike a bare board, it can't be written again from its cells.
            None if self.width == 1 && detail == Detail::Source => {
                let is_json = row.get(0).trim_ascii_start().starts_with(b"{");
                let mut named = Self::of_width(1);
                named.header = Some(vec![if is_json { "fpuzzles" } else { "link" }.into()]);
                Arc::new(named).add_rest(&mut record, row, detail);
            }
            _ => self.add_rest(&mut record, row, detail),
        }
        Ok(record)
    }

    /// The solution in a column of its own or in a chat.
    fn beside_whole(&self, row: &Row) -> Result<Option<Cells>, ReadError> {
        let in_chat = || {
            let chat = Chat::parse(&self.puzzle.text(row)?)?;
            Some(stored_solution(&chat.answer, row.size))
        };
        let stored = self.solution.map(|span| self.stored(span, row));
        let fault = |cause| self.fault(self.solution.unwrap_or(self.puzzle), cause, row);
        stored.or_else(in_chat).unwrap_or(Ok(None)).map_err(fault)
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
            .chain(&self.givens)
            .chain(self.doubts.iter().flatten());
        let signs = self.signs.iter().flat_map(|sign| sign.fields(row));
        let values = (self.kept.iter().flatten().copied())
            .chain(self.group)
            .chain(signs);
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

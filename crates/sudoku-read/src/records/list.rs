//! Records of a line each without a header, from a bare board to a row of CSV. Each shows its own layout.

use std::sync::Arc;

use sudoku_support::spelling::option;

use super::row::ONLY_SOLUTION;
use crate::board::Cells;
use crate::error::{ReadError, damaged};
use crate::fpuzzles::{self, OTHER_LINK, is_fpuzzle};
use crate::grammar::content::Content;
use crate::grammar::{alphabet, bare, question};
use crate::layout::{FieldSpan, Layout};
use crate::record::{Options, Record};
use crate::roles::{lay_out, survey};
use crate::row::{NO_DELIMITER, Row};
use crate::text::lossy;

const SEVERAL: &str =
    "the line holds several boards; give each a line of its own, or choose one with ";

#[derive(Default)]
pub(super) struct List {
    pub(super) row: Row,
    /// That of the last record.
    pub(super) layout: Option<Arc<Layout>>,
}

impl List {
    /// The record on a line that is laid out like the last one and whole.
    pub(super) fn read_alike(&mut self, line: &[u8], options: &Options) -> Option<Record> {
        let layout = self.layout.as_ref()?;
        let row = self
            .row
            .split(line, layout.delimiter)
            .then_some(&self.row)?;
        // Another long field may be the real puzzle.
        let is_board =
            |at| [Some(layout.puzzle), layout.solution].contains(&Some(FieldSpan::Field(at)));
        let is_expected = |at| row.get(at).len() < row.size.cells() / 2 || is_board(at);
        // A spreadsheet's empty row is no board of 81 blanks.
        let is_alike =
            row.len() == layout.width && row.used() > 0 && (0..row.len()).all(is_expected);
        is_alike.then(|| layout.record(row, options.detail).ok())?
    }

    /// The record on a line that has a whole puzzle, or only a link that can't be read.
    pub(super) fn read_whole(
        &mut self,
        text: &str,
        options: &Options,
    ) -> Option<Result<Record, ReadError>> {
        let (row, line) = (&mut self.row, text.as_bytes());
        if !fpuzzles::may_be_in(line) {
            let is_alone = fpuzzles::is_link(text) && !text.trim().contains([' ', '\t', ',']);
            let is_boardless = is_alone && question::boards_in_line(text, row.size).is_empty();
            return is_boardless.then(|| Err(damaged(row.line, OTHER_LINK)));
        }
        let mut links = fpuzzles::links_in(text);
        let link = links.next();
        if links.any(|other| Some(other) != link) && options.column.is_none() {
            return Some(Err(damaged(
                row.line,
                SEVERAL.to_owned() + &option("column"),
            )));
        }
        let sets_apart = |&delimiter: &u8| {
            line.contains(&delimiter) && row.split(line, delimiter) && row.fields().any(is_fpuzzle)
        };
        if !b"\t,;| ".iter().any(sets_apart) {
            row.split(link?.as_bytes(), NO_DELIMITER);
        }
        Some(lay_out(row, options).and_then(|layout| layout.record(row, options.detail)))
    }

    /// The record on a line, whole or damaged, unless it doesn't look like one.
    pub(super) fn read(
        &mut self,
        line: &[u8],
        options: &Options,
    ) -> Option<Result<Record, ReadError>> {
        let delimiter = self.delimiter(line)?;
        self.row.split(line, delimiter);
        Some(self.record(options))
    }

    /// The delimiter that sets a board apart or, failing that, the shortest remains of one.
    fn delimiter(&mut self, line: &[u8]) -> Option<u8> {
        let (row, mut remains) = (&mut self.row, Vec::new());
        for &delimiter in b"\t,;|: #\n" {
            if (delimiter == NO_DELIMITER || line.contains(&delimiter))
                && row.split(line, delimiter)
            {
                let columns = survey::columns(row);
                if columns.iter().any(|column| column.content.is_board()) {
                    return Some(delimiter);
                }
                let damaged = columns.iter().find(|it| it.content == Content::Damaged);
                remains.extend(
                    damaged.map(|it| (row.get(it.span.fields(row).start).len(), delimiter)),
                );
            }
        }
        // What looks like remains may be a whole board within other text.
        let (_, delimiter) = remains.into_iter().min()?;
        (question::boards_in_line(&lossy(line), row.size).is_empty()).then_some(delimiter)
    }

    fn record(&mut self, options: &Options) -> Result<Record, ReadError> {
        let (layout, row) = (lay_out(&self.row, options)?, &self.row);
        let (record, is_guessed) = (
            layout.record(row, options.detail)?,
            options.column.is_none(),
        );
        let had_solution = (self.layout.as_ref()).is_some_and(|old| old.solution.is_some());
        let follows_hole = layout.width == 2 && alphabet::is_missing(&row.text(0));
        if is_guessed && record.puzzle.is_full() && (had_solution || follows_hole) {
            return Err(damaged(row.line, ONLY_SOLUTION));
        } else if is_guessed && has_second_record(row, &record.puzzle) {
            return Err(damaged(row.line, SEVERAL.to_owned() + &option("column")));
        }
        self.layout = Some(layout);
        Ok(record)
    }
}

/// Whether a line holds a board that is neither `puzzle` nor possibly its solution. A lost line end
/// leaves one stuck to the field before it.
fn has_second_record(row: &Row, puzzle: &Cells) -> bool {
    let is_board = |end: &[u8]| bare::compact(end, row.size).is_some();
    row.fields()
        .any(|field| match bare::board(field, row.size) {
            Some(board) => board != *puzzle && (puzzle.is_full() || !board.is_full()),
            None => (field.trim_ascii().rchunks(puzzle.len()).take(1)).any(is_board),
        })
}

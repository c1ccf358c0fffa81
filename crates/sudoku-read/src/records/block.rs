//! Boards written a row to a line.
//!
//! A gap (an empty line or a border) may follow each band, or each row. A gap anywhere else may be
//! a stray line or the end of a board that has lost rows. So such a board is held back after its
//! last row: if another follows at once, rows of two boards had run together.

use sudoku_support::count;

use crate::board::{Cells, Shape};
use crate::error::Fault;
use crate::grammar::alphabet::{count_up, value};
use crate::grammar::line::{BoardRow, WeakMark};
use crate::record::Record;
use crate::records::queue::RecordQueue;

#[derive(Clone)]
struct BlockLine {
    row: BoardRow,
    line: u64,
    follows_gap: bool,
    damaged: bool,
}

#[derive(Default)]
pub(crate) struct BlockParser {
    shape: Shape,
    entries: Vec<BlockLine>,
    gap_is_open: bool,
    /// The line before was the last row of a board.
    follows_board: bool,
    /// A row of empty fields was taken for the gap before this board.
    took_row_for_gap: bool,
}

impl BlockParser {
    pub(crate) fn new(shape: Shape) -> Self {
        Self {
            shape,
            ..Self::default()
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether the next row would be in the middle of a board.
    pub(crate) fn is_under_way(&self) -> bool {
        (1..self.shape.side()).contains(&self.row_count())
    }

    pub(crate) fn push(&mut self, row: BoardRow, line: u64, queue: &mut RecordQueue) {
        self.push_entry(row, line, false, queue);
    }

    /// Reports a row, which still counts so that the boards after it keep their places.
    pub(crate) fn push_damaged(&mut self, cause: String, line: u64, queue: &mut RecordQueue) {
        if self.row_count() >= self.shape.side() {
            self.finish(queue);
        }
        if !self.entries.iter().any(|entry| entry.damaged) {
            queue.fault(Fault::damaged(line, cause));
        }
        self.push_entry(
            BoardRow {
                cells: Cells(smallvec::smallvec![0; self.shape.side()]),
                ..BoardRow::default()
            },
            line,
            true,
            queue,
        );
    }

    pub(crate) fn gap(&mut self, queue: &mut RecordQueue) {
        let rows = self.row_count();
        let is_damaged = self.entries.iter().any(|entry| entry.damaged);
        let ends_band = self.entries.len().is_multiple_of(self.shape.box_rows());
        if rows >= self.shape.side() || ((rows == 0 || is_damaged) && !ends_band) {
            self.finish(queue);
        }
        self.gap_is_open = true;
        self.follows_board = false;
    }

    /// Ends the board, whole or not.
    pub(crate) fn finish(&mut self, queue: &mut RecordQueue) {
        report(&self.rows(), self.shape, queue);
        *self = Self::new(self.shape);
    }

    fn push_entry(&mut self, row: BoardRow, line: u64, damaged: bool, queue: &mut RecordQueue) {
        if self.row_count() >= self.shape.side() {
            self.settle_held_board(&row, queue);
        }
        if row.may_be_gap() && row.weak_mark == Some(WeakMark::EmptyField) && self.row_count() == 0
        {
            // Spreadsheets have any number of these around a board. Only the last can be a row.
            self.entries.clear();
            if std::mem::take(&mut self.follows_board) {
                self.took_row_for_gap = true;
                return;
            }
        }
        if let [heading] = &self.entries[..]
            && (row.label.is_some_and(|label| matches!(label, 0 | 1 | b'a'))
                || (value(heading.row.cells[0]) > 9
                    && row.cells.iter().any(|it| (1..=9).contains(it))))
            && heading.row.label.is_none()
            && count_up(heading.row.cells.iter().copied())
        {
            self.entries.clear();
        }
        self.follows_board = false;
        self.entries.push(BlockLine {
            row,
            line,
            follows_gap: std::mem::take(&mut self.gap_is_open),
            damaged,
        });
        let rows = self.row_count();
        // The last test keeps an endless run of borders from piling up.
        if rows > self.shape.side()
            || (rows == self.shape.side() && !self.is_in_doubt())
            || self.entries.len() > 2 * self.shape.side() + 14
        {
            self.finish(queue);
            self.follows_board = true;
        }
    }

    fn is_in_doubt(&self) -> bool {
        let rows = &self.rows();
        let has_empty_fields =
            |entry: &BlockLine| entry.row.weak_mark == Some(WeakMark::EmptyField);
        let may_start_elsewhere = self.took_row_for_gap || rows[0].row.may_be_gap();
        stray_gap(rows, self.shape).is_some()
            || column_numbers(rows, self.shape).is_some()
            || (may_start_elsewhere && rows.iter().any(has_empty_fields))
    }

    /// Decides about a board in doubt, now that `next` follows them directly.
    fn settle_held_board(&mut self, next: &BoardRow, queue: &mut RecordQueue) {
        let rows = self.rows();
        if next.may_be_gap() {
            self.finish(queue);
            self.follows_board = true;
        } else if let Some(gap) = stray_gap(&rows, self.shape) {
            report(&rows[..gap], self.shape, queue);
            self.entries.retain(|entry| entry.line >= rows[gap].line);
        } else if rows[0].row.may_be_gap() || column_numbers(&rows, self.shape) == Some(0) {
            self.entries.retain(|entry| entry.line > rows[0].line);
        } else {
            let cause = if column_numbers(&rows, self.shape).is_some() {
                &format!(
                    "1 to {} may number the columns or be the first row of a board; \
                 remove the line, or leave an empty line after every board",
                    self.shape.side()
                )
            } else {
                "the empty row above may be a gap or the first row of a board; \
                 write 0 for blanks, or leave an empty row after every board"
            };
            queue.fault(Fault::fatal(rows[0].line, cause));
            *self = Self::new(self.shape);
        }
    }

    fn is_row(&self, BlockLine { row, .. }: &BlockLine) -> bool {
        let shares_mark = |other: &BlockLine| other.row.weak_mark == row.weak_mark;
        !row.may_be_gap()
            || self
                .entries
                .iter()
                .any(|other| shares_mark(other) && !other.row.may_be_gap())
            || (self.entries.len() == self.shape.side() && self.entries.iter().all(shares_mark))
    }

    fn row_count(&self) -> usize {
        self.entries
            .iter()
            .filter(|entry| self.is_row(entry))
            .count()
    }

    /// The entries that are rows. The others become gaps.
    fn rows(&self) -> Vec<BlockLine> {
        let mut follows_gap = false;
        let mut rows = Vec::with_capacity(self.entries.len());
        for entry in &self.entries {
            if self.is_row(entry) {
                follows_gap |= entry.follows_gap;
                rows.push(BlockLine {
                    follows_gap,
                    ..entry.clone()
                });
            }
            follows_gap = !self.is_row(entry);
        }
        rows
    }
}

/// The last row that follows a gap where a whole board has none.
fn stray_gap(rows: &[BlockLine], shape: Shape) -> Option<usize> {
    let gaps = || (1..rows.len()).filter(|&row| rows[row].follows_gap);
    let follow_every = |step| gaps().eq((step..shape.side()).step_by(step));
    if follow_every(1) || follow_every(shape.box_rows()) {
        return None;
    }
    gaps()
        .rfind(|row| row % shape.box_rows() != 0)
        .or(gaps().next_back())
}

/// Where the first row starts counting, if it counts up and clashes as a puzzle's row would not.
/// Data frames head their columns 0 to 8, and people 1 to 9.
fn column_numbers(rows: &[BlockLine], shape: Shape) -> Option<u8> {
    let cells = &rows.first()?.row.cells;
    let is_spoilt =
        |board: Cells| board.contains(&0) && shape.allows(&board) && shape.has_clash(&board);
    let values = rows.iter().flat_map(|entry| entry.row.cells.iter());
    let board = || Cells(values.map(|&symbol| value(symbol)).collect());
    (count_up(cells.iter().copied()) && rows.len() == shape.side() && is_spoilt(board()))
        .then_some(value(cells[0]))
}

/// The board in these rows. In a sheet, they all start at one field.
fn board_of(rows: &[BlockLine], shape: Shape) -> Result<Cells, String> {
    if rows.len() != shape.side() {
        let (rows, side) = (count::of(rows.len() as u64, "row"), shape.side());
        return Err(format!(
            "the board that starts here ends after {rows}, not {side}"
        ));
    }
    let rows = || rows.iter().map(|entry| &entry.row);
    let from = |start: usize| {
        let mut symbols = Cells::default();
        for row in rows() {
            let shift = start.saturating_sub(row.starts.start);
            symbols.0.extend_from_slice(&row.cells[shift..]);
            symbols.0.extend(std::iter::repeat_n(0, shift));
        }
        shape.settle(&symbols)
    };
    if rows().all(|row| row.weak_mark != Some(WeakMark::EmptyField)) {
        return from(0);
    }
    let first = rows().map(|row| row.starts.start).max().unwrap_or(0);
    let end = rows().map(|row| row.starts.end.max(1)).min().unwrap_or(0);
    // An empty column at the edge may be the board's or the sheet's, which only the boxes show.
    let keeps_rules =
        |&start: &usize| end == first + 1 || from(start).is_ok_and(|it| !shape.has_clash(&it));
    match (first..end).find(keeps_rules).or((first..end).next()) {
        Some(start) => from(start),
        None => Err("a row of the board that starts here has a cell too many".to_owned()),
    }
}

fn report(rows: &[BlockLine], shape: Shape, queue: &mut RecordQueue) {
    // A damaged row has been reported already.
    let Some(first) = rows
        .first()
        .filter(|_| rows.iter().all(|entry| !entry.damaged))
    else {
        return;
    };
    let labels = Vec::from_iter(rows.iter().filter_map(|entry| entry.row.label));
    let are_labels = labels.len() == rows.len()
        && labels
            .windows(2)
            .all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    if let Some(odd) = rows
        .iter()
        .find(|entry| entry.row.label.is_some())
        .filter(|_| !are_labels)
    {
        let cause =
            "the row has a cell too many, or a label that the other rows don't count on from";
        return queue.fault(Fault::damaged(odd.line, cause));
    }
    let record = board_of(rows, shape).map(|puzzle| Record::bare(puzzle, first.line));
    queue.push(record.map_err(|cause| Fault::damaged(first.line, cause)));
}

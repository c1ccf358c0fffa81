//! Boards written as nine rows.
//!
//! A gap (an empty line or a border) may follow each band, or each row. A gap anywhere else may be
//! a stray line or the end of a board that has lost rows. So such a board is held back after its
//! ninth row: if a tenth follows at once, rows of two boards had run together.

use sudoku_core::Puzzle;
use sudoku_support::count;

use super::error::Fault;
use super::line::{Row, WeakMark};
use super::record::{Found, Record};

/// Sets of the rows before which there is a gap; bit 0 is the first row.
const GAPS_BETWEEN_BANDS: u32 = 0b001_001_000;
const GAPS_BETWEEN_ROWS: u32 = 0b111_111_110;

#[derive(Clone, Copy)]
struct Entry {
    row: Row,
    line: u64,
    follows_gap: bool,
    damaged: bool,
}

#[derive(Default)]
pub(super) struct Block {
    entries: Vec<Entry>,
    gap_is_open: bool,
    /// The line before was the last row of a board.
    follows_board: bool,
    /// A row of empty fields was taken for the gap before this board.
    took_row_for_gap: bool,
}

impl Block {
    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether the next row would be in the middle of a board.
    pub(super) fn is_under_way(&self) -> bool {
        (1..9).contains(&self.row_count())
    }

    pub(super) fn push(&mut self, row: Row, line: u64, found: &mut Found) {
        self.push_entry(row, line, false, found);
    }

    /// Reports a row, which still counts so that the boards after it keep their places.
    pub(super) fn push_damaged(&mut self, cause: String, line: u64, found: &mut Found) {
        if self.row_count() >= 9 {
            self.finish(found);
        }
        if !self.entries.iter().any(|entry| entry.damaged) {
            found.fault(Fault::damaged(line, cause));
        }
        self.push_entry(Row::default(), line, true, found);
    }

    pub(super) fn gap(&mut self, found: &mut Found) {
        let rows = self.row_count();
        let is_damaged = self.entries.iter().any(|entry| entry.damaged);
        let ends_band = self.entries.len().is_multiple_of(3);
        if rows >= 9 || ((rows == 0 || is_damaged) && !ends_band) {
            self.finish(found);
        }
        self.gap_is_open = true;
        self.follows_board = false;
    }

    /// Ends the board, whole or not.
    pub(super) fn finish(&mut self, found: &mut Found) {
        report(&self.rows(), found);
        *self = Self::default();
    }

    fn push_entry(&mut self, row: Row, line: u64, damaged: bool, found: &mut Found) {
        if self.row_count() >= 9 {
            self.settle_held_board(row, found);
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
        self.follows_board = false;
        self.entries.push(Entry {
            row,
            line,
            follows_gap: std::mem::take(&mut self.gap_is_open),
            damaged,
        });
        let rows = self.row_count();
        // The last test keeps an endless run of borders from piling up.
        if rows > 9 || (rows == 9 && !self.is_in_doubt()) || self.entries.len() > 32 {
            self.finish(found);
            self.follows_board = true;
        }
    }

    fn is_in_doubt(&self) -> bool {
        let rows = &self.rows();
        let has_empty_fields = |entry: &Entry| entry.row.weak_mark == Some(WeakMark::EmptyField);
        let may_start_elsewhere = self.took_row_for_gap || rows[0].row.may_be_gap();
        stray_gap(rows).is_some()
            || column_numbers(rows).is_some()
            || (may_start_elsewhere && rows.iter().any(has_empty_fields))
    }

    /// Decides about nine rows in doubt, now that `next` follows them directly.
    fn settle_held_board(&mut self, next: Row, found: &mut Found) {
        let rows = self.rows();
        if next.may_be_gap() {
            self.finish(found);
            self.follows_board = true;
        } else if let Some(gap) = stray_gap(&rows) {
            report(&rows[..gap], found);
            self.entries.retain(|entry| entry.line >= rows[gap].line);
        } else if rows[0].row.may_be_gap() || column_numbers(&rows) == Some(0) {
            self.entries.retain(|entry| entry.line > rows[0].line);
        } else {
            let cause = if column_numbers(&rows).is_some() {
                "1 to 9 may number the columns or be the first row of a board; \
                 remove the line, or leave an empty line after every board"
            } else {
                "the empty row above may be a gap or the first row of a board; \
                 write 0 for blanks, or leave an empty row after every board"
            };
            found.fault(Fault::fatal(rows[0].line, cause));
            *self = Self::default();
        }
    }

    fn is_row(&self, Entry { row, .. }: &Entry) -> bool {
        let shares_mark = |other: &Entry| other.row.weak_mark == row.weak_mark;
        !row.may_be_gap()
            || self
                .entries
                .iter()
                .any(|other| shares_mark(other) && !other.row.may_be_gap())
            || (self.entries.len() == 9 && self.entries.iter().all(shares_mark))
    }

    fn row_count(&self) -> usize {
        self.entries
            .iter()
            .filter(|entry| self.is_row(entry))
            .count()
    }

    /// The entries that are rows. The others become gaps.
    fn rows(&self) -> Vec<Entry> {
        let mut follows_gap = false;
        let mut rows = Vec::with_capacity(self.entries.len());
        for entry in &self.entries {
            if self.is_row(entry) {
                follows_gap |= entry.follows_gap;
                rows.push(Entry {
                    follows_gap,
                    ..*entry
                });
            }
            follows_gap = !self.is_row(entry);
        }
        rows
    }
}

/// The last row that follows a gap where a whole board has none.
fn stray_gap(rows: &[Entry]) -> Option<usize> {
    let gaps = (1..rows.len()).fold(0, |gaps, row| {
        gaps | u32::from(rows[row].follows_gap) << row
    });
    if [0, GAPS_BETWEEN_BANDS, GAPS_BETWEEN_ROWS].contains(&gaps) {
        return None;
    }
    let within_bands = gaps & !GAPS_BETWEEN_BANDS;
    Some(
        if within_bands != 0 {
            within_bands
        } else {
            gaps
        }
        .ilog2() as usize,
    )
}

/// Where the first row starts counting, if it counts up and clashes as a puzzle's row would not.
/// Data frames head their columns 0 to 8, and people 1 to 9.
fn column_numbers(rows: &[Entry]) -> Option<u8> {
    let cells = rows.first()?.row.cells;
    let counts_up = cells.windows(2).all(|pair| pair[0] + 1 == pair[1]);
    let is_spoilt = |board: Puzzle| board.clue_count() < 81 && board.clash().is_some();
    (counts_up && board_of(rows).is_some_and(is_spoilt)).then_some(cells[0])
}

fn board_of(rows: &[Entry]) -> Option<Puzzle> {
    let digits: Vec<u8> = rows.iter().flat_map(|entry| entry.row.cells).collect();
    Puzzle::new(digits.try_into().ok()?).ok()
}

fn report(rows: &[Entry], found: &mut Found) {
    // A damaged row has been reported already.
    let Some(first) = rows
        .first()
        .filter(|_| rows.iter().all(|entry| !entry.damaged))
    else {
        return;
    };
    found.push(
        board_of(rows)
            .map(|puzzle| Record::bare(puzzle, first.line))
            .ok_or_else(|| {
                let rows = count::of(rows.len() as u64, "row");
                Fault::damaged(
                    first.line,
                    format!("the board that starts here ends after {rows}, not 9"),
                )
            }),
    );
}

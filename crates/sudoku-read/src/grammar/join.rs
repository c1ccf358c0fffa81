//! Joins rows that follow each other into boards, in a file and in a text alike.
//!
//! A board is handed over with its last row, unless it is in doubt. Then it is held: if another row
//! follows at once, its first row was a heading, or the rows of two boards had run together.

use std::mem::take;

use sudoku_sizes::Size;
use sudoku_support::count;

use super::alphabet::settle;
use super::rows::Stretch;
use super::words::Mark;
use crate::board::{Cells, has_clash};
use crate::error::{ReadError, damaged, fatal};

const GAP_OR_ROW: &str = "the empty row above may be a gap or the first row of a board; write 0 for \
    blanks, or leave an empty row after every board";

#[derive(Default)]
pub(super) struct Row {
    pub(super) cells: Stretch,
    line: u64,
    pub(super) follows_gap: bool,
    is_damaged: bool,
}

/// Rows that belong together, and the board that they make.
pub(crate) struct Joined {
    pub(super) rows: Vec<Row>,
    pub(crate) line: u64,
    pub(crate) board: Result<Cells, ReadError>,
}

#[derive(Default)]
pub(crate) struct Joiner {
    size: Size,
    /// Whether even a full board may be held, since no one waits for it.
    pub(super) is_patient: bool,
    rows: Vec<Row>,
    follows_gap: bool,
    /// The line before was the last row of a board.
    follows_board: bool,
    /// A row of empty fields was taken for the gap before this board.
    took_row_for_gap: bool,
    pub(crate) joined: Vec<Joined>,
}

impl Joiner {
    pub(crate) fn new(size: Size) -> Self {
        let mut joiner = Self::default();
        (joiner.size, joiner.follows_gap) = (size, true);
        joiner
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The rows that the next board has so far.
    pub(crate) fn count(&self) -> usize {
        self.rows.iter().filter(|row| self.is_row(row)).count()
    }

    fn is_row(&self, row: &Row) -> bool {
        let style =
            |Row { cells, .. }: &Row| (cells.weak_blank, cells.word_length, cells.label.is_some());
        let alike = || self.rows.iter().filter(|other| style(other) == style(row));
        !row.cells.may_be_gap()
            || alike().any(|other| !other.cells.may_be_gap())
            || [alike().count(), self.rows.len()] == [self.size.side(); 2]
    }

    pub(crate) fn push(&mut self, cells: Stretch, line: u64) {
        self.add(cells, line, false);
    }

    /// Reports a row, which still counts so that the boards after it keep their places.
    pub(crate) fn push_damaged(&mut self, cause: String, line: u64) {
        if self.count() >= self.size.side() {
            self.finish();
        }
        if !self.rows.iter().any(|row| row.is_damaged) {
            self.report(Vec::new(), line, Err(damaged(line, cause)));
        }
        self.add(Stretch::default(), line, true);
    }

    /// An empty line or a border. It may follow each band or each row of a board.
    pub(crate) fn gap(&mut self) {
        let is_spoilt = self.count() == 0 || self.rows.iter().any(|row| row.is_damaged);
        let ends_band = self.rows.len().is_multiple_of(self.size.box_rows());
        let is_whole = self.count() >= self.size.side();
        if (is_whole && !(self.is_spaced() && self.is_spoilt_by_heading()))
            || (is_spoilt && !ends_band)
        {
            self.finish();
        }
        (self.follows_gap, self.follows_board) = (true, false);
    }

    /// Ends the board, whole or not.
    pub(crate) fn finish(&mut self) {
        self.drop_borders();
        self.emit(self.rows.len());
        (self.follows_gap, self.follows_board, self.took_row_for_gap) = (true, false, false);
    }

    fn add(&mut self, cells: Stretch, line: u64, is_damaged: bool) {
        let side = self.size.side();
        if self.rows.len() >= side && self.count() >= side {
            if cells.may_be_gap() && self.is_spaced() && self.is_headed() {
                self.follows_gap = true;
                return;
            }
            self.settle_held(&cells);
        }
        if cells.has_empty_fields() && cells.may_be_gap() && self.count() == 0 {
            // Spreadsheets have any number of these around a board. Only the last can be a row.
            self.rows.clear();
            if take(&mut self.follows_board) {
                (self.took_row_for_gap, self.follows_gap) = (true, true);
                return;
            }
        }
        self.follows_board = false;
        self.rows.reserve(side.saturating_sub(self.rows.len()));
        self.rows.push(Row {
            cells,
            line,
            follows_gap: take(&mut self.follows_gap),
            is_damaged,
        });
        // The second test keeps an endless run of borders from piling up.
        if (self.rows.len() >= side && self.count() >= side) || self.rows.len() > 2 * side + 14 {
            self.drop_borders();
            if self.rows.len() != side || !self.is_in_doubt() {
                self.finish();
                (self.follows_gap, self.follows_board) = (false, true);
            }
        }
    }

    fn drop_borders(&mut self) {
        if self.rows.iter().any(|row| row.cells.may_be_gap()) {
            let are_rows = Vec::from_iter(self.rows.iter().map(|row| self.is_row(row)));
            for at in (0..are_rows.len()).rev().filter(|&at| !are_rows[at]) {
                self.rows.remove(at);
                (self.rows.get_mut(at).into_iter()).for_each(|next| next.follows_gap = true);
            }
        }
    }

    fn is_in_doubt(&self) -> bool {
        let may_start_elsewhere = self.took_row_for_gap || self.rows[0].cells.may_be_gap();
        self.is_headed()
            || self.stray_gap().is_some()
            || (may_start_elsewhere && self.rows.iter().any(|row| row.cells.has_empty_fields()))
    }

    /// Whether each row has a gap after it, so that under a heading the last is still to come.
    fn is_spaced(&self) -> bool {
        self.rows[2..].iter().all(|row| row.follows_gap)
    }

    fn is_headed(&self) -> bool {
        (self.is_patient && self.rows[0].cells.counts_up()) || self.is_spoilt_by_heading()
    }

    /// Whether the first row counts up, and spoils the board as the columns' names would.
    fn is_spoilt_by_heading(&self) -> bool {
        let clashes = |it: Cells| has_clash(&it, self.size) && (self.is_patient || !it.is_full());
        self.rows[0].cells.counts_up()
            && self.rows.iter().all(|row| !row.is_damaged)
            && (board_of(&self.rows, self.size).ok()).is_none_or(|(it, _)| clashes(it))
    }

    /// The last row that follows a gap where a whole board has none.
    fn stray_gap(&self) -> Option<usize> {
        let gaps = || (1..self.rows.len()).filter(|&at| self.rows[at].follows_gap);
        let follow_every = |step| gaps().eq((step..self.size.side()).step_by(step));
        let band = self.size.box_rows();
        let last = gaps().rfind(|at| at % band != 0).or(gaps().next_back());
        last.filter(|_| !follow_every(1) && !follow_every(band))
    }

    fn settle_held(&mut self, next: &Stretch) {
        if next.may_be_gap() {
            self.finish();
            self.follows_board = true;
        } else if let Some(gap) = self.stray_gap().filter(|_| !self.is_headed()) {
            self.emit(gap);
        } else if self.is_headed() || self.rows[0].cells.may_be_gap() {
            let heading = self.rows.remove(0);
            self.rows[0].follows_gap = heading.follows_gap;
        } else {
            let line = take(&mut self.rows)[0].line;
            self.report(Vec::new(), line, Err(fatal(line, GAP_OR_ROW)));
        }
    }

    /// Hands over the first rows. A damaged one has been reported already.
    fn emit(&mut self, count: usize) {
        let (rest, size) = (self.rows.split_off(count), self.size);
        let mut rows = std::mem::replace(&mut self.rows, rest);
        if rows.is_empty() || rows.iter().any(|row| row.is_damaged) {
            return;
        }
        let (first, line) = (&rows[0].cells, rows[0].line);
        let may_be_names = first.counts_up() && first.word_length == 1 && size.side() > 4;
        let board = board_of(&rows, size).and_then(|(board, start)| {
            if may_be_names && !board.is_full() && has_clash(&board, size) {
                return Err(damaged(line, too_few(size.side() - 1, size)));
            }
            let is_wide = |row: &&mut Row| row.cells.marks.len() > size.side();
            for Row { cells, .. } in rows.iter_mut().filter(is_wide) {
                cells.marks = window(cells, start, size).into();
            }
            Ok(board)
        });
        self.report(rows, line, board);
    }

    fn report(&mut self, rows: Vec<Row>, line: u64, board: Result<Cells, ReadError>) {
        self.joined.push(Joined { rows, line, board });
    }
}

fn too_few(rows: usize, size: Size) -> String {
    let rows = count::of(rows as u64, "row");
    format!("the board ends after {rows}, not {}", size.side())
}

/// The marks of a row, if its board starts at this field of a sheet.
fn window(row: &Stretch, start: usize, size: Size) -> &[Mark] {
    &row.marks[row.starts.as_ref().map_or(0, |it| start - it.start)..][..size.side()]
}

/// The board in these rows, and the field of a sheet at which they all start.
fn board_of(rows: &[Row], size: Size) -> Result<(Cells, usize), ReadError> {
    let fault = |cause| damaged(rows[0].line, cause);
    let labelled = rows.iter().find(|row| row.cells.label.is_some());
    if let Some(odd) = labelled.filter(|_| !are_labelled(rows)) {
        let cause = "a row has a cell too many, or a label that the others don't count on from";
        return Err(damaged(odd.line, cause));
    } else if rows.len() != size.side() {
        return Err(fault(too_few(rows.len(), size)));
    }
    let from = |start: usize| {
        let marks = rows.iter().flat_map(|row| window(&row.cells, start, size));
        let symbols = Cells::from_iter(marks.map(|mark| mark.symbol));
        Ok((settle(&symbols, size).map_err(fault)?, start))
    };
    let sheet = rows.iter().filter_map(|row| row.cells.starts.clone());
    let starts = sheet.reduce(|a, b| a.start.max(b.start)..a.end.min(b.end));
    let starts = starts.unwrap_or(0..1);
    // An empty column at the edge may be the board's or the sheet's, which only the boxes show.
    let keeps_rules = |&start: &usize| from(start).is_ok_and(|it| !has_clash(&it.0, size));
    let mut sound = starts
        .clone()
        .filter(|it| starts.len() > 1 && keeps_rules(it));
    let cause = match (sound.next().or(starts.clone().next()), sound.next()) {
        (Some(start), None) => return from(start),
        (None, _) => "a row of the board has a cell too many",
        _ => "an empty column at the edge may be the board's or the sheet's; write 0 for blanks",
    };
    Err(fault(cause.to_owned()))
}

/// Whether the rows' labels count up, or are bullets.
fn are_labelled(rows: &[Row]) -> bool {
    let labels = || rows.iter().map(|row| row.cells.label.map(usize::from));
    let step_by = |step| labels().is_sorted_by(|a, b| a.map(|label| label + step) == *b);
    // Of lettered rows on a large board, those whose letters are digits too seem to have a label.
    let letters = (10..).map(|digit| Some(digit).filter(|_| digit <= rows.len()));
    let are_bullets = rows[0].cells.label == Some(0) && step_by(0);
    (rows.len() > 1 && step_by(1)) || are_bullets || labels().eq(letters.take(rows.len()))
}

//! Rows that are held in memory, since only the whole list shows which of them are distinct.

use std::fmt;
use std::sync::Arc;

use sudoku_sizes::{Boards, Row, Rules};

use super::copies::row_of;
use super::{Order, Reading, Source, Supply};
use crate::error::{Result, refuse};
use crate::made::Made;

/// Finding the copies that stay in a split takes hundreds of transforms.
const SIFTED_JOB_ROWS: u64 = 128;

/// The original rows of one split.
#[derive(PartialEq, Eq)]
pub(crate) struct List {
    pub(crate) split: Option<String>,
    /// Each puzzle's place among all that were offered.
    numbers: Vec<u64>,
    puzzles: Boards,
    solutions: Boards,
}

impl List {
    pub(super) fn new(split: Option<String>, rules: &Rules) -> Self {
        Self {
            split,
            numbers: Vec::new(),
            puzzles: Boards::new(rules.clone()),
            solutions: Boards::new(rules.clone()),
        }
    }

    pub(crate) fn rows(&self) -> u64 {
        self.numbers.len() as u64
    }

    pub(super) fn push(&mut self, number: u64, row: &Row) {
        self.numbers.push(number);
        self.puzzles.push(row.puzzle.cells());
        self.solutions.push(row.solution.cells());
    }

    fn get(&self, index: usize) -> (u64, Row) {
        let row = row_of(self.puzzles.board(index), self.solutions.board(index));
        (self.numbers[index], row)
    }
}

impl fmt::Debug for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "List({} rows)", self.rows())
    }
}

#[derive(Debug)]
pub(super) struct Listed {
    order: Order,
    list: Arc<List>,
}

impl Listed {
    pub(super) fn new(order: Order, list: Arc<List>) -> Result<Self> {
        if list.rows() == 0 {
            refuse!("no puzzle fits this request");
        }
        Ok(Self { order, list })
    }
}

impl Source for Listed {
    fn supply(&self) -> Supply {
        // Anyone's puzzles may be the hardest, so it is their columns that take the time.
        let is_rated = self
            .order
            .columns
            .iter()
            .any(|column| column.needs_rating());
        let rows = match is_rated {
            true => super::RATED_JOB_ROWS,
            false if self.order.has_to_sift_copies() => SIFTED_JOB_ROWS,
            false => self.order.rules.batch_boards() as u64,
        };
        Supply {
            rows: self.list.rows(),
            is_exhaustive: false,
            has_families: false,
            has_short_traces: true,
            job_rows: rows,
            batch_rows: rows.min(256),
        }
    }

    fn make(&self, rows: &mut Made, reading: &Reading) -> Result<()> {
        let indices = Vec::from_iter(rows.grouping.runs(&rows.ids).map(|run| run.0 as usize));
        let originals = indices.into_iter().map(|index| self.list.get(index));
        self.order.fill(rows, originals, reading)?;
        if !self.order.rules.may_give_up() {
            return Ok(());
        }
        for (puzzle, id) in rows.puzzles().boards().zip(&rows.ids) {
            if let Some(column) = (self.order.columns.iter()).find(|it| it.gives_up_on(puzzle)) {
                let name = column.name();
                refuse!("the {name} of row {id} is past the limit of work; leave that column out");
            }
        }
        Ok(())
    }
}

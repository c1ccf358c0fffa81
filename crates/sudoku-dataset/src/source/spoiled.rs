//! A stream's puzzles, each turned into a board with no solution or several.

use std::sync::Arc;

use sudoku_sizes::{Engine, Row};

use super::copies::row_of;
use super::{Order, Reading, Solutions, Source, Supply};
use crate::error::{Result, refuse};
use crate::made::{Grouping, Made};

/// Such a board takes many attempts.
const UNSOLVABLE_JOB_ROWS: u64 = 128;

#[derive(Debug)]
pub(super) struct Spoiled {
    pub(super) order: Order,
    /// Those of [`Order::unspoiled`].
    pub(super) puzzles: Arc<dyn Source>,
}

impl Source for Spoiled {
    fn supply(&self) -> Supply {
        let mut supply = self.puzzles.supply();
        if self.order.solutions == Solutions::None {
            supply.job_rows = supply.job_rows.min(UNSOLVABLE_JOB_ROWS);
        }
        supply
    }

    fn make(&self, rows: &mut Made, reading: &Reading) -> Result<()> {
        let numbers = Vec::from_iter(rows.grouping.runs(&rows.ids).map(|run| run.0));
        let spoil = |numbers: &[u64]| self.originals(numbers, reading);
        let originals = reading.spoiled.get(&numbers, reading.room, spoil)?;
        self.order
            .fill(rows, numbers.into_iter().zip(originals), reading)
    }
}

impl Spoiled {
    fn originals(&self, numbers: &[u64], reading: &Reading) -> Result<Vec<Row>> {
        let (order, mut sound, mut engine) = (&self.order, Made::default(), Engine::default());
        sound.renumber(numbers.iter().copied(), Grouping::default());
        self.puzzles.make(&mut sound, reading)?;
        let spoil = |(index, &number): (usize, &u64)| {
            let row = row_of(sound.puzzles().board(index), sound.solutions.board(index));
            match (order.solutions).spoil(&row, [order.seed, number], &mut engine) {
                Some(puzzle) => Ok(Row { puzzle, ..row }),
                None => refuse!("no such board was found for row {number}; ask for fewer clues"),
            }
        };
        numbers.iter().enumerate().map(spoil).collect()
    }
}

use alloc::vec::Vec;

use sudoku_core::Request;

use super::Boards;
use crate::{Board, Error, Rules, Size, Stream};

/// Makes puzzles of your own grids, at any size. The same seed always gives the same puzzles.
#[derive(Clone, Debug)]
pub struct Carver(Kernel);

#[derive(Clone, Debug)]
enum Kernel {
    Nine(sudoku_core::Carver),
    Other(Stream),
}

impl Carver {
    /// One for puzzles that fit the request, unless those are out of reach.
    pub fn new(rules: &Rules, request: &Request, seed: u64) -> Result<Self, Error> {
        Ok(Self(match rules.size() {
            Size::Nine if rules.is_classic() => {
                Kernel::Nine(sudoku_core::Carver::new(seed, request)?)
            }
            _ => Kernel::Other(Stream::puzzles(rules, request, seed)?),
        }))
    }

    /// A puzzle of each board up to the first that is no grid, or `None` where a bounded search
    /// finds none. Each row, from `first_row` on, makes its own choices.
    pub fn carve(&self, first_row: u64, grids: &Boards) -> Vec<Option<Board>> {
        match &self.0 {
            Kernel::Nine(carver) => {
                let grids = Vec::from_iter(grids.boards().map_while(|grid| grid.for_ranking()));
                let puzzles = carver.carve_many(first_row, &grids).into_iter();
                puzzles.map(|puzzle| puzzle.map(Board::from)).collect()
            }
            Kernel::Other(stream) => {
                let rows = (first_row..).zip(grids.boards().take_while(|grid| grid.is_grid()));
                rows.map(|(row, grid)| stream.carve(row, &grid.to_board()))
                    .collect()
            }
        }
    }

    /// A good number of grids for a thread to take at once.
    pub fn batch_rows(&self) -> usize {
        match &self.0 {
            Kernel::Nine(carver) => carver.batch_rows(),
            Kernel::Other(stream) => stream.batch_rows(),
        }
    }
}

//! All solutions of a puzzle that has few, left in the solver's layout until one is wanted.

use alloc::vec::Vec;

use super::layout::{ALL_DIGITS, Board, position};
use super::{Census, bands::Bands, report::continue_if};
use crate::{Backend, Grid, Puzzle, bits::Bits};

pub(crate) struct Solutions {
    solver: Bands,
    boards: Vec<Board>,
}

impl Solutions {
    pub(crate) fn new(backend: Backend) -> Self {
        Self {
            solver: Bands::new(backend),
            boards: Vec::new(),
        }
    }

    /// Lists the solutions that a puzzle of this one `solution` has without the clue in a cell, and
    /// says whether there are at most `limit`.
    pub(crate) fn list_without(
        &mut self,
        (puzzle, solution): (&Puzzle, &Grid),
        clue: usize,
        limit: usize,
    ) -> bool {
        // The others have another digit there, which spares solving the puzzle itself again.
        let (mut start, (place, lane)) = (Board::new(puzzle), position(clue));
        start.0[place][lane] ^= ALL_DIGITS;
        self.boards.clear();
        self.boards.push(Board::new(&(*solution).into()));
        self.solver.explore(&start, &mut |board| {
            self.boards.push(*board);
            continue_if(self.boards.len() <= limit)
        });
        self.boards.len() <= limit
    }

    #[inline(always)]
    pub(crate) fn census(&self) -> Census {
        let mut census = Census::of_board(&self.boards[0]);
        for board in &self.boards[1..] {
            census.add(&Census::of_board(board));
        }
        census
    }

    /// The first solution that has this digit, from 0, in this cell.
    pub(crate) fn with(&self, cell: usize, digit: usize) -> Option<Grid> {
        let (place, lane) = position(cell);
        let fits = |board: &&Board| board.0[place][lane].has(digit);
        self.boards.iter().find(fits).map(Board::grid)
    }
}

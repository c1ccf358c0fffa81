//! All solutions of a puzzle less one clue, for many clues side by side.

use alloc::{vec, vec::Vec};
use core::ops::{ControlFlow, Range};

use fearless_simd::{Simd, dispatch};

use super::lanes::{Engine, LANES, Searches, layout::Position};
use super::{Solver, bands::Bands, report::continue_if};
use crate::{Backend, Grid, Puzzle};

pub(crate) struct Solutions {
    backend: Backend,
    engine: Engine,
    /// By the cell of the clue.
    lists: Vec<Vec<Grid>>,
}

impl Solutions {
    pub(crate) fn new(backend: Backend) -> Self {
        Self {
            backend,
            engine: Engine::new(),
            lists: vec![Vec::new(); 81],
        }
    }

    /// By cell, the solutions that a puzzle of this one `solution` has without each of the `clues`,
    /// in any order. A list stops somewhere past the `limit`.
    pub(crate) fn list_without(
        &mut self,
        (puzzle, solution): (&Puzzle, &Grid),
        clues: &[usize],
        limit: usize,
    ) -> &[Vec<Grid>] {
        for &clue in clues {
            self.lists[clue].clear();
            self.lists[clue].push(*solution);
        }
        let mut listing = Listing {
            puzzle,
            clues,
            limit,
            lists: &mut self.lists,
            changes: 0..8 * clues.len(),
            in_lane: [0; LANES],
        };
        if Backend::HAS_VECTORS {
            dispatch!(self.backend.0, simd => self.engine.run(simd, &mut listing));
        } else {
            let mut bands = Bands::new(self.backend);
            while let Some((clue, changed)) = listing.next_change() {
                let _ = bands.search(&changed, &mut |grid| listing.add(clue, *grid));
            }
        }
        &self.lists
    }
}

/// The other solutions have another digit in the clue's cell. A search for each fills the lanes.
struct Listing<'a> {
    puzzle: &'a Puzzle,
    clues: &'a [usize],
    limit: usize,
    lists: &'a mut [Vec<Grid>],
    /// Clues count fastest, so that a list which is too long spares its later searches.
    changes: Range<usize>,
    /// The cell of each lane's clue.
    in_lane: [usize; LANES],
}

impl Listing<'_> {
    #[inline(always)]
    fn is_open(&self, clue: usize) -> bool {
        self.lists[clue].len() <= self.limit
    }

    fn next_change(&mut self) -> Option<(usize, Puzzle)> {
        loop {
            let change = self.changes.next()?;
            let (steps, clue) = (
                change / self.clues.len(),
                self.clues[change % self.clues.len()],
            );
            if self.is_open(clue) {
                let mut changed = *self.puzzle;
                changed.0[clue] = (changed.0[clue] + steps as u8) % 9 + 1;
                return Some((clue, changed));
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, clue: usize, solution: Grid) -> ControlFlow<()> {
        self.lists[clue].push(solution);
        continue_if(self.is_open(clue))
    }
}

impl Searches for Listing<'_> {
    const EXPECTS_SOLUTIONS: bool = false;

    #[inline(always)]
    fn next<S: Simd>(&mut self, simd: S, lane: usize, start: &mut Position) -> bool {
        let Some((clue, changed)) = self.next_change() else {
            return false;
        };
        self.in_lane[lane] = clue;
        start.set_puzzle(simd, &changed.0);
        true
    }

    #[inline(always)]
    fn solved<S: Simd>(
        &mut self,
        _: S,
        lane: usize,
        solution: impl FnOnce() -> [u8; 81],
    ) -> ControlFlow<()> {
        self.add(self.in_lane[lane], Grid(solution()))
    }

    fn take_back(&mut self, lane: usize) -> bool {
        !self.is_open(self.in_lane[lane])
    }
}

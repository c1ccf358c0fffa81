//! What the variants without vectors share.

use alloc::boxed::Box;
use core::ops::ControlFlow;

use super::{Report, Solver};
use crate::{Grid, Puzzle};

/// Why a search ends before it has tried everything.
pub(super) enum Halt {
    Satisfied,
    OutOfWork,
}

/// One search's guesses, its limit on them, and who hears of its solutions.
pub(super) struct Run<'a> {
    found: &'a mut dyn FnMut(&Grid) -> ControlFlow<()>,
    guesses: u64,
    work_limit: u64,
}

pub(super) type Search = Box<dyn Fn(&Puzzle, &mut Run) -> Result<(), Halt> + Send>;

/// A solver made of a search, which gets no puzzle whose clues clash.
pub(super) struct Plain {
    pub(super) search: Search,
    pub(super) work_limit: u64,
}

impl Solver for Plain {
    fn search(
        &mut self,
        puzzle: &Puzzle,
        found: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) -> Report<()> {
        if puzzle.clash().is_some() {
            return Report::finished((), 0);
        }
        let mut run = Run {
            found,
            guesses: 0,
            work_limit: self.work_limit,
        };
        match (self.search)(puzzle, &mut run) {
            Ok(()) | Err(Halt::Satisfied) => Report::finished((), run.guesses),
            Err(Halt::OutOfWork) => Report::gave_up(run.guesses),
        }
    }
}

impl Run<'_> {
    #[inline]
    pub(super) fn guess(&mut self) -> Result<(), Halt> {
        if self.guesses == self.work_limit {
            return Err(Halt::OutOfWork);
        }
        self.guesses += 1;
        Ok(())
    }

    pub(super) fn solution(&mut self, digits: [u8; 81]) -> Result<(), Halt> {
        match (self.found)(&Grid(digits)) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Halt::Satisfied),
        }
    }
}

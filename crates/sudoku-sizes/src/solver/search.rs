//! The search that answers questions of fact. No row depends on it, so it is free to improve.
//!
//! Between rounds of singles it tries a candidate, and then goes on without it. On large boards it
//! prefers the choices that have lately led straight into a dead end, which keeps it in the part
//! of the board where the contradiction is.

use alloc::{vec, vec::Vec};
use core::ops::ControlFlow;

use sudoku_core::solver::{GaveUp, Report};

use crate::marks::{Candidate, Marks, Status};

/// The guesses after which it pays to keep track of dead ends.
const PLAIN_GUESSES: u64 = 16;

struct Search<'a, M> {
    found: &'a mut dyn FnMut(&M) -> ControlFlow<()>,
    guesses: u64,
    work_limit: u64,
    give_up_at: u64,
    /// For each candidate, how often it was refuted at once. Empty until it is needed.
    refutations: Vec<u32>,
}

impl<const N: usize, const W: usize, const H: usize> Marks<N, W, H> {
    pub(crate) fn search(
        self,
        work_limit: u64,
        found: &mut dyn FnMut(&Self) -> ControlFlow<()>,
    ) -> Report<()> {
        let mut search = Search {
            found,
            guesses: 0,
            work_limit,
            give_up_at: work_limit,
            refutations: Vec::new(),
        };
        match search.visit(self, None) {
            ControlFlow::Break(Err(GaveUp)) => Report::gave_up(search.guesses),
            _ => Report::finished((), search.guesses),
        }
    }
}

impl<const N: usize, const W: usize, const H: usize> Search<'_, Marks<N, W, H>> {
    fn visit(
        &mut self,
        mut marks: Marks<N, W, H>,
        mut last: Option<Candidate>,
    ) -> ControlFlow<Result<(), GaveUp>> {
        loop {
            match marks.settle() {
                Status::Dead => {
                    let tally = last.and_then(|at| self.refutations.get_mut(Self::index(at)));
                    tally
                        .into_iter()
                        .for_each(|tally| *tally = tally.saturating_add(1));
                    return ControlFlow::Continue(());
                }
                Status::Solved => {
                    self.give_up_at = self.guesses.saturating_add(self.work_limit);
                    return (self.found)(&marks).map_break(Ok);
                }
                Status::Stuck if self.guesses >= self.give_up_at => {
                    return ControlFlow::Break(Err(GaveUp));
                }
                Status::Stuck => self.guesses += 1,
            }
            let candidate = self.choose(&marks);
            last = Some(candidate);
            self.visit(marks.assuming(candidate), last)?;
            marks.toggle(candidate);
        }
    }

    fn index(at: Candidate) -> usize {
        (at.row * N + at.column) * N + at.digit
    }

    fn choose(&mut self, marks: &Marks<N, W, H>) -> Candidate {
        let mut best = marks
            .candidates(marks.tightest())
            .next()
            .unwrap_or_default();
        if self.guesses <= PLAIN_GUESSES || N < 9 {
            return best;
        } else if self.refutations.is_empty() {
            self.refutations = vec![0; N * N * N];
        }
        for row in 0..N {
            let pairs = marks.pairs(row);
            for digit in 0..N {
                let places = marks.columns(row, digit);
                let rest = places & (places - 1);
                let has_two_places = rest != 0 && rest & (rest - 1) == 0;
                let mut columns = if has_two_places {
                    places
                } else {
                    places & pairs
                };
                while columns != 0 {
                    let column = columns.trailing_zeros() as usize;
                    let at = Candidate { row, column, digit };
                    if self.refutations[Self::index(at)] > self.refutations[Self::index(best)] {
                        best = at;
                    }
                    columns &= columns - 1;
                }
            }
        }
        best
    }
}

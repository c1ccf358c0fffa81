//! A solution one explained step at a time.

use alloc::collections::VecDeque;
use core::{fmt, iter::FusedIterator, mem};

use super::round::Round;
use super::solving::Solving;
use super::{Candidate, Difficulty, Rating, Step};
use crate::{Error, Puzzle};

/// The steps that solve a puzzle, from [`Puzzle::steps`].
///
/// They end when the board is full.
#[derive(Clone)]
pub struct Steps {
    solving: Solving,
    pending: VecDeque<Step>,
    ended: bool,
}

impl Steps {
    pub(super) fn new(puzzle: &Puzzle, ruled_out: &[Candidate]) -> Result<Self, Error> {
        let mut solving = Solving::new(puzzle)?;
        let solution = solving.solution()?;
        for &candidate @ Candidate { cell, digit } in ruled_out {
            if solution.get(cell) == digit {
                return Err(Error::WronglyRuledOut(candidate));
            }
            solving.position.marks[usize::from(digit.get() - 1)] &= !(1 << cell.index());
        }
        Ok(Self {
            solving,
            pending: VecDeque::new(),
            ended: false,
        })
    }

    /// The puzzle's difficulty, once the steps have ended.
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.ended.then(|| self.solving.difficulty())
    }
}

impl Iterator for Steps {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if self.pending.is_empty() && !self.ended {
            let mut round = Round::explained(mem::take(&mut self.pending).into());
            let grade = self.solving.advance(0, Rating::BEYOND, &mut round);
            self.ended = !matches!(grade, Ok(Some(_)));
            self.pending = round.into_steps().into();
        }
        self.pending.pop_front()
    }
}

impl FusedIterator for Steps {}

impl fmt::Debug for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Steps")
            .field("puzzle", &self.solving.puzzle)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rating::Technique;
    use crate::rating::ladder::{LADDER, Rung};

    /// No known puzzle gets past the nested chains, so this ladder has only singles below the search.
    static SHORT: [Rung; 2] = [LADDER[1], LADDER[LADDER.len() - 1]];

    #[test]
    fn a_search_takes_over_wherever_every_technique_is_stuck() {
        let puzzle: Puzzle =
            "4...1..89...7...2..8...5..3...5.9.........4.154...38...1........6..2....3.2..7..6"
                .parse()
                .unwrap();
        let mut steps = puzzle.steps().unwrap();
        steps.solving.rungs = &SHORT;
        let trace = steps.solving.clone().trace().unwrap();
        let mut board = puzzle;
        for (step, traced) in steps.by_ref().zip(&trace.placements) {
            let Candidate { cell, digit } = step.placement().unwrap();
            assert_eq!((cell, digit), (traced.cell, traced.digit));
            assert_eq!(step.technique(), traced.technique);
            let admits_it = step.reason().contains("no technique goes further");
            assert_eq!(admits_it, step.technique() == Technique::Search);
            board.set(cell, Some(digit));
        }
        assert_eq!(board, puzzle.solve().unique().unwrap().into());
        assert_eq!(steps.difficulty(), Some(trace.difficulty));
        assert_eq!(trace.difficulty.rating, Rating::HIGHEST);
        assert_eq!(trace.difficulty.technique, Some(Technique::Search));
    }
}

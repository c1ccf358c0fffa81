//! Climbing the ladder, round after round.

use alloc::vec::{self, Vec};
use core::{fmt, iter::FusedIterator, mem, ops::RangeInclusive};

use super::ladder::{LADDER, Rung, UNNESTED};
use super::position::{Changes, Position};
use super::round::{Grade, Round};
use super::scene::Scene;
use super::{Candidate, Difficulty, Placement, Rating, Step, Technique, Trace, wording};
use crate::{Error, Grid, Puzzle};

/// A puzzle being solved by logic.
#[derive(Clone)]
pub struct Solving {
    puzzle: Puzzle,
    position: Position,
    rungs: &'static [Rung],
    /// For each rung, what has changed since it last found nothing.
    unseen: [Changes; LADDER.len()],
    hardest: Option<Grade>,
    /// Known once a technique has had to rely on it. No technique reads it.
    solution: Option<Grid>,
}

impl Solving {
    #[inline]
    pub fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        Ok(Self {
            puzzle: *puzzle,
            position: Position::new(puzzle)?,
            rungs: LADDER,
            unseen: [Changes::ALL; LADDER.len()],
            hardest: None,
            solution: None,
        })
    }

    /// Makes it stop where nested chains would begin.
    pub fn unnested(mut self) -> Self {
        self.rungs = UNNESTED;
        self
    }

    /// Spares it the proof that this is the only solution.
    pub fn knowing(mut self, solution: &Grid) -> Self {
        self.solution = Some(*solution);
        self
    }

    /// The difficulty, if the puzzle has one solution and its rating lies in `ratings`.
    pub fn rate_within(&mut self, ratings: RangeInclusive<Rating>) -> Option<Difficulty> {
        let difficulty = self.rate(*ratings.end()).ok()?;
        ratings.contains(&difficulty.rating).then_some(difficulty)
    }

    /// Whether the puzzle has one solution and is rated `floor` or more. It stops at the first
    /// position that has no easier step to take.
    pub fn reaches(&mut self, floor: Rating) -> bool {
        let ceiling = floor.just_below();
        self.solution().is_ok() && self.rate(ceiling).is_ok_and(|found| found.rating >= floor)
    }

    /// The difficulty if it is at most `ceiling`, and otherwise some higher one.
    pub fn rate(&mut self, ceiling: Rating) -> Result<Difficulty, Error> {
        while let Some(grade) = self.advance(ceiling, &mut Round::default())? {
            if grade.rating > ceiling {
                break;
            }
        }
        Ok(self.difficulty())
    }

    pub fn trace(&mut self) -> Result<Trace, Error> {
        let mut placements = Vec::with_capacity(64);
        let mut since_placement = None;
        loop {
            let mut round = Round::default();
            let Some(grade) = self.advance(Rating::BEYOND, &mut round)? else {
                let difficulty = self.difficulty();
                return Ok(Trace {
                    difficulty,
                    placements,
                });
            };
            since_placement = since_placement.max(Some(grade));
            placements.extend(round.placed.iter().map(|(cell, digit)| Placement {
                cell: wording::cell(cell),
                digit: wording::digit(digit),
                technique: since_placement.take().unwrap_or(grade).technique,
            }));
        }
    }

    /// A puzzle that is left unsolved is beyond the rungs that were tried.
    fn difficulty(&self) -> Difficulty {
        let (rating, technique) = match self.hardest {
            _ if self.position.blanks != 0 => (Rating::BEYOND, None),
            Some(grade) => (grade.rating, Some(grade.technique)),
            None => (Rating::from_tenths(0), None),
        };
        Difficulty { rating, technique }
    }

    /// Fills an empty `round` from the lowest rung that has a step, and takes its steps. There
    /// is no grade if the board is full or no rung that starts at or below `ceiling` has one.
    fn advance(&mut self, ceiling: Rating, round: &mut Round) -> Result<Option<Grade>, Error> {
        if self.position.blanks == 0 {
            return Ok(None);
        }
        let mut stale = true;
        for (index, rung) in self.rungs.iter().enumerate() {
            if rung.first.grade().rating > ceiling {
                break;
            }
            if rung.needs_tables() && mem::take(&mut stale) {
                let changes = self.position.refresh();
                self.unseen
                    .iter_mut()
                    .for_each(|unseen| unseen.add(changes));
            }
            // Lower rungs hold for every solution, so to finish on them proves there is one.
            if rung.first == Technique::UniqueRectangle {
                self.solution()?;
            }
            let scene = Scene {
                puzzle: &self.puzzle,
                position: &self.position,
                changes: self.unseen[index],
            };
            (rung.find)(&scene, round);
            if round.grade.is_some() {
                self.position.marks = self.position.marks.without(round.removed);
                self.position.place(&round.placed);
                self.hardest = self.hardest.max(round.grade);
                break;
            }
            self.unseen[index] = Changes::default();
        }
        Ok(round.grade)
    }

    fn solution(&mut self) -> Result<Grid, Error> {
        let solution = self
            .solution
            .map_or_else(|| self.puzzle.only_solution(), Ok)?;
        Ok(*self.solution.insert(solution))
    }
}

/// The steps that solve a puzzle, from [`Puzzle::steps`].
///
/// They end when the board is full.
#[derive(Clone)]
pub struct Steps {
    solving: Solving,
    pending: vec::IntoIter<Step>,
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
            pending: Vec::new().into_iter(),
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
        if self.pending.len() == 0 && !self.ended {
            let mut round = Round::explained();
            let grade = self.solving.advance(Rating::BEYOND, &mut round);
            self.ended = !matches!(grade, Ok(Some(_)));
            self.pending = round.into_steps().into_iter();
        }
        self.pending.next()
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

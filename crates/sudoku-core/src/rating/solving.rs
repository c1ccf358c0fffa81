//! Climbing the ladder, round after round.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::ladder::{HIDDEN_SINGLES, LADDER, Rung, UNNESTED};
use super::locks::Arrows;
use super::marks::Marks;
use super::position::Position;
use super::round::{Grade, Round};
use super::scene::{Leads, Scene};
use super::techniques::intersection;
use super::truth::Truth;
use super::{Difficulty, Placement, Rating, Technique, Trace, bound, singles, wording};
use crate::{Backend, Error, Grid, Puzzle};

/// A puzzle being solved by logic.
#[derive(Clone)]
pub struct Solving {
    pub puzzle: Puzzle,
    pub position: Position,
    pub rungs: &'static [Rung],
    /// For each rung above the chains, the candidates when it last found nothing.
    fruitless: Vec<Marks>,
    hardest: Option<Grade>,
    solution: Option<Grid>,
    /// Made when it is first of use. The arrows are as fresh as the position's tables.
    known: Option<(Truth, Arrows)>,
}

impl Solving {
    #[inline]
    pub fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        Ok(Self {
            puzzle: *puzzle,
            position: Position::new(puzzle)?,
            rungs: LADDER,
            fruitless: Vec::new(),
            hardest: None,
            solution: None,
            known: None,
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
        let difficulty = self
            .rate(ratings.start().just_below(), *ratings.end())
            .ok()?;
        ratings.contains(&difficulty.rating).then_some(difficulty)
    }

    /// Whether [`rate_within`](Self::rate_within) would give a difficulty.
    pub fn is_within(&mut self, ratings: RangeInclusive<Rating>) -> bool {
        let (floor, ceiling) = ratings.into_inner();
        let (below, highest) = (floor.just_below(), self.rungs.len() == LADDER.len());
        let is_open = ceiling == Rating::BEYOND || highest && ceiling >= Rating::HIGHEST;
        self.solution().is_ok()
            && self.rate(below, below).is_ok_and(|it| it.rating >= floor)
            && (is_open
                || self
                    .rate(ceiling, ceiling)
                    .is_ok_and(|it| it.rating <= ceiling))
    }

    /// The difficulty if it is above `free` and at most `ceiling`, and otherwise some other on the
    /// same side of them. Steps that can't change the answer are taken in bulk, or not at all.
    pub fn rate(&mut self, free: Rating, ceiling: Rating) -> Result<Difficulty, Error> {
        let mut free = Grade::top(free.min(ceiling));
        // A proof that has failed is tried again only after a step that it could not have made.
        let mut may_be_proved = true;
        loop {
            // In any order, singles and direct steps lead to the same position.
            let is_free = |technique: Technique| technique.grade() <= free;
            let mut first = 0;
            if is_free(Technique::HiddenSingleInLine) {
                let (position, truth, _) = self.with_truth()?;
                let with_naked = is_free(Technique::NakedSingle);
                singles::fill(Backend::best(), position, truth, with_naked);
                first = HIDDEN_SINGLES;
                if may_be_proved && bound::proves_at_most(Backend::best(), position, truth, free) {
                    *position = Position::with(0, Marks::NONE);
                }
            }
            match self.advance(first, ceiling, &mut Round::default())? {
                Some(grade) if grade.rating <= ceiling => {
                    may_be_proved = grade > free || grade.technique > Technique::XyChain;
                    free = free.max(grade);
                }
                _ => return Ok(self.difficulty()),
            }
        }
    }

    pub fn trace(&mut self) -> Result<Trace, Error> {
        let mut placements = Vec::with_capacity(64);
        let mut since_placement = None;
        loop {
            let mut round = Round::default();
            let Some(grade) = self.advance(0, Rating::BEYOND, &mut round)? else {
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
    pub fn difficulty(&self) -> Difficulty {
        let (rating, technique) = match self.hardest {
            _ if self.position.blanks != 0 => (Rating::BEYOND, None),
            Some(grade) => (grade.rating, Some(grade.technique)),
            None => (Rating::from_tenths(0), None),
        };
        Difficulty { rating, technique }
    }

    /// Fills an empty `round` from the lowest rung that has a step, from the `first` on, and takes
    /// its steps. There is no grade if the board is full or no rung that starts at or below
    /// `ceiling` has one.
    pub fn advance(
        &mut self,
        first: usize,
        ceiling: Rating,
        round: &mut Round,
    ) -> Result<Option<Grade>, Error> {
        if self.position.blanks == 0 {
            return Ok(None);
        }
        let (mut leads, mut remembering) = (Leads::default(), 0);
        for (index, rung) in self.rungs.iter().enumerate().skip(first) {
            if rung.first.grade().rating > ceiling {
                break;
            } else if index == HIDDEN_SINGLES {
                leads = self.survey()?;
            }
            let scene = Scene {
                puzzle: &self.puzzle,
                position: &self.position,
                truth: self.known.as_ref().map(|known| &known.0),
                leads,
                fruitless: self.fruitless.get(remembering).unwrap_or(&Marks::NONE),
            };
            (rung.find)(&scene, round);
            if round.grade.is_some() {
                self.position.marks = self.position.marks.without(round.removed);
                self.position.place(&round.placed);
                self.hardest = self.hardest.max(round.grade);
                break;
            } else if rung.first >= Technique::AlignedTripleExclusion {
                match self.fruitless.get_mut(remembering) {
                    Some(marks) => *marks = self.position.marks,
                    None => self.fruitless.push(self.position.marks),
                }
                remembering += 1;
            }
        }
        Ok(round.grade)
    }

    /// Prepares the rungs above the hidden singles.
    fn survey(&mut self) -> Result<Leads, Error> {
        let (position, truth, arrows) = self.with_truth()?;
        position.refresh(|cell, digit| arrows.toggle(truth, cell, digit));
        let (sets, fish) = arrows.one_way(Backend::best());
        Ok(Leads {
            intersections: intersection::digits(position),
            sets,
            fish,
        })
    }

    /// A puzzle that is finished without this has one solution, since singles hold for any.
    #[inline]
    fn with_truth(&mut self) -> Result<(&mut Position, &Truth, &mut Arrows), Error> {
        let (truth, arrows) = match self.known {
            Some(ref mut known) => known,
            None => {
                let solution = self.solution()?;
                (self.known).insert((Truth::new(&self.puzzle, &solution), Arrows::NONE))
            }
        };
        Ok((&mut self.position, truth, arrows))
    }

    pub fn solution(&mut self) -> Result<Grid, Error> {
        let solution = self
            .solution
            .map_or_else(|| self.puzzle.only_solution(), Ok)?;
        Ok(*self.solution.insert(solution))
    }
}

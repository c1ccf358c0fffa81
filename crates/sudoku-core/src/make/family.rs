//! The rows that one search gives.

use alloc::{boxed::Box, collections::BTreeSet, vec::Vec};

use rand_core::Rng;

use super::goal::{Goal, USUAL_CLUES, needs_descent};
use super::plan::Plan;
use super::search::Carved;
use crate::climb::{Climb, Find};
use crate::descent::{Descent, STARTING_CLUES};
use crate::random::{Purpose, SeededRng};
use crate::stream::permutation::{Pair, Permutation};
use crate::{Backend, Error, Grid, Method, Puzzle, Stream, Transform, order};

/// What all rows of a family have in common.
pub(super) struct Quest<'a> {
    pub(super) grids: &'a Stream,
    pub(super) family: u64,
    pub(super) goal: &'a Goal,
    /// `None` stands for minimal.
    pub(super) target: Option<u8>,
    pub(super) members: usize,
    pub(super) admits: &'a dyn Fn(&Grid) -> bool,
}

/// A [family](crate::Request::per_family)'s search, as far as it has been run. A new one has not
/// begun. [`PuzzleStream::get_in_families`](crate::PuzzleStream::get_in_families) goes on with it.
#[derive(Default)]
pub struct Family {
    run: Option<Run>,
    runs: u64,
    classes: BTreeSet<u64>,
    /// A puzzle for each member, with its solution in minlex form; then those that stand in for the
    /// `excluded` ones.
    puzzles: Vec<Carved>,
    excluded: Vec<usize>,
}

impl Family {
    /// The puzzle of a row, if the search has got that far.
    pub(super) fn row(&self, quest: &Quest, member: usize, row: u64) -> Option<Carved> {
        let puzzle = self.puzzles.get(self.place_of(member, quest))?;
        Some(moved(puzzle, &disguise(quest.grids.seed(), row)))
    }

    /// Takes the search a little further, if the members up to this one need that.
    pub(super) fn advance(&mut self, quest: &Quest, member: usize) -> bool {
        let last_excluded = self.excluded.iter().rfind(|&&other| other <= member);
        let place = self.place_of(*last_excluded.unwrap_or(&member), quest);
        place >= self.puzzles.len() && self.step(quest).is_ok()
    }

    fn place_of(&self, member: usize, quest: &Quest) -> usize {
        let nth = self.excluded.binary_search(&member);
        nth.map_or(member, |nth| quest.members + nth)
    }

    pub(super) fn step(&mut self, quest: &Quest) -> Result<(), Error> {
        match self.run.as_mut().and_then(Run::advance) {
            Some(Some(find)) => self.judge(find, quest),
            Some(None) => {}
            None => {
                self.run = Some(Run::new(quest, self.runs)?);
                self.runs += 1;
            }
        }
        if self.puzzles.len() == quest.members + self.excluded.len() {
            (self.run, self.classes) = Default::default();
        }
        Ok(())
    }

    /// The tests come in order of cost.
    fn judge(&mut self, find: Find, quest: &Quest) {
        if self.classes.contains(&find.class) || !quest.grids.holds_class(find.class) {
            return;
        }
        let canonical = find.solution.canonical();
        let puzzle = match quest.target {
            Some(_) => find.puzzle,
            None => thinned(find.puzzle),
        };
        if canonical.automorphisms > 1
            || !quest.goal.is_depth_met(&puzzle)
            || !quest.goal.is_rating_met(&puzzle)
        {
            return;
        }
        self.classes.insert(find.class);
        if !(quest.admits)(&find.solution) {
            match self.puzzles.len() {
                member if member < quest.members => self.excluded.push(member),
                _ => return,
            }
        }
        self.puzzles.push(Carved {
            puzzle: canonical.transform.apply(&puzzle),
            solution: canonical.form,
        });
    }
}

/// Takes out, in reading order, each clue that can be spared.
fn thinned(mut puzzle: Puzzle) -> Puzzle {
    for cell in 0..81 {
        let digit = core::mem::take(&mut puzzle.0[cell]);
        if digit != 0 && puzzle.count_solutions(2) > 1 {
            puzzle.0[cell] = digit;
        }
    }
    puzzle
}

/// One start of a family's search.
enum Run {
    Climb(Box<Climb>),
    Descent(Box<Descent>),
}

impl Run {
    fn new(quest: &Quest, number: u64) -> Result<Self, Error> {
        let starts = |purpose, clues, count| {
            let key = [quest.grids.seed(), quest.family, number];
            let grids = Stream::new(Method::Uniform, SeededRng::new(purpose, &key).next_u64());
            Plan::with_clues(clues).rows_of(&grids, &Vec::from_iter(0..count), &|_| true)
        };
        let (backend, clues) = (Backend::best(), quest.target.unwrap_or(USUAL_CLUES));
        if needs_descent(quest.target) {
            let start = starts(Purpose::Descending, STARTING_CLUES, 1)?[0].puzzle;
            return Ok(Self::Descent(Descent::new(backend, start, clues).into()));
        }
        let effort = quest.goal.effort();
        let starts = starts(Purpose::Climbing, clues, effort.starts)?;
        let starts = starts.into_iter().map(|row| (row.puzzle, row.solution));
        Ok(Self::Climb(Climb::new(backend, effort, starts).into()))
    }

    fn advance(&mut self) -> Option<Option<Find>> {
        match self {
            Self::Climb(climb) => climb.advance(),
            Self::Descent(descent) => descent.advance(),
        }
    }
}

/// No two rows have the same transform. So where families meet, their rows still differ, as the
/// same minlex grid, which has no automorphism, is moved in two ways.
fn disguise(seed: u64, row: u64) -> Transform {
    let relabellings = u64::from(order::OF_NINE);
    let sizes = Pair {
        major: relabellings,
        minor: Transform::COUNT / relabellings,
    };
    let mut pair = [sizes.split(row % Transform::COUNT)];
    Permutation::new(Purpose::Disguise, seed).apply(sizes, &mut pair);
    Transform::numbered(pair[0].minor * relabellings + pair[0].major)
}

fn moved(row: &Carved, transform: &Transform) -> Carved {
    Carved {
        puzzle: transform.apply(&row.puzzle),
        solution: transform.apply(&row.solution),
    }
}

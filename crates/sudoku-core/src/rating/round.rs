//! A round: all the easiest steps of one rung of the ladder, which are taken together.
//!
//! Taking them all, instead of the first that a search meets, is what keeps a rating independent
//! of the order of cells and digits.

use alloc::{string::String, vec::Vec};

use super::cells::{Bits, Cells};
use super::marks::Marks;
use super::position::Position;
use super::{Candidate, Chain, Rating, Step, Technique, wording};

/// How hard a step is. Between equal ratings, the order of the techniques decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grade {
    pub rating: Rating,
    pub technique: Technique,
}

impl Grade {
    /// The highest that has this rating.
    pub const fn top(rating: Rating) -> Self {
        let technique = Technique::Search;
        Self { rating, technique }
    }
}

impl Technique {
    /// This technique's lowest rating, raised by `tenths`.
    #[inline]
    pub(super) const fn plus(self, tenths: usize) -> Grade {
        Grade {
            rating: self.ratings().start().plus(tenths),
            technique: self,
        }
    }

    #[inline]
    pub(super) const fn grade(self) -> Grade {
        self.plus(0)
    }
}

/// The explanation of a step. Techniques make one only when a round asks for it.
pub struct Why {
    pub cells: Cells,
    pub reason: String,
    pub chains: Vec<Chain>,
}

impl Why {
    pub fn new(cells: Cells, reason: String) -> Self {
        Self {
            cells,
            reason,
            chains: Vec::new(),
        }
    }
}

/// The easiest steps that have been offered.
#[derive(Default)]
pub struct Round {
    pub grade: Option<Grade>,
    pub placed: Marks,
    pub removed: Marks,
    /// The steps one by one, if they are to be explained.
    steps: Option<Vec<Step>>,
}

impl Round {
    /// It keeps its steps in the memory of an empty list.
    pub fn explained(steps: Vec<Step>) -> Self {
        Self {
            steps: Some(steps),
            ..Self::default()
        }
    }

    pub fn is_explained(&self) -> bool {
        self.steps.is_some()
    }

    /// Whether a step of this grade would be kept.
    #[inline]
    pub fn admits(&self, grade: Grade) -> bool {
        self.grade.is_none_or(|easiest| grade <= easiest)
    }

    /// Offers to place `digit` in each of `cells`.
    #[inline]
    pub fn place(&mut self, grade: Grade, digit: usize, cells: Cells, why: impl Fn(usize) -> Why) {
        if cells == 0 || !self.accept(grade) {
            return;
        }
        if self.steps.is_some() {
            for cell in (cells & !self.placed[digit]).ones() {
                self.record(grade, Some((cell, digit)), Vec::new(), why(cell));
            }
        }
        self.placed[digit] |= cells;
    }

    /// Offers to remove those of `excluded` that are candidates.
    #[inline]
    pub fn remove(
        &mut self,
        position: &Position,
        grade: Grade,
        excluded: Marks,
        why: impl FnOnce() -> Why,
    ) {
        let removed = excluded & position.marks;
        if removed.is_empty() || !self.accept(grade) {
            return;
        }
        if self.steps.is_some() && !removed.without(self.removed).is_empty() {
            let removals = removed.without(self.removed).iter();
            let removals = removals.map(Candidate::from_indices).collect();
            self.record(grade, None, removals, why());
        }
        self.removed = self.removed | removed;
    }

    /// Offers to remove candidates of a digit, in a round that is not explained.
    #[inline]
    pub fn remove_unexplained(&mut self, grade: Grade, digit: usize, cells: Cells) {
        if self.accept(grade) {
            self.removed[digit] |= cells;
        }
    }

    /// The steps: removals first, then placements, each in reading order.
    pub fn into_steps(self) -> Vec<Step> {
        let mut steps = self.steps.unwrap_or_default();
        steps.sort_by_key(|step| (step.placement, step.removals.first().copied()));
        steps
    }

    /// Whether a step of this grade is kept. An easier one than before displaces the others.
    #[inline]
    fn accept(&mut self, grade: Grade) -> bool {
        match self.grade {
            Some(easiest) if grade >= easiest => return grade == easiest,
            Some(_) => {
                (self.placed, self.removed) = (Marks::NONE, Marks::NONE);
                self.steps.iter_mut().for_each(Vec::clear);
            }
            None => {}
        }
        self.grade = Some(grade);
        true
    }

    #[inline(never)]
    fn record(
        &mut self,
        grade: Grade,
        placed: Option<(usize, usize)>,
        removals: Vec<Candidate>,
        why: Why,
    ) {
        let mut cells = Vec::with_capacity(why.cells.size());
        cells.extend(why.cells.ones().map(wording::cell));
        self.steps.get_or_insert_default().push(Step {
            technique: grade.technique,
            rating: grade.rating,
            placement: placed.map(Candidate::from_indices),
            removals,
            cells,
            reason: why.reason,
            chains: why.chains,
        });
    }
}

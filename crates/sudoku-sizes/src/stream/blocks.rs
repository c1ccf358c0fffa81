//! The groups of a 4×4 or 6×6 stream that may use only some grids, since the others are excluded
//! or belong to another split.
//!
//! Forms that moves turn into each other make a **kin**. A kin's usable grids are shuffled and cut
//! into blocks, each with a place for an original and for every copy. No grid is in two blocks, and
//! one fixed transform leads from a block's first grid to each other, so no two rows are equal.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::confinement::Confinement;
use crate::catalogue::Catalogue;
use crate::random::{Generator, Purpose, Shuffle};
use crate::{Board, Size, Symmetry, Transform, order};

/// So many random moves nearly always generate all. If not, kins are only smaller.
const MOVES: u64 = 8;

#[derive(Debug)]
struct Form {
    number: u64,
    /// What leads to it from the first form of its kin.
    way: Transform,
    /// The usable grids of the forms before it.
    before: u64,
}

#[derive(Debug)]
struct Kin {
    /// Its usable grids, counted through all forms.
    grids: Range<u64>,
    shuffle: Shuffle,
    blocks_before: u64,
}

#[derive(Debug)]
pub(super) struct Blocks {
    /// A bit for each grid of the catalogue.
    usable: Vec<u64>,
    /// Kin by kin.
    forms: Vec<Form>,
    /// Where each form of the catalogue is in `forms`.
    places: Vec<usize>,
    kins: Vec<Kin>,
    /// The grids in a block.
    group: u64,
    pub(super) len: u64,
}

impl Blocks {
    pub(super) fn new(size: Size, symmetry: Symmetry, within: &Confinement) -> Self {
        let all = Catalogue::of(size);
        let kept =
            (all.places_of(&within.keys)).filter(|nth| !within.excludes(nth * all.key_step()));
        let numbers = kept.map(|nth| all.by_key(nth));
        let mut blocks = Self {
            usable: vec![0; all.grids().div_ceil(64) as usize],
            forms: Vec::new(),
            places: vec![usize::MAX; all.forms() as usize],
            kins: Vec::new(),
            group: u64::from(within.copies) + 1,
            len: 0,
        };
        numbers.for_each(|number| blocks.usable[number as usize / 64] |= 1 << (number % 64));
        let generator = |first, second| Generator::new(Purpose::Blocks, &[first, second]);
        let moves = (0..MOVES).map(|nth| Transform::moves(size, symmetry, &mut generator(0, nth)));
        let (moves, mut grids) = (Vec::from_iter(moves), 0);
        for first in 0..all.forms() {
            let start = grids;
            let mut next = blocks.forms.len();
            blocks.reach(all, first, Transform::identity(size), &mut grids);
            while let Some(&Form { number, way, .. }) = blocks.forms.get(next) {
                for step in &moves {
                    let moved = all.number(&step.apply(&all.grid(number * all.orders())));
                    blocks.reach(all, moved / all.orders(), way.then(step), &mut grids);
                }
                next += 1;
            }
            if grids - start >= blocks.group {
                blocks.kins.push(Kin {
                    grids: start..grids,
                    shuffle: Shuffle::new(grids - start, generator(1, first)),
                    blocks_before: blocks.len,
                });
                blocks.len += (grids - start) / blocks.group;
            }
        }
        blocks
    }

    /// Adds a form to the last kin, unless it is known, and its usable grids to the count.
    fn reach(&mut self, all: &Catalogue, number: u64, way: Transform, grids: &mut u64) {
        if self.places[number as usize] == usize::MAX {
            self.places[number as usize] = self.forms.len();
            let before = *grids;
            self.forms.push(Form {
                number,
                way,
                before,
            });
            *grids += self.usable_of(all, number).count() as u64;
        }
    }

    /// The numbers of a form's usable grids.
    fn usable_of(&self, all: &Catalogue, form: u64) -> impl Iterator<Item = u64> {
        let numbers = form * all.orders()..(form + 1) * all.orders();
        numbers.filter(|number| self.usable[*number as usize / 64] >> (number % 64) & 1 == 1)
    }

    /// The form and the number of the grid at a place in a kin's shuffle.
    fn at(&self, all: &Catalogue, kin: &Kin, place: u64) -> (&Form, u64) {
        let nth = kin.grids.start + kin.shuffle.get(place);
        let form = &self.forms[self.forms.partition_point(|form| form.before <= nth) - 1];
        let number = (self.usable_of(all, form.number)).nth((nth - form.before) as usize);
        (form, number.expect("the form's grids were counted"))
    }

    /// The number of a block's first grid.
    pub(super) fn original(&self, all: &Catalogue, block: u64) -> u64 {
        let kin = &self.kins[self.kins.partition_point(|kin| kin.blocks_before <= block) - 1];
        let place = (block - kin.blocks_before) * self.group;
        self.at(all, kin, place).1
    }

    /// The transform from a block's first grid to another of its grids.
    pub(super) fn copy(&self, all: &Catalogue, original: &Board, copy: u64) -> Transform {
        let number = all.number(original);
        let from = &self.forms[self.places[(number / all.orders()) as usize]];
        let earlier = (self.usable_of(all, from.number)).take_while(|&other| other < number);
        let nth = from.before + earlier.count() as u64;
        let kin = &self.kins[self.kins.partition_point(|kin| kin.grids.start <= nth) - 1];
        let (to, number) = self.at(all, kin, kin.shuffle.undo(nth - kin.grids.start) + copy);
        let first_row = order::numbered(original.size().side(), number % all.orders());
        (from.way.moves_undone().then(&to.way)).showing(original, &first_row)
    }
}

//! Singles in every lane at once.
//!
//! All lanes start from one position. Each of its candidates has two vectors, with a bit a lane:
//!
//! ```text
//!                  lane 255             3 2 1 0
//! r1c2=4   placed       0   …           0 0 0 1     lane 0 assumes it
//!          struck       0   …           0 1 1 0
//! r1c2=7   placed       0   …           0 0 1 0     lane 1 assumes it
//!          struck       0   …           0 0 0 1
//! ```
//!
//! A **group** is the candidates of a cell, or of a digit in a house, and exactly one of them is
//! true. So one that is placed strikes the others, and the last that is not struck is placed.

use alloc::vec::Vec;

use fearless_simd::{Simd, dispatch, prelude::*, u64x4};

use super::lanes::{LANES, Lanes};
use super::pencil::{Mark, Pencil, mark};
use super::truth::{Truth, Truths};
use super::{pairs, triads};
use crate::{Backend, bits::Bits, parts::houses_of};

const GROUPS: usize = 4 * 81;

/// What lanes deduce. Each takes in those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rules {
    Singles,
    Triads,
    Pairs,
}

#[derive(Clone)]
pub(crate) struct Sweep {
    backend: Backend,
    start: Pencil,
    /// The candidates of the unsolved cells.
    marks: Vec<Mark>,
    /// By size, the groups' members, one group after the other. Loops over a known size are
    /// unrolled, and keep a group in registers.
    groups: [Vec<Mark>; 10],
    truths: Truths,
    /// What each lane assumes, if it is one candidate.
    assumed: Vec<Mark>,
    /// The lanes that are in use and have met no contradiction.
    alive: Lanes,
}

impl Sweep {
    pub(crate) fn new(backend: Backend) -> Self {
        Self {
            backend,
            start: Pencil([0; 81]),
            marks: Vec::new(),
            groups: Default::default(),
            truths: Truths::new(),
            assumed: Vec::new(),
            alive: Lanes::NONE,
        }
    }

    /// Takes up a position in which singles have nothing left to do.
    pub(crate) fn load(&mut self, start: &Pencil) {
        let (mut members, mut sizes) = ([[0; 9]; GROUPS], [0u8; GROUPS]);
        self.start = *start;
        self.marks.clear();
        for (cell, digits) in start.0.iter().enumerate() {
            let [row, column, block] = houses_of(cell).map(|house| 81 + 9 * house);
            for digit in digits.ones().filter(|_| digits.has_several()) {
                let mark = mark(cell, digit);
                self.marks.push(mark);
                for group in [cell, row + digit, column + digit, block + digit] {
                    members[group][usize::from(sizes[group])] = mark;
                    sizes[group] += 1;
                }
            }
        }
        self.groups.iter_mut().for_each(Vec::clear);
        for (members, size) in members.iter().zip(sizes.map(usize::from)) {
            // A copy of a fixed length is several times faster.
            let list = &mut self.groups[size];
            list.extend_from_slice(members);
            list.truncate(list.len() - 9 + size);
        }
    }

    /// Starts this many lanes over from the position.
    pub(crate) fn open(&mut self, lanes: usize) {
        for &mark in &self.marks {
            self.truths[mark] = Truth::OPEN;
        }
        self.alive = Lanes::first(lanes);
    }

    /// Starts over with a lane that assumes each candidate, as far as there are lanes.
    pub(crate) fn assume_each(&mut self, marks: impl Iterator<Item = Mark>) -> usize {
        self.assumed.clear();
        marks.for_each(|mark| self.assumed.push(mark));
        self.assumed.truncate(LANES);
        self.open(self.assumed.len());
        for (lane, &mark) in self.assumed.iter().enumerate() {
            self.truths[mark].placed.insert(lane);
        }
        self.assumed.len()
    }

    /// Rules a candidate of an unsolved cell out in some lanes.
    pub(crate) fn strike(&mut self, mark: Mark, lanes: Lanes) {
        self.truths[mark].struck |= lanes;
    }

    /// Rules out in all lanes what a later position lacks.
    pub(crate) fn narrow_to(&mut self, later: &Pencil) {
        for (cell, (before, now)) in self.start.0.into_iter().zip(later.0).enumerate() {
            for digit in (before & !now).ones() {
                self.strike(mark(cell, digit), Lanes::ALL);
            }
        }
    }

    /// Removes from a position the assumptions that were refuted, and says whether it had any.
    pub(crate) fn remove_refuted(&self, position: &mut Pencil) -> bool {
        let before = *position;
        let refuted = Lanes::first(self.assumed.len()) & !self.alive;
        refuted.for_each(|lane| position.remove(self.assumed[lane]));
        *position != before
    }

    /// The position in each lane that is alive.
    pub(crate) fn positions(&self) -> Vec<Pencil> {
        let mut all = alloc::vec![self.start; LANES];
        for &mark in &self.marks {
            (self.truths[mark].struck & self.alive).for_each(|lane| all[lane].remove(mark));
        }
        let mut alive = Vec::new();
        self.alive.for_each(|lane| alive.push(all[lane]));
        alive
    }

    pub(crate) fn lanes_alive(&self) -> u32 {
        self.alive.count()
    }

    /// Applies the rules until nothing changes in a lane that is alive.
    pub(crate) fn follow(&mut self, rules: Rules) {
        self.left_after(rules, 0);
    }

    /// [Follows](Self::follow) the rules, and counts the assumed candidates that are not struck,
    /// summed over the lanes that are alive. It gives up once that is below `least`.
    pub(crate) fn left_after(&mut self, rules: Rules, least: u32) -> u32 {
        dispatch!(self.backend.0, simd => loop {
            self.drop_contradicted(simd);
            while self.round(simd) {
                if least > 0 && self.assumed_left(simd) < least {
                    return 0;
                }
            }
            let (start, truths, alive) = (&self.start, &mut self.truths, &mut self.alive);
            let changed = rules >= Rules::Triads && triads::round(start, truths, alive);
            if !(rules >= Rules::Pairs && pairs::round(start, truths, *alive) || changed) {
                return self.assumed_left(simd);
            }
        })
    }

    #[inline(always)]
    fn assumed_left<S: Simd>(&self, simd: S) -> u32 {
        let (alive, mut left) = (self.alive.vector(simd), u64x4::splat(simd, 0));
        for &mark in &self.assumed {
            left += (alive & !self.truths[mark].struck.vector(simd)).count_ones();
        }
        left.to_array().iter().sum::<u64>() as u32
    }

    /// Ends the lanes in which something other than a round has struck a placed candidate.
    #[inline(always)]
    fn drop_contradicted<S: Simd>(&mut self, simd: S) {
        let mut alive = self.alive.vector(simd);
        for &mark in &self.marks {
            let Truth { placed, struck } = &self.truths[mark];
            alive &= !(placed.vector(simd) & struck.vector(simd));
        }
        self.alive.set(alive);
    }

    /// Says whether anything changed in a lane that is still alive.
    #[inline(always)]
    fn round<S: Simd>(&mut self, simd: S) -> bool {
        let (truths, groups) = (&mut self.truths, &self.groups);
        let mut round = Round {
            alive: self.alive.vector(simd),
            changed: u64x4::splat(simd, 0),
        };
        round.settle::<2>(truths, &groups[2]);
        round.settle::<3>(truths, &groups[3]);
        round.settle::<4>(truths, &groups[4]);
        round.settle::<5>(truths, &groups[5]);
        round.settle::<6>(truths, &groups[6]);
        round.settle::<7>(truths, &groups[7]);
        round.settle::<8>(truths, &groups[8]);
        round.settle::<9>(truths, &groups[9]);
        self.alive.set(round.alive);
        (round.changed & round.alive).simd_eq(0).any_false()
    }
}

/// How each lane fares in a round.
struct Round<S: Simd> {
    alive: u64x4<S>,
    changed: u64x4<S>,
}

impl<S: Simd> Round<S> {
    /// Makes the deductions of each group of one size. A lane dies if a group has two candidates
    /// placed or all struck.
    #[inline(always)]
    fn settle<const SIZE: usize>(&mut self, truths: &mut Truths, members: &[Mark]) {
        let simd = self.alive.simd;
        let none = u64x4::splat(simd, 0);
        for group in members.as_chunks::<SIZE>().0 {
            let group = *group;
            let (mut placed, mut struck) = ([none; SIZE], [none; SIZE]);
            let (mut any_placed, mut two_placed) = (none, none);
            let (mut any_left, mut two_left) = (none, none);
            for nth in 0..SIZE {
                placed[nth] = truths[group[nth]].placed.vector(simd);
                struck[nth] = truths[group[nth]].struck.vector(simd);
                two_placed |= any_placed & placed[nth];
                any_placed |= placed[nth];
                two_left |= any_left & !struck[nth];
                any_left |= !struck[nth];
            }
            self.alive &= any_left & !two_placed;
            // With one placed and two left there is one to strike; with neither, one to place.
            self.changed |= !(any_placed ^ two_left);
            for nth in 0..SIZE {
                let own = &mut truths[group[nth]];
                own.struck.set(struck[nth] | any_placed & !placed[nth]);
                own.placed.set(placed[nth] | !(struck[nth] | two_left));
            }
        }
    }
}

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

use fearless_simd::dispatch;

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
    /// For each of `marks`, the lanes in which the last round left it placed or struck.
    known: Vec<Lanes>,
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
            known: Vec::new(),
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

    /// How many of the assumed candidates are not struck, summed over the lanes that are alive.
    pub(crate) fn assumed_left(&self) -> u32 {
        dispatch!(self.backend.0, _ => {
            let mut left = 0;
            for &mark in &self.assumed {
                left += (self.alive & !self.truths[mark].struck).count();
            }
            left
        })
    }

    /// Applies the rules until nothing changes in a lane that is alive.
    pub(crate) fn follow(&mut self, rules: Rules) {
        self.known.clear();
        self.known.resize(self.marks.len(), Lanes::NONE);
        dispatch!(self.backend.0, _ => loop {
            while self.round() {}
            let (start, truths, alive) = (&self.start, &mut self.truths, &mut self.alive);
            let changed = rules >= Rules::Triads && triads::round(start, truths, alive);
            if !(rules >= Rules::Pairs && pairs::round(start, truths, *alive) || changed) {
                break;
            }
        })
    }

    #[inline(always)]
    fn round(&mut self) -> bool {
        let (truths, groups) = (&mut self.truths, &self.groups);
        let mut dead = !self.alive;
        dead |= settle::<2>(truths, &groups[2]);
        dead |= settle::<3>(truths, &groups[3]);
        dead |= settle::<4>(truths, &groups[4]);
        dead |= settle::<5>(truths, &groups[5]);
        dead |= settle::<6>(truths, &groups[6]);
        dead |= settle::<7>(truths, &groups[7]);
        dead |= settle::<8>(truths, &groups[8]);
        dead |= settle::<9>(truths, &groups[9]);
        let mut changed = Lanes::NONE;
        for (&mark, known) in self.marks.iter().zip(&mut self.known) {
            let Truth { placed, struck } = truths[mark];
            dead |= placed & struck;
            changed |= *known ^ (placed | struck);
            *known = placed | struck;
        }
        self.alive = !dead;
        changed & self.alive != Lanes::NONE
    }
}

/// Makes the deductions of each group of one size. Returns the lanes in which a group has two
/// candidates placed or all struck.
#[inline(always)]
fn settle<const SIZE: usize>(truths: &mut Truths, members: &[Mark]) -> Lanes {
    let mut dead = Lanes::NONE;
    for group in members.as_chunks::<SIZE>().0 {
        let mut own = [Truth::OPEN; SIZE];
        let mut any_placed = Lanes::NONE;
        for (own, &mark) in own.iter_mut().zip(group) {
            *own = truths[mark];
            dead |= any_placed & own.placed;
            any_placed |= own.placed;
        }
        let (mut any_left, mut two_left) = (Lanes::NONE, Lanes::NONE);
        for own in &mut own {
            own.struck |= any_placed & !own.placed;
            two_left |= any_left & !own.struck;
            any_left |= !own.struck;
        }
        dead |= !any_left;
        for (mut own, &mark) in own.into_iter().zip(group) {
            own.placed |= !(own.struck | two_left);
            truths[mark] = own;
        }
    }
    dead
}

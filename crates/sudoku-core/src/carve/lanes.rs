//! Carving at full speed, with one puzzle in the making in each lane.
//!
//! A clue can go if no solution has another digit in its cell, so that is what a lane asks: it
//! forbids the digit and seeks any solution. Most clues never get that far, as [`Verdict`] settles
//! them. An orbit goes one cell at a time, and is put back whole if one of them is needed.

use alloc::vec::Vec;
use core::{
    ops::{ControlFlow, Range},
    slice::IterMut,
};

use fearless_simd::{Simd, dispatch};

use super::{
    ALL_CELLS, Carving,
    clues::{Clues, Verdict},
};
use crate::{
    Backend, Symmetry,
    bits::Bits,
    solver::lanes::{Engine, LANES, Searches, layout::Position},
};

pub(super) fn carve(backend: Backend, symmetry: Symmetry, carvings: &mut [Carving]) {
    let mut workshop = Workshop {
        orbits: core::array::from_fn(|cell| steps_of(symmetry.orbit_of(cell as u8))),
        waiting: carvings.iter_mut(),
        benches: Vec::from_iter((0..LANES).map(|_| Bench::new())),
    };
    dispatch!(backend.0, simd => Engine::new().run(simd, &mut workshop));
}

/// A cell to take away, and how many cells of its orbit come before and after it.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Step {
    cell: u8,
    before: u8,
    after: u8,
}

/// The steps of an orbit, padded to the most there can be.
type Orbit = [Step; 8];

fn steps_of(orbit: u128) -> Orbit {
    let (mut steps, last) = (Orbit::default(), orbit.count_ones() as u8 - 1);
    for (before, cell) in (0..).zip(orbit.ones()) {
        steps[usize::from(before)] = Step {
            cell: cell as u8,
            before,
            after: last - before,
        };
    }
    steps
}

struct Workshop<'a> {
    orbits: [Orbit; 81],
    waiting: IterMut<'a, Carving>,
    benches: Vec<Bench<'a>>,
}

/// Where a lane works on its carving.
struct Bench<'a> {
    carving: Option<&'a mut Carving>,
    /// The clues without those that are on trial, and how many more may go.
    clues: Clues,
    spare: u8,
    /// Every step of the carving, and those that are still to come.
    steps: [Step; 81 + 7],
    ahead: Range<usize>,
}

impl Searches for Workshop<'_> {
    const EXPECTS_SOLUTIONS: bool = true;

    #[inline(always)]
    fn next<S: Simd>(&mut self, simd: S, lane: usize, start: &mut Position) -> bool {
        let bench = &mut self.benches[lane];
        loop {
            if let Some(cell) = bench.next_question(simd) {
                bench.clues.ask(simd, cell, start);
                return true;
            }
            if let Some(carving) = bench.carving.take() {
                carving.clues = bench.clues.cells();
            }
            match self.waiting.next() {
                Some(carving) => bench.take_up(simd, carving, &self.orbits),
                None => return false,
            }
        }
    }

    #[inline(always)]
    fn solved<S: Simd>(
        &mut self,
        simd: S,
        lane: usize,
        _: impl FnOnce() -> [u8; 81],
    ) -> ControlFlow<()> {
        self.benches[lane].put_back(simd);
        ControlFlow::Break(())
    }
}

impl<'a> Bench<'a> {
    fn new() -> Self {
        Self {
            carving: None,
            clues: Clues::new(),
            spare: 0,
            steps: [Step::default(); 81 + 7],
            ahead: 0..0,
        }
    }

    #[inline(always)]
    fn take_up<S: Simd>(&mut self, simd: S, carving: &'a mut Carving, orbits: &[Orbit; 81]) {
        self.clues.fill(simd, &carving.grid, carving.floor);
        for cell in (ALL_CELLS ^ carving.clues).ones() {
            self.clues.toggle(simd, cell);
        }
        self.spare = carving.clue_count().saturating_sub(carving.floor);
        let mut end = 0;
        for &leader in carving.order.as_slice() {
            let orbit = &orbits[usize::from(leader)];
            self.steps[end..][..orbit.len()].copy_from_slice(orbit);
            end += usize::from(orbit[0].after) + 1;
        }
        self.ahead = 0..end;
        self.carving = Some(carving);
    }

    /// Removes clues until one needs a search. That one counts as removed unless it is put back.
    #[inline(always)]
    fn next_question<S: Simd>(&mut self, simd: S) -> Option<usize> {
        while self.spare > 0 {
            let Step { cell, after, .. } = self.steps[self.ahead.next()?];
            if after >= self.spare {
                self.ahead.start += usize::from(after);
                continue;
            }
            self.spare -= 1;
            match self.clues.take(simd, cell.into()) {
                Verdict::Forced => {}
                Verdict::Needed => self.put_back(simd),
                Verdict::Unknown => return Some(cell.into()),
            }
        }
        None
    }

    /// Puts back what has been taken of the orbit on trial, and skips the rest of it.
    #[inline(always)]
    fn put_back<S: Simd>(&mut self, simd: S) {
        let last = self.ahead.start - 1;
        let Step { before, after, .. } = self.steps[last];
        for step in &self.steps[last - usize::from(before)..=last] {
            self.clues.toggle(simd, step.cell.into());
        }
        self.spare += before + 1;
        self.ahead.start += usize::from(after);
    }
}

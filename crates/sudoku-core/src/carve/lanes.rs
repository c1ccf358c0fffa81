//! Carving at full speed, with one puzzle in the making in each lane.
//!
//! A clue can go if no solution has another digit in its cell, so that is what a lane asks: it
//! forbids the digit and seeks any solution. Most clues never get that far, as [`Verdict`] settles
//! them. An orbit goes one cell at a time, and is put back whole if one of them is needed.

use alloc::vec::Vec;
use core::{ops::ControlFlow, slice::IterMut};

use fearless_simd::{Simd, dispatch};

use super::{
    ALL_CELLS, Carving,
    shortcuts::{Clues, Verdict},
};
use crate::{
    Backend, Symmetry,
    bits::Bits,
    solver::lanes::{Engine, LANES, Searches, layout::Position},
};

pub(super) fn carve(backend: Backend, symmetry: Symmetry, carvings: &mut [Carving]) {
    let mut workshop = Workshop {
        orbits: core::array::from_fn(|cell| CellList::of(symmetry.orbit_of(cell as u8))),
        waiting: carvings.iter_mut(),
        benches: Vec::from_iter((0..LANES).map(|_| Bench::new())),
    };
    dispatch!(backend.0, simd => Engine::new().run(simd, &mut workshop));
}

/// Up to eight cells, each as its index plus 1 in a byte.
#[derive(Clone, Copy, PartialEq, Eq)]
struct CellList(u64);

impl CellList {
    const EMPTY: Self = Self(0);

    fn of(cells: u128) -> Self {
        let mut list = Self::EMPTY;
        cells.ones().for_each(|cell| list.push(cell));
        list
    }

    #[inline(always)]
    fn len(self) -> i32 {
        ((self.0 + 0x7F7F_7F7F_7F7F_7F7F) & 0x8080_8080_8080_8080).count_ones() as i32
    }

    #[inline(always)]
    fn push(&mut self, cell: usize) {
        self.0 = self.0 << 8 | (cell as u64 + 1);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        let cell = usize::from(self.0 as u8).checked_sub(1)?;
        self.0 >>= 8;
        Some(cell)
    }
}

struct Workshop<'a> {
    orbits: [CellList; 81],
    waiting: IterMut<'a, Carving>,
    benches: Vec<Bench<'a>>,
}

/// A lane's puzzle in the making.
struct Bench<'a> {
    carving: Option<&'a mut Carving>,
    /// The clues without those that are on trial, and how many more may go.
    clues: Clues,
    spare: i32,
    /// How many orbits have been started.
    started: usize,
    /// The cells of the orbit on trial that have been taken away, and the rest of it.
    taken: CellList,
    untaken: CellList,
}

impl Searches for Workshop<'_> {
    const EXPECTS_SOLUTIONS: bool = true;

    #[inline(always)]
    fn next<S: Simd>(&mut self, simd: S, lane: usize, start: &mut Position) -> bool {
        let bench = &mut self.benches[lane];
        loop {
            if let Some(cell) = bench.next_question(simd, &self.orbits) {
                bench.clues.ask(simd, cell, start);
                return true;
            }
            if let Some(carving) = bench.carving.take() {
                carving.clues = bench.clues.cells();
            }
            match self.waiting.next() {
                Some(carving) => bench.take_up(simd, carving),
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
            started: 0,
            taken: CellList::EMPTY,
            untaken: CellList::EMPTY,
        }
    }

    #[inline(always)]
    fn take_up<S: Simd>(&mut self, simd: S, carving: &'a mut Carving) {
        self.clues.fill(simd, &carving.grid);
        for cell in (ALL_CELLS ^ carving.clues).ones() {
            self.clues.toggle(simd, cell);
        }
        self.spare = i32::from(carving.clue_count()) - i32::from(carving.floor);
        self.started = 0;
        self.carving = Some(carving);
    }

    /// Removes clues until one needs a search. That one counts as removed unless it is put back.
    #[inline(always)]
    fn next_question<S: Simd>(&mut self, simd: S, orbits: &[CellList; 81]) -> Option<usize> {
        loop {
            if self.untaken == CellList::EMPTY {
                let &leader = self.carving.as_ref()?.order.as_slice().get(self.started)?;
                self.started += 1;
                let orbit = orbits[usize::from(leader)];
                if orbit.len() > self.spare {
                    continue;
                }
                (self.taken, self.untaken) = (CellList::EMPTY, orbit);
            }
            let cell = self.untaken.pop()?;
            self.taken.push(cell);
            self.spare -= 1;
            match self.clues.remove(simd, cell) {
                Verdict::Forced => {}
                Verdict::Unknown => return Some(cell),
                Verdict::Needed => self.put_back(simd),
            }
        }
    }

    #[inline(always)]
    fn put_back<S: Simd>(&mut self, simd: S) {
        while let Some(cell) = self.taken.pop() {
            self.clues.toggle(simd, cell);
            self.spare += 1;
        }
        self.untaken = CellList::EMPTY;
    }
}

//! Choosing the blank at which a search branches.

use fearless_simd::{Simd, dispatch, prelude::*, u16x16};
use sudoku_core::Backend;

use super::{LANES, Marks};

impl<const N: usize, const H: usize> Marks<N, H> {
    /// Each cell's number in reading order.
    const NUMBERS: Self = {
        let (mut numbers, mut cell) = (Self::NONE, 0);
        while cell < N * N {
            numbers.set(cell, cell as u16);
            cell += 1;
        }
        numbers
    };

    /// On a stuck board, the blank with the fewest candidates: the first in reading order among
    /// equals.
    pub(crate) fn tightest(&self) -> usize {
        self.tightest_on(Backend::best())
    }

    pub(super) fn tightest_on(&self, backend: Backend) -> usize {
        dispatch!(backend.level(), simd => self.tightest_with(simd))
    }

    #[inline(always)]
    fn tightest_with<S: Simd>(&self, simd: S) -> usize {
        let mut least = u16x16::splat(simd, u16::MAX);
        for (cells, numbers) in self.0.iter().zip(&Self::NUMBERS.0) {
            // Filled cells wrap round to the top.
            let beyond_two = u16x16::from_slice(simd, cells).count_ones() - 2;
            least = least.min(beyond_two << 8 | u16x16::from_slice(simd, numbers));
        }
        usize::from(least.reduce_min() as u8)
    }
}

/// For each cell, how much it has lately had to do with dead ends. The idea is the weighted degree of
/// Boussemart, Hemery, Lecoutre and Sais.
pub(crate) struct Weights<const N: usize, const H: usize>(pub(super) Marks<N, H>);

impl<const N: usize, const H: usize> Weights<N, H> {
    /// A dead end takes this power of a half off every weight, and adds `BLAME` to those at fault.
    /// So weights stay between 2⁹ − 1 and 2¹⁵.
    const FADING: u32 = 9;
    const BLAME: u16 = 64;

    pub(crate) const EVEN: Self = Self(Marks([[(1 << Self::FADING) - 1; LANES]; N]));

    /// Learns from a board that [`Marks::settle`] found dead.
    pub(crate) fn blame(&mut self, dead: &Marks<N, H>) {
        let faults = dead.0.as_flattened();
        for (weight, &faults) in self.0.0.as_flattened_mut().iter_mut().zip(faults) {
            *weight = *weight - (*weight >> Self::FADING) + Self::BLAME * u16::from(faults != 0);
        }
    }

    /// On a stuck board, the blank with the most weight, which each candidate beyond two halves.
    pub(crate) fn heaviest(&self, marks: &Marks<N, H>) -> usize {
        self.heaviest_on(Backend::best(), marks)
    }

    pub(super) fn heaviest_on(&self, backend: Backend, marks: &Marks<N, H>) -> usize {
        dispatch!(backend.level(), simd => self.heaviest_with(simd, marks))
    }

    #[inline(always)]
    fn heaviest_with<S: Simd>(&self, simd: S, marks: &Marks<N, H>) -> usize {
        let none = u16x16::splat(simd, 0);
        let (mut most, mut cells) = (none, none);
        for spot in 0..N {
            let count = u16x16::from_slice(simd, &marks.0[spot]).count_ones();
            let weight = u16x16::from_slice(simd, &self.0.0[spot]) >> count.saturating_sub(2);
            let weight = count.simd_lt(2).select(none, weight + 1);
            let numbers = u16x16::from_slice(simd, &Marks::<N, H>::NUMBERS.0[spot]);
            cells = weight.simd_gt(most).select(numbers, cells);
            most = most.max(weight);
        }
        let heaviest = most.simd_eq(most.reduce_max()).select(cells, none);
        heaviest.reduce_max().into()
    }
}

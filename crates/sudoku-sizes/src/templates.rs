//! The ways to place one digit on a 4×4 or 6×6 board.
//!
//! A **template** has one cell in every house, and a grid is a template for each digit, no two of
//! which share a cell. There are only 16 or 288, so a set of them is one vector, with a bit for each.
//! In a set of cells, bit `i` stands for cell `i`.

use alloc::{boxed::Box, vec::Vec};

use fearless_simd::{Simd, prelude::*, u64x8};
use once_cell::race::OnceBox;

use crate::Size;
use crate::order::{self, Order};

/// Every template of a small size as its column in each row, in ascending order.
pub(crate) fn all(size: Size) -> Vec<Order> {
    let side = size.side();
    let meets_every_box = |columns: &Order| {
        let own_box = |row| size.houses_of(row * side + usize::from(columns[row]))[2];
        (0..side).all(|row| (0..row).all(|above| own_box(above) != own_box(row)))
    };
    let orders = (0..order::count(side)).map(|nth| order::numbered(side, nth));
    orders.filter(meets_every_box).collect()
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Set([u64; 8]);

pub(crate) struct Templates {
    /// For each row and set of columns, those whose cell in that row is in one of the columns.
    through: Vec<[Set; 64]>,
    /// For each template, those that share no cell with it.
    apart: Vec<Set>,
}

impl Templates {
    /// Those of a small size.
    pub(crate) fn of(size: Size) -> &'static Self {
        static SMALL: [OnceBox<Templates>; Size::SMALL] = [const { OnceBox::new() }; Size::SMALL];
        SMALL[size.place()].get_or_init(|| Box::new(Self::new(size)))
    }

    fn new(size: Size) -> Self {
        let (side, all) = (size.side(), all(size));
        let those = |belongs: &dyn Fn(&Order) -> bool| {
            let mut set = Set::default();
            for (nth, template) in all.iter().enumerate() {
                set.0[nth / 64] |= u64::from(belongs(template)) << (nth % 64);
            }
            set
        };
        let through = |row: usize| {
            core::array::from_fn(|columns| those(&|template| columns >> template[row] & 1 == 1))
        };
        let apart = |own: &Order| those(&|other| (0..side).all(|row| own[row] != other[row]));
        Self {
            through: (0..side).map(through).collect(),
            apart: all.iter().map(apart).collect(),
        }
    }

    /// Those that lie within some cells of a board of side `N`.
    #[inline(always)]
    pub(crate) fn within<S: Simd, const N: usize>(&self, simd: S, cells: u64) -> u64x8<S> {
        let mut set = u64x8::splat(simd, u64::MAX);
        for (row, through) in self.through[..N].iter().enumerate() {
            let columns = (cells >> (row * N)) as usize % (1 << N);
            set &= u64x8::from_slice(simd, &through[columns].0);
        }
        set
    }

    /// Whether a grid has a template from each of these sets.
    ///
    /// The cells that all digits but one leave are always a template. Every set but the first must
    /// be sure to have that one, so that the search can stop two digits early.
    #[inline(always)]
    pub(crate) fn make_a_grid<S: Simd, const N: usize>(&self, sets: &[u64x8<S>; N]) -> bool {
        // The smallest sets go first.
        let mut sizes = [0; N];
        for nth in 0..N {
            sizes[nth] = sets[nth].count_ones().reduce_sum() * 8 + nth as u64;
        }
        let mut rising = *sets;
        for nth in 0..N {
            let smaller = sizes.iter().filter(|&&size| size < sizes[nth]);
            rising[smaller.count() % N] = sets[nth];
        }
        // A recursion could not be inlined, and would lose its instruction set.
        macro_rules! from {
            ($free:expr,) => { true };
            ($free:expr, $nth:literal $($later:literal)*) => {
                $nth + 2 >= N || self.any(&rising[$nth..], $free, #[inline(always)] |_free| from!(_free, $($later)*))
            };
        }
        from!(u64x8::splat(sets[0].simd, u64::MAX), 0 1 2 3)
    }

    /// Whether a `free` template of the first set leaves some in each other set, and the `rest` fits.
    #[inline(always)]
    fn any<S: Simd>(
        &self,
        sets: &[u64x8<S>],
        free: u64x8<S>,
        rest: impl Fn(u64x8<S>) -> bool,
    ) -> bool {
        let choices = sets[0] & free;
        let (mut words, mut filled) = (choices.to_array(), choices.simd_ne(0).to_bitmask());
        while filled != 0 {
            let place = filled.trailing_zeros() as usize % 8;
            let template = place * 64 + words[place].trailing_zeros() as usize;
            words[place] &= words[place] - 1;
            filled ^= u64::from(words[place] == 0) << place;
            let free = free & u64x8::from_slice(free.simd, &self.apart[template].0);
            let mut leaves_some = true;
            for &set in &sets[1..] {
                leaves_some &= has_any(set & free);
            }
            if leaves_some && rest(free) {
                return true;
            }
        }
        false
    }
}

#[inline(always)]
pub(crate) fn has_any<S: Simd>(set: u64x8<S>) -> bool {
    set.simd_ne(0).any_true()
}

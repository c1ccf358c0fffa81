//! Which houses have a set, and which digits a fish, of any size that removes something.
//!
//! Name a house's cells by their true digits, and draw an arrow from each cell to each of its
//! candidates. The cells that one cell can reach have no other digits than their own: they are a
//! naked set, and the rest a hidden one. It removes something if an arrow leads into it. So a house
//! has no such set just if every arrow has a way back.
//!
//! The same goes for a digit's fish, with an arrow from each row to the rows that have the digit
//! in the columns where it is a candidate. Each house and each digit has a lane:
//!
//! ```text
//! lane         0 … 8    9 … 17    18 … 26    27 … 31    32 … 40    41 … 47
//!              boxes    rows      columns    spare      digits     spare
//! arrows[n]    the ends of the arrows that leave n, as nine bits in each lane
//! ```

use fearless_simd::{Simd, dispatch, prelude::*, u16x16};

use super::cells::{ALL_NINE, Houses, Kind, Nine, seats};
use super::truth::Truth;
use crate::Backend;

const FIRST_DIGIT: usize = 32;

#[derive(Clone)]
pub struct Arrows([[Nine; 48]; 9]);

impl Arrows {
    pub const NONE: Self = Self([[0; 48]; 9]);

    /// Adds a candidate, or takes it away.
    #[inline]
    pub fn toggle(&mut self, truth: &Truth, cell: usize, digit: usize) {
        for (house, _) in seats(cell) {
            self.0[truth.digit(cell)][house.index()] ^= 1 << digit;
        }
        let home = truth.home(digit, Kind::Column.house_of(cell));
        self.0[cell / 9][FIRST_DIGIT + digit] ^= 1 << (home / 9);
    }

    /// The houses and the digits that have an arrow with no way back.
    pub fn one_way(&self, backend: Backend) -> (Houses, Nine) {
        dispatch!(backend.0, simd => {
            let mut lanes = 0;
            for first in [0, 16, FIRST_DIGIT] {
                lanes |= self.one_way_from(simd, first) << first;
            }
            (lanes as Houses, (lanes >> FIRST_DIGIT) as Nine)
        })
    }

    #[inline(always)]
    fn one_way_from<S: Simd>(&self, simd: S, first: usize) -> u64 {
        let none = u16x16::splat(simd, 0);
        let mut reach = [none; 9];
        for (from, reach) in reach.iter_mut().enumerate() {
            *reach = u16x16::from_slice(simd, &self.0[from][first..][..16]) | 1 << from;
        }
        // Warshall's closure.
        for via in 0..9 {
            let further = reach[via];
            for reach in &mut reach {
                *reach |= (*reach & 1 << via).simd_eq(0).select(none, further);
            }
        }
        // With ways back, those that reach nothing lower share out all nine between them.
        let (mut sum, mut union) = (none, none);
        for (from, &reach) in reach.iter().enumerate() {
            let share = (reach & ((1 << from) - 1)).simd_eq(0).select(reach, none);
            (sum, union) = (sum + share, union | share);
        }
        (!(sum.simd_eq(ALL_NINE) & union.simd_eq(ALL_NINE))).to_bitmask()
    }
}

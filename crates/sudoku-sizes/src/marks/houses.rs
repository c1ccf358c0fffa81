//! Counting each digit up to two in every house.

use fearless_simd::{Simd, prelude::*, u16x16, u32x8, u64x4};

use super::MOST_BLOCKS;

/// The digits that some cells have at least once, and at least twice.
#[derive(Clone, Copy)]
pub(super) struct Tally<S: Simd> {
    pub(super) once: u16x16<S>,
    pub(super) twice: u16x16<S>,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    fn add(&mut self, once: u16x16<S>, twice: u16x16<S>) {
        self.twice |= twice | self.once & once;
        self.once |= once;
    }

    /// Adds to each lane the one whose number differs in this bit.
    #[inline(always)]
    fn add_lanes<const BIT: usize>(&mut self) {
        let Self { once, twice } = *self;
        self.add(exchanged::<S, BIT>(once), exchanged::<S, BIT>(twice));
    }

    /// The digits that have no place in a house, or a second one though they are `taken`.
    #[inline(always)]
    pub(super) fn faults(self, taken: Self) -> u16x16<S> {
        !self.once | self.twice & taken.once
    }
}

#[inline(always)]
fn exchanged<S: Simd, const BIT: usize>(lanes: u16x16<S>) -> u16x16<S> {
    let (pairs, fours): (u32x8<S>, u64x4<S>) = (lanes.bitcast(), lanes.bitcast());
    match BIT {
        1 => (pairs << 16 | pairs >> 16).bitcast(),
        2 => (fours << 32 | fours >> 32).bitcast(),
        4 => fours.slide_within_blocks::<1>(fours).bitcast(),
        _ => fours.rotate_elements_left::<2>().bitcast(),
    }
}

/// In the lane of each box, the tallies of that box and of the rows and columns through it.
pub(super) struct Houses<S: Simd> {
    pub(super) rows: [Tally<S>; MOST_BLOCKS],
    pub(super) columns: [Tally<S>; MOST_BLOCKS],
    pub(super) boxes: Tally<S>,
}

impl<S: Simd> Houses<S> {
    /// Those of the cells at each spot of boxes with `H` rows.
    #[inline(always)]
    pub(super) fn of<const N: usize, const H: usize>(cells: &[u16x16<S>; N]) -> Self {
        let (width, none) = (N / H, u16x16::splat(cells[0].simd, 0));
        let mut boxes = Tally {
            once: none,
            twice: none,
        };
        let (mut rows, mut columns) = ([boxes; MOST_BLOCKS], [boxes; MOST_BLOCKS]);
        each_spot!(spot, row, column => {
            rows[row].add(cells[spot], none);
            columns[column].add(cells[spot], none);
        });
        // There are as many stacks as a box has rows, and as many bands as it has columns.
        for row in &mut rows[..H] {
            boxes.add(row.once, row.twice);
            row.add_lanes::<1>();
            if H > 2 {
                row.add_lanes::<2>();
            }
        }
        for column in &mut columns[..width] {
            column.add_lanes::<4>();
            if width > 2 {
                column.add_lanes::<8>();
            }
        }
        Self {
            rows,
            columns,
            boxes,
        }
    }
}

//! The deductions of singles, on all cells at once.

use fearless_simd::{Simd, dispatch, mask16x16, prelude::*, u16x16};
use sudoku_core::Backend;

use super::houses::Houses;
use super::{Marks, Status};

impl<const N: usize, const H: usize> Marks<N, H> {
    /// Fills naked and hidden singles until none is left. Their order changes neither the board
    /// that they lead to nor whether it is dead, so each round fills all that it sees.
    ///
    /// A dead board is left with digits only in the cells and houses that are at fault.
    pub(crate) fn settle(&mut self) -> Status {
        self.settle_on(Backend::best())
    }

    #[inline(never)]
    pub(super) fn settle_on(&mut self, backend: Backend) -> Status {
        dispatch!(backend.level(), simd => self.settle_with(simd))
    }

    #[inline(always)]
    fn settle_with<S: Simd>(&mut self, simd: S) -> Status {
        let none = u16x16::splat(simd, 0);
        let all = u16x16::from_slice(simd, &Self::OPEN.0[0]);
        let (mut cells, mut filled) = ([none; N], [none; N]);
        each_spot!(spot, _row, _column => {
            cells[spot] = u16x16::from_slice(simd, &self.0[spot]);
            filled[spot] = has_no_choice(cells[spot]).select(cells[spot], none);
        });
        loop {
            let (taken, mut least) = (Houses::of::<N, H>(&filled), all);
            each_spot!(spot, row, column => {
                let gone = taken.boxes.once | taken.rows[row].once | taken.columns[column].once;
                cells[spot] = filled[spot].simd_eq(0).select(cells[spot] & !gone, filled[spot]);
                least = least.min(cells[spot]);
            });

            let open = Houses::of::<N, H>(&cells);
            let in_boxes = open.boxes.faults(taken.boxes);
            let mut faults = least.simd_eq(0).select(all, in_boxes);
            for row in 0..H {
                faults |= open.rows[row].faults(taken.rows[row]);
            }
            for column in 0..Self::W {
                faults |= open.columns[column].faults(taken.columns[column]);
            }
            if (faults & all).simd_ne(0).any_true() {
                each_spot!(spot, row, column => {
                    let faults = in_boxes
                        | open.rows[row].faults(taken.rows[row])
                        | open.columns[column].faults(taken.columns[column]);
                    cells[spot].simd_eq(0).select(all, faults & all).store_slice(&mut self.0[spot]);
                });
                return Status::Dead;
            }

            let mut news = none;
            each_spot!(spot, row, column => {
                let spare = open.boxes.twice & open.rows[row].twice & open.columns[column].twice;
                let forced = has_no_choice(cells[spot]).select(cells[spot], cells[spot] & !spare);
                // Of two digits that need one cell, the second lacks a place in the next round.
                let first = forced & (none - forced);
                news |= first ^ filled[spot];
                filled[spot] = first;
            });
            if news.simd_eq(0).all_true() {
                break;
            }
        }
        let mut unfilled = none;
        each_spot!(spot, _row, _column => {
            unfilled |= cells[spot] ^ filled[spot];
            cells[spot].store_slice(&mut self.0[spot]);
        });
        match unfilled.simd_eq(0).all_true() {
            true => Status::Solved,
            false => Status::Stuck,
        }
    }
}

#[inline(always)]
fn has_no_choice<S: Simd>(cells: u16x16<S>) -> mask16x16<S> {
    (cells & (cells - 1)).simd_eq(0)
}

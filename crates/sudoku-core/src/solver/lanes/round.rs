//! One round of deductions on every lane at once, with no branch and no table.
//!
//! A **triad** is the three cells that a box shares with a row or a column. A round takes the
//! diagonals in turn, so each learns from those before it. In each box it:
//!
//! 1. Keeps a digit in a triad only if the band's other two boxes can then take it in the other
//!    two rows, and the same down the stack. That is every pointing and claiming move.
//! 2. If asked to **count triads**, clears other digits from a triad that three digits must fill.
//!    The rule is tdoku's.
//! 3. Settles each digit that has one cell left, and each cell that has one digit left.
//! 4. Strikes the settled digits from the other cells.

use fearless_simd::{Simd, prelude::*, u32x8};

use super::layout::{ALL, FIELD, GUARDS, Position, Quarters, SETTLED, WORDS, but_lowest, occupied};

pub(crate) const LANES: usize = 16;

/// The same word of as many lanes as fill a register.
type Words<S> = <S as Simd>::u32s;

/// The same word of every lane.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Stored([u32; LANES]);

impl Stored {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, lane: usize) -> Words<S> {
        Words::<S>::from_slice(simd, &self.0[lane..][..Words::<S>::LEN])
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, lane: usize, words: Words<S>) {
        words.store_slice(&mut self.0[lane..][..Words::<S>::LEN]);
    }
}

/// A [`Position`] in each lane.
#[derive(Default)]
pub(super) struct Boards {
    words: [Stored; WORDS],
    /// By diagonal, the digits of its boxes' three rows and then three columns. Columns have a
    /// field for each stack instead of each band.
    triads: [[Stored; 6]; 3],
}

/// What a round has come to, as sets of lanes.
pub(super) struct Progress {
    pub(super) dead: u32,
    /// Every digit is settled, which is a solution unless the lane is dead.
    pub(super) full: u32,
    /// By diagonal, no further digit was settled.
    pub(super) idle: [u32; 3],
}

impl Boards {
    #[inline(always)]
    pub(super) fn get<S: Simd>(&self, simd: S, lane: usize) -> Quarters<S> {
        let mut words = [u32x8::splat(simd, 0); 4];
        for (word, stored) in self.words.iter().enumerate() {
            words[word / 8][word % 8] = stored.0[lane];
        }
        words
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, position: &Position) {
        for (&word, stored) in position.0.iter().zip(&mut self.words) {
            stored.0[lane] = word;
        }
    }

    #[inline(always)]
    pub(super) fn word(&mut self, lane: usize, word: usize) -> &mut u32 {
        &mut self.words[word].0[lane]
    }

    #[inline(always)]
    pub(super) fn round<S: Simd>(&mut self, simd: S, counts_triads: bool) -> Progress {
        let mut progress = Progress {
            dead: 0,
            full: !0,
            idle: [0; 3],
        };
        // Taking each step in all registers before the next lets their work overlap.
        let registers = || (0..LANES).step_by(Words::<S>::LEN);
        for lane in registers() {
            self.note_triads::<1, S>(lane, &self.cells::<1, S>(simd, lane));
            self.note_triads::<2, S>(lane, &self.cells::<2, S>(simd, lane));
        }
        for lane in registers() {
            self.deduce::<0, S>(simd, lane, counts_triads, &mut progress);
        }
        for lane in registers() {
            self.deduce::<1, S>(simd, lane, counts_triads, &mut progress);
        }
        for lane in registers() {
            self.deduce::<2, S>(simd, lane, counts_triads, &mut progress);
        }
        progress
    }

    #[inline(always)]
    fn deduce<const DIAGONAL: usize, S: Simd>(
        &mut self,
        simd: S,
        lane: usize,
        counts_triads: bool,
        progress: &mut Progress,
    ) {
        let mut cells = self.cells::<DIAGONAL, S>(simd, lane);
        for line in 0..3 {
            let in_row = self.allowed(simd, lane, DIAGONAL, 0, line);
            let in_column = self.allowed(simd, lane, DIAGONAL, 3, line);
            let in_column = rotate::<S>(in_column, (3 - DIAGONAL) % 3);
            for nth in 0..3 {
                cells[3 * line + nth] &= in_row;
                cells[3 * nth + line] &= in_column;
            }
        }

        let (rows, columns) = triads::<S>(&cells);
        let (in_two_rows, in_two_columns) = (twice::<S>(rows), twice::<S>(columns));
        if counts_triads {
            for line in 0..3 {
                let in_row = room_beside::<S>(rows[line] & !in_two_rows);
                let in_column = room_beside::<S>(columns[line] & !in_two_columns);
                for nth in 0..3 {
                    cells[3 * line + nth] &= in_row;
                    cells[3 * nth + line] &= in_column;
                }
            }
        }

        let spread = in_two_rows | in_two_columns;
        let zero = Words::<S>::splat(simd, 0);
        let (mut singles, mut settled, mut sum, mut filled) = ([zero; 9], zero, zero, !zero);
        for (cell, single) in cells.iter_mut().zip(&mut singles) {
            // Adding the carry back restores a hidden single, and leaves all digits if there is none.
            let hidden = *cell & !spread;
            *cell &= hidden + ALL + occupied(hidden);
            *single = *cell & (occupied(but_lowest(*cell)) + ALL);
            filled &= *cell + ALL;
            settled |= *single;
            sum += *single;
        }
        for place in 0..9 {
            cells[place] = cells[place] & !settled | singles[place];
            self.words[3 * place + DIAGONAL].store::<S>(lane, cells[place]);
        }
        // The next round notes the last diagonal afresh, as guesses may have changed it.
        if DIAGONAL < 2 {
            self.note_triads::<DIAGONAL, S>(lane, &cells);
        }

        // Adding equals ORing unless a box has a digit twice.
        let whole = (filled & GUARDS | rows[0] | rows[1] | rows[2]).simd_eq(GUARDS | ALL);
        let before = self.words[SETTLED + DIAGONAL].load(simd, lane);
        self.words[SETTLED + DIAGONAL].store::<S>(lane, settled);
        progress.dead |= ((!(whole & sum.simd_eq(settled))).to_bitmask() as u32) << lane;
        progress.full &= !(((!settled.simd_eq(ALL)).to_bitmask() as u32) << lane);
        progress.idle[DIAGONAL] |= (settled.simd_eq(before).to_bitmask() as u32) << lane;
    }

    #[inline(always)]
    fn cells<const DIAGONAL: usize, S: Simd>(&self, simd: S, lane: usize) -> [Words<S>; 9] {
        let mut cells = [Words::<S>::splat(simd, 0); 9];
        for (place, cell) in cells.iter_mut().enumerate() {
            *cell = self.words[3 * place + DIAGONAL].load(simd, lane);
        }
        cells
    }

    #[inline(always)]
    fn note_triads<const DIAGONAL: usize, S: Simd>(&mut self, lane: usize, cells: &[Words<S>; 9]) {
        let (rows, columns) = triads::<S>(cells);
        for line in 0..3 {
            self.triads[DIAGONAL][line].store::<S>(lane, rows[line]);
            self.triads[DIAGONAL][3 + line].store::<S>(lane, rotate::<S>(columns[line], DIAGONAL));
        }
    }

    /// The digits for which the other two boxes can take the other two lines. The lines are the
    /// three triads from `first` on.
    #[inline(always)]
    fn allowed<S: Simd>(
        &self,
        simd: S,
        lane: usize,
        diagonal: usize,
        first: usize,
        line: usize,
    ) -> Words<S> {
        let second = &self.triads[(diagonal + 1) % 3];
        let third = &self.triads[(diagonal + 2) % 3];
        let (next, last) = (first + (line + 1) % 3, first + (line + 2) % 3);
        second[next].load(simd, lane) & third[last].load(simd, lane)
            | second[last].load(simd, lane) & third[next].load(simd, lane)
    }
}

/// The digits of each row of a box, and of each column.
#[inline(always)]
fn triads<S: Simd>(c: &[Words<S>; 9]) -> ([Words<S>; 3], [Words<S>; 3]) {
    (
        [c[0] | c[1] | c[2], c[3] | c[4] | c[5], c[6] | c[7] | c[8]],
        [c[0] | c[3] | c[6], c[1] | c[4] | c[7], c[2] | c[5] | c[8]],
    )
}

/// The digits that are in two or more of three sets.
#[inline(always)]
fn twice<S: Simd>([a, b, c]: [Words<S>; 3]) -> Words<S> {
    a & b | (a | b) & c
}

/// The digits that a triad can hold, given those that it must: all, unless these fill it.
#[inline(always)]
fn room_beside<S: Simd>(confined: Words<S>) -> Words<S> {
    confined | (occupied(but_lowest(but_lowest(confined))) + ALL)
}

/// Moves each field up by `steps`, wrapping round. The word's top two bits then repeat its lowest
/// two, which does no harm in a second rotation.
#[inline(always)]
fn rotate<S: Simd>(words: Words<S>, steps: usize) -> Words<S> {
    match steps as u32 {
        0 => words,
        steps => words << (FIELD * steps) | words >> (FIELD * (3 - steps)),
    }
}

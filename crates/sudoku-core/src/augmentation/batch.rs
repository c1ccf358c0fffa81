//! Many copies of a full grid at once, checked against [`Augmentation::transform`].
//!
//! The grid's lines are taken apart once. Its digits all appear in a copy's first row, so that row
//! alone decides their new names.

use alloc::vec::Vec;

use fearless_simd::{Simd, dispatch, prelude::*, u8x16};

use super::{Augmentation, moves};
use crate::{
    Backend, Grid, Puzzle,
    order::{self, Order, UNMOVED},
    rows::{Lines, Padded, name_columns, shuffle, spread, store_row},
};

/// How many copies go through a stage together, so that their waits overlap.
const STAGE: usize = 16;

/// A lane that holds 0 in every [`Padded`] order.
const BLANK: u8 = 15;

/// A copy before its digits are relabelled.
#[derive(Clone, Copy)]
struct Draft {
    columns: Padded,
    /// Each digit's column in the first row, and [`BLANK`] for a blank.
    places: Padded,
    /// The digits that the first row is to have.
    first_row: Padded,
    rows: Order,
    transposed: bool,
}

impl Augmentation {
    /// Appends the copies with these numbers of `grid`, which must be this augmentation's board,
    /// and those of a puzzle of it. That is faster than a [`transform`](Self::transform) for each.
    /// Numbers must not pass the [last](Self::LAST_COPY).
    ///
    /// # Panics
    ///
    /// If `grid` is another board.
    pub fn extend(
        &self,
        copies: &[u32],
        (grid, grids): (&Grid, &mut Vec<Grid>),
        puzzle: Option<(&Puzzle, &mut Vec<Puzzle>)>,
    ) {
        assert!(self.board.0 == grid.0, "the grid is the board");
        self.extend_on(Backend::best(), copies, grids, puzzle);
    }

    fn extend_on(
        &self,
        backend: Backend,
        copies: &[u32],
        grids: &mut Vec<Grid>,
        puzzle: Option<(&Puzzle, &mut Vec<Puzzle>)>,
    ) {
        let grids = grow(grids, Grid(self.board.0), copies.len());
        let puzzles = puzzle.map_or(&mut [][..], |(puzzle, all)| {
            grow(all, *puzzle, copies.len())
        });
        dispatch!(backend.0, simd => self.rearrange(simd, copies, grids, puzzles));
    }

    /// Turns boards that are all the original into their copies. There may be no puzzles.
    #[inline(always)]
    fn rearrange<S: Simd>(
        &self,
        simd: S,
        copies: &[u32],
        grids: &mut [Grid],
        puzzles: &mut [Puzzle],
    ) {
        let [mut grid_lines, mut puzzle_lines] = [[Padded([0; 16]); 18]; 2];
        spread(simd, &self.board.0, &mut grid_lines);
        if let Some(puzzle) = puzzles.first() {
            spread(simd, &puzzle.0, &mut puzzle_lines);
        }
        let mut drafts = [Draft::NONE; STAGE];
        for (stage, copies) in copies.chunks(STAGE).enumerate() {
            for (draft, &copy) in drafts.iter_mut().zip(copies) {
                self.draft(simd, &grid_lines, copy, draft);
            }
            for ((index, draft), &copy) in (stage * STAGE..).zip(&drafts).zip(copies) {
                if copy > 0 {
                    draft.write(simd, &grid_lines, &mut grids[index].0);
                    if let Some(puzzle) = puzzles.get_mut(index) {
                        draft.write(simd, &puzzle_lines, &mut puzzle.0);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn draft<S: Simd>(&self, simd: S, lines: &Lines, copy: u32, draft: &mut Draft) {
        let moves = moves(self.symmetry, &mut self.generator(copy));
        (draft.rows, draft.transposed) = (moves.rows, moves.transposed);
        draft.columns = Padded::new(&moves.columns);
        let mut old = Padded([0; 16]);
        shuffle(draft.line(lines, 0).load(simd), draft.columns.load(simd)).store_slice(&mut old.0);
        name_columns(&old, &mut draft.places);
        let ones = Padded::new(&[1; 9]).load(simd);
        let wanted = order_of_nine(simd, self.appearances(copy));
        (wanted + ones).store_slice(&mut draft.first_row.0);
    }
}

fn grow<B: Copy>(boards: &mut Vec<B>, board: B, more: usize) -> &mut [B] {
    let start = boards.len();
    boards.resize(start + more, board);
    &mut boards[start..]
}

impl Draft {
    const NONE: Self = Self {
        columns: Padded([0; 16]),
        places: Padded([BLANK; 16]),
        first_row: Padded([0; 16]),
        rows: UNMOVED,
        transposed: false,
    };

    #[inline(always)]
    fn line<'a>(&self, lines: &'a Lines, row: usize) -> &'a Padded {
        &lines.as_chunks::<9>().0[usize::from(self.transposed)][usize::from(self.rows[row])]
    }

    #[inline(always)]
    fn write<S: Simd>(&self, simd: S, lines: &Lines, cells: &mut [u8; 81]) {
        let digits = shuffle(self.first_row.load(simd), self.places.load(simd));
        let columns = self.columns.load(simd);
        for row in 0..9 {
            let relabelled = shuffle(digits, self.line(lines, row).load(simd));
            store_row(cells, row, shuffle(relabelled, columns));
        }
    }
}

/// [`order::of_nine`] in two shuffles, which choose the first two things, the next two and the
/// last five. The spare lanes hold 0.
#[inline(always)]
fn order_of_nine<S: Simd>(simd: S, number: u32) -> u8x16<S> {
    const fn every<const N: usize>(step: u32, spare: u8) -> [Padded; N] {
        let (mut orders, mut nth) = ([Padded([spare; 16]); N], 0);
        while nth < N {
            let order = order::of_nine(nth as u32 * step);
            orders[nth].0.split_at_mut(9).0.copy_from_slice(&order);
            nth += 1;
        }
        orders
    }
    static FIRST: [Padded; 72] = every(5040, 0);
    static NEXT: [Padded; 42] = every(120, BLANK);
    static LAST: [Padded; 120] = every(1, BLANK);
    let number = number as usize;
    let rest = shuffle(
        NEXT[number % 5040 / 120].load(simd),
        LAST[number % 120].load(simd),
    );
    shuffle(FIRST[number / 5040].load(simd), rest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Method, Stream, Symmetry};

    #[test]
    fn copies_match_those_of_the_transforms() {
        let copies = Vec::from_iter((0..40).chain([0, 7, 99_999, Augmentation::LAST_COPY]));
        for (row, &symmetry) in (0..60).zip(Symmetry::ALL.iter().cycle()) {
            let grid = Stream::new(Method::Uniform, 1).get(row).unwrap();
            let puzzle = Puzzle(core::array::from_fn(|cell| {
                grid.0[cell] * u8::from(cell % 7 < 3)
            }));
            let all = Augmentation::new(grid.into(), symmetry, 2, row);
            let transforms = copies.iter().map(|&copy| all.transform(copy).unwrap());
            let plain = transforms.map(|each| (each.apply(&grid), each.apply(&puzzle)));
            let plain: (Vec<Grid>, Vec<Puzzle>) = plain.unzip();
            for backend in Backend::available() {
                let (mut grids, mut puzzles) = (Vec::new(), Vec::new());
                for some in copies.chunks(25) {
                    all.extend_on(backend, some, &mut grids, Some((&puzzle, &mut puzzles)));
                }
                assert_eq!((grids, puzzles), plain, "{symmetry} on {backend:?}");
            }
        }
    }
}

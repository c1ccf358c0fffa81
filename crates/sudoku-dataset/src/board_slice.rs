//! Boards of any size, seen where they are stored.

use sudoku_core::{Grid, Puzzle};

/// A board for each of some rows. A board is its cells in reading order, with 0 for a blank.
#[derive(Clone, Copy, Debug)]
pub struct BoardSlice<'a>(Stored<'a>);

#[derive(Clone, Copy, Debug)]
enum Stored<'a> {
    Grids(&'a [Grid]),
    Puzzles(&'a [Puzzle]),
    /// The number of cells in a board, and the boards end to end.
    Flat(usize, &'a [u8]),
}

impl<'a> BoardSlice<'a> {
    /// Boards of `side` rows and columns, given end to end.
    #[doc(hidden)]
    pub fn flat(side: usize, cells: &'a [u8]) -> Self {
        Self(Stored::Flat(side * side, cells))
    }

    /// The board at this index. It panics past the last.
    #[inline]
    pub fn get(self, index: usize) -> &'a [u8] {
        match self.0 {
            Stored::Grids(grids) => grids[index].digits(),
            Stored::Puzzles(puzzles) => puzzles[index].digits(),
            Stored::Flat(length, cells) => &cells[index * length..][..length],
        }
    }

    /// The boards in order.
    pub fn iter(self) -> impl ExactSizeIterator<Item = &'a [u8]> {
        let boards = match self.0 {
            Stored::Grids(grids) => grids.len(),
            Stored::Puzzles(puzzles) => puzzles.len(),
            Stored::Flat(length, cells) => cells.len() / length,
        };
        (0..boards).map(move |index| self.get(index))
    }

    /// Like a loop over [`iter`](Self::iter), but an inlined `take` is compiled for 81 cells too.
    #[doc(hidden)]
    #[inline(always)]
    pub fn for_each(self, mut take: impl FnMut(&'a [u8])) {
        match self.0 {
            Stored::Grids(grids) => grids.iter().for_each(|grid| take(grid.digits())),
            Stored::Puzzles(puzzles) => puzzles.iter().for_each(|puzzle| take(puzzle.digits())),
            Stored::Flat(length, cells) => cells.chunks_exact(length).for_each(take),
        }
    }
}

impl<'a> From<&'a [Grid]> for BoardSlice<'a> {
    fn from(grids: &'a [Grid]) -> Self {
        Self(Stored::Grids(grids))
    }
}

impl<'a> From<&'a [Puzzle]> for BoardSlice<'a> {
    fn from(puzzles: &'a [Puzzle]) -> Self {
        Self(Stored::Puzzles(puzzles))
    }
}

impl PartialEq for BoardSlice<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for BoardSlice<'_> {}

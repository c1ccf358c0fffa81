//! Boards of any size, seen where they are stored.

use sudoku_core::{Grid, Puzzle};
use sudoku_sizes::Board;

/// A board for each of some rows. A board is its cells in reading order, with 0 for a blank.
#[derive(Clone, Copy, Debug)]
pub struct BoardSlice<'a>(Stored<'a>);

#[derive(Clone, Copy, Debug)]
enum Stored<'a> {
    Grids(&'a [Grid]),
    Puzzles(&'a [Puzzle]),
    AnySize(&'a [Board]),
}

impl<'a> BoardSlice<'a> {
    /// The board at this index. It panics past the last.
    #[inline]
    pub fn get(self, index: usize) -> &'a [u8] {
        match self.0 {
            Stored::Grids(grids) => grids[index].digits(),
            Stored::Puzzles(puzzles) => puzzles[index].digits(),
            Stored::AnySize(boards) => boards[index].cells(),
        }
    }

    /// The boards in order.
    pub fn iter(self) -> impl ExactSizeIterator<Item = &'a [u8]> {
        let boards = match self.0 {
            Stored::Grids(grids) => grids.len(),
            Stored::Puzzles(puzzles) => puzzles.len(),
            Stored::AnySize(boards) => boards.len(),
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
            Stored::AnySize(boards) => boards.iter().for_each(|board| take(board.cells())),
        }
    }

    /// Like [`for_each`](Self::for_each), with the character for a blank. Grids have no blanks, and
    /// get the one that costs nothing.
    #[doc(hidden)]
    #[inline(always)]
    pub fn for_each_with(self, blank: u8, mut take: impl FnMut(&'a [u8], u8)) {
        match self.0 {
            Stored::Grids(grids) => grids.iter().for_each(|grid| take(grid.digits(), b'0')),
            _ => self.for_each(
                #[inline(always)]
                |board| take(board, blank),
            ),
        }
    }
}

#[doc(hidden)]
impl<'a> From<&'a [Grid]> for BoardSlice<'a> {
    fn from(grids: &'a [Grid]) -> Self {
        Self(Stored::Grids(grids))
    }
}

#[doc(hidden)]
impl<'a> From<&'a [Puzzle]> for BoardSlice<'a> {
    fn from(puzzles: &'a [Puzzle]) -> Self {
        Self(Stored::Puzzles(puzzles))
    }
}

#[doc(hidden)]
impl<'a> From<&'a [Board]> for BoardSlice<'a> {
    fn from(boards: &'a [Board]) -> Self {
        Self(Stored::AnySize(boards))
    }
}

impl PartialEq for BoardSlice<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for BoardSlice<'_> {}

//! Grids and puzzles.

mod checked;
mod grid;
mod puzzle;
mod repeats;

pub use grid::Grid;
pub use puzzle::Puzzle;

/// A [`Grid`] or a [`Puzzle`], for operations that return the kind of board they are given.
pub trait Board: sealed::Sealed {}

impl Board for Grid {}
impl Board for Puzzle {}

pub(crate) mod sealed {
    use super::{Grid, Puzzle};

    /// Proof of a call from inside the crate. A `B: Board` bound exposes [`Sealed`]'s methods
    /// to other crates, which must not be able to make an unchecked grid.
    pub struct Trusted(pub(crate) ());

    pub trait Sealed: Copy {
        fn cells(&self, _: Trusted) -> &[u8; 81];

        /// The caller vouches that `cells` is a valid board of this kind.
        fn from_cells(cells: [u8; 81], _: Trusted) -> Self;
    }

    impl Sealed for Grid {
        fn cells(&self, _: Trusted) -> &[u8; 81] {
            &self.0
        }

        fn from_cells(cells: [u8; 81], _: Trusted) -> Self {
            Self(cells)
        }
    }

    impl Sealed for Puzzle {
        fn cells(&self, _: Trusted) -> &[u8; 81] {
            &self.0
        }

        fn from_cells(cells: [u8; 81], _: Trusted) -> Self {
            Self(cells)
        }
    }
}

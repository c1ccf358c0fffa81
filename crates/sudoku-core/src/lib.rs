//! Sudoku for games, tools and datasets: boards, their symmetries, and seeded streams in which
//! every grid is equally likely.
//!
//! ```
//! use sudoku_core::{Grid, Method, Stream, Transform};
//!
//! let grid = Stream::new(Method::Uniform, 42).get(1_000_000)?;
//! assert_eq!(Grid::unrank(grid.rank())?, grid);
//!
//! let swap = Transform::swap_rows(0, 2)?;
//! assert_eq!(swap.inverse().apply(&swap.apply(&grid)), grid);
//! # Ok::<(), sudoku_core::Error>(())
//! ```
//!
//! # Terms
//!
//! A **box** is a 3×3 block, a **band** three boxes side by side, and a **stack** three boxes
//! one above another. A [`Grid`] is a full, valid board; a [`Puzzle`] may have blanks. Rows,
//! columns, bands and stacks count from 0 in code and from 1 in messages.
//!
//! # Stability
//!
//! Whatever is derived from a seed or a rank has the same value on every platform and in every
//! release.
//!
//! # Features
//!
//! The crate is `no_std` and needs `alloc`.
//!
//! - `std` (default) chooses vector instructions at run time, and on Linux asks for huge pages for
//!   the largest table. Without it the instructions follow the build's target features.
//! - `serde` writes and reads the types below, and checks the boards and games that it reads.
//!   Every later release reads these forms. It also writes a [`Step`](rating::Step#json) and a
//!   [`Hint`](game::Hint), for showing them elsewhere.
//!
//! | Type | Form |
//! |---|---|
//! | [`Puzzle`], [`Grid`] | A string of 81 characters. |
//! | [`Digit`] | A number. |
//! | [`Cell`], [`Rating`](rating::Rating), [`Tier`](rating::Tier), [`Technique`](rating::Technique) | Its text, such as `"r4c7"`, `"7.2"`, `"expert"` or `"x-wing"`. |
//! | [`Candidate`](rating::Candidate), [`Claim`](rating::Claim), [`Difficulty`](rating::Difficulty) | Its fields. |
//! | [`Game`](game::Game) | [A version, the givens, the entries and the marks](game::Game#saving). |

#![no_std]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod assume;
mod augmentation;
mod backend;
mod bits;
mod board;
mod canon;
mod carve;
mod climb;
mod descent;
mod error;
pub mod game;
mod make;
mod names;
mod numbering;
mod order;
mod parts;
mod prefetch;
mod random;
pub mod rating;
mod rearrange;
mod rows;
#[cfg(feature = "serde")]
mod scalars;
pub mod solver;
mod stream;
mod symmetry;
mod table;
mod transform;

pub use augmentation::Augmentation;
pub use backend::Backend;
pub use board::{Board, Grid, Puzzle};
pub use canon::Canonical;
pub use error::Error;
pub use make::{Carved, Carver, Family, PuzzleIter, PuzzleStream, Request};
pub use parts::{Cell, Clash, Digit};
pub use rand_core;
pub use rearrange::Rearrangement;
pub use stream::{Method, Stream};
pub use symmetry::Symmetry;
pub use transform::Transform;

/// The generator and the permutation on which every stream is defined, for streams of other
/// things, such as the boards of sudoku-sizes. Their values never change. They are statistically
/// sound, but not cryptographic.
pub mod seeded {
    pub use crate::order::number as number_of_order;
    pub use crate::random::{SeededRng, below};
    pub use crate::stream::permutation::{Pair, Permutation};
}

/// What the kernels of sudoku-sizes share with this crate's. It is not promised.
#[doc(hidden)]
pub mod kernel {
    pub use crate::bits::Bits;
}

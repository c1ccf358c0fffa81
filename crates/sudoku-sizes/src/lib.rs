//! Sudoku boards of 4×4, 6×6, 9×9, 12×12 and 16×16 as one type, whose size is chosen at run time.
//!
//! ```
//! use sudoku_sizes::{Board, Request, Size, Stream};
//!
//! let request = Request::new().clues(14..=14);
//! let row = Stream::puzzles(&Size::Six.into(), &request, 42)?.get(1_000_000)?;
//! assert_eq!(row.puzzle.clue_count(), 14);
//! assert_eq!(row.puzzle.solve()?, row.solution);
//!
//! let puzzle = Board::parse(Size::Four, "1... ..2. .3.. ...4")?;
//! assert_eq!(puzzle.solve()?.to_string(), "1243342143122134");
//! # Ok::<(), sudoku_sizes::Error>(())
//! ```
//!
//! For many boards at once, put them in [`Boards`] and give those to an [`Engine`], which takes the
//! fastest solver for their [`Rules`].
//!
//! [`Rules`] may also have the marks of variants such as killer. A [`VariantStream`] makes those, and
//! [`Fpuzzle`] reads anyone's. A bare [`Board`] has no marks, and a [`BoardRef`] has them.
//!
//! # Terms
//!
//! A **board** is any filling of the cells, and a **grid** is a full, valid one. A **band** is the
//! rows of boxes that stand side by side, a **stack** the columns of boxes that stand one above
//! another, and a **house** a row, a column or a box. Digits count from 1, with 0 for a blank. In
//! text, 10 to 16 are `A` to `G`.
//!
//! A 9×9 board gives the same values here as in [`sudoku_core`], which is faster at that size and
//! has its streams and ratings.
//!
//! # Stability
//!
//! Rows, hashes, `guesses` and traces have the same values on every platform and in every release.
//! `docs/spec/sizes.md` and `variants.md` define them. The crate is `no_std` and needs `alloc`.

#![no_std]

extern crate alloc;

mod augmentation;
mod batch;
mod board;
mod carve;
mod catalogue;
mod chain;
mod classes;
mod disguises;
mod error;
mod fpuzzle;
pub mod game;
mod lines;
mod maker;
mod marks;
mod order;
mod random;
mod rules;
mod size;
mod solver;
mod stream;
mod svg;
mod templates;
mod transform;
mod variant;

pub use augmentation::Augmentation;
pub use batch::{BoardRef, Boards, Carver, Engine, RuledRow, Solutions, Unsolved};
pub use board::Board;
pub use classes::{Canonical, SplitBy};
pub use disguises::Disguises;
pub use error::Error;
pub use fpuzzle::Fpuzzle;
pub use maker::VariantStream;
pub use rules::{Feature, Rules};
pub use size::Size;
pub use solver::Move;
pub use stream::{Confinement, Row, Stream};
pub use sudoku_core::{Request, Symmetry};
pub use transform::Transform;
pub use variant::{Colour, RuleSet, Shape};

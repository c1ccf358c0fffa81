//! The rows that `sudoku-bulk` writes, as typed values and without files.
//!
//! A [`Recipe`] says what the rows are. Opening it gives a [`Dataset`], which makes any row from
//! its number alone, with the same value on every platform and in every release.
//!
//! ```
//! use sudoku_dataset::{Kind, Recipe};
//!
//! let row = Recipe::new(Kind::Puzzles, 42).open("test")?.get(12_345)?;
//! assert_eq!(row.puzzle.solve()?, row.solution);
//! # Ok::<(), sudoku_dataset::Error>(())
//! ```
//!
//! Boards are 9×9 unless the recipe has another [`Size`].
//!
//! ```
//! use sudoku_dataset::{Kind, Recipe, Size};
//!
//! let mut recipe = Recipe::new(Kind::Grids, 42);
//! recipe.size = Size::Four;
//! let grids = recipe.open(None)?;
//! assert_eq!(grids.capacity(), 288);
//! assert_eq!(grids.rows(0..10)?.solutions().get(7).len(), 16);
//! # Ok::<(), sudoku_dataset::Error>(())
//! ```

mod augment;
mod borders;
mod chat;
mod column;
mod dataset;
mod described;
mod disguises;
mod drawing;
mod error;
mod exclusion;
mod kind;
#[doc(hidden)]
pub mod lines;
pub mod loader;
mod made;
pub mod options;
mod overlap;
mod reasoning;
mod recipe;
mod rows;
mod source;
mod split;
mod sudoku_pad;
mod values;

pub use sudoku_core;
pub use sudoku_sizes::{self, Boards, Row, RuleSet, Size, SplitBy};

pub use augment::Augment;
pub use borders::Borders;
pub use chat::{Chat, Reasoning};
pub use column::Column;
pub use dataset::Dataset;
pub use described::Described;
pub use drawing::{Drawing, push_marks, push_numbers, put_marks};
pub use error::Error;
pub use exclusion::Exclusion;
pub use kind::Kind;
pub use overlap::Overlap;
pub use recipe::Recipe;
pub use rows::Rows;
pub use split::Splits;
pub use sudoku_pad::link;
pub use values::{Length, Type, Values, Width};

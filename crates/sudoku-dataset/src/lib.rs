//! The rows that `sudoku-bulk` writes, as typed values and without files.
//!
//! A [`Recipe`] says what the rows are. Opening it gives a [`Dataset`], which makes any row from
//! its number alone, with the same value on every platform and in every release.
//!
//! ```
//! use sudoku_dataset::{Kind, Recipe};
//!
//! let mut recipe = Recipe::new(Kind::Puzzles, 42);
//! recipe.splits = "train=900k,val=50k,test=50k".parse()?;
//! let row = recipe.open("test")?.get(12_345)?;
//! assert_eq!(row.puzzle.solve().unique(), Some(row.solution));
//! # Ok::<(), sudoku_dataset::Error>(())
//! ```
//!
//! Items that these pages don't show serve this project's other crates, and may change.

mod augment;
mod board_slice;
mod boards;
mod chat;
mod column;
mod dataset;
mod drawing;
mod error;
mod exclusion;
mod kind;
mod reasoning;
mod recipe;
mod rows;
mod search_trace;
mod split;
mod values;

pub use sudoku_core;

pub use augment::Augment;
pub use board_slice::BoardSlice;
pub use chat::{Chat, Reasoning};
pub use column::Column;
pub use dataset::Dataset;
pub use drawing::Drawing;
pub use error::Error;
pub use exclusion::Exclusion;
pub use kind::Kind;
pub use recipe::Recipe;
pub use rows::{Row, Rows};
pub use split::Splits;
pub use values::Values;

#[doc(hidden)]
pub use drawing::{push_marks, push_numbers, put_marks};
#[doc(hidden)]
pub use values::{Length, Type, Width};

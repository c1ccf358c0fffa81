//! A game in progress, and its hints.
//!
//! ```
//! use sudoku_core::game::{Detail, Game};
//! use sudoku_core::{Digit, Puzzle};
//!
//! let givens: Puzzle = "... 9.1 7..
//!                       ..9 .2. ...
//!                       ... 38. .64
//!                       8.. .46 ...
//!                       6.. ... 5..
//!                       59. ... ...
//!                       16. ... ...
//!                       ... ... .2.
//!                       ..2 ..9 34.".parse()?;
//! let mut game = Game::new(givens)?;
//! game.set("r1c1".parse()?, Some(Digit::new(2)?))?;
//!
//! let hint = game.hint().expect("the game is not solved");
//! assert_eq!(hint.text(Detail::Place), "there is a mistake in r1c1");
//!
//! while let Some(hint) = game.hint() {
//!     game.apply(&hint)?;
//! }
//! assert!(game.is_solved());
//! # Ok::<(), sudoku_core::Error>(())
//! ```
//!
//! # Terms
//!
//! The **givens** are the puzzle's clues, and the **entries** are the digits that the player has
//! written. A **pencil mark** says that a digit is possible in a cell, or rules it out. A blank
//! cell's **candidates** are the digits that are neither ruled out nor in its row, column or box.
//!
//! # Other sizes
//!
//! A [`Game`] knows no rule: it asks its board, which is anything [`Playable`]. [`Game::of`] starts
//! one on a board of sudoku-sizes.

mod hint;
mod history;
mod playable;
#[cfg(feature = "serde")]
mod saved;
mod state;

pub use hint::{Detail, Hint};
pub use history::History;
pub use playable::Playable;
pub use state::{Game, Mark};

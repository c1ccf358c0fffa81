//! Games, hints and explained steps at every size and under any rules.
//!
//! ```
//! use sudoku_sizes::game::{Detail, Digit, Game};
//! use sudoku_sizes::{Board, Size};
//!
//! let mut game = Game::of(Board::parse(Size::Four, "1... ..2. .3.. ...4")?.into())?;
//! game.set("r1c2".parse()?, Some(Digit::new(2)?))?;
//!
//! let hint = game.hint().expect("the game is not solved");
//! assert_eq!(hint.text(Detail::Place), "look at r2c1");
//! # Ok::<(), sudoku_sizes::Error>(())
//! ```
//!
//! Boards with [ratings](crate::Feature::Ratings) get the steps of [`sudoku_core::rating`]. The
//! others get the means that define their [depth](crate::BoardRef::depth): singles, the
//! [marks](Technique::Marks) of a variant, and then [trial and error](Technique::Trial). Where those
//! end, a [search](Technique::Search) gives a digit. Which of several steps comes first may change
//! between releases.
//!
//! With the `serde` feature, a game is saved as [core's](sudoku_core::game::Game#saving) is, with
//! each board as `{"size":"4","cells":"1.....2..3.....4","marks":null}`. A variant's `marks` are a
//! text of f-puzzles' JSON without digits.

mod board;
mod layout;
mod parts;
mod playable;
mod position;
#[cfg(feature = "serde")]
mod saved;
mod steps;
mod telling;
mod trial;

pub use board::RuledBoard;
pub use parts::{Candidate, Cell, Claim, Clash, Digit, Step, Technique};
pub use steps::Steps;
pub use sudoku_core::game::{Detail, History, Mark, Playable};

/// A game on a [`RuledBoard`]. [`Game::of`](sudoku_core::game::Game::of) starts one.
pub type Game = sudoku_core::game::Game<RuledBoard>;
/// What its player should do next.
pub type Hint = sudoku_core::game::Hint<RuledBoard>;

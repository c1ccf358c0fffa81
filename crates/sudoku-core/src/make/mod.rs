//! Making puzzles to order. `docs/spec/puzzles.md` defines the results; they can never change.
//!
//! A [`Request`] is checked once and becomes a `Plan`, with a trial run if it names ratings. Each
//! row then takes the first of its attempts that meets the plan or, if carving can't give what it
//! asks, a puzzle from the search of its family.

mod attempt;
mod carver;
mod family;
mod goal;
mod iter;
mod pace;
mod plan;
mod reach;
mod request;
mod search;
mod stream;
mod trial;

pub use carver::Carver;
pub use family::Family;
pub use iter::PuzzleIter;
pub use request::Request;
pub use search::Carved;
pub use stream::PuzzleStream;

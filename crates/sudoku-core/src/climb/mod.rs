//! A local search for the hardest puzzles. `docs/spec/search.md` defines it; it can never change.
//!
//! It starts from a carved puzzle, and keeps moving one clue of the best puzzle so far. Scores are
//! whole numbers that rest on facts alone, so no solver or vector width alters its path.

mod effort;
mod neighbours;
mod score;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use effort::Effort;
pub(crate) use search::{Climb, Find, packed};

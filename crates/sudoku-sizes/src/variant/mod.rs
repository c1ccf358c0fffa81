//! Killer, thermo and the other variants. `docs/spec/variants.md` defines their values.
//!
//! A puzzle's rules are a list of **marks**, each of some **kind**. Only the files in `kinds` know a
//! kind by name: the solver, the formats and the maker work from its entry there.
//!
//! ```text
//! f-puzzles' JSON ◄─► marks ─► words, shapes
//! a grid ─► canvas ─►   │
//!                       └────► model: houses and filters ─► solutions, guesses, depth
//! ```

pub(crate) mod canvas;
mod demands;
pub(crate) mod disguise;
pub(crate) mod geometry;
pub(crate) mod json;
pub(crate) mod kinds;
pub(crate) mod mark;
pub(crate) mod marked;
mod set;
mod shape;
pub(crate) mod solver;
#[cfg(test)]
mod tests;
mod ties;

pub(crate) use demands::Part;
pub(crate) use marked::Marked;
pub use set::RuleSet;
pub use shape::{Colour, Shape};
pub(crate) use solver::{Deductions, Model};

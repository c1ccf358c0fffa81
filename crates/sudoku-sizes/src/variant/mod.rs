//! Killer, thermo and the other variants. `docs/spec/variants.md` defines their values.
//!
//! A puzzle's rules are a list of **marks**, each of some **kind**. Only the files in `kinds` know a
//! kind by name: the solver, the formats and the maker work from its entry there.
//!
//! ```text
//! f-puzzles' JSON ◄─► marks ─► words, shapes
//!   a grid ─► make ──►  │
//!                       └────► model: houses and filters ─► solutions, guesses, depth
//! ```

mod demands;
mod disguise;
mod fpuzzles;
mod kinds;
mod make;
mod mark;
mod marked;
mod set;
mod shape;
mod solver;
#[cfg(test)]
mod tests;

pub(crate) use demands::Part;
pub use disguise::Disguises;
pub(crate) use disguise::{fingerprint, puzzle_key, solution_key};
pub use fpuzzles::Fpuzzle;
pub(crate) use fpuzzles::write as write_fpuzzles;
pub use make::VariantStream;
pub(crate) use marked::Marked;
pub use set::RuleSet;
pub use shape::{Colour, Shape};
pub(crate) use solver::{Deductions, Model};

/// The most cells that a board with marks has. A set of them is a `u128`.
const CELLS: usize = 81;

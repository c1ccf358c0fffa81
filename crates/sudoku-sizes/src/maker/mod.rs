//! Making puzzles with rules: a grid, then marks that fit it, then the clues that are still needed.
//!
//! Every choice is drawn from a seeded generator, or follows from the reference deductions or from
//! whether a solution is unique. How the fast search finds that out never matters.

mod attempt;
mod carve;
mod mend;
mod plan;
mod pool;
mod regions;
mod rivals;
mod stream;

pub use stream::VariantStream;

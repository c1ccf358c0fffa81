//! Trial and error: hundreds of assumptions followed side by side, each in one bit of a vector.
//!
//! Everything here runs its rules until nothing changes, so results are facts about a position,
//! whatever the order of the rules and the width of the vectors.

mod depth;
mod lanes;
mod matching;
mod pairs;
mod pencil;
mod sweep;
#[cfg(test)]
mod tests;
mod triads;
mod truth;

pub(crate) use lanes::{LANES, Lanes};
pub(crate) use pencil::{Pencil, mark, triad_cells};
pub(crate) use sweep::{Rules, Sweep};

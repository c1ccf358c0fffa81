//! What both boards and errors speak of. Nothing here can fail, so it stands below both.

mod candidate;
mod cell;
mod clash;
mod digit;

pub use candidate::Candidate;
pub use cell::Cell;
pub(crate) use cell::{HOUSES, houses_of};
pub use clash::Clash;
pub use digit::Digit;

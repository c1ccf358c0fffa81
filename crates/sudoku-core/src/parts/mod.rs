//! What both boards and errors speak of. Nothing here can fail, so it stands below both.

mod cell;
mod clash;
mod digit;

pub use cell::Cell;
pub use clash::Clash;
pub use digit::Digit;

pub const GRID_COUNT: u128 = 6_670_903_752_021_072_936_960;

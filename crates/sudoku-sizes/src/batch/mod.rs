//! Batches of boards, and the one fork between the kernels.
//!
//! A batch keeps its boards in the types of the kernel that is fastest for its rules: core's at
//! 9×9, and otherwise plain cells. That is chosen when the batch is made, and no caller sees it.
//! A board with marks goes to the general solver.

mod board_ref;
mod boards;
mod carver;
mod engine;
mod ruled_row;

pub use board_ref::BoardRef;
pub use boards::Boards;
pub use carver::Carver;
pub use engine::{Engine, Solutions, Unsolved};
pub use ruled_row::RuledRow;

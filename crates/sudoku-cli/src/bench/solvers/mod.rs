//! Solvers as cases. Each counts up to two solutions on one thread, and is checked first.

mod library;
mod peer;
mod programs;
mod truth;

pub use library::Entrant;
pub use peer::{Peer, Peers};
pub use programs::{check_program, program_case};
pub use truth::Truth;

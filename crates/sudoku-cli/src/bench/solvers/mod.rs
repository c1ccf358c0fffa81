//! Solvers as cases. Each counts up to two solutions on one thread, and is checked first.
//!
//! Other people's solvers enter first, and shorten the list to what the slowest of them answers.

mod exam;
mod library;
mod peer;
mod programs;
mod truth;

pub use library::Entrant;
pub use peer::{Peer, Peers};
pub use programs::{check_program, program_cases, verdict, whole_list_case};
pub use truth::Truth;

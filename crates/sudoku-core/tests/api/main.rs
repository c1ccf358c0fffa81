//! Tests of the public interface.

mod boards;
mod classes;
mod game;
mod iterating;
mod pinned;
mod puzzles;
mod rating;
mod reference;
mod solvers;
mod sparse;
mod transforms;
mod uniformity;

/// The message of a refusal.
#[track_caller]
fn refusal<T: std::fmt::Debug>(result: Result<T, sudoku_core::Error>) -> String {
    match result {
        Err(sudoku_core::Error::Refused(message)) => message,
        other => panic!("{other:?}"),
    }
}

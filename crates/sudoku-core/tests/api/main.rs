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

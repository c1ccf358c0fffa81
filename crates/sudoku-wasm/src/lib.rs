//! `sudoku.wasm`, the compiled part of the JavaScript package in `web/package`.
//!
//! A request is JSON, and so is its answer unless that is the lines of a file. Each request
//! holds all that it is about, and the module only [remembers](recent) what was slow to open. So
//! JavaScript has nothing to free, and loses nothing when it replaces a module that has panicked.

mod exports;
mod game;
mod given;
mod puzzle;
mod recent;
mod request;
mod rows;

//! Which rows a training step gets: batches over shards, each epoch's order, and mixes of datasets.
//!
//! All of it is arithmetic on the numbers of rows, so any step can be had without those before it.
//! `docs/spec/loaders.md` defines the values.
//!
//! ```
//! use sudoku_dataset::loader::{Steps, shuffle};
//! use sudoku_dataset::{Kind, Recipe};
//!
//! let (rows, seed, epoch) = (1000, 42, 3);
//! let steps = Steps::new(rows, 64, "2/4".parse().unwrap())?;
//! let mut ids = Vec::from_iter(steps.places(0));
//! shuffle(&mut ids, rows, rows, &[seed, epoch]);
//! let dataset = Recipe::new(Kind::Puzzles, seed).open("train")?;
//! let batch = dataset.transformed(&[seed, epoch]).rows(ids)?;
//! assert_eq!((steps.per_epoch(), batch.puzzles().len()), (4, 64));
//! # Ok::<(), sudoku_dataset::Error>(())
//! ```

mod mix;
mod order;
mod steps;

pub use mix::{Mix, Seat};
pub use order::shuffle;
pub use steps::Steps;

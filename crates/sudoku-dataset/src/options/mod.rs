//! Options as text. [`TABLE`] gives the flags of both programs, Python's keywords, and the
//! `arguments` of a manifest.
//!
//! ```
//! use sudoku_dataset::Kind;
//! use sudoku_dataset::options::{Arguments, Options, TABLE, words};
//!
//! let given = Arguments::default().with("clues", "22-35").with("seed", 42);
//! let options = Options::read(Kind::Puzzles, given)?;
//! assert_eq!(options.recipe.request.clue_ranges(), [22..=35]);
//! assert_eq!(words(TABLE, &options)[4..6], ["--clues", "22..35"]);
//! # Ok::<(), sudoku_dataset::Error>(())
//! ```

mod arguments;
mod gather;
mod layout;
mod opt;
mod ranges;
mod settled;
mod shard;
mod table;

pub use crate::source::{Flaw, Flaws, Offered};
pub use arguments::{Arguments, words};
pub use layout::Layout;
pub use opt::{Choice, Opt, Section, Takes, names, pick, set, texts};
pub use settled::{Options, Selection};
pub use shard::Shard;
pub use table::{SEED, SIZE, TABLE, parse_seed};

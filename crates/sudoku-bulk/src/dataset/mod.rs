//! From a request to a dataset: position → grid → puzzle → columns → bytes → file.
//!
//! A [`Source`] makes [`Rows`]; [`columns`] read values from them; a format turns the values into
//! bytes without knowing the source. A run is cut three ways:
//!
//! - a **piece** is the rows of one file (or of one HRM folder): a split, or a part of one;
//! - a **block** is the rows that a format compresses together, fixed by the arguments alone;
//! - a **job** is the rows that a worker takes at once, and never shows in the bytes.

mod args;
mod augmented;
pub mod columns;
mod deliver;
pub mod effort;
mod plan;
mod produce;
mod request;
mod run;
mod shard;
mod source;
mod split;
mod style;

pub use args::DatasetArgs;
pub(crate) use args::RunArgs;
pub use request::Product;
pub use source::{Rows, Source};
pub use style::Style;

//! Writes a dataset: rows → bytes → file. A run is cut three ways:
//!
//! - a **piece** is the rows of one file (or of one HRM folder): a split, or a part of one;
//! - a **block** is the rows that a format compresses together, fixed by the arguments alone;
//! - a **job** is the rows that a worker takes at once, and never shows in the bytes.

mod deliver;
mod overlap;
mod plan;
mod produce;
mod remade;
mod run;

pub(crate) use remade::refuse_link;
pub(crate) use run::{Run, write};

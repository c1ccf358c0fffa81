//! `sudoku_bulk._native`, the compiled part of the Python package.
//!
//! The package's Python sources turn whatever users pass into the few plain types that are taken
//! here, and `_native.pyi` gives those types.

mod answers;
mod boards;
mod columns;
mod dataset;
mod failure;
mod game;
mod keywords;
mod loader;
mod programs;
mod scoring;
mod sources;
mod table;
mod transform;
mod work;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        answers::{canonical, count, rate, solve},
        boards::{check_givens, drawing, size, stated_size},
        dataset::{Dataset, keywords},
        game::Episode,
        loader::{Mix, Steps, number, seed, shuffled},
        programs::{sudoku, sudoku_bulk},
        scoring::{boards_read, checked_tag, report, rewards, tag_left_open, verdicts},
        sources::{audit, classes, read, size_of_files},
        transform::{changed_by_transforms, disguised, lines, transformed},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        // This library has a panic hook of its own, which other extension modules don't share.
        sudoku_support::panics::hide_contained();
        sudoku_support::spelling::use_keywords(true);
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}

//! Boards in other disguises, or as text.

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use sudoku_dataset::options::parse_seed;
use sudoku_dataset::{Column, Kind};
use sudoku_sizes::{Board, Transform};

use crate::boards::Boards;
use crate::failure::{Raising, room_for};
use crate::keywords;

/// Each board under the seed's transform of its index.
#[pyfunction]
pub fn transformed<'py>(
    py: Python<'py>,
    boards: Boards,
    seed: &str,
) -> Raising<Bound<'py, PyArray1<u8>>> {
    let Boards { size, mut cells } = boards;
    let seed = keywords::read("seed", seed, parse_seed)?;
    py.detach(|| {
        for (board, index) in cells.chunks_exact_mut(size.cells()).zip(0..) {
            let moved = Transform::from_seed(size, seed, index).apply(&Board::new(size, board)?);
            board.copy_from_slice(moved.cells());
        }
        anyhow::Ok(())
    })?;
    Ok(cells.into_pyarray(py))
}

/// Our columns, other than boards, that no longer hold for a transform of their row.
#[pyfunction]
pub fn changed_by_transforms() -> Vec<&'static str> {
    let texts = [Column::PROMPT, Column::COMPLETION, Column::MESSAGES];
    let all = Kind::Puzzles.columns().iter();
    let changed = all.filter(|it| it.is_redone_for_copies() || texts.contains(it));
    changed.map(|column| column.name()).collect()
}

/// A line for each board.
#[pyfunction]
pub fn lines(boards: Boards) -> Raising<String> {
    let Boards { size, cells } = boards;
    let mut text = room_for(cells.len() / size.cells(), size.cells() + 1)?;
    for board in cells.chunks_exact(size.cells()) {
        sudoku_dataset::push_marks(board, b'.', &mut text);
        text.push(b'\n');
    }
    Ok(String::from_utf8(text)?)
}

//! Boards in other disguises, or as text.

use anyhow::{Context, Result, ensure};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use sudoku_dataset::options::parse_seed;
use sudoku_dataset::{Column, Kind};
use sudoku_sizes::{Board, BoardRef, Disguises, RuledRow, Transform};

use crate::boards::{Boards, Puzzles};
use crate::failure::{Raising, room_for};
use crate::keywords;
use crate::work::watched;

type Cells<'py> = Bound<'py, PyArray1<u8>>;

/// Each board under the seed's transform of its index.
#[pyfunction]
pub fn transformed<'py>(py: Python<'py>, boards: Boards, seed: &str) -> Raising<Cells<'py>> {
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

/// Likewise for whole puzzles, by transforms that keep their rules: their JSON, the boards of each
/// of `columns` moved alike, and whether any is a variant.
#[pyfunction]
pub fn disguised<'py>(
    py: Python<'py>,
    puzzles: Puzzles,
    mut columns: Vec<Boards>,
    seed: &str,
) -> Raising<(Vec<String>, Vec<Cells<'py>>, bool)> {
    let seed = keywords::read("seed", seed, parse_seed)?;
    let (size, has_variants) = (puzzles.rules().size(), !puzzles.rules().is_classic());
    let (wholes, columns) = watched(py, move |stop| {
        let fits = |it: &Boards| (it.size, it.cells.len()) == (size, puzzles.cells.len());
        ensure!(columns.iter().all(fits), "the columns' lengths differ");
        let mut wholes = room_for(puzzles.rows(), 1)?;
        for row in 0..puzzles.rows() {
            stop.check()?;
            let puzzle = puzzles.board(row);
            let moved = mover(puzzle, seed, row as u64);
            wholes.push(moved(puzzle.to_board())?.puzzle().to_fpuzzles());
            for column in &mut columns {
                let cells = &mut column.cells[row * size.cells()..][..size.cells()];
                let both = moved(Board::new(size, cells)?)?;
                cells.copy_from_slice(both.solution().cells());
            }
        }
        Ok((wholes, columns))
    })?;
    let columns = columns.into_iter().map(|it| it.cells.into_pyarray(py));
    Ok((wholes, columns.collect(), has_variants))
}

/// Moves a puzzle and, in its solution's place, any board beside it.
fn mover(puzzle: BoardRef<'_>, seed: u64, row: u64) -> impl Fn(Board) -> Result<RuledRow> {
    let (rules, clues) = (puzzle.rules(), puzzle.to_board());
    let disguises = (!rules.is_classic()).then(|| Disguises::new(rules, seed, row));
    move |board| match &disguises {
        Some(all) => (all.copy(&RuledRow::new(rules.clone(), clues, board), 1))
            .context("no transform keeps the rules"),
        None => {
            let transform = Transform::from_seed(rules.size(), seed, row);
            let [clues, board] = [clues, board].map(|it| transform.apply(&it));
            Ok(RuledRow::new(rules.clone(), clues, board))
        }
    }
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

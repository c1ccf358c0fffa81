//! The functions that answer each of many boards.

use std::ops::{ControlFlow, Range};

use anyhow::Result;
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku_core::Puzzle;
use sudoku_dataset::Column;
use sudoku_sizes::any::{AnyBoard, Solver};
use sudoku_sizes::{Board, Size, with_board_type};

use crate::boards::Boards;
use crate::columns::decimal;
use crate::failure::{append, raise, room_for};
use crate::work::{Pace, Stop, Task, Threads};

type Answers<'py, T> = PyResult<Bound<'py, PyArray1<T>>>;

/// Enough to keep the solver's lanes full.
const SOLVING: Pace = Pace {
    job: 1024,
    worth_a_thread: 512,
    brief: 1024,
};
const FORMING: Pace = Pace {
    job: 256,
    worth_a_thread: 256,
    brief: 64,
};
const RATING: Pace = Pace {
    job: 16,
    worth_a_thread: 8,
    brief: 1,
};
/// Counts up to this limit are made in batches, which can't be stopped midway.
const BATCH_LIMIT: u64 = 1000;

/// Each board's solution, or zeros.
#[pyfunction]
pub fn solve<'py>(py: Python<'py>, boards: Boards, threads: Threads) -> Answers<'py, u8> {
    let width = boards.size.cells();
    with_board_type!(boards.size, B => {
        answer(py, boards, SOLVING, threads, width, move |puzzles: &[B], cells, _| {
            let mut solutions = Vec::new();
            B::solve_all(puzzles, &mut Solver::default(), &mut solutions);
            for solution in solutions {
                match solution {
                    Ok(grid) => cells.extend(Into::<B>::into(grid).cells()),
                    Err(_) => cells.resize(cells.len() + width, 0),
                }
            }
            Ok(())
        })
    })
}

/// Each board's number of solutions, up to `limit`, or -1 if the search gave up.
#[pyfunction]
pub fn count<'py>(
    py: Python<'py>,
    boards: Boards,
    limit: u64,
    threads: Threads,
) -> Answers<'py, i64> {
    let pace = Pace {
        job: if limit > BATCH_LIMIT { 1 } else { SOLVING.job },
        worth_a_thread: (1024 / limit.max(2)).max(1) as usize,
        brief: (SOLVING.brief as u64).min(65_536 / limit.max(1)) as usize,
    };
    with_board_type!(boards.size, B => {
        answer(py, boards, pace, threads, 1, move |puzzles: &[B], all, stop| {
            count_job(puzzles, limit, all, stop);
            Ok(())
        })
    })
}

fn count_job<B: AnyBoard>(puzzles: &[B], limit: u64, all: &mut Vec<i64>, stop: &Stop) {
    let (mut solver, mut counts) = (Solver::default(), Vec::new());
    if let ([puzzle], true) = (puzzles, limit > BATCH_LIMIT) {
        let mut found = 0;
        let report = puzzle.search(&mut solver, &mut |_| {
            found += 1;
            match found < limit && stop.check().is_ok() {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        });
        counts.push(report.answer.map(|()| found));
    } else {
        B::count_all(puzzles, &mut solver, limit, &mut counts);
    }
    all.extend(
        counts
            .iter()
            .map(|count| count.map_or(-1, u64::cast_signed)),
    );
}

/// Each board's rating, or NaN without a single solution.
#[pyfunction]
pub fn rate<'py>(py: Python<'py>, boards: Boards, threads: Threads) -> Answers<'py, f64> {
    (Column::RATING.check_size(boards.size)).map_err(|error| raise(error.into()))?;
    answer(
        py,
        boards,
        RATING,
        threads,
        1,
        |puzzles: &[Puzzle], ratings, stop| {
            for puzzle in puzzles {
                stop.check()?;
                let tenths = puzzle.rate().ok().and_then(|found| found.rating.tenths());
                ratings.push(tenths.map_or(f64::NAN, decimal));
            }
            Ok(())
        },
    )
}

/// Each board's minlex form.
#[pyfunction]
pub fn canonical<'py>(py: Python<'py>, boards: Boards, threads: Threads) -> Answers<'py, u8> {
    let size = boards.size;
    if size > Size::Nine {
        let cause = format!(
            "{size} boards have no minlex form; their column class is a hash that no transform changes"
        );
        return Err(PyValueError::new_err(cause));
    }
    answer(
        py,
        boards,
        FORMING,
        threads,
        size.cells(),
        |boards: &[Board], cells, stop| {
            for found in boards.iter().filter_map(Board::canonical) {
                stop.check()?;
                cells.extend(found.form.cells());
            }
            Ok(())
        },
    )
}

/// One flat array of what `work` adds for the boards, which is at most `width` items a board.
fn answer<B: AnyBoard, T: numpy::Element + Copy + 'static>(
    py: Python<'_>,
    boards: Boards,
    pace: Pace,
    threads: Threads,
    width: usize,
    work: impl Fn(&[B], &mut Vec<T>, &Stop) -> Result<()> + Send + Sync + 'static,
) -> Answers<'_, T> {
    let rows = boards.len();
    let task = Task {
        rows,
        pace: pace.for_size(boards.size),
        threads,
    };
    let mut all = room_for(rows, width).map_err(raise)?;
    task.run(
        py,
        move |job: Range<usize>, found: &mut Vec<T>, stop| {
            found.clear();
            work(
                &Vec::from_iter(boards.rows(job).map(B::from_cells)),
                found,
                stop,
            )
        },
        |found| append(&mut all, found),
    )?;
    Ok(all.into_pyarray(py))
}

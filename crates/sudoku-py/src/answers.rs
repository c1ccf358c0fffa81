//! The functions that answer each of many boards.

use std::ops::{ControlFlow, Range};

use anyhow::{Context, Result};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use sudoku_core::Puzzle;
use sudoku_core::solver::{Outcome, Variant};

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
const NESTING: Pace = Pace {
    job: 1,
    worth_a_thread: 1,
    brief: 0,
};
/// Counts up to this limit are made in batches, which can't be stopped midway.
const BATCH_LIMIT: u64 = 1000;

/// Each board's solution, or zeros.
#[pyfunction]
pub fn solve<'py>(py: Python<'py>, boards: Boards, threads: Threads) -> Answers<'py, u8> {
    answer(py, boards, SOLVING, threads, 81, |puzzles, cells, _| {
        for outcome in outcomes(puzzles)? {
            cells.extend(
                outcome
                    .unique()
                    .map_or(Puzzle::EMPTY, Puzzle::from)
                    .digits(),
            );
        }
        Ok(())
    })
}

/// The class hashes of those boards that have a single solution.
#[pyfunction]
pub fn classes<'py>(py: Python<'py>, boards: Boards, threads: Threads) -> Answers<'py, u64> {
    answer(py, boards, SOLVING, threads, 1, |puzzles, hashes, _| {
        let grids = outcomes(puzzles)?.into_iter().filter_map(Outcome::unique);
        hashes.extend(grids.map(|grid| grid.class_hash()));
        Ok(())
    })
}

/// Each board's number of solutions, up to `limit`.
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
    answer(py, boards, pace, threads, 1, move |puzzles, all, stop| {
        let (mut solver, mut counts) = (Variant::default().solver(), Vec::new());
        if let ([puzzle], true) = (puzzles, limit > BATCH_LIMIT) {
            let mut found = 0;
            let report = solver.search(puzzle, &mut |_| {
                found += 1;
                match found < limit && stop.check().is_ok() {
                    true => ControlFlow::Continue(()),
                    false => ControlFlow::Break(()),
                }
            });
            counts.push(report.answer.map(|()| found));
        } else {
            solver.count_batch(puzzles, limit, &mut counts);
        }
        for count in counts {
            all.push(count?.cast_signed());
        }
        Ok(())
    })
}

/// Each board's rating: infinite if beyond the techniques, and NaN without a single solution.
#[pyfunction]
pub fn rate<'py>(
    py: Python<'py>,
    boards: Boards,
    nested: bool,
    threads: Threads,
) -> Answers<'py, f64> {
    let (rate, pace): (fn(&Puzzle) -> _, _) = match nested {
        true => (Puzzle::rate_nested, NESTING),
        false => (Puzzle::rate, RATING),
    };
    answer(
        py,
        boards,
        pace,
        threads,
        1,
        move |puzzles, ratings, stop| {
            for puzzle in puzzles {
                stop.check()?;
                let tenths = rate(puzzle).map(|found| found.rating.tenths());
                ratings
                    .push(tenths.map_or(f64::NAN, |tenths| tenths.map_or(f64::INFINITY, decimal)));
            }
            Ok(())
        },
    )
}

/// Each board's minlex form.
#[pyfunction]
pub fn canonical<'py>(py: Python<'py>, boards: Boards, threads: Threads) -> Answers<'py, u8> {
    answer(py, boards, FORMING, threads, 81, |boards, cells, stop| {
        for board in boards {
            stop.check()?;
            cells.extend(board.canonical().form.digits());
        }
        Ok(())
    })
}

fn outcomes(puzzles: &[Puzzle]) -> Result<Vec<Outcome>> {
    let mut outcomes = Vec::new();
    (Variant::default().solver()).solve_batch(puzzles, &mut outcomes);
    let outcomes: Result<_, _> = outcomes.into_iter().collect();
    outcomes.context("the solver gave up")
}

/// One flat array of what `work` adds for the boards, which is at most `width` items a board.
fn answer<T: numpy::Element + Copy + 'static>(
    py: Python<'_>,
    Boards(boards): Boards,
    pace: Pace,
    threads: Threads,
    width: usize,
    work: impl Fn(&[Puzzle], &mut Vec<T>, &Stop) -> Result<()> + Send + Sync + 'static,
) -> Answers<'_, T> {
    let rows = boards.len();
    let task = Task {
        rows,
        pace,
        threads,
    };
    let mut all = room_for(rows, width).map_err(raise)?;
    task.run(
        py,
        move |job: Range<usize>, found: &mut Vec<T>, stop| {
            found.clear();
            work(&boards[job], found, stop)
        },
        |found| append(&mut all, found),
    )?;
    Ok(all.into_pyarray(py))
}

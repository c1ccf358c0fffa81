//! The functions that answer each of many boards.

use std::ops::{ControlFlow, Range};

use anyhow::Result;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use sudoku_sizes::{Boards as Batch, Engine, Feature};

use crate::boards::Puzzles;
use crate::columns::decimal;
use crate::failure::{Raising, append, room_for};
use crate::work::{Pace, Stop, Threads};

type Answers<'py, T> = Raising<Bound<'py, PyArray1<T>>>;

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
pub fn solve(py: Python<'_>, boards: Puzzles, threads: Threads) -> Answers<'_, u8> {
    let width = boards.rules().size().cells();
    let work = move |puzzles: &Batch, cells: &mut Vec<u8>, _: &Stop| {
        for solution in Engine::default().solve(puzzles).iter() {
            cells.extend(solution.map_or(&[0; 256][..width], |grid| grid.cells()));
        }
        Ok(())
    };
    answer(py, boards, SOLVING, threads, width, work)
}

/// Each board's number of solutions, up to `limit`, or -1 if the search gave up.
#[pyfunction]
pub fn count(py: Python<'_>, boards: Puzzles, limit: u64, threads: Threads) -> Answers<'_, i64> {
    let pace = Pace {
        job: if limit > BATCH_LIMIT { 1 } else { SOLVING.job },
        worth_a_thread: (1024 / limit.max(2)).max(1) as usize,
        brief: (SOLVING.brief as u64).min(65_536 / limit.max(1)) as usize,
    };
    answer(py, boards, pace, threads, 1, move |puzzles, all, stop| {
        let (mut engine, mut counts, mut found) = (Engine::default(), Vec::new(), 0);
        if limit > BATCH_LIMIT {
            let report = engine.search(puzzles.board(0), &mut |_| {
                found += 1;
                match found < limit && stop.check().is_ok() {
                    true => ControlFlow::Continue(()),
                    false => ControlFlow::Break(()),
                }
            });
            counts.push(report.answer.map(|()| found));
        } else {
            engine.count(puzzles, limit, &mut counts);
        }
        all.extend(counts.iter().map(|it| it.map_or(-1, u64::cast_signed)));
        Ok(())
    })
}

/// Each board's rating, or NaN without a single solution.
#[pyfunction]
pub fn rate(py: Python<'_>, boards: Puzzles, threads: Threads) -> Answers<'_, f64> {
    boards.rules().require(Feature::Ratings)?;
    answer(py, boards, RATING, threads, 1, |puzzles, ratings, stop| {
        for puzzle in puzzles.boards() {
            stop.check()?;
            let found = puzzle.for_rating()?.rate().ok();
            ratings.push(decimal(found.and_then(|found| found.rating.tenths())));
        }
        Ok(())
    })
}

/// Each board's minlex form.
#[pyfunction]
pub fn canonical(py: Python<'_>, boards: Puzzles, threads: Threads) -> Answers<'_, u8> {
    let width = boards.rules().size().cells();
    boards.rules().require(Feature::Forms)?;
    answer(py, boards, FORMING, threads, width, |all, cells, stop| {
        for found in all.boards().filter_map(|it| it.to_board().canonical()) {
            stop.check()?;
            cells.extend(found.form.cells());
        }
        Ok(())
    })
}

/// One flat array of what `work` adds for the boards, which is at most `width` items a board.
fn answer<T: numpy::Element + Copy + 'static>(
    py: Python<'_>,
    puzzles: Puzzles,
    pace: Pace,
    threads: Threads,
    width: usize,
    work: impl Fn(&Batch, &mut Vec<T>, &Stop) -> Result<()> + Send + Sync + 'static,
) -> Answers<'_, T> {
    let (pace, rows) = (pace.for_rules(puzzles.rules()), puzzles.rows());
    let work = move |job: Range<usize>, found: &mut Vec<T>, stop: &Stop| {
        found.clear();
        work(&puzzles.batch(job), found, stop)
    };
    let mut all = room_for(rows, width)?;
    pace.run(py, rows, threads, work, |found| append(&mut all, found))?;
    Ok(all.into_pyarray(py))
}

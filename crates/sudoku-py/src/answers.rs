//! The functions that answer each of many boards.

use std::ops::{ControlFlow, Range};

use anyhow::Result;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use sudoku_sizes::{Boards as Batch, Engine, Feature, Rules};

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
    answer(
        py,
        boards,
        SOLVING,
        threads,
        width,
        move |puzzles, cells, _| {
            for solution in Engine::default().solve(puzzles).iter() {
                match solution {
                    Ok(grid) => cells.extend(grid.cells()),
                    Err(_) => cells.resize(cells.len() + width, 0),
                }
            }
            Ok(())
        },
    )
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
    answer(py, boards, pace, threads, 1, move |puzzles, all, stop| {
        count_job(puzzles, limit, all, stop);
        Ok(())
    })
}

fn count_job(puzzles: &Batch, limit: u64, all: &mut Vec<i64>, stop: &Stop) {
    let (mut engine, mut counts) = (Engine::default(), Vec::new());
    if puzzles.len() == 1 && limit > BATCH_LIMIT {
        let mut found = 0;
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
    all.extend(
        counts
            .iter()
            .map(|count| count.map_or(-1, u64::cast_signed)),
    );
}

/// Each board's rating, or NaN without a single solution.
#[pyfunction]
pub fn rate<'py>(py: Python<'py>, boards: Boards, threads: Threads) -> Answers<'py, f64> {
    require(&boards, Feature::Ratings)?;
    answer(py, boards, RATING, threads, 1, |puzzles, ratings, stop| {
        for puzzle in puzzles.boards() {
            stop.check()?;
            let tenths = puzzle
                .for_rating()?
                .rate()
                .ok()
                .and_then(|found| found.rating.tenths());
            ratings.push(tenths.map_or(f64::NAN, decimal));
        }
        Ok(())
    })
}

/// Each board's minlex form.
#[pyfunction]
pub fn canonical<'py>(py: Python<'py>, boards: Boards, threads: Threads) -> Answers<'py, u8> {
    let size = boards.size;
    require(&boards, Feature::Forms)?;
    answer(
        py,
        boards,
        FORMING,
        threads,
        size.cells(),
        |boards, cells, stop| {
            for found in boards
                .boards()
                .filter_map(|board| board.to_board().canonical())
            {
                stop.check()?;
                cells.extend(found.form.cells());
            }
            Ok(())
        },
    )
}

fn require(boards: &Boards, feature: Feature) -> PyResult<()> {
    (Rules::new(boards.size).require(feature)).map_err(|error| raise(error.into()))
}

/// One flat array of what `work` adds for the boards, which is at most `width` items a board.
fn answer<T: numpy::Element + Copy + 'static>(
    py: Python<'_>,
    boards: Boards,
    pace: Pace,
    threads: Threads,
    width: usize,
    work: impl Fn(&Batch, &mut Vec<T>, &Stop) -> Result<()> + Send + Sync + 'static,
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
            work(&boards.batch(job), found, stop)
        },
        |found| append(&mut all, found),
    )?;
    Ok(all.into_pyarray(py))
}

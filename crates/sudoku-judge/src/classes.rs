//! The classes of anyone's boards.

use anyhow::Result;
use sudoku_core::Grid;
use sudoku_core::solver::{Solver, Variant};
use sudoku_read::{Cells, ReadError, Record, Shape, Source};
use sudoku_sizes::{Board, SplitBy};
use sudoku_support::pipeline::{Pipeline, batches};

/// Enough to keep the solver's lanes full.
const JOB_RECORDS: usize = 1024;

/// Adds each board's [key](SplitBy::key) to `hashes`, and returns how many boards have none, for
/// want of a single solution. An error of `progress`, which counts boards, ends the run.
pub fn collect(
    records: impl Iterator<Item = Result<Record, ReadError>> + Send,
    rule: SplitBy,
    threads: usize,
    hashes: &mut Vec<u64>,
    mut progress: impl FnMut(u64) -> Result<()>,
) -> Result<u64> {
    let mut classless = 0;
    Pipeline::new(threads).lookahead(4).run_with(
        batches(records, JOB_RECORDS),
        || Variant::default().solver(),
        |solver, job, found: &mut Vec<Option<u64>>| {
            let boards = job.iter().flat_map(|record| boards(record, rule));
            *found = keys(boards, rule, &mut **solver)?;
            Ok(())
        },
        |found| {
            hashes.extend(found.iter().flatten());
            classless += found.iter().filter(|hash| hash.is_none()).count() as u64;
            progress(found.len() as u64)
        },
    )?;
    Ok(classless)
}

/// The boards' keys, in any order.
pub fn keys(
    boards: impl Iterator<Item = Board>,
    rule: SplitBy,
    solver: &mut dyn Solver,
) -> Result<Vec<Option<u64>>> {
    let (mut found, mut unsolved, mut outcomes) = (Vec::new(), Vec::new(), Vec::new());
    for board in boards {
        match board
            .to_puzzle()
            .map(|puzzle| (puzzle, Grid::try_from(puzzle)))
        {
            Some((_, Ok(grid))) => found.push(Some(grid.class_hash())),
            Some((puzzle, Err(_))) => unsolved.push(puzzle),
            None => found.push(
                board
                    .solve()
                    .ok()
                    .and_then(|grid| rule.key(Some(&board), Some(&grid))),
            ),
        }
    }
    solver.solve_batch(&unsolved, &mut outcomes);
    for outcome in outcomes {
        found.push(outcome?.unique().map(|grid| grid.class_hash()));
    }
    Ok(found)
}

/// The puzzle and any other Sudoku in the record. Where the solution decides, a stored one that keeps
/// the clues stands for the puzzle, since it takes far less time to check than to find.
fn boards(record: &Record, rule: SplitBy) -> Vec<Board> {
    let others: Vec<&Cells> = match &record.source {
        Some(Source::Fields { other_boards, .. }) => {
            other_boards.iter().map(|each| &each.1).collect()
        }
        Some(Source::Json { other_boards, .. }) => {
            other_boards.iter().map(|each| &each.1).collect()
        }
        None => Vec::new(),
    };
    let stored = record.solution.iter().chain(others);
    // A mask of ones and zeros is no Sudoku.
    let puzzle = record.puzzle.to_board();
    let sudokus = stored
        .filter(|&board| *board != record.puzzle && !Shape::from(puzzle.size()).has_clash(board));
    let solves = |board: &&Cells| !board.contains(&0) && board.keeps(&record.puzzle);
    let (solutions, others): (Vec<_>, Vec<_>) = sudokus.partition(solves);
    let goes_by_solution = rule == SplitBy::Solution || !puzzle.size().is_small();
    let own = solutions
        .first()
        .filter(|_| goes_by_solution)
        .map_or(puzzle, |grid| grid.to_board());
    others
        .into_iter()
        .map(Cells::to_board)
        .chain([own])
        .collect()
}

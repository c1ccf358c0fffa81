//! The classes of anyone's boards.

use anyhow::Result;
use sudoku_core::solver::Variant;
use sudoku_core::{Grid, Puzzle};
use sudoku_read::{Cells, ReadError, Record, Source};
use sudoku_support::pipeline::{Pipeline, batches};

/// Enough to keep the solver's lanes full.
const JOB_RECORDS: usize = 1024;

/// Adds the class hash of each board's solution to `hashes`, and returns how many boards have no
/// single solution and so no class. An error of `progress`, which counts boards, ends the run.
pub fn collect(
    records: impl Iterator<Item = Result<Record, ReadError>> + Send,
    threads: usize,
    hashes: &mut Vec<u64>,
    mut progress: impl FnMut(u64) -> Result<()>,
) -> Result<u64> {
    let mut classless = 0;
    Pipeline::new(threads).lookahead(4).run_with(
        batches(records, JOB_RECORDS),
        || Variant::default().solver(),
        |solver, job, found: &mut Vec<Option<u64>>| {
            // Hard puzzles take far longer to solve than their stored solutions take to check.
            let (mut unsolved, mut outcomes) = (Vec::new(), Vec::new());
            found.clear();
            for board in job.iter().flat_map(boards) {
                match Grid::try_from(board) {
                    Ok(grid) => found.push(Some(grid.class_hash())),
                    Err(_) => unsolved.push(board),
                }
            }
            solver.solve_batch(&unsolved, &mut outcomes);
            for outcome in outcomes {
                found.push(outcome?.unique().map(|grid| grid.class_hash()));
            }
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

/// The puzzle, or a stored solution that keeps its clues, and any other Sudoku in the record.
fn boards(record: &Record) -> Vec<Puzzle> {
    let others: Vec<&Cells> = match &record.source {
        Some(Source::Fields { other_boards, .. }) => {
            other_boards.iter().map(|each| &each.1).collect()
        }
        Some(Source::Json { other_boards, .. }) => {
            other_boards.iter().map(|each| &each.1).collect()
        }
        None => Vec::new(),
    };
    let puzzle = record.puzzle.to_puzzle();
    let stored = record.solution.iter().chain(others).map(Cells::to_puzzle);
    let solves = |board: &Puzzle| Grid::try_from(*board).is_ok_and(|grid| grid.solves(&puzzle));
    let (solutions, mut others): (Vec<_>, Vec<_>) = stored.partition(solves);
    // A mask of ones and zeros is no Sudoku.
    others.retain(|board| *board != puzzle && board.clash().is_none());
    others.push(solutions.first().copied().unwrap_or(puzzle));
    others
}

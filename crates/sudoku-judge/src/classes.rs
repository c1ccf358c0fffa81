//! The classes of anyone's boards.

use anyhow::Result;
use sudoku_read::{Cells, ReadError, Record, Source};
use sudoku_sizes::any::{AnyBoard, Solver};
use sudoku_sizes::{Size, SplitBy, with_board_type};
use sudoku_support::pipeline::{Pipeline, batches};

/// Enough to keep the solver's lanes full.
const JOB_RECORDS: usize = 1024;

/// Adds the key of each board under `rule` to `hashes`, and returns how many boards have no single
/// solution and so no key. An error of `progress`, which counts boards, ends the run.
pub fn collect(
    records: impl Iterator<Item = Result<Record, ReadError>> + Send,
    size: Size,
    rule: SplitBy,
    threads: usize,
    hashes: &mut Vec<u64>,
    mut progress: impl FnMut(u64) -> Result<()>,
) -> Result<u64> {
    let keys_puzzles = size.is_small() && rule == SplitBy::Class;
    let mut classless = 0;
    Pipeline::new(threads).lookahead(4).run_with(
        batches(records, JOB_RECORDS),
        Solver::default,
        |solver, job, found: &mut Vec<Option<u64>>| {
            *found = with_board_type!(size, B => {
                let boards = job.iter().flat_map(|record| boards::<B>(record, keys_puzzles));
                keys(boards, rule, solver)
            });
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

/// The key of each board that has a single solution, in no fixed order.
pub fn keys<B: AnyBoard>(
    boards: impl Iterator<Item = B>,
    rule: SplitBy,
    solver: &mut Solver,
) -> Vec<Option<u64>> {
    let (mut keys, mut unsolved, mut solutions) = (Vec::new(), Vec::new(), Vec::new());
    for board in boards {
        match board.grid() {
            Some(grid) => keys.push(Some(B::key(rule, Some(&board), &grid))),
            None => unsolved.push(board),
        }
    }
    B::solve_all(&unsolved, solver, &mut solutions);
    for (puzzle, solution) in unsolved.iter().zip(solutions) {
        keys.push(solution.ok().map(|grid| B::key(rule, Some(puzzle), &grid)));
    }
    keys
}

/// The puzzle, and any other Sudoku in the record. Unless the puzzle itself is needed, a stored
/// solution that keeps its clues stands for it, since hard ones take far longer to solve.
fn boards<B: AnyBoard>(record: &Record, needs_puzzle: bool) -> Vec<B> {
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
    let solves =
        |cells: &&Cells| cells.keeps(&record.puzzle) && B::from_cells(cells).grid().is_some();
    let (solutions, others): (Vec<_>, Vec<_>) = stored.partition(solves);
    let own = solutions.first().filter(|_| !needs_puzzle).copied();
    let others = others.into_iter().filter(|&cells| *cells != record.puzzle);
    // A mask of ones and zeros is no Sudoku.
    let others = others.map(|cells| B::from_cells(cells));
    let others = others.filter(|board| board.clash_in_words().is_none());
    others
        .chain([B::from_cells(own.unwrap_or(&record.puzzle))])
        .collect()
}

//! The classes of anyone's boards.

use anyhow::Result;
use sudoku_core::solver::Variant;
use sudoku_core::{Grid, Puzzle};
use sudoku_read::{ReadError, Record};
use sudoku_support::pipeline::Pipeline;

/// Enough to keep the solver's lanes full.
const JOB_RECORDS: usize = 1024;

/// Adds the class hash of each record's solution to `hashes`, and returns how many records have no
/// single solution and so no class. An error of `progress`, which counts records, ends the run.
pub fn collect(
    mut records: impl Iterator<Item = Result<Record, ReadError>> + Send,
    threads: usize,
    hashes: &mut Vec<u64>,
    mut progress: impl FnMut(u64) -> Result<()>,
) -> Result<u64> {
    let next_job = || -> Result<Vec<Record>> {
        Ok(records
            .by_ref()
            .take(JOB_RECORDS)
            .collect::<Result<_, _>>()?)
    };
    let jobs =
        std::iter::repeat_with(next_job).take_while(|job| !job.as_ref().is_ok_and(Vec::is_empty));
    let mut classless = 0;
    Pipeline::new(threads).lookahead(4).run_with(
        jobs,
        || Variant::default().solver(),
        |solver, job, found: &mut Vec<Option<u64>>| {
            // Hard puzzles take far longer to solve than their stored solutions take to check.
            let (mut unsolved, mut outcomes) = (Vec::new(), Vec::new());
            found.clear();
            for record in &job {
                match stored_solution(record) {
                    Some(grid) => found.push(Some(grid.class_hash())),
                    None => unsolved.push(record.puzzle.to_puzzle()),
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

/// The stored solution, or else the board itself, if that is a grid which keeps the clues.
fn stored_solution(record: &Record) -> Option<Grid> {
    let full: Puzzle = record
        .solution
        .as_ref()
        .unwrap_or(&record.puzzle)
        .to_puzzle();
    let mut cells = record.puzzle.iter().zip(full.digits());
    let keeps_clues = cells.all(|(&clue, &digit)| clue == 0 || clue == digit);
    Grid::try_from(full).ok().filter(|_| keeps_clues)
}

//! The classes of anyone's boards.

use std::ops::ControlFlow;

use anyhow::{Result, bail};
use sudoku_read::{Cells, ReadError, Record, Source};
use sudoku_sizes::any::{AnyBoard, Solver, Unsolved};
use sudoku_sizes::{Board, Size, SplitBy, with_board_type};
use sudoku_support::count;
use sudoku_support::pipeline::{Pipeline, batches};

/// The most solutions of one board that are excluded.
const MOST_SOLUTIONS: u64 = 10_000;
/// Enough to keep the solver's lanes full.
const JOB_RECORDS: usize = 1024;

/// What a board with several solutions excludes, besides a solution that is stored with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ambiguous {
    /// Each of them. Too many are an error, unless one is stored.
    AllSolutions,
    /// Nothing.
    Nothing,
}

/// How boards become keys.
#[derive(Clone, Copy, Debug)]
pub struct Keying {
    /// What makes boards equivalent.
    pub rule: SplitBy,
    /// What becomes of those with several solutions.
    pub ambiguous: Ambiguous,
}

/// Adds the keys of all boards to `hashes`, and returns how many boards have none. An error of
/// `progress`, which counts records, ends the run.
pub fn collect(
    records: impl Iterator<Item = Result<Record, ReadError>> + Send,
    size: Size,
    keying: Keying,
    threads: usize,
    hashes: &mut Vec<u64>,
    mut progress: impl FnMut(u64) -> Result<()>,
) -> Result<u64> {
    let mut classless = 0;
    Pipeline::new(threads).lookahead(4).run_with(
        batches(records, JOB_RECORDS),
        Solver::default,
        |solver, job, (keys, without, records): &mut (Vec<u64>, u64, u64)| {
            keys.clear();
            *records = job.len() as u64;
            *without = with_board_type!(size, B => {
                let boards = Vec::from_iter(job.iter().flat_map(boards::<B>));
                keying.add_keys(&boards, solver, keys)?
            });
            Ok(())
        },
        |(keys, without, records)| {
            hashes.append(keys);
            classless += *without;
            progress(*records)
        },
    )?;
    Ok(classless)
}

impl Keying {
    /// Adds the keys of some boards, each with any stored solution that keeps its clues. Returns
    /// how many of them have none.
    pub fn add_keys<B: AnyBoard>(
        self,
        boards: &[(B, Option<B::Grid>)],
        solver: &mut Solver,
        keys: &mut Vec<u64>,
    ) -> Result<u64> {
        let mut solutions = Vec::new();
        let puzzles = boards
            .iter()
            .map(|each| each.0)
            .filter(|board| board.grid().is_none());
        B::solve_all(&Vec::from_iter(puzzles), solver, &mut solutions);
        let (mut solutions, mut classless) = (solutions.into_iter(), 0);
        for (board, stored) in boards {
            let solution = board.grid().map(Ok).or_else(|| solutions.next());
            let (size, before) = (Into::<Board>::into(*board).size(), keys.len());
            for &rule in self.rule.parts(size) {
                let key = |grid: &B::Grid| B::key(rule, Some(board), grid);
                match solution {
                    Some(Ok(grid)) => keys.push(key(&grid)),
                    // No row is equivalent to a puzzle without a single solution.
                    _ if size.is_small() && rule == SplitBy::Class => {}
                    Some(Err(Unsolved::None)) | None => {}
                    _ if self.ambiguous == Ambiguous::Nothing => {
                        keys.extend(stored.iter().map(key))
                    }
                    _ => match (all_solutions(board, solver), stored) {
                        (Ok(grids), _) => keys.extend(grids.iter().map(key)),
                        (Err(_), Some(stored)) => keys.push(key(stored)),
                        (Err(error), None) => return Err(error),
                    },
                }
            }
            classless += u64::from(keys.len() == before);
        }
        Ok(classless)
    }
}

/// The keys of some boards.
pub fn keys<B: AnyBoard>(
    boards: impl Iterator<Item = B>,
    rule: SplitBy,
    solver: &mut Solver,
) -> Vec<Option<u64>> {
    let (mut keys, ambiguous) = (Vec::new(), Ambiguous::Nothing);
    let boards = Vec::from_iter(boards.map(|board| (board, None)));
    let _ = Keying { rule, ambiguous }.add_keys(&boards, solver, &mut keys);
    keys.into_iter().map(Some).collect()
}

fn all_solutions<B: AnyBoard>(board: &B, solver: &mut Solver) -> Result<Vec<B::Grid>> {
    let mut grids = Vec::new();
    let is_too_many = |grids: &Vec<_>| grids.len() as u64 > MOST_SOLUTIONS;
    let search = board.search(solver, &mut |found| {
        grids.extend(found.grid());
        match is_too_many(&grids) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    });
    let board: Board = (*board).into();
    if is_too_many(&grids) {
        let most = count::grouped(MOST_SOLUTIONS);
        bail!("the board {board} has over {most} solutions, which is too many to keep out");
    } else if search.answer.is_err() {
        bail!("the search gave up on the board {board}; store its solution beside it");
    }
    Ok(grids)
}

/// The puzzle with its stored solution, and any other Sudoku in the record.
fn boards<B: AnyBoard>(record: &Record) -> Vec<(B, Option<B::Grid>)> {
    let others: Vec<&Cells> = match &record.source {
        Some(Source::Fields { other_boards, .. }) => {
            other_boards.iter().map(|each| &each.1).collect()
        }
        Some(Source::Json { other_boards, .. }) => {
            other_boards.iter().map(|each| &each.1).collect()
        }
        None => Vec::new(),
    };
    let (mut boards, mut solution) = (Vec::new(), None);
    for cells in record.solution.iter().chain(others) {
        let board = B::from_cells(cells);
        match board.grid().filter(|_| cells.keeps(&record.puzzle)) {
            Some(grid) => solution = solution.or(Some(grid)),
            // A mask of ones and zeros is no Sudoku.
            None if *cells == record.puzzle || board.clash_in_words().is_some() => {}
            None => boards.push((board, None)),
        }
    }
    boards.push((B::from_cells(&record.puzzle), solution));
    boards
}

//! The classes of anyone's boards.

use std::ops::ControlFlow;

use anyhow::{Result, bail};
use sudoku_read::{Cells, ReadError, Record, Source};
use sudoku_sizes::{BoardRef, Boards, Engine, Rules, SplitBy, Unsolved};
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
#[derive(Clone, Debug)]
pub struct Keying {
    /// Those of the boards that state no others.
    pub rules: Rules,
    /// What makes boards equivalent.
    pub split_by: SplitBy,
    /// What becomes of those with several solutions.
    pub ambiguous: Ambiguous,
}

impl Keying {
    /// Adds the keys of all boards to `keys`, and returns how many boards have none. An error of
    /// `progress`, which counts records, ends the run.
    pub fn collect(
        &self,
        records: impl Iterator<Item = Result<Record, ReadError>> + Send,
        threads: usize,
        keys: &mut Vec<u64>,
        mut progress: impl FnMut(u64) -> Result<()>,
    ) -> Result<u64> {
        let mut classless = 0;
        Pipeline::new(threads).lookahead(4).run_with(
            batches(records, JOB_RECORDS.min(self.rules.batch_boards())),
            Engine::default,
            |engine, job, (found, without, records): &mut (Vec<u64>, u64, u64)| {
                (*without, *records) = (self.add_keys(&job, engine, found)?, job.len() as u64);
                Ok(())
            },
            |(found, without, records)| {
                keys.append(found);
                classless += *without;
                progress(*records)
            },
        )?;
        Ok(classless)
    }

    /// Returns how many boards have no key.
    fn add_keys(&self, job: &[Record], engine: &mut Engine, keys: &mut Vec<u64>) -> Result<u64> {
        let none = || Boards::new(self.rules.clone());
        let (mut grids, mut puzzles, mut stored) = (none(), none(), Vec::new());
        for (board, solution) in job.iter().flat_map(|record| self.sudokus_in(record)) {
            if board.is_grid() {
                grids.push_board(board);
            } else {
                puzzles.push_board(board);
                stored.push(solution);
            }
        }
        let mut parts = self.split_by.parts(self.rules.size()).to_vec();
        let (mut open, mut classless) = (Vec::new(), 0);
        let solved = puzzles.boards().zip(engine.solve(&puzzles).iter());
        let complete = grids.boards().map(|grid| (grid, Ok(grid)));
        for (at, (puzzle, solution)) in solved.chain(complete).enumerate() {
            match solution {
                Ok(grid) => keys.extend(parts.iter().flat_map(|&it| grid.key(it, Some(puzzle)))),
                Err(Unsolved::None) => classless += 1,
                Err(_) => open.push((puzzle, stored[at])),
            }
        }
        // No row is equivalent to a puzzle without a single solution, so only its solutions count.
        parts.retain(|&part| !self.rules.has_few_grids() || part != SplitBy::Class);
        let wants_all = self.ambiguous == Ambiguous::AllSolutions && !parts.is_empty();
        for (puzzle, stored) in open {
            let mut grids = match wants_all.then(|| all_solutions(puzzle, engine)) {
                Some(Ok(all)) => all,
                Some(Err(error)) if stored.is_none() => return Err(error),
                _ => none(),
            };
            grids.extend(stored);
            let before = keys.len();
            for &part in &parts {
                keys.extend(grids.boards().filter_map(|grid| grid.key(part, None)));
            }
            classless += u64::from(keys.len() == before);
        }
        Ok(classless)
    }

    /// Every Sudoku in a record, each with any stored solution that keeps its clues.
    fn sudokus_in<'a>(
        &'a self,
        record: &'a Record,
    ) -> impl Iterator<Item = (BoardRef<'a>, Option<BoardRef<'a>>)> {
        let rules = record.rules.as_ref().unwrap_or(&self.rules);
        let board = |cells: &'a Cells| BoardRef::new(rules, cells);
        let mut others = match &record.source {
            Some(Source::Fields { other_boards, .. }) => boards_of(other_boards),
            Some(Source::Json { other_boards, .. }) => boards_of(other_boards),
            None => Vec::new(),
        };
        others.splice(..0, &record.solution);
        // A mask of ones and zeros is no Sudoku.
        others.retain(|&cells| *cells != record.puzzle && !rules.are_broken_by(cells));
        let solves = |cells: &&Cells| !cells.contains(&0) && cells.keeps(&record.puzzle);
        let solution = others.iter().copied().find(solves).map(board);
        let others = others.into_iter().filter(move |cells| !solves(cells));
        (others.map(move |cells| (board(cells), None))).chain([(board(&record.puzzle), solution)])
    }
}

fn boards_of<Place>(placed: &[(Place, Cells)]) -> Vec<&Cells> {
    placed.iter().map(|(_, cells)| cells).collect()
}

fn all_solutions(board: BoardRef<'_>, engine: &mut Engine) -> Result<Boards> {
    let mut grids = Boards::new(board.rules().clone());
    let is_too_many = |grids: &Boards| grids.len() as u64 > MOST_SOLUTIONS;
    let search = engine.search(board, &mut |found| {
        grids.extend([found]);
        match is_too_many(&grids) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    });
    if is_too_many(&grids) {
        let most = count::grouped(MOST_SOLUTIONS);
        bail!("the board {board} has over {most} solutions, which is too many to keep out");
    } else if search.answer.is_err() {
        bail!("the search gave up on the board {board}; store its solution beside it");
    }
    Ok(grids)
}

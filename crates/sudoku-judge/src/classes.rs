//! The classes of anyone's boards.

use std::ops::ControlFlow;

use anyhow::{Result, bail};
use sudoku_read::{Cells, ReadError, Record, Source};
use sudoku_sizes::{BoardRef, Boards, Engine, Rules, Size, SplitBy, Unsolved};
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
        batches(records, JOB_RECORDS.min(Rules::new(size).batch_boards())),
        Engine::default,
        |engine, job, (keys, without, records): &mut (Vec<u64>, u64, u64)| {
            keys.clear();
            *records = job.len() as u64;
            *without = keying.add_keys(&Job::of(&job, size.into()), engine, keys)?;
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

/// Every Sudoku in some records.
struct Job {
    /// Those that are complete.
    grids: Boards,
    puzzles: Boards,
    /// For each puzzle, which of the `stored` solutions keeps its clues, if any.
    places: Vec<Option<usize>>,
    stored: Boards,
}

impl Job {
    fn of(records: &[Record], rules: Rules) -> Self {
        let none = || Boards::new(rules.clone());
        let (mut grids, mut puzzles, mut stored, mut places) = (none(), none(), none(), Vec::new());
        let is_grid = |cells: &Cells| !cells.contains(&0) && !rules.are_broken_by(cells);
        for record in records {
            let others: Vec<&Cells> = match &record.source {
                Some(Source::Fields { other_boards, .. }) => {
                    other_boards.iter().map(|each| &each.1).collect()
                }
                Some(Source::Json { other_boards, .. }) => {
                    other_boards.iter().map(|each| &each.1).collect()
                }
                None => Vec::new(),
            };
            let others = record
                .solution
                .iter()
                .chain(others)
                .filter(|&cells| *cells != record.puzzle);
            // A mask of ones and zeros is no Sudoku.
            let others = others.filter(|cells| !rules.are_broken_by(cells));
            let (solutions, others): (Vec<_>, Vec<_>) =
                others.partition(|cells| !cells.contains(&0) && cells.keeps(&record.puzzle));
            let others = others.into_iter().map(|cells| (cells, None));
            for (cells, solution) in others.chain([(&record.puzzle, solutions.first())]) {
                if is_grid(cells) {
                    grids.push(cells);
                } else {
                    puzzles.push(cells);
                    places.push(solution.map(|_| stored.len()));
                    solution.iter().for_each(|cells| stored.push(cells));
                }
            }
        }
        Self {
            grids,
            puzzles,
            places,
            stored,
        }
    }
}

impl Keying {
    /// Returns how many boards have no key.
    fn add_keys(self, job: &Job, engine: &mut Engine, keys: &mut Vec<u64>) -> Result<u64> {
        let rules = job.puzzles.rules();
        let parts = self.rule.parts(rules.size());
        // No row is equivalent to a puzzle without a single solution, so only its solutions count.
        let of_solutions = || {
            parts
                .iter()
                .filter(|&&rule| !rules.has_few_grids() || rule != SplitBy::Class)
        };
        let (mut open, mut classless) = (Vec::new(), 0);
        let solved = job.puzzles.boards().zip(engine.solve(&job.puzzles).iter());
        let complete = job.grids.boards().map(|grid| (grid, Ok(grid)));
        for (index, (puzzle, solution)) in solved.chain(complete).enumerate() {
            match solution {
                Ok(grid) => keys.extend(
                    parts
                        .iter()
                        .filter_map(|&rule| grid.key(rule, Some(puzzle))),
                ),
                Err(Unsolved::None) => classless += 1,
                Err(_) => open.push(index),
            }
        }
        for index in open {
            let stored = job.places[index].map(|place| job.stored.board(place));
            let mut grids = Boards::new(rules.clone());
            if self.ambiguous == Ambiguous::AllSolutions && of_solutions().next().is_some() {
                match all_solutions(job.puzzles.board(index), engine) {
                    Ok(all) => grids = all,
                    Err(error) if stored.is_none() => return Err(error),
                    Err(_) => {}
                }
            }
            grids.extend(stored);
            let before = keys.len();
            for &rule in of_solutions() {
                keys.extend(grids.boards().filter_map(|grid| grid.key(rule, None)));
            }
            classless += u64::from(keys.len() == before);
        }
        Ok(classless)
    }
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

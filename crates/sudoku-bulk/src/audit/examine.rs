//! What can be told from each row alone.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};
use std::mem;

use anyhow::{Context, Result};
use sudoku_core::rating::Rating;
use sudoku_core::solver::{Outcome, Solver};
use sudoku_core::{Cell, Grid, Puzzle};
use sudoku_read::Reader;
use sudoku_support::count;

use super::classes::Mark;
use super::finding::Finding;
use super::uniformity::BandCounts;

/// A board with this many clues, in a file of grids, is a grid with holes rather than a puzzle.
const NEARLY_FULL: usize = 72;

#[derive(Default)]
pub(super) struct Tally {
    pub(super) rows: u64,
    pub(super) stored_solutions: u64,
    pub(super) unreadable: Finding,
    pub(super) invalid_grids: Finding,
    /// Invalid grids too, if most rows turn out to be full.
    pub(super) nearly_full: Finding,
    pub(super) no_solution: Finding,
    pub(super) several_solutions: Finding,
    pub(super) mismatched_solutions: Finding,
    pub(super) clues: BTreeMap<usize, u64>,
    pub(super) ratings: BTreeMap<Rating, u64>,
    pub(super) bands: BandCounts,
}

impl Tally {
    pub(super) fn add(&mut self, other: Self) {
        fn add_counts<K: Ord>(total: &mut BTreeMap<K, u64>, more: BTreeMap<K, u64>) {
            for (key, count) in more {
                *total.entry(key).or_default() += count;
            }
        }
        self.rows += other.rows;
        self.stored_solutions += other.stored_solutions;
        self.unreadable.merge(other.unreadable);
        self.invalid_grids.merge(other.invalid_grids);
        self.nearly_full.merge(other.nearly_full);
        self.no_solution.merge(other.no_solution);
        self.several_solutions.merge(other.several_solutions);
        self.mismatched_solutions.merge(other.mismatched_solutions);
        add_counts(&mut self.clues, other.clues);
        add_counts(&mut self.ratings, other.ratings);
        self.bands.merge(&other.bands);
    }
}

struct Row {
    board: Puzzle,
    stored_solution: Option<Puzzle>,
    line: u32,
    group: u32,
    /// Whether the row before is of the same group, so that this one is no independent draw.
    follows_its_group: bool,
}

pub(super) struct Batch {
    rows: Vec<Row>,
    tally: Tally,
}

impl Batch {
    /// Reads up to `max` records, or returns `None` at the end of the file.
    pub(super) fn read(
        reader: &mut Reader,
        max: usize,
        last_group: &mut Option<String>,
    ) -> Result<Option<Self>> {
        let (mut rows, mut tally) = (Vec::with_capacity(max), Tally::default());
        while tally.rows < max as u64 {
            let Some(item) = reader.next() else { break };
            tally.rows += 1;
            let record = match item {
                Ok(record) => record,
                Err(error) if error.is_damaged_record() => {
                    let cause = Some(error.cause().to_owned());
                    tally.unreadable.add(error.line().unwrap_or(0), cause);
                    continue;
                }
                Err(error) => return Err(error.into()),
            };
            let line = u32::try_from(record.line).ok().with_context(|| {
                let limit = count::of(u32::MAX.into(), "line");
                format!("{} is past the audit's limit of {limit}", reader.name())
            })?;
            let group = record.group.filter(|group| !group.is_empty());
            let previous = mem::replace(last_group, group);
            rows.push(Row {
                board: record.puzzle,
                stored_solution: record.solution,
                line,
                group: (last_group.as_ref())
                    .map_or(Mark::NO_GROUP, |name| hash(name.as_bytes()) as u32 | 1),
                follows_its_group: previous.is_some() && previous == *last_group,
            });
        }
        Ok((tally.rows > 0).then_some(Self { rows, tally }))
    }

    pub(super) fn examine(self, solver: &mut dyn Solver, rate: bool) -> Result<(Tally, Vec<Mark>)> {
        let Self { rows, mut tally } = self;
        let is_puzzle = |board: &Puzzle| board.digits().contains(&0);
        let puzzles: Vec<_> = rows.iter().map(|row| row.board).filter(is_puzzle).collect();
        let mut outcomes = Vec::new();
        solver.solve_batch(&puzzles, &mut outcomes);
        let mut outcomes = outcomes.into_iter();

        let mut marks = Vec::with_capacity(rows.len());
        for row in &rows {
            *tally.clues.entry(row.board.clue_count()).or_default() += 1;
            let grid = match is_puzzle(&row.board) {
                true => {
                    let outcome = outcomes.next().context("the solver left a puzzle out")??;
                    check_puzzle(row, outcome, rate, &mut tally)
                }
                false => check_grid(row, &mut tally),
            };
            tally.stored_solutions += u64::from(row.stored_solution.is_some());
            if let Some(cause) = mismatch(row, grid.as_ref()) {
                tally.mismatched_solutions.add(row.line.into(), Some(cause));
            }
            if let Some(grid) = grid.filter(|_| !row.follows_its_group) {
                tally.bands.add(&grid);
            }
            marks.push(Mark {
                class: grid.map_or_else(
                    || class_without_solution(&row.board),
                    |grid| grid.class_hash(),
                ),
                board: hash(row.board.digits()),
                line: row.line,
                group: row.group,
            });
        }
        Ok((tally, marks))
    }
}

fn check_grid(row: &Row, tally: &mut Tally) -> Option<Grid> {
    let note = |error: &sudoku_core::Error| {
        tally
            .invalid_grids
            .add(row.line.into(), Some(error.to_string()))
    };
    Grid::try_from(row.board).inspect_err(note).ok()
}

fn check_puzzle(row: &Row, outcome: Outcome, rate: bool, tally: &mut Tally) -> Option<Grid> {
    let (board, line) = (&row.board, row.line.into());
    match outcome {
        Outcome::Unsolvable => tally
            .no_solution
            .add(line, board.clash().map(|clash| clash.to_string())),
        Outcome::Multiple => tally.several_solutions.add(line, None),
        Outcome::Unique(_) => {
            if board.clue_count() >= NEARLY_FULL && row.stored_solution.is_none() {
                let cause = Grid::try_from(*board).err().map(|error| error.to_string());
                tally.nearly_full.add(line, cause);
            }
            if rate && let Ok(difficulty) = board.rate() {
                *tally.ratings.entry(difficulty.rating).or_default() += 1;
            }
        }
    }
    outcome.unique()
}

/// Why the stored solution, if there is one, doesn't solve the row's board.
fn mismatch(row: &Row, solution: Option<&Grid>) -> Option<String> {
    let stored = row.stored_solution?;
    if solution.is_some_and(|solution| solution.digits() == stored.digits()) {
        return None;
    }
    if let Err(error) = Grid::try_from(stored) {
        return Some(format!("in the solution, {error}"));
    }
    let is_changed = |&cell: &Cell| {
        row.board
            .get(cell)
            .is_some_and(|clue| stored.get(cell) != Some(clue))
    };
    let cell = Cell::all().find(is_changed)?;
    Some(format!("the solution differs from the clue in {cell}"))
}

/// A board that has no single solution is of its own form's class, apart from all grids' classes.
fn class_without_solution(board: &Puzzle) -> u64 {
    // Full boards of clashes, such as 81 ones, are the slowest to put in form, and not worth it.
    let form = match board.clash() {
        Some(_) => *board,
        None => board.canonical().form,
    };
    hash(form.digits()) | Grid::CLASS_HASHES
}

/// Only compared within a run, so it needn't be the same in every release.
fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

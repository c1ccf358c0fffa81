//! What can be told from each row alone.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};
use std::mem;

use anyhow::{Context, Result};
use serde::Serialize;
use sudoku_core::rating::Rating;
use sudoku_core::solver::{Outcome, Solver};
use sudoku_core::{Cell, Grid, Puzzle};
use sudoku_read::{ReadError, Record};
use sudoku_support::count;

use super::classes::Fingerprint;
use super::finding::Finding;
use super::uniformity::BandCounts;

/// A board with this many clues, in a file of grids, is a grid with holes rather than a puzzle.
const NEARLY_FULL: usize = 72;

#[derive(Debug, Default, Serialize)]
pub struct WrongRows {
    pub unreadable_rows: Finding,
    pub invalid_grids: Finding,
    pub no_solution: Finding,
    pub several_solutions: Finding,
    pub mismatched_solutions: Finding,
}

#[derive(Default)]
pub(super) struct Tally {
    pub(super) rows: u64,
    pub(super) stored_solutions: u64,
    /// Rows that the uniformity test leaves out.
    pub(super) following_their_group: u64,
    /// Whether some group is no whole number.
    pub(super) has_named_groups: bool,
    pub(super) wrong: WrongRows,
    /// Invalid grids too, if most rows turn out to be full.
    pub(super) nearly_full: Finding,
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
        self.following_their_group += other.following_their_group;
        self.has_named_groups |= other.has_named_groups;
        self.nearly_full.merge(other.nearly_full);
        let (wrong, more) = (&mut self.wrong, other.wrong);
        wrong.unreadable_rows.merge(more.unreadable_rows);
        wrong.invalid_grids.merge(more.invalid_grids);
        wrong.no_solution.merge(more.no_solution);
        wrong.several_solutions.merge(more.several_solutions);
        wrong.mismatched_solutions.merge(more.mismatched_solutions);
        add_counts(&mut self.clues, other.clues);
        add_counts(&mut self.ratings, other.ratings);
        self.bands.merge(&other.bands);
    }
}

/// What the audit needs of a record.
struct Sample {
    board: Puzzle,
    stored_solution: Option<Puzzle>,
    line: u32,
    group: u32,
    /// Whether the row before is of the same group, so that this one is no independent draw.
    follows_its_group: bool,
}

pub(super) struct Job {
    rows: Vec<Sample>,
    tally: Tally,
}

impl Job {
    /// Takes these records of the input called `name`, or returns `None` if there are none.
    pub(super) fn read(
        name: &str,
        records: impl Iterator<Item = Result<Record, ReadError>>,
        last_group: &mut Option<String>,
    ) -> Result<Option<Self>> {
        let (mut rows, mut tally) = (
            Vec::with_capacity(records.size_hint().1.unwrap_or(0)),
            Tally::default(),
        );
        for item in records {
            tally.rows += 1;
            let record = match item {
                Ok(record) => record,
                Err(error) if error.is_damaged_record() => {
                    let cause = Some(error.cause().to_owned());
                    let line = error.line().unwrap_or(0);
                    tally.wrong.unreadable_rows.add(line, cause);
                    continue;
                }
                Err(error) => return Err(error.into()),
            };
            let line = u32::try_from(record.line).ok().with_context(|| {
                let limit = count::of(u32::MAX.into(), "line");
                format!("{name} is past the audit's limit of {limit}")
            })?;
            let group = record.group.filter(|group| !group.is_empty());
            tally.has_named_groups |= group.iter().any(|name| name.parse::<u64>().is_err());
            let previous = mem::replace(last_group, group);
            let follows_its_group = previous.is_some() && previous == *last_group;
            tally.following_their_group += u64::from(follows_its_group);
            rows.push(Sample {
                board: record.puzzle.to_puzzle(),
                stored_solution: record.solution.map(|cells| cells.to_puzzle()),
                line,
                group: (last_group.as_ref()).map_or(Fingerprint::NO_GROUP, |name| {
                    hash(name.as_bytes()) as u32 | 1
                }),
                follows_its_group,
            });
        }
        Ok((tally.rows > 0).then_some(Self { rows, tally }))
    }

    pub(super) fn examine(
        self,
        solver: &mut dyn Solver,
        rate: bool,
    ) -> Result<(Tally, Vec<Fingerprint>)> {
        let Self { rows, mut tally } = self;
        let is_puzzle = |board: &Puzzle| board.digits().contains(&0);
        let puzzles: Vec<_> = rows.iter().map(|row| row.board).filter(is_puzzle).collect();
        let mut outcomes = Vec::new();
        solver.solve_batch(&puzzles, &mut outcomes);
        let mut outcomes = outcomes.into_iter();

        let mut prints = Vec::with_capacity(rows.len());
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
                let found = &mut tally.wrong.mismatched_solutions;
                found.add(row.line.into(), Some(cause));
            }
            if let Some(grid) = grid.filter(|_| !row.follows_its_group) {
                tally.bands.add(&grid);
            }
            prints.push(Fingerprint {
                class: grid.map_or_else(
                    || class_without_solution(&row.board),
                    |grid| grid.class_hash(),
                ),
                board: hash(row.board.digits()),
                line: row.line,
                group: row.group,
            });
        }
        Ok((tally, prints))
    }
}

fn check_grid(row: &Sample, tally: &mut Tally) -> Option<Grid> {
    let (found, line) = (&mut tally.wrong.invalid_grids, row.line.into());
    let note = |error: &sudoku_core::Error| found.add(line, Some(error.to_string()));
    Grid::try_from(row.board).inspect_err(note).ok()
}

fn check_puzzle(row: &Sample, outcome: Outcome, rate: bool, tally: &mut Tally) -> Option<Grid> {
    let (board, line, wrong) = (&row.board, row.line.into(), &mut tally.wrong);
    match outcome {
        Outcome::Unsolvable => wrong
            .no_solution
            .add(line, board.clash().map(|clash| clash.to_string())),
        Outcome::Multiple => wrong.several_solutions.add(line, None),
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
fn mismatch(row: &Sample, solution: Option<&Grid>) -> Option<String> {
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

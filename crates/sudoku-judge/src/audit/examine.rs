//! What can be told from each row alone.

use std::collections::BTreeMap;
use std::mem;

use anyhow::{Context, Result};
use serde::Serialize;
use sudoku_core::Grid;
use sudoku_core::rating::Rating;
use sudoku_read::{ReadError, Record};
use sudoku_sizes::any::{AnyBoard, Solution, Solver, Unsolved};
use sudoku_sizes::{Board, SplitBy};
use sudoku_support::count;

use super::classes::Fingerprint;
use super::families::Member;
use super::finding::Finding;
use super::settings::Settings;
use super::uniformity::BandCounts;
use crate::keys::hash;

#[derive(Debug, Default, Serialize)]
pub struct WrongRows {
    pub unreadable_rows: Finding,
    pub invalid_grids: Finding,
    pub no_solution: Finding,
    pub several_solutions: Finding,
    /// Large puzzles whose search reached its limit of work.
    #[serde(skip_serializing_if = "Finding::is_empty")]
    pub gave_up: Finding,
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

/// What is kept of rows, to compare them with those of other files.
#[derive(Default)]
pub(super) struct Traces {
    pub(super) by_class: Vec<Fingerprint>,
    /// Only where solutions count besides classes.
    pub(super) by_solution: Vec<Fingerprint>,
    pub(super) members: Vec<Member>,
}

impl Traces {
    pub(super) fn append(&mut self, other: &mut Self) {
        self.by_class.append(&mut other.by_class);
        self.by_solution.append(&mut other.by_solution);
        self.members.append(&mut other.members);
    }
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
        wrong.gave_up.merge(more.gave_up);
        wrong.mismatched_solutions.merge(more.mismatched_solutions);
        add_counts(&mut self.clues, other.clues);
        add_counts(&mut self.ratings, other.ratings);
        self.bands.merge(&other.bands);
    }
}

/// What the audit needs of a record.
struct Sample<B> {
    board: B,
    stored_solution: Option<B>,
    line: u32,
    group: u32,
    /// Whether the row before is of the same group, so that this one is no independent draw.
    follows_its_group: bool,
}

pub(super) struct Job<B> {
    rows: Vec<Sample<B>>,
    members: Vec<Member>,
    tally: Tally,
}

impl<B: AnyBoard> Job<B> {
    /// Takes these records of the input called `name`, or returns `None` if there are none.
    pub(super) fn read(
        name: &str,
        records: impl Iterator<Item = Result<Record, ReadError>>,
        last_group: &mut Option<String>,
        ignore_groups: bool,
    ) -> Result<Option<Self>> {
        let (mut rows, mut tally) = (
            Vec::with_capacity(records.size_hint().1.unwrap_or(0)),
            Tally::default(),
        );
        let mut members = Vec::new();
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
            if !ignore_groups {
                members.extend(Member::of(&record, line));
            }
            let group = (record.group).filter(|group| !group.is_empty() && !ignore_groups);
            tally.has_named_groups |= group.iter().any(|name| name.parse::<u64>().is_err());
            let previous = mem::replace(last_group, group);
            let follows_its_group = previous.is_some() && previous == *last_group;
            tally.following_their_group += u64::from(follows_its_group);
            rows.push(Sample {
                board: B::from_cells(&record.puzzle),
                stored_solution: record.solution.map(|cells| B::from_cells(&cells)),
                line,
                group: (last_group.as_ref()).map_or(Fingerprint::NO_GROUP, |name| {
                    hash(name.as_bytes()) as u32 | 1
                }),
                follows_its_group,
            });
        }
        Ok((tally.rows > 0).then_some(Self {
            rows,
            members,
            tally,
        }))
    }

    pub(super) fn examine(
        self,
        solver: &mut Solver,
        settings: &Settings,
    ) -> Result<(Tally, Traces)> {
        let Self {
            rows,
            members,
            mut tally,
        } = self;
        let is_puzzle = |board: &B| board.cells().contains(&0);
        let puzzles: Vec<_> = rows.iter().map(|row| row.board).filter(is_puzzle).collect();
        let mut solutions = Vec::new();
        B::solve_all(&puzzles, solver, &mut solutions);
        let mut solutions = solutions.into_iter();

        let mut traces = Traces {
            by_class: Vec::with_capacity(rows.len()),
            by_solution: Vec::new(),
            members,
        };
        let rule = match settings.split_by {
            SplitBy::Solution => SplitBy::Solution,
            _ => SplitBy::Class,
        };
        for row in &rows {
            *tally.clues.entry(clue_count(&row.board)).or_default() += 1;
            let has_blanks = is_puzzle(&row.board);
            let grid = match has_blanks {
                true => {
                    let solution = solutions.next().context("the solver left a puzzle out")?;
                    check_puzzle(row, &solution, settings.ratings, &mut tally);
                    solution.ok()
                }
                false => check_grid(row, &mut tally),
            };
            tally.stored_solutions += u64::from(row.stored_solution.is_some());
            if let Some(cause) = mismatch(row, grid) {
                let found = &mut tally.wrong.mismatched_solutions;
                found.add(row.line.into(), Some(cause));
            }
            let drawn = grid.as_ref().filter(|_| !row.follows_its_group);
            if let Some(grid) = drawn.and_then(B::classic) {
                tally.bands.add(grid);
            }
            let puzzle = (has_blanks || row.stored_solution.is_some()).then_some(&row.board);
            let print = Fingerprint {
                class: grid.map_or_else(
                    || class_without_solution(&row.board),
                    |grid| B::key(rule, puzzle, &grid),
                ),
                board: hash(row.board.cells()),
                line: row.line,
                group: row.group,
            };
            traces.by_class.push(print);
            if let Some(grid) = grid.as_ref().filter(|_| settings.compares_both()) {
                let class = B::key(SplitBy::Solution, puzzle, grid);
                traces.by_solution.push(Fingerprint { class, ..print });
            }
        }
        Ok((tally, traces))
    }
}

fn clue_count(board: &impl AnyBoard) -> usize {
    let clues = board.cells().iter().map(|&cell| u16::from(cell != 0));
    clues.sum::<u16>().into()
}

fn check_grid<B: AnyBoard>(row: &Sample<B>, tally: &mut Tally) -> Option<B::Grid> {
    let grid = row.board.grid();
    if grid.is_none() {
        (tally.wrong.invalid_grids).add(row.line.into(), row.board.why_no_grid());
    }
    grid
}

fn check_puzzle<B: AnyBoard>(
    row: &Sample<B>,
    solution: &Solution<B>,
    rate: bool,
    tally: &mut Tally,
) {
    let (board, line, wrong) = (row.board, row.line.into(), &mut tally.wrong);
    match solution {
        Err(Unsolved::None) => wrong.no_solution.add(line, board.clash_in_words()),
        Err(Unsolved::Multiple) => wrong.several_solutions.add(line, None),
        Err(Unsolved::GaveUp) => wrong.gave_up.add(line, None),
        Ok(_) => {
            // In a file of grids, such a board is a grid with holes rather than a puzzle.
            let is_nearly_full = 9 * clue_count(&board) >= 8 * board.cells().len();
            if is_nearly_full && row.stored_solution.is_none() {
                tally.nearly_full.add(line, board.why_no_grid());
            }
            if rate && let Some(Ok(found)) = board.into().to_puzzle().map(|board| board.rate()) {
                *tally.ratings.entry(found.rating).or_default() += 1;
            }
        }
    }
}

/// Why the stored solution, if there is one, doesn't solve the row's board.
fn mismatch<B: AnyBoard>(row: &Sample<B>, solution: Option<B::Grid>) -> Option<String> {
    let stored = row.stored_solution?;
    if solution.map(Into::into) == Some(stored) {
        return None;
    }
    if let Some(cause) = stored.why_no_grid() {
        return Some(format!("in the solution, {cause}"));
    }
    let mut cells = row.board.cells().iter().zip(stored.cells());
    let cell = stored.name_of(cells.position(|(&clue, &digit)| clue != 0 && clue != digit)?);
    Some(format!("the solution differs from the clue in {cell}"))
}

/// A board that has no single solution is of its own class, apart from all grids' classes.
fn class_without_solution<B: AnyBoard>(board: &B) -> u64 {
    // Full boards of clashes, such as 81 ones, are the slowest to put in form, and not worth it.
    let class = match board.clash_in_words() {
        Some(_) => hash(board.cells()),
        None => Into::<Board>::into(*board).class_hash(),
    };
    class | Grid::CLASS_HASHES
}

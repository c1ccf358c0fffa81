//! What can be told from each row alone.

use std::collections::BTreeMap;
use std::mem;

use anyhow::{Context, Result};
use serde::Serialize;
use sudoku_core::Grid;
use sudoku_core::rating::Rating;
use sudoku_read::{ReadError, Record};
use sudoku_sizes::{BoardRef, Boards, Engine, SplitBy, Unsolved};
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
struct Sample {
    has_blanks: bool,
    has_stored_solution: bool,
    line: u32,
    group: u32,
    /// Whether the row before is of the same group, so that this one is no independent draw.
    follows_its_group: bool,
}

pub(super) struct Job {
    rows: Vec<Sample>,
    /// The rows' full boards, their puzzles and their stored solutions, each in order.
    boards: [Boards; 3],
    members: Vec<Member>,
    tally: Tally,
}

impl Job {
    /// Takes these records of the input called `name`, or returns `None` if there are none.
    pub(super) fn read(
        name: &str,
        records: impl Iterator<Item = Result<Record, ReadError>>,
        last_group: &mut Option<String>,
        settings: &Settings,
    ) -> Result<Option<Self>> {
        let (mut rows, mut tally) = (
            Vec::with_capacity(records.size_hint().1.unwrap_or(0)),
            Tally::default(),
        );
        let (mut members, ignore_groups) = (Vec::new(), settings.ignore_groups);
        let mut boards = [(); 3].map(|()| Boards::new(settings.size));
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
            let has_blanks = record.puzzle.contains(&0);
            boards[usize::from(has_blanks)].push(&record.puzzle);
            record
                .solution
                .iter()
                .for_each(|cells| boards[2].push(cells));
            rows.push(Sample {
                has_blanks,
                has_stored_solution: record.solution.is_some(),
                line,
                group: (last_group.as_ref()).map_or(Fingerprint::NO_GROUP, |name| {
                    hash(name.as_bytes()) as u32 | 1
                }),
                follows_its_group,
            });
        }
        Ok((tally.rows > 0).then_some(Self {
            rows,
            boards,
            members,
            tally,
        }))
    }

    pub(super) fn examine(
        self,
        engine: &mut Engine,
        settings: &Settings,
    ) -> Result<(Tally, Traces)> {
        let Self {
            rows,
            boards,
            members,
            mut tally,
        } = self;
        let mut solutions = engine.solve(&boards[1]).iter();
        let mut boards = boards.each_ref().map(Boards::boards);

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
            let board = boards[usize::from(row.has_blanks)]
                .next()
                .context("a board is missing")?;
            let stored = row.has_stored_solution.then(|| boards[2].next()).flatten();
            *tally.clues.entry(board.clue_count()).or_default() += 1;
            // A grid that has a rank is checked once, here.
            let ranked = (!row.has_blanks).then(|| board.for_ranking()).flatten();
            let grid = match row.has_blanks {
                true => {
                    let solution = solutions.next().context("the solver left a puzzle out")?;
                    check_puzzle(row, board, solution.err(), settings.ratings, &mut tally);
                    solution.ok()
                }
                false if ranked.is_some() => Some(board),
                false => check_grid(row, board, &mut tally),
            };
            tally.stored_solutions += u64::from(row.has_stored_solution);
            if let Some(cause) = stored
                .filter(|&stored| Some(stored) != grid)
                .and_then(|stored| mismatch(board, stored))
            {
                let found = &mut tally.wrong.mismatched_solutions;
                found.add(row.line.into(), Some(cause));
            }
            let ranked = ranked.or_else(|| grid?.for_ranking());
            if let Some(grid) = ranked.as_ref().filter(|_| !row.follows_its_group) {
                tally.bands.add(grid);
            }
            let puzzle = (row.has_blanks || row.has_stored_solution).then_some(board);
            let print = Fingerprint {
                class: (ranked.map(|grid| grid.class_hash()))
                    .or_else(|| grid?.key(rule, puzzle))
                    .unwrap_or_else(|| class_without_solution(board)),
                board: hash(board.cells()),
                line: row.line,
                group: row.group,
            };
            traces.by_class.push(print);
            let compared = grid.filter(|_| settings.compares_both());
            if let Some(class) = compared.and_then(|grid| grid.key(SplitBy::Solution, None)) {
                traces.by_solution.push(Fingerprint { class, ..print });
            }
        }
        Ok((tally, traces))
    }
}

fn check_grid<'a>(row: &Sample, board: BoardRef<'a>, tally: &mut Tally) -> Option<BoardRef<'a>> {
    let is_grid = board.is_grid();
    if !is_grid {
        (tally.wrong.invalid_grids).add(row.line.into(), board.why_no_grid());
    }
    is_grid.then_some(board)
}

fn check_puzzle(
    row: &Sample,
    board: BoardRef<'_>,
    fault: Option<Unsolved>,
    rate: bool,
    tally: &mut Tally,
) {
    let (line, wrong) = (row.line.into(), &mut tally.wrong);
    match fault {
        Some(Unsolved::None) => wrong.no_solution.add(line, board.clash()),
        Some(Unsolved::Multiple) => wrong.several_solutions.add(line, None),
        Some(Unsolved::GaveUp) => wrong.gave_up.add(line, None),
        None => {
            // In a file of grids, such a board is a grid with holes rather than a puzzle.
            let is_nearly_full = 9 * board.clue_count() >= 8 * board.cells().len();
            if is_nearly_full && !row.has_stored_solution {
                tally.nearly_full.add(line, board.why_no_grid());
            }
            if rate && let Ok(Ok(found)) = board.for_rating().map(|board| board.rate()) {
                *tally.ratings.entry(found.rating).or_default() += 1;
            }
        }
    }
}

/// Why a stored solution doesn't solve a board, if it doesn't.
fn mismatch(board: BoardRef<'_>, stored: BoardRef<'_>) -> Option<String> {
    if let Some(cause) = stored.why_no_grid() {
        return Some(format!("in the solution, {cause}"));
    }
    let mut cells = board.cells().iter().zip(stored.cells());
    let cell = cells.position(|(&clue, &digit)| clue != 0 && clue != digit)?;
    let cell = board.rules().size().name_of(cell);
    Some(format!("the solution differs from the clue in {cell}"))
}

/// A board that has no single solution is of its own class, apart from all grids' classes.
fn class_without_solution(board: BoardRef<'_>) -> u64 {
    // Full boards of clashes, such as 81 ones, are the slowest to put in form, and not worth it.
    let class = match board.rules().are_broken_by(board.cells()) {
        true => hash(board.cells()),
        false => board.to_board().class_hash(),
    };
    class | Grid::CLASS_HASHES
}

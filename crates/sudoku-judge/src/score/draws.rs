//! Which rows are one draw: those that share a group, a family, an id or a puzzle, also by way of
//! other rows.

use anyhow::{Context, Result};
use sudoku_sizes::BoardRef;
use sudoku_support::count;

use super::row::Row;
use super::sketch;
use crate::keys;

/// How data frames write a value that is missing.
const MISSING: [&str; 5] = ["nan", "none", "null", "na", "<na>"];

/// Hashes of what a row may have in common with others.
#[derive(Clone, Copy)]
pub(super) struct Ties {
    with_any: [Option<u64>; 4],
    with_previous: Option<u64>,
}

impl Ties {
    /// A puzzle in disguise is the same puzzle, but small ones are often equivalent by chance. At
    /// 6×6 it takes neighbours to rule chance out, and at 4×4 nothing does.
    pub(super) fn of(row: &Row, puzzle: BoardRef<'_>) -> Self {
        let name = |kind: u64, name: &Option<String>| {
            let name = keys::plain(name.as_deref()?)?;
            let is_missing = MISSING.iter().any(|word| name.eq_ignore_ascii_case(word));
            (!is_missing).then(|| keys::hash(name) ^ kind)
        };
        let class = || sketch::class_of(puzzle);
        let rules = puzzle.rules();
        let puzzle = match rules.has_few_grids() {
            true => keys::hash(&row.puzzle[..]),
            false => class(),
        };
        Self {
            with_any: [
                Some(puzzle),
                name(1, &row.id),
                name(2, &row.group),
                name(3, &row.family),
            ],
            with_previous: (rules.size().side() == 6).then(class),
        }
    }
}

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Tie {
    hash: u64,
    row: u32,
}

/// The draws among some rows.
#[derive(Clone, Copy, Default)]
pub(super) struct DrawSizes {
    pub(super) count: u64,
    /// The sum of the squares of their rows.
    pub(super) squares: u64,
}

#[derive(Default)]
pub(super) struct Draws {
    /// For each row, an earlier one of its draw, or else itself.
    earlier: Vec<u32>,
    parts: Vec<u16>,
    ties: Vec<Tie>,
    previous: Option<Ties>,
}

impl Draws {
    /// Adds the next row, which is in this part of the breakdown.
    pub(super) fn add(&mut self, ties: Ties, part: u16) -> Result<()> {
        let next = u32::try_from(self.earlier.len() + 1).ok();
        let limit = || format!("the limit is {}", count::of(u32::MAX.into(), "row"));
        let row = next.with_context(limit)? - 1;
        let previous = self.previous.as_ref();
        // What the row before has too needn't be stored again.
        let mut follows = ties.with_previous.is_some()
            && previous.is_some_and(|it| it.with_previous == ties.with_previous);
        for (kind, hash) in ties.with_any.into_iter().enumerate() {
            match hash {
                Some(_) if previous.is_some_and(|it| it.with_any[kind] == hash) => follows = true,
                _ => self.ties.extend(hash.map(|hash| Tie { hash, row })),
            }
        }
        self.earlier.push(row - u32::from(follows));
        self.parts.push(part);
        self.previous = Some(ties);
        Ok(())
    }

    /// The draws among all rows, and among those of each of this many parts.
    pub(super) fn count(self, part_count: usize) -> (DrawSizes, Vec<DrawSizes>) {
        let Self {
            mut earlier,
            parts,
            mut ties,
            ..
        } = self;
        ties.sort_unstable_by_key(|tie| tie.hash);
        for pair in ties.windows(2).filter(|pair| pair[0].hash == pair[1].hash) {
            let [a, b] = [pair[0].row, pair[1].row].map(|row| first_of_draw(&mut earlier, row));
            earlier[a.max(b) as usize] = a.min(b);
        }
        drop(ties);
        let place = |(row, part)| (first_of_draw(&mut earlier, row), part);
        let mut rows = Vec::from_iter((0..u32::MAX).zip(parts).map(place));
        rows.sort_unstable();

        let add = |sizes: &mut DrawSizes, rows: &[_]| {
            sizes.count += 1;
            sizes.squares += (rows.len() as u64).pow(2);
        };
        let (mut total, mut by_part) =
            (DrawSizes::default(), vec![DrawSizes::default(); part_count]);
        for draw in rows.chunk_by(|a, b| a.0 == b.0) {
            add(&mut total, draw);
            for part in draw.chunk_by(|a, b| a.1 == b.1) {
                add(&mut by_part[usize::from(part[0].1)], part);
            }
        }
        (total, by_part)
    }
}

/// It also halves the way there for the next time.
fn first_of_draw(earlier: &mut [u32], mut row: u32) -> u32 {
    while earlier[row as usize] != row {
        earlier[row as usize] = earlier[earlier[row as usize] as usize];
        row = earlier[row as usize];
    }
    row
}

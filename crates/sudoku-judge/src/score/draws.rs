//! Which rows are one draw: those that share a group, a family, an id or a puzzle, also by way of
//! other rows.
//!
//! A puzzle in disguise is the same puzzle, but its class takes longer to find than its verdict. So
//! the first puzzles wait until a sample of them has shown whether there are such copies at all.

use std::collections::HashMap;
use std::mem;
use std::ops::Range;

use anyhow::{Context, Result};
use sudoku_sizes::{Boards, Size};

use super::row::Row;
use super::sketch::{class_of, likeness};
use crate::keys;

/// How data frames write a value that is missing.
const MISSING: [&str; 5] = ["nan", "none", "null", "na", "<na>"];
/// How many puzzles wait. More draws than this leave an interval narrow anyway.
const WAITING: usize = 1 << 14;
/// The sample is this many rows and then one in every stride, so that any order shows its copies.
const SAMPLE: usize = 1024;
const STRIDE: usize = 16;

/// A hash of something that a row may have in common with others.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Tie {
    hash: u64,
    row: u32,
}

struct Member {
    /// An earlier row of its draw, or else itself.
    earlier: u32,
    samples: u32,
    /// Where in the breakdown it is.
    part: u16,
}

/// The draws among some rows.
#[derive(Clone, Copy, Default)]
pub(super) struct DrawSizes {
    pub(super) count: u64,
    /// The sum of the squares of their samples.
    pub(super) squares: u64,
}

#[derive(Default)]
pub(super) struct Draws {
    rows: Vec<Member>,
    /// By puzzle, id, group and family.
    ties: [Vec<Tie>; 4],
    /// The ids of the first rows, as far as they count up. These need no ties.
    counted: Range<u64>,
    /// The puzzles of the last rows, which have no ties yet.
    waiting: Boards,
    has_copies: Option<bool>,
    last_class: Option<u64>,
}

impl Draws {
    pub(super) fn new(size: Size) -> Self {
        Self {
            waiting: Boards::with_capacity(size, WAITING),
            // Independent 4×4 puzzles are often equivalent.
            has_copies: (size.side() == 4).then_some(false),
            ..Self::default()
        }
    }

    /// Adds the next row, which is in this part of the breakdown.
    pub(super) fn add(&mut self, row: &Row, part: u16) -> Result<()> {
        let at = u32::try_from(row.number).context("the limit is 4,294,967,295 rows")? - 1;
        self.rows.push(Member {
            earlier: at,
            samples: row.answers.len() as u32,
            part,
        });
        let is_given = |name: &&str| !MISSING.iter().any(|it| name.eq_ignore_ascii_case(it));
        let is_counted = self.count_id(row, at);
        let id = if is_counted { &None } else { &row.id };
        for (kind, name) in (1..).zip([id, &row.group, &row.family]) {
            if let Some(name) = keys::plain(name).filter(is_given) {
                self.tie(kind, keys::hash(name), at);
            }
        }
        row.add_to(&mut self.waiting);
        if self.waiting.len() == WAITING {
            self.tie_waiting();
        }
        Ok(())
    }

    /// Returns whether the row's id is the next of those that count up, or one of them again.
    fn count_id(&mut self, row: &Row, at: u32) -> bool {
        let Some(id) = keys::plain(&row.id).and_then(|id| id.parse::<u64>().ok()) else {
            return false;
        };
        let first = if at == 0 { id } else { self.counted.start };
        if self.counted.contains(&id) {
            self.join((id - first) as u32, at);
        } else if at == 0 || id == self.counted.end && id - first == u64::from(at) {
            self.counted = first..id.saturating_add(1);
        }
        self.counted.contains(&id)
    }

    fn tie(&mut self, kind: usize, hash: u64, row: u32) {
        match self.ties[kind].last() {
            Some(&last) if last.hash == hash => self.join(last.row, row),
            _ => self.ties[kind].push(Tie { hash, row }),
        }
    }

    fn tie_waiting(&mut self) {
        let mut puzzles = mem::take(&mut self.waiting);
        let has_copies = (self.has_copies).unwrap_or_else(|| self.sample_has_copies(&puzzles));
        let rows = (self.rows.len() - puzzles.len()) as u32..;
        for (puzzle, row) in puzzles.boards().zip(rows) {
            let mut class = has_copies.then(|| class_of(puzzle));
            // Among 6×6 puzzles, it takes neighbours to rule chance out.
            if has_copies && puzzle.rules().has_few_grids() {
                if self.last_class == class {
                    self.join(row - 1, row);
                }
                self.last_class = class.take();
            }
            self.tie(0, class.unwrap_or_else(|| keys::board_hash(puzzle)), row);
        }
        puzzles.clear();
        (self.waiting, self.has_copies) = (puzzles, Some(has_copies));
    }

    /// Whether some of the first puzzles seem to be of one class, and not yet known to be one draw.
    fn sample_has_copies(&mut self, puzzles: &Boards) -> bool {
        let mut draws = HashMap::new();
        let mut sample = (0..puzzles.len()).filter(|row| *row < SAMPLE || row % STRIDE == 0);
        sample.any(|row| {
            let draw = self.first_of_draw(row as u32);
            *draws.entry(likeness(puzzles.board(row))).or_insert(draw) != draw
        })
    }

    fn join(&mut self, a: u32, b: u32) {
        let [a, b] = [a, b].map(|row| self.first_of_draw(row));
        self.rows[a.max(b) as usize].earlier = a.min(b);
    }

    /// It also halves the way there for the next time.
    fn first_of_draw(&mut self, mut row: u32) -> u32 {
        loop {
            let earlier = self.rows[row as usize].earlier;
            if earlier == row {
                return row;
            }
            self.rows[row as usize].earlier = self.rows[earlier as usize].earlier;
            row = self.rows[row as usize].earlier;
        }
    }

    /// Ends the adding of rows, and gives each one's draw and part.
    pub(super) fn settle(&mut self) -> impl Iterator<Item = (u32, u16)> {
        self.tie_waiting();
        for mut ties in mem::take(&mut self.ties) {
            drop_most_single(&mut ties);
            ties.sort_unstable_by_key(|tie| tie.hash);
            let pairs = ties.windows(2).filter(|pair| pair[0].hash == pair[1].hash);
            pairs.for_each(|pair| self.join(pair[0].row, pair[1].row));
        }
        for row in 0..self.rows.len() {
            self.rows[row].earlier = self.first_of_draw(row as u32);
        }
        self.rows.iter().map(|row| (row.earlier, row.part))
    }

    /// The settled draws among all rows, and among those of each of this many parts.
    pub(super) fn count(mut self, parts: usize) -> (DrawSizes, Vec<DrawSizes>) {
        (self.rows).sort_unstable_by_key(|row| (row.earlier, row.part));

        let add = |sizes: &mut DrawSizes, rows: &[Member]| {
            let samples: u64 = rows.iter().map(|row| u64::from(row.samples)).sum();
            sizes.count += 1;
            sizes.squares += samples * samples;
        };
        let (mut total, mut by_part) = (DrawSizes::default(), vec![DrawSizes::default(); parts]);
        for draw in self.rows.chunk_by(|a, b| a.earlier == b.earlier) {
            add(&mut total, draw);
            for part in draw.chunk_by(|a, b| a.part == b.part) {
                add(&mut by_part[usize::from(part[0].part)], part);
            }
        }
        (total, by_part)
    }
}

/// Drops most of the ties that only one row has, which is several times faster than sorting them.
fn drop_most_single(ties: &mut Vec<Tie>) {
    let slots = (4 * ties.len()).next_power_of_two();
    let (mut counts, slot) = (vec![0_u8; slots], |tie: &Tie| {
        tie.hash as usize & (slots - 1)
    });
    for tie in &*ties {
        counts[slot(tie)] = counts[slot(tie)].saturating_add(1);
    }
    ties.retain(|tie| counts[slot(tie)] > 1);
}

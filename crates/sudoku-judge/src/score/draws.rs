//! Which rows are one draw: those that share a group, a family, an id or a puzzle, also by way of
//! other rows.
//!
//! A puzzle in disguise is the same puzzle, but its class takes longer to find than its verdict. So
//! the first puzzles wait until a sample of them has shown whether there are such copies at all.

use std::collections::HashMap;
use std::mem;
use std::ops::Range;

use anyhow::Result;
use sudoku_sizes::Boards;

use super::row::Row;
use super::sketch::likeness;
use super::ties::{KINDS, Kind, Sights, Strand, Tie, Ties};

/// How many puzzles wait. More draws than this leave an interval narrow anyway. A job must end here.
pub(super) const WAITING: usize = 1 << 14;
/// The sample is this many rows and then one in every stride, so that any order shows its copies.
const SAMPLE: usize = 1024;
const STRIDE: usize = 16;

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

pub(super) struct Draws<'a> {
    rows: Vec<Member>,
    ties: &'a Ties,
    /// The latest tie of each kind.
    last: [Option<Tie>; KINDS],
    /// The ids of the first rows, as far as they count up. These need no ties.
    counted: Range<u64>,
    /// The puzzles of the last rows, which have no ties yet.
    waiting: Boards,
}

impl<'a> Draws<'a> {
    pub(super) fn new(ties: &'a Ties) -> Self {
        Self {
            rows: Vec::new(),
            ties,
            last: [None; KINDS],
            counted: 0..0,
            waiting: Boards::with_capacity(ties.classic.size(), WAITING),
        }
    }

    /// Adds the next rows, each of which is in its part of the breakdown.
    pub(super) fn add(&mut self, rows: &[Row], sights: &Sights, parts: &[u16]) {
        let first = self.rows.len() as u32;
        let places = sights.rows.iter().zip(first..=u32::MAX);
        let members = places
            .clone()
            .zip(parts)
            .map(|((sight, earlier), &part)| Member {
                earlier,
                samples: sight.samples,
                part,
            });
        self.rows.extend(members);
        let ties = self.ties;
        let ids = places.map(|(sight, at)| {
            let is_counted = sight.number.is_some_and(|id| self.count_id(id, at));
            sight.id.filter(|_| !is_counted)
        });
        let ids = ties.strand(Kind::Id, first, ids);
        (sights.strands.iter().chain([&ids])).for_each(|strand| self.follow(strand));
        if !sights.has_puzzles {
            rows.iter().for_each(|row| row.add_to(&mut self.waiting));
            if self.rows.len() >= WAITING {
                self.tie_waiting();
            }
        }
    }

    /// Returns whether the row's id is the next of those that count up, or one of them again.
    #[inline]
    fn count_id(&mut self, id: u64, at: u32) -> bool {
        let first = if at == 0 { id } else { self.counted.start };
        if self.counted.contains(&id) {
            self.join((id - first) as u32, at);
        } else if at == 0 || id == self.counted.end && id - first == u64::from(at) {
            self.counted = first..id.saturating_add(1);
        }
        self.counted.contains(&id)
    }

    fn follow(&mut self, strand: &Strand) {
        if let Some([first, last]) = strand.ends
            && let Some(before) = self.last[strand.kind as usize].replace(last)
            && before.hash == first.hash
        {
            self.join(before.row, first.row);
        }
        strand.pairs.iter().for_each(|&[a, b]| self.join(a, b));
    }

    fn tie_waiting(&mut self) {
        let (mut puzzles, ties) = (mem::take(&mut self.waiting), self.ties);
        let has_copies = *ties
            .has_copies
            .get_or_init(|| self.sample_has_copies(&puzzles));
        let first = (self.rows.len() - puzzles.len()) as u32;
        for strand in ties.of_puzzles(first, puzzles.boards(), has_copies) {
            self.follow(&strand);
        }
        puzzles.clear();
        self.waiting = puzzles;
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
    pub(super) fn settle(&mut self, threads: usize) -> Result<impl Iterator<Item = (u32, u16)>> {
        self.tie_waiting();
        let ties = self.ties;
        ties.pairs(threads)?.for_each(|[a, b]| self.join(a, b));
        for row in 0..self.rows.len() {
            self.rows[row].earlier = self.first_of_draw(row as u32);
        }
        Ok(self.rows.iter().map(|row| (row.earlier, row.part)))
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

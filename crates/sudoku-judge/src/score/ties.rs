//! What rows have in common, as far as a worker can tell from its own job.

use std::sync::OnceLock;

use anyhow::{Context, Result};
use sudoku_sizes::{BoardRef, Rules, Size};

use super::row::Row;
use super::sketch::class_of;
use crate::keys;
use crate::shards::Shards;

/// How data frames write a value that is missing.
const MISSING: [&str; 5] = ["nan", "none", "null", "na", "<na>"];

/// What rows may share.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Id,
    Group,
    Family,
    Puzzle,
    /// A class that counts only among neighbours.
    Near,
}

pub(super) const KINDS: usize = Kind::Near as usize + 1;

/// A hash of something that a row may have in common with others.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(super) struct Tie {
    pub(super) hash: u64,
    pub(super) row: u32,
}

/// The ties of one kind among consecutive rows.
pub(super) struct Strand {
    pub(super) kind: Kind,
    /// The first and the last, which may be those of the rows around.
    pub(super) ends: Option<[Tie; 2]>,
    /// The neighbours that have the same.
    pub(super) pairs: Vec<[u32; 2]>,
}

/// All that the draws need of a row in its turn.
pub(super) struct Sight {
    pub(super) samples: u32,
    /// Its id as a number, and as a hash.
    pub(super) number: Option<u64>,
    pub(super) id: Option<u64>,
}

/// Those of one job.
#[derive(Default)]
pub(super) struct Sights {
    pub(super) rows: Vec<Sight>,
    pub(super) strands: Vec<Strand>,
    /// Whether those are of the puzzles too.
    pub(super) has_puzzles: bool,
}

/// The ties of all rows, which all threads add to.
pub(super) struct Ties {
    pub(super) classic: Rules,
    /// Whether puzzles are tied by their classes, once that is decided.
    pub(super) has_copies: OnceLock<bool>,
    all: Shards<Tie>,
}

impl Ties {
    pub(super) fn new(size: Size) -> Self {
        Self {
            classic: size.into(),
            // Independent 4×4 puzzles are often equivalent.
            has_copies: match size.side() {
                4 => false.into(),
                _ => OnceLock::new(),
            },
            all: Shards::default(),
        }
    }

    /// Ties consecutive rows by all but their ids, which may turn out to need no ties.
    pub(super) fn see(&self, rows: &[Row]) -> Result<Sights> {
        let last = rows.last().map_or(0, |row| row.number);
        let end = u32::try_from(last).context("the limit is 4,294,967,295 rows")?;
        let first = end - rows.len() as u32;
        let groups = self.strand(Kind::Group, first, rows.iter().map(|it| name(&it.group)));
        let families = self.strand(Kind::Family, first, rows.iter().map(|it| name(&it.family)));
        let (mut strands, has_copies) = (vec![groups, families], self.has_copies.get());
        if let Some(&has_copies) = has_copies {
            let puzzles =
                (rows.iter()).map(|it| BoardRef::new(it.rules_or(&self.classic), &it.puzzle));
            strands.extend(self.of_puzzles(first, puzzles, has_copies));
        }
        let sight = |row: &Row| {
            let id = keys::plain(&row.id);
            let number = id.and_then(|id| id.parse().ok());
            Sight {
                samples: row.answers.len() as u32,
                number,
                id: id
                    .filter(|id| number.is_some() || is_given(id))
                    .map(keys::hash),
            }
        };
        Ok(Sights {
            rows: rows.iter().map(sight).collect(),
            strands,
            has_puzzles: has_copies.is_some(),
        })
    }

    pub(super) fn of_puzzles<'a>(
        &self,
        first: u32,
        puzzles: impl Iterator<Item = BoardRef<'a>> + Clone,
        has_copies: bool,
    ) -> Vec<Strand> {
        let classes = puzzles.clone().map(|it| Some(class_of(it)));
        let boards = || {
            self.strand(
                Kind::Puzzle,
                first,
                puzzles.map(|it| Some(keys::board_hash(it))),
            )
        };
        match (has_copies, self.classic.has_few_grids()) {
            (false, _) => vec![boards()],
            // Among 6×6 puzzles, it takes neighbours to rule chance out.
            (true, true) => vec![boards(), self.strand(Kind::Near, first, classes)],
            (true, false) => vec![self.strand(Kind::Puzzle, first, classes)],
        }
    }

    /// Ties the rows from `first` on by their hashes, if they have any.
    pub(super) fn strand(
        &self,
        kind: Kind,
        first: u32,
        hashes: impl Iterator<Item = Option<u64>>,
    ) -> Strand {
        let (mut ties, mut pairs) = (Vec::<Tie>::new(), Vec::new());
        for (hash, row) in hashes.zip(first..=u32::MAX) {
            // A group may have the name of another row's id.
            let Some(hash) = hash.map(|hash| hash ^ kind as u64) else {
                continue;
            };
            match ties.last() {
                Some(&last) if last.hash == hash => pairs.push([last.row, row]),
                _ => ties.push(Tie { hash, row }),
            }
        }
        let ends = ties.first().zip(ties.last()).map(|(a, b)| [*a, *b]);
        if kind != Kind::Near && ends.is_some() {
            self.all.add(&ties, |tie| tie.hash & (u64::MAX >> 1));
        }
        Strand { kind, ends, pairs }
    }

    /// The rows that share a tie, once all are added.
    pub(super) fn pairs(&self, threads: usize) -> Result<impl Iterator<Item = [u32; 2]>> {
        let pairs = self.all.drain(threads, |mut ties| {
            drop_most_single(&mut ties);
            ties.sort_unstable_by_key(|tie| tie.hash);
            let pairs = ties.windows(2).filter(|pair| pair[0].hash == pair[1].hash);
            Vec::from_iter(pairs.map(|pair| [pair[0].row, pair[1].row]))
        });
        Ok(pairs?.into_iter().flatten())
    }
}

#[inline]
fn name(name: &Option<String>) -> Option<u64> {
    keys::plain(name).filter(|it| is_given(it)).map(keys::hash)
}

fn is_given(name: &str) -> bool {
    !MISSING.iter().any(|it| name.eq_ignore_ascii_case(it))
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

//! The families that two files share.
//!
//! Every run numbers its families from 0, so a number in both files counts only if something shows
//! that they are of one run: their manifests, their ids or their puzzles.

use std::collections::{HashMap, HashSet};

use sudoku_core::Puzzle;
use sudoku_read::Record;
use sudoku_sizes::Board;

use super::finding::Finding;
use crate::keys;

/// The columns that the audit wants in each record's `kept`.
pub(super) const KEPT: [&str; 2] = ["family", "id"];

/// The search gives no puzzle with more.
const MOST_CLUES: usize = 25;
/// Relatives are sought in this many families, among this many rows from each end of each.
const SAMPLED_FAMILIES: usize = 10;
const SAMPLED_ROWS: usize = 50;

/// A row with a family.
pub(super) struct Member {
    family: u64,
    id: Option<u64>,
    line: u32,
    /// Only if the search could have given it.
    puzzle: Option<Puzzle>,
}

impl Member {
    pub(super) fn of(record: &Record) -> Option<Self> {
        let text = |at| record.value(at).map(|value| value.text().into_owned());
        let family = keys::plain(&text(0))?.parse().ok()?;
        let clues = record.puzzle.iter().filter(|&&cell| cell != 0).count();
        let is_sparse = clues <= MOST_CLUES && record.rules.is_none();
        let sparse = (record.puzzle[..].try_into().ok()).filter(|_| is_sparse);
        Some(Self {
            family,
            id: keys::plain(&text(1)).map(keys::hash),
            line: record.line as u32,
            puzzle: sparse.and_then(|cells| Puzzle::new(cells).ok()),
        })
    }
}

/// Those of one file.
#[derive(Default)]
pub(super) struct Families {
    pub(super) run: Option<String>,
    pub(super) members: Vec<Member>,
    ids: Vec<u64>,
}

impl Families {
    /// Readies them to be compared, once all members are there.
    pub(super) fn sort(&mut self) {
        self.members.shrink_to_fit();
        (self.members).sort_unstable_by_key(|member| (member.family, member.line));
        self.ids = (self.members.iter().filter_map(|member| member.id)).collect();
        self.ids.sort_unstable();
    }

    fn members_of(&self, family: u64) -> &[Member] {
        let rest = &self.members[self.members.partition_point(|it| it.family < family)..];
        &rest[..rest.partition_point(|it| it.family == family)]
    }

    /// Each family whose number both have, as the members here and those there.
    fn namesakes<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = [&'a [Member]; 2]> {
        (self.members.chunk_by(|a, b| a.family == b.family))
            .map(|own| [own, other.members_of(own[0].family)])
            .filter(|[_, others]| !others.is_empty())
    }

    /// One run gives each id once, and two runs both count from 0.
    fn has_other_ids_than(&self, other: &Self) -> bool {
        let is_shared = |id| other.ids.binary_search(id).is_ok();
        !(self.ids.is_empty() || other.ids.is_empty() || self.ids.iter().any(is_shared))
    }

    /// The families of two files of one run, each by its first line in both.
    pub(super) fn shared_with(&self, other: &Self) -> Finding {
        let mut found = Finding::default();
        for [own, others] in self.namesakes(other) {
            found.add_pair(own[0].line, others[0].line);
        }
        found
    }
}

/// Tells which files share families of one run.
#[derive(Default)]
pub(super) struct Kinship {
    /// By file and family.
    cores: HashMap<(usize, u64), HashSet<u64>>,
}

impl Kinship {
    /// `places` tell the two files from others.
    pub(super) fn joins(&mut self, places: [usize; 2], [a, b]: [&Families; 2]) -> bool {
        if a.namesakes(b).next().is_none() {
            return false;
        } else if let (Some(own), Some(other)) = (&a.run, &b.run) {
            return own == other;
        }
        let are_related = |family: [&[Member]; 2]| {
            let keys = places.map(|at| (at, family[0][0].family));
            for (key, members) in keys.into_iter().zip(family) {
                self.cores.entry(key).or_insert_with(|| cores(members));
            }
            !self.cores[&keys[0]].is_disjoint(&self.cores[&keys[1]])
        };
        a.has_other_ids_than(b) || a.namesakes(b).take(SAMPLED_FAMILIES).any(are_related)
    }
}

/// The classes of what is left of some members without one or two of their clues. The search
/// moves a clue at a time, so relatives have some in common, and strangers have none.
fn cores(members: &[Member]) -> HashSet<u64> {
    let (first, rest) = members.split_at(members.len().min(SAMPLED_ROWS));
    let sample = first.iter().chain(rest.iter().rev().take(SAMPLED_ROWS));
    let mut classes = HashSet::new();
    for board in sample.filter_map(|member| member.puzzle).map(Board::from) {
        let clues = Vec::from_iter((0..board.cells().len()).filter(|&at| board.cells()[at] != 0));
        for (a, b) in (0..clues.len()).flat_map(|a| (0..=a).map(move |b| (a, b))) {
            let mut cells = board.cells().to_vec();
            (cells[clues[a]], cells[clues[b]]) = (0, 0);
            classes.extend(Board::new(board.size(), &cells).map(|core| core.class_hash()));
        }
    }
    classes
}

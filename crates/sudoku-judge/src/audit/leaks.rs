//! The classes, solutions, families and boards that files share.
//!
//! Pairs of files can far outnumber rows. So one merge of all files finds a bounded number of
//! pairs that leak, and only those are then compared.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::Serialize;

use super::classes::{Fingerprint, by_board, by_class};
use super::families::{Families, Kinship};
use super::finding::{Finding, FindingWithBaseline};

/// More than all the pairs of 140 files.
const MAX_PAIRS: usize = 10_000;

/// What is kept of a file's rows, to compare them with those of other files.
#[derive(Default)]
pub(super) struct Traces {
    /// Sorted, by class and by solution. In the second, each solution is a class of its own.
    pub(super) prints: [Vec<Fingerprint>; 2],
    pub(super) families: Families,
    /// A number that the files of one split or side have in common. They may share classes.
    pub(super) whole: usize,
}

/// What two files have in common, by a line of the first and an other line of the second.
#[derive(Debug, Default, Serialize)]
pub struct Leak {
    pub files: [String; 2],
    /// Then only the identical boards are a fault: they are repeats.
    pub same_side: bool,
    pub shared_classes: FindingWithBaseline,
    /// Only under the rule `both`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shared_solutions: Option<Finding>,
    #[serde(skip_serializing_if = "Finding::is_empty")]
    pub shared_families: Finding,
    pub identical_boards: Finding,
}

pub(super) struct Leaks {
    /// In order, each with the earlier file first.
    pub(super) pairs: Vec<([usize; 2], Leak)>,
    /// If pairs were left out: how many files have a leak.
    pub(super) files_if_cut: Option<u64>,
}

/// A file's rows of a class that another file has too.
struct Shared {
    start: u32,
    len: u32,
    first_line: u32,
}

/// A file's rows, and which of them are shared.
#[derive(Clone, Copy)]
struct Sharing<'a>(&'a [Fingerprint], &'a [Shared]);

/// A class, a whole and one of its files, and the file's rows of that class.
type Holder<'a> = (u64, usize, usize, &'a [Fingerprint]);

#[derive(Default)]
struct Survey {
    pairs: BTreeSet<[usize; 2]>,
    is_cut: bool,
    leaking: BTreeSet<usize>,
}

impl Survey {
    /// Notes the leaks in one kind of prints, and returns the classes that each file shares.
    fn add_files(&mut self, files: &[Traces], kind: usize) -> Vec<Vec<Shared>> {
        let mut shared = Vec::from_iter(files.iter().map(|_| Vec::new()));
        let (mut starts, mut holders) = (vec![0; files.len()], Vec::<Holder<'_>>::new());
        // One file needs no merging.
        let all = (0..files.len()).filter(|_| files.len() > 1).map(|at| {
            let classes = by_class(&files[at].prints[kind]);
            classes.map(move |rows| (rows[0].class, files[at].whole, at, rows))
        });
        let mut merged = all.kmerge().peekable();
        while let Some(first) = merged.next() {
            holders.clear();
            holders.push(first);
            holders.extend(merged.peeking_take_while(|next| next.0 == first.0));
            for &(.., file, rows) in &holders {
                let (start, len) = (starts[file], rows.len() as u32);
                starts[file] += len;
                shared[file].extend((holders.len() > 1).then(|| Shared {
                    start,
                    len,
                    first_line: rows.iter().map(|row| row.line).min().unwrap_or(0),
                }));
            }
            self.add_class(&holders);
        }
        shared
    }

    fn add_class(&mut self, holders: &[Holder<'_>]) {
        let mut seen = 0;
        for parts in holders.chunk_by(|a, b| a.1 == b.1) {
            seen += parts.len();
            if parts.len() < holders.len() {
                for &(.., file, _) in parts {
                    self.add(file, holders[seen..].iter().map(|holder| holder.2));
                }
            }
            if parts.len() > 1 {
                self.add_repeats(parts);
            }
        }
    }

    fn add_repeats(&mut self, parts: &[Holder<'_>]) {
        let mut boards = Vec::new();
        for &(.., file, rows) in parts {
            boards.extend(by_board(rows).map(|same| (same[0].board, file)));
        }
        boards.sort_unstable();
        for same in (boards.chunk_by(|a, b| a.0 == b.0)).filter(|same| same.len() > 1) {
            for (at, &(_, file)) in same.iter().enumerate() {
                self.add(file, same[at + 1..].iter().map(|other| other.1));
            }
        }
    }

    /// Notes that `file` leaks into each of `others`.
    fn add(&mut self, file: usize, others: impl IntoIterator<Item = usize>) {
        self.leaking.insert(file);
        for other in others {
            let pair = [file.min(other), file.max(other)];
            if self.pairs.len() < MAX_PAIRS {
                self.pairs.insert(pair);
            } else if self.is_cut || !self.pairs.contains(&pair) {
                self.is_cut = true;
                return;
            }
        }
    }
}

pub(super) fn between(files: &[Traces]) -> Leaks {
    let (mut survey, mut kinship) = (Survey::default(), Kinship::default());
    let shared = [0, 1].map(|kind| survey.add_files(files, kind));
    let mut related = BTreeSet::new();
    let with_families = files.iter().positions(|it| !it.families.members.is_empty());
    for (a, b) in with_families.tuple_combinations() {
        let families = [&files[a].families, &files[b].families];
        if files[a].whole != files[b].whole && kinship.joins([a, b], families) {
            survey.add(a, [b]);
            survey.leaking.insert(b);
            related.extend(survey.pairs.get(&[a, b]).copied());
        }
    }
    let compare = |pair @ [a, b]: [usize; 2]| {
        let sharing =
            |kind: usize| pair.map(|at| Sharing(&files[at].prints[kind], &shared[kind][at]));
        let mut leak = overlap(sharing(0));
        leak.same_side = files[a].whole == files[b].whole;
        leak.shared_solutions = Some(overlap(sharing(1)).shared_classes.found);
        if related.contains(&pair) {
            leak.shared_families = files[a].families.shared_with(&files[b].families);
        }
        (pair, leak)
    };
    Leaks {
        pairs: survey.pairs.into_iter().map(compare).collect(),
        files_if_cut: survey.is_cut.then_some(survey.leaking.len() as u64),
    }
}

/// Walks the smaller file and searches the larger, which may be in many pairs.
fn overlap([a, b]: [Sharing<'_>; 2]) -> Leak {
    let is_swapped = a.0.len() > b.0.len();
    let [small, large] = if is_swapped { [b, a] } else { [a, b] };
    let add = |found: &mut Finding, in_small: u32, in_large: u32| match is_swapped {
        true => found.add_pair(in_large, in_small),
        false => found.add_pair(in_small, in_large),
    };
    let place = |class: &Shared| class.start as usize..(class.start + class.len) as usize;
    let mut leak = Leak::default();
    for own in small.1 {
        let rows = &small.0[place(own)];
        let class_of = |other: &Shared| large.0[other.start as usize].class;
        let Ok(at) = large.1.binary_search_by_key(&rows[0].class, class_of) else {
            continue;
        };
        let (other, classes) = (&large.1[at], &mut leak.shared_classes.found);
        add(classes, own.first_line, other.first_line);
        let others = &large.0[place(other)];
        for same in by_board(rows) {
            let at = others.partition_point(|row| row.board < same[0].board);
            if let Some(twin) = others.get(at).filter(|row| row.board == same[0].board) {
                add(&mut leak.identical_boards, same[0].line, twin.line);
            }
        }
    }
    leak
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(whole: usize, boards: impl IntoIterator<Item = (u64, u64)>) -> Traces {
        let print = |(line, (class, board))| Fingerprint {
            class,
            board,
            line,
            group: Fingerprint::NO_GROUP,
        };
        let by_class = (1..).zip(boards).map(print).sorted().collect();
        Traces {
            prints: [by_class, Vec::new()],
            whole,
            ..Traces::default()
        }
    }

    #[test]
    fn pairs_and_counts_are_those_of_comparing_every_pair() {
        let mixed = |seed: u64| seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        let boards = |at: u64| (0..at % 7).map(move |row| mixed((at * 7 + row).pow(2)) % 90);
        let files: Vec<_> = (0..40)
            .map(|at| file(at as usize % 3, boards(at).map(|board| (board / 3, board))))
            .collect();
        let mut expected = Vec::new();
        for (a, b) in (0..40).flat_map(|a| (a + 1..40).map(move |b| (a, b))) {
            let [classes, boards] = [3, 1].map(|size| {
                let set = |at| BTreeSet::from_iter(boards(at as u64).map(|board| board / size));
                set(a).intersection(&set(b)).count() as u64
            });
            if boards > 0 || classes > 0 && a % 3 != b % 3 {
                expected.push(([a, b], classes, boards));
            }
        }
        let leaks = between(&files);
        let counts = |(pair, found): &(_, Leak)| {
            (
                *pair,
                found.shared_classes.found.count,
                found.identical_boards.count,
            )
        };
        assert_eq!(Vec::from_iter(leaks.pairs.iter().map(counts)), expected);
        assert!(expected.len() > 100 && leaks.files_if_cut.is_none());
    }

    #[test]
    fn of_very_many_pairs_some_are_listed_and_all_files_counted() {
        let one_class = |count: usize, whole: fn(usize) -> usize, boards: u64| {
            let files = (0..count).map(|at| file(whole(at), [(1, at as u64 % boards)]));
            let innocent = file(usize::MAX, [(2, u64::MAX)]);
            let leaks = between(&Vec::from_iter(files.chain([innocent])));
            (leaks.pairs.len(), leaks.files_if_cut)
        };
        assert_eq!(one_class(140, |at| at, u64::MAX), (9730, None));
        assert_eq!(one_class(20_000, |_| 0, u64::MAX), (0, None));
        assert_eq!(one_class(20_000, |_| 0, 19_999), (1, None));
        let cut = (MAX_PAIRS, Some(20_000));
        assert_eq!(one_class(20_000, |at| at, u64::MAX), cut);
        assert_eq!(one_class(20_000, |_| 0, 1), cut);
    }
}

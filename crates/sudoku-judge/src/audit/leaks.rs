//! The classes, solutions, families and boards that files share.
//!
//! Pairs of files can far outnumber rows. So one merge of all files finds a bounded number of
//! pairs that leak, and only those are then compared.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::iter;

use super::classes::{Fingerprint, by_board, by_class};
use super::families::{self, Families};
use super::finding::Finding;

/// More than all the pairs of 140 files.
const MAX_PAIRS: usize = 10_000;

pub(super) struct SortedFile {
    pub(super) prints: Vec<Fingerprint>,
    /// A number that the files of one split or side have in common. They may share classes.
    pub(super) whole: usize,
}

/// Each has an item for every file.
#[derive(Default)]
pub(super) struct SortedFiles {
    pub(super) by_class: Vec<SortedFile>,
    /// In these, each solution is a class of its own.
    pub(super) by_solution: Vec<SortedFile>,
    pub(super) families: Vec<Families>,
}

/// What two files have in common, by a line of the first and an other line of the second.
#[derive(Default)]
pub(super) struct Overlap {
    pub(super) classes: Finding,
    pub(super) solutions: Finding,
    pub(super) families: Finding,
    pub(super) boards: Finding,
    pub(super) is_one_whole: bool,
}

pub(super) struct Leaks {
    /// In order, each with the earlier file first.
    pub(super) pairs: Vec<([usize; 2], Overlap)>,
    /// If pairs were left out: how many files have a leak.
    pub(super) files_if_cut: Option<u64>,
}

/// A file's rows of a class that another file has too.
struct Shared {
    start: u32,
    len: u32,
    first_line: u32,
}

impl Shared {
    fn rows<'a>(&self, file: &'a SortedFile) -> &'a [Fingerprint] {
        &file.prints[self.start as usize..][..self.len as usize]
    }
}

/// A file and its rows of one class.
type Holder<'a> = (usize, &'a [Fingerprint]);

struct Survey {
    pairs: BTreeSet<[usize; 2]>,
    is_cut: bool,
    has_leak: Vec<bool>,
}

impl Survey {
    /// Notes the leaks among `files`, and returns the classes that each shares with any other.
    fn add_files(&mut self, files: &[SortedFile]) -> Vec<Vec<Shared>> {
        let mut shared: Vec<Vec<Shared>> = files.iter().map(|_| Vec::new()).collect();
        let mut starts = vec![0; files.len()];
        for_each_class(files, |holders| {
            for &(file, rows) in &*holders {
                let (start, len) = (starts[file], rows.len() as u32);
                starts[file] += len;
                if holders.len() > 1 {
                    shared[file].push(Shared {
                        start,
                        len,
                        first_line: rows.iter().map(|row| row.line).min().unwrap_or(0),
                    });
                }
            }
            self.add_class(holders, files);
        });
        shared
    }

    /// Notes that `file` leaks into each of `others`.
    fn add(&mut self, file: usize, others: impl Iterator<Item = usize>) {
        self.has_leak[file] = true;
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

    fn add_class(&mut self, holders: &mut [Holder<'_>], files: &[SortedFile]) {
        holders.sort_by_key(|holder| files[holder.0].whole);
        let mut seen = 0;
        for parts in holders.chunk_by(|a, b| files[a.0].whole == files[b.0].whole) {
            seen += parts.len();
            if parts.len() < holders.len() {
                for &(file, _) in parts {
                    self.add(file, holders[seen..].iter().map(|holder| holder.0));
                }
            }
            if parts.len() > 1 {
                self.add_repeats(parts);
            }
        }
    }

    fn add_repeats(&mut self, parts: &[Holder<'_>]) {
        let mut boards = Vec::new();
        for &(file, rows) in parts {
            boards.extend(by_board(rows).map(|same| (same[0].board, file)));
        }
        boards.sort_unstable();
        for same in (boards.chunk_by(|a, b| a.0 == b.0)).filter(|same| same.len() > 1) {
            for (at, &(_, file)) in same.iter().enumerate() {
                self.add(file, same[at + 1..].iter().map(|other| other.1));
            }
        }
    }
}

pub(super) fn between(files: &SortedFiles) -> Leaks {
    let mut survey = Survey {
        pairs: BTreeSet::new(),
        is_cut: false,
        has_leak: vec![false; files.by_class.len()],
    };
    let shared = [&files.by_class, &files.by_solution].map(|all| (all, survey.add_files(all)));
    let are_apart = |[a, b]: [usize; 2]| files.by_class[a].whole != files.by_class[b].whole;
    let mut related = BTreeSet::new();
    for [a, b] in families::leaking_pairs(&files.families, are_apart) {
        survey.add(a, iter::once(b));
        survey.has_leak[b] = true;
        related.extend(survey.pairs.get(&[a, b]).copied());
    }
    let compare = |pair: [usize; 2]| {
        let [mut found, by_solution] = (shared.each_ref())
            .map(|(all, shared)| overlap(pair.map(|at| (&all[at], &shared[at][..]))));
        found.solutions = by_solution.classes;
        if related.contains(&pair) {
            found.families = families::shared(pair.map(|at| &files.families[at]));
        }
        (pair, found)
    };
    let leaking = survey.has_leak.iter().filter(|&&has| has).count() as u64;
    Leaks {
        pairs: survey.pairs.into_iter().map(compare).collect(),
        files_if_cut: survey.is_cut.then_some(leaking),
    }
}

/// Merges the files, and shows `visit` the holders of each class. One file needs no merging.
fn for_each_class<'a>(files: &'a [SortedFile], mut visit: impl FnMut(&mut [Holder<'a>])) {
    if files.len() < 2 {
        return;
    }
    let mut classes: Vec<_> = files.iter().map(|file| by_class(&file.prints)).collect();
    let mut next_of = |file: usize| {
        let rows = classes[file].next()?;
        Some(Reverse((rows[0].class, file, rows)))
    };
    let mut heads: BinaryHeap<_> = (0..files.len()).filter_map(&mut next_of).collect();
    let mut holders = Vec::new();
    while let Some(Reverse((class, file, rows))) = heads.pop() {
        heads.extend(next_of(file));
        holders.push((file, rows));
        if heads.peek().is_none_or(|Reverse(next)| next.0 != class) {
            visit(&mut holders);
            holders.clear();
        }
    }
}

/// Walks the smaller file and searches the larger, which may be in many pairs.
fn overlap(pair: [(&SortedFile, &[Shared]); 2]) -> Overlap {
    let is_swapped = pair[0].0.prints.len() > pair[1].0.prints.len();
    let add = |found: &mut Finding, in_small: u32, in_large: u32| match is_swapped {
        true => found.add_pair(in_large, in_small),
        false => found.add_pair(in_small, in_large),
    };
    let (small, own_classes) = pair[usize::from(is_swapped)];
    let (large, other_classes) = pair[usize::from(!is_swapped)];
    let mut found = Overlap {
        is_one_whole: small.whole == large.whole,
        ..Overlap::default()
    };
    for own in own_classes {
        let rows = own.rows(small);
        let class_of = |other: &Shared| other.rows(large)[0].class;
        let Ok(at) = other_classes.binary_search_by_key(&rows[0].class, class_of) else {
            continue;
        };
        let other = &other_classes[at];
        add(&mut found.classes, own.first_line, other.first_line);
        let others = other.rows(large);
        for same in by_board(rows) {
            let at = others.partition_point(|row| row.board < same[0].board);
            if let Some(twin) = others.get(at).filter(|row| row.board == same[0].board) {
                add(&mut found.boards, same[0].line, twin.line);
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(whole: usize, boards: impl IntoIterator<Item = (u64, u64)>) -> SortedFile {
        let print = |(line, (class, board))| Fingerprint {
            class,
            board,
            line,
            group: Fingerprint::NO_GROUP,
        };
        let mut prints: Vec<_> = (1..).zip(boards).map(print).collect();
        prints.sort_unstable();
        SortedFile { prints, whole }
    }

    fn by_class_alone(by_class: Vec<SortedFile>) -> Leaks {
        between(&SortedFiles {
            by_solution: by_class.iter().map(|own| file(own.whole, [])).collect(),
            families: Vec::new(),
            by_class,
        })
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
        let leaks = by_class_alone(files);
        let counts =
            |(pair, found): &(_, Overlap)| (*pair, found.classes.count, found.boards.count);
        assert_eq!(Vec::from_iter(leaks.pairs.iter().map(counts)), expected);
        assert!(expected.len() > 100 && leaks.files_if_cut.is_none());
    }

    #[test]
    fn of_very_many_pairs_some_are_listed_and_all_files_counted() {
        let one_class = |count: usize, whole: fn(usize) -> usize, boards: u64| {
            let files = (0..count).map(|at| file(whole(at), [(1, at as u64 % boards)]));
            let innocent = file(usize::MAX, [(2, u64::MAX)]);
            let leaks = by_class_alone(Vec::from_iter(files.chain([innocent])));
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

//! Finds how much of a piece an earlier run really left on the disk.

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;

use sudoku_program::output::working_path;
use sudoku_read::checksum::{Checksum, Digest, Hash};

use super::journal::Mark;
use super::place::Piece;
use crate::format::Unpacked;

/// How far a piece has come, at the end of a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Reached {
    pub(crate) rows: u64,
    pub(crate) unpacked: Unpacked,
}

/// The state of one piece, with a value for each of its files.
#[derive(Clone, Default)]
pub(super) enum Saved {
    #[default]
    Nothing,
    /// The working files start with this many rows.
    Rows(Reached, Vec<Checksum>),
    Complete(Vec<Complete>),
}

#[derive(Clone)]
pub(super) struct Complete {
    pub(super) bytes: u64,
    pub(super) digest: Digest,
    /// Whether the file has its final name yet.
    pub(super) is_published: bool,
}

/// Each file's marks, in the order of their lengths.
pub(super) struct Marks(HashMap<String, Vec<Mark>>);

impl Marks {
    pub(super) fn new(mut marks: Vec<Mark>) -> Self {
        marks.sort_by_key(|mark| mark.bytes);
        let mut by_path: HashMap<_, Vec<_>> = HashMap::new();
        for mark in marks {
            by_path.entry(mark.path.clone()).or_default().push(mark);
        }
        Self(by_path)
    }

    fn of(&self, path: &str) -> impl Iterator<Item = &Mark> {
        self.0.get(path).into_iter().flatten()
    }

    pub(super) fn salvage(&self, folder: &Path, piece: &Piece, hash: Hash) -> Saved {
        let complete = piece.paths.iter().map(|path| self.complete(folder, path));
        if let Some(files) = complete.collect() {
            return Saved::Complete(files);
        }
        let prefixes: Vec<_> = piece
            .paths
            .iter()
            .map(|path| self.prefixes(folder, path, hash))
            .collect();
        let in_every_file = |&reached: &Reached| {
            let checksums = prefixes.iter().map(|file| file.get(&reached).cloned());
            Some((reached, checksums.collect::<Option<_>>()?))
        };
        let counts = prefixes[0]
            .keys()
            .filter(|reached| (1..=piece.rows()).contains(&reached.rows));
        let longest = counts
            .filter_map(in_every_file)
            .max_by_key(|(reached, _)| reached.rows);
        longest.map_or(Saved::Nothing, |(reached, checksums)| {
            Saved::Rows(reached, checksums)
        })
    }

    /// Whether the file under the final name `path` is one that the earlier run completed.
    pub(super) fn is_published(&self, folder: &Path, path: &str) -> bool {
        self.complete(folder, path)
            .is_some_and(|file| file.is_published)
    }

    fn complete(&self, folder: &Path, path: &str) -> Option<Complete> {
        let mark = self.of(path).filter(|mark| mark.complete).last()?;
        let check = |path: &Path, is_published| {
            mark.describes(path).ok()?.then(|| Complete {
                bytes: mark.bytes,
                digest: mark.digest.clone(),
                is_published,
            })
        };
        let path = folder.join(path);
        check(&path, true).or_else(|| check(&working_path(&path), false))
    }

    /// The working file's state at each mark, by rows, up to the first mark that it doesn't match.
    fn prefixes(&self, folder: &Path, path: &str, hash: Hash) -> HashMap<Reached, Checksum> {
        let mut prefixes = HashMap::new();
        let working = working_path(&folder.join(path));
        let Some(file) = working
            .is_file()
            .then(|| File::open(working).ok())
            .flatten()
        else {
            return prefixes;
        };
        let mut checksum = Checksum::new(hash);
        for mark in self.of(path).filter(|mark| !mark.complete) {
            let read = checksum.read_up_to(&file, mark.bytes);
            if read.is_err() || !checksum.matches(mark.bytes, &mark.digest) {
                break;
            }
            let (rows, unpacked) = (mark.rows, mark.unpacked);
            prefixes.insert(Reached { rows, unpacked }, checksum.clone());
        }
        prefixes
    }
}

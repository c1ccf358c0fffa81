//! Finds how much of a piece an earlier run really left on the disk.

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;

use itertools::Itertools;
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
    pub(super) digest: Digest,
    /// Whether the file has its final name yet.
    pub(super) is_published: bool,
}

pub(super) struct Marks<'a> {
    folder: &'a Path,
    /// Each file's marks, in the order of their lengths.
    by_name: HashMap<String, Vec<Mark>>,
}

impl<'a> Marks<'a> {
    pub(super) fn new(folder: &'a Path, mut marks: Vec<Mark>) -> Self {
        marks.sort_by_key(|mark| mark.digest.bytes);
        let by_name = marks.into_iter().into_group_map_by(|it| it.path.clone());
        Self { folder, by_name }
    }

    pub(super) fn salvage(&self, piece: &Piece, hash: Hash) -> Saved {
        if let Some(files) = piece.paths.iter().map(|name| self.complete(name)).collect() {
            return Saved::Complete(files);
        }
        let prefixes = |name: &String| self.prefixes(name, hash).unwrap_or_default();
        let prefixes = Vec::from_iter(piece.paths.iter().map(prefixes));
        let in_every_file = |reached: &Reached| {
            let checksums = prefixes.iter().map(|file| file.get(reached).cloned());
            Some(Saved::Rows(*reached, checksums.collect::<Option<_>>()?))
        };
        let counts = (prefixes[0].keys()).filter(|it| (1..=piece.rows()).contains(&it.rows));
        let mut longest_first = counts.sorted_by_key(|reached| reached.rows).rev();
        longest_first.find_map(in_every_file).unwrap_or_default()
    }

    /// The file, if an earlier run completed it and it is still there under either name.
    pub(super) fn complete(&self, name: &str) -> Option<Complete> {
        let mark = self.by_name.get(name)?.iter().rfind(|mark| mark.complete)?;
        let check = |path: &Path, is_published| {
            mark.describes(path).ok()?.then(|| Complete {
                digest: mark.digest.clone(),
                is_published,
            })
        };
        let path = self.folder.join(name);
        check(&path, true).or_else(|| check(&working_path(&path), false))
    }

    /// The working file's state at each mark, by rows, up to the first mark that it doesn't match.
    fn prefixes(&self, name: &str, hash: Hash) -> Option<HashMap<Reached, Checksum>> {
        let working = working_path(&self.folder.join(name));
        let file = working.is_file().then(|| File::open(working))?.ok()?;
        let mut checksum = Checksum::new(hash);
        let marks = self.by_name.get(name)?.iter().filter(|mark| !mark.complete);
        let prefixes = marks.map_while(|mark| {
            checksum.read_up_to(&file, mark.digest.bytes).ok()?;
            let (rows, unpacked) = (mark.rows, mark.unpacked);
            (checksum.digest() == mark.digest)
                .then(|| (Reached { rows, unpacked }, checksum.clone()))
        });
        Some(prefixes.collect())
    }
}

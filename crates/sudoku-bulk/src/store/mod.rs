//! The files of a dataset, from locking the output to writing the manifest.
//!
//! At any moment, each file is missing, or being written as `NAME.partial`, or complete under
//! either name. The journal tells a later run which, so this one can be killed anywhere.

mod begin;
mod claim;
mod conveyor;
mod disk;
mod finish;
mod hashed;
mod journal;
mod losses;
mod place;
mod salvage;
mod twin;
mod uncached;

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use sudoku_program::output::folder_of;
use sudoku_program::output::{Inputs, Partial};
use sudoku_read::checksum::{Checksum, Hash};
use sudoku_read::manifest::Manifest;

use hashed::HashedFile;
use journal::{Journal, Mark};
use losses::{Found, Losses};
pub(crate) use place::{Piece, Place};
pub(crate) use salvage::Reached;
use salvage::{Complete, Saved};
use twin::Twin;

/// A run saves its place after a tenth of its age, within these bounds. Saving waits for the disk.
const SHORTEST_UNSAVED: Duration = Duration::from_millis(250);
const LONGEST_UNSAVED: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub(crate) struct Flags {
    pub(crate) force: bool,
    pub(crate) resume: bool,
}

pub(crate) struct Store<'a> {
    place: &'a Place,
    pieces: &'a [Piece],
    flags: Flags,
    inputs: &'a Inputs,
    journal: Journal,
    found: Found,
    /// The manifest that the dataset is being made from, if any.
    remade: Option<&'a Manifest>,
    losses: Losses,
    /// If anything is at the output, new files wait for the end, so that old and new never mix.
    waits: bool,
    /// The files that are here already, and stay if they prove equal to the new ones.
    twins: HashSet<String>,
    /// The state of each piece.
    saved: Vec<Saved>,
    hash: Hash,
    /// The pieces that are being written, by number.
    open: BTreeMap<usize, OpenPiece>,
    /// Whether the journal must outlive this run.
    keeps_journal: bool,
    new_folders: Vec<PathBuf>,
    started: Instant,
    earlier_seconds: u64,
    next_save: Duration,
}

struct OpenPiece {
    files: Vec<HashedFile>,
    /// How many rows the files hold, if they could be appended to and no mark says so yet.
    unsaved_rows: Option<Reached>,
}

impl Store<'_> {
    pub(crate) fn folder(&self) -> &Path {
        match self.place.folder == Path::new("") {
            true => Path::new("."),
            false => &self.place.folder,
        }
    }

    /// Adds what the user can do about the error that ended the run.
    pub(crate) fn advise(&self, error: anyhow::Error) -> anyhow::Error {
        let cause = error
            .chain()
            .find_map(|cause| cause.downcast_ref::<io::Error>());
        match cause.map(io::Error::kind) {
            Some(ErrorKind::AlreadyExists) => {
                anyhow!("{error:#}\n{}", self.losses.list(self.place))
            }
            Some(_) if self.keeps_journal => {
                error.context("the run stopped, and --resume can continue it")
            }
            _ => error,
        }
    }

    pub(crate) fn open_piece(&mut self, piece: usize) -> Result<()> {
        let saved = std::mem::take(&mut self.saved[piece]);
        let mut files = Vec::new();
        for (index, name) in self.pieces[piece].paths.iter().enumerate() {
            let path = self.place.folder.join(name);
            make_folder(folder_of(&path), &mut self.new_folders)?;
            let (partial, checksum) = match &saved {
                Saved::Rows(_, checksums) => {
                    let mut partial = Partial::reopen(&path, self.inputs)?;
                    partial.cut_at(checksums[index].bytes())?;
                    (partial, checksums[index].clone())
                }
                _ => (
                    Partial::create(&path, self.inputs)?,
                    Checksum::new(self.hash),
                ),
            };
            let mut file = HashedFile::new(partial, checksum);
            if self.twins.contains(name) {
                let twin =
                    File::open(&path).with_context(|| format!("can't read {}", path.display()))?;
                file.twin = Some(Twin::new(twin, path));
            }
            files.push(file);
        }
        if matches!(saved, Saved::Nothing) {
            // This tells a run that starts afresh which working files to clear away.
            self.mark(piece, &mut files, Reached::default(), false)?;
        }
        let unsaved_rows = None;
        self.open.insert(
            piece,
            OpenPiece {
                files,
                unsaved_rows,
            },
        );
        Ok(())
    }

    pub(crate) fn open_file(&mut self, piece: usize, index: usize) -> Option<&mut dyn Write> {
        Some(self.open.get_mut(&piece)?.files.get_mut(index)?)
    }

    /// Takes note that a piece's files hold this many rows. If it is time to, saves every open piece.
    pub(crate) fn save_now_and_then(&mut self, piece: usize, rows: Reached) -> Result<()> {
        let open = self.open.get_mut(&piece).expect("the piece is open");
        // A comparison can't be resumed, so its rows aren't worth saving.
        let is_compared = open.files.iter().any(|file| file.twin.is_some());
        open.unsaved_rows = (!is_compared).then_some(rows);
        let age = self.started.elapsed();
        if age < self.next_save {
            return Ok(());
        }
        self.next_save = age + (age / 10).clamp(SHORTEST_UNSAVED, LONGEST_UNSAVED);
        for (piece, mut open) in std::mem::take(&mut self.open) {
            if let Some(rows) = open.unsaved_rows.take() {
                self.mark(piece, &mut open.files, rows, false)?;
            }
            self.open.insert(piece, open);
        }
        Ok(())
    }

    pub(crate) fn close_piece(&mut self, piece: usize) -> Result<()> {
        let mut files = self.open.remove(&piece).expect("the piece is open").files;
        files.iter_mut().try_for_each(HashedFile::end)?;
        let all = Reached {
            rows: self.pieces[piece].rows(),
            ..Reached::default()
        };
        self.mark(piece, &mut files, all, true)?;
        let mut complete = Vec::new();
        for mut file in files {
            let checksum = file.checksum()?;
            let is_published = file.twin.is_some() || !self.waits;
            if file.twin.is_none() && !self.waits {
                file.partial.publish(self.flags.force)?;
            }
            complete.push(Complete {
                bytes: checksum.bytes(),
                digest: checksum.digest(),
                is_published,
            });
        }
        self.saved[piece] = Saved::Complete(complete);
        Ok(())
    }

    fn mark(
        &mut self,
        piece: usize,
        files: &mut [HashedFile],
        Reached { rows, unpacked }: Reached,
        complete: bool,
    ) -> Result<()> {
        for (file, path) in files.iter_mut().zip(&self.pieces[piece].paths) {
            let checksum = file.checksum()?;
            self.journal.add(Mark {
                path: path.clone(),
                rows,
                bytes: checksum.bytes(),
                digest: checksum.digest(),
                complete,
                unpacked,
                seconds: self.earlier_seconds + self.started.elapsed().as_secs(),
            })?;
            if rows > 0 || complete {
                if file.twin.is_none() {
                    file.partial.keep();
                }
                self.keeps_journal = true;
            }
        }
        Ok(())
    }
}

impl Drop for Store<'_> {
    /// A run that saved nothing leaves nothing.
    fn drop(&mut self) {
        self.open.clear();
        if !self.keeps_journal {
            self.journal.remove();
            for folder in self.new_folders.iter().rev() {
                // This fails, as it should, for a folder that holds the finished dataset.
                let _ = fs::remove_dir(folder);
            }
        }
    }
}

fn make_folder(folder: &Path, made: &mut Vec<PathBuf>) -> Result<()> {
    match fs::create_dir(folder) {
        Ok(()) => made.push(folder.to_owned()),
        Err(_) if folder.is_dir() => {}
        Err(error) => {
            return Err(error)
                .with_context(|| format!("can't make the folder {}", folder.display()));
        }
    }
    Ok(())
}

//! Writes the pieces, and notes in the journal how far each has come.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use sudoku_program::output::{Partial, folder_of};
use sudoku_read::checksum::Checksum;

use super::Store;
use super::hashed::HashedFile;
use super::journal::Mark;
use super::salvage::{Complete, Reached, Saved};

/// A run saves its place after a tenth of its age, within these bounds. Saving waits for the disk.
const SHORTEST_UNSAVED: Duration = Duration::from_millis(250);
const LONGEST_UNSAVED: Duration = Duration::from_secs(5);

/// Where pieces go. Several may be open at once, and they are closed in the order of their opening.
/// A stream has only one file, and needs none of the rest.
pub(crate) trait Destination {
    /// One of an open piece's files, if it has that many.
    fn file(&mut self, piece: usize, index: usize) -> Option<&mut dyn Write>;

    /// Appends to such a file, and may leave another buffer in the place of the bytes.
    fn append(&mut self, piece: usize, index: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
        (self.file(piece, index)).map_or(Ok(()), |file| file.write_all(bytes))
    }

    fn folder(&self) -> Option<&Path> {
        None
    }

    /// Opens a piece's files, after any rows that an earlier run saved.
    fn open(&mut self, _piece: usize) -> Result<()> {
        Ok(())
    }

    /// Says that a piece's files now hold exactly this many rows, and could be appended to.
    fn reached(&mut self, _piece: usize, _rows: Reached) -> Result<()> {
        Ok(())
    }

    /// Says that a piece is complete.
    fn close(&mut self, _piece: usize) -> Result<()> {
        Ok(())
    }
}

#[derive(Default)]
pub(super) struct OpenPiece {
    files: Vec<HashedFile>,
    /// How many rows the files hold, if they could be appended to and no mark says so yet.
    unsaved: Option<Reached>,
}

impl Destination for Store<'_> {
    fn file(&mut self, piece: usize, index: usize) -> Option<&mut dyn Write> {
        Some(self.open.get_mut(&piece)?.files.get_mut(index)?)
    }

    fn append(&mut self, piece: usize, index: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
        let file = (self.open.get_mut(&piece)).and_then(|open| open.files.get_mut(index));
        file.map_or(Ok(()), |file| file.take(bytes))
    }

    fn folder(&self) -> Option<&Path> {
        Some(folder_of(&self.journal.path))
    }

    fn open(&mut self, piece: usize) -> Result<()> {
        let (saved, open) = (&self.saved[piece], self.open.entry(piece).or_default());
        for (index, name) in self.pieces[piece].paths.iter().enumerate() {
            let path = self.place.folder.join(name);
            self.new_folders.make_for(&path)?;
            let (partial, checksum) = match saved {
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
            let twin = self.twins.contains(name).then_some(path);
            open.files.push(HashedFile::new(
                partial,
                checksum,
                twin,
                self.args.threads.get(),
            )?);
        }
        match saved {
            // This tells a run that starts afresh which working files to clear away.
            Saved::Nothing => self.mark(piece, Reached::default(), false),
            _ => Ok(()),
        }
    }

    /// If it is time to, this saves every open piece.
    fn reached(&mut self, piece: usize, rows: Reached) -> Result<()> {
        let open = self.open.entry(piece).or_default();
        // A comparison can't be resumed, so its rows aren't worth saving.
        open.unsaved = (!open.files.iter().any(HashedFile::has_twin)).then_some(rows);
        let age = self.started.elapsed();
        if age < self.next_save {
            return Ok(());
        }
        self.next_save = age + (age / 10).clamp(SHORTEST_UNSAVED, LONGEST_UNSAVED);
        let unsaved =
            |(&piece, open): (&usize, &mut OpenPiece)| Some((piece, open.unsaved.take()?));
        let unsaved = Vec::from_iter(self.open.iter_mut().filter_map(unsaved));
        (unsaved.into_iter()).try_for_each(|(piece, rows)| self.mark(piece, rows, false))
    }

    fn close(&mut self, piece: usize) -> Result<()> {
        let open = self.open.entry(piece).or_default();
        open.files.iter_mut().try_for_each(HashedFile::end)?;
        let (rows, unpacked) = (self.pieces[piece].rows(), Default::default());
        self.mark(piece, Reached { rows, unpacked }, true)?;
        let mut complete = Vec::new();
        for mut file in self.open.remove(&piece).unwrap_or_default().files {
            complete.push(Complete {
                digest: file.digest()?,
                is_published: file.has_twin() || !self.waits(),
            });
            if !file.has_twin() && !self.waits() {
                file.partial.publish(self.args.force)?;
            }
        }
        self.saved[piece] = Saved::Complete(complete);
        Ok(())
    }
}

impl Store<'_> {
    fn mark(&mut self, piece: usize, reached: Reached, complete: bool) -> Result<()> {
        let earlier_seconds = self.unfinished.as_ref().map_or(0, |run| run.seconds);
        let files = &mut self.open.entry(piece).or_default().files;
        for (file, path) in files.iter_mut().zip(&self.pieces[piece].paths) {
            self.journal.add(Mark {
                path: path.clone(),
                rows: reached.rows,
                digest: file.digest()?,
                complete,
                seconds: earlier_seconds + self.started.elapsed().as_secs(),
                unpacked: reached.unpacked,
            })?;
            if reached.rows > 0 || complete {
                self.journal.is_kept = true;
                if !file.has_twin() {
                    file.partial.keep();
                }
            }
        }
        Ok(())
    }
}

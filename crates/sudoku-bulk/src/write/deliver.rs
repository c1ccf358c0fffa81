//! Puts blocks into their files, in order.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use sudoku_program::output::Output;
use sudoku_program::progress::Progress;
use sudoku_read::checksum::Checksum;

use super::produce::{Production, Task};
use super::room;
use crate::format::{Block, Container, Unpacked};
use crate::store::{Reached, Store};

/// Where pieces go. Several may be open at once, and they are closed in the order of their opening.
pub(super) trait Destination {
    /// Opens a piece's files, after any rows that an earlier run saved.
    fn open(&mut self, piece: usize) -> Result<()>;

    /// One of an open piece's files, if it has that many.
    fn file(&mut self, piece: usize, index: usize) -> Option<&mut dyn Write>;

    /// Says that a piece's files now hold exactly this many rows, and could be appended to.
    fn reached(&mut self, piece: usize, rows: Reached) -> Result<()>;

    /// Says that a piece is complete.
    fn close(&mut self, piece: usize) -> Result<()>;

    /// The folder of the files, if they are files.
    fn folder(&self) -> Option<&Path>;
}

pub(super) fn deliver(
    production: &Production,
    tasks: &[Task<'_>],
    destination: &mut dyn Destination,
    progress: &Progress,
) -> Result<()> {
    let mut writer = Writer {
        destination,
        tasks,
        closed: 0,
        open: VecDeque::new(),
    };
    // A file that can't be made shows before any time is spent on rows.
    writer.open_first(tasks.len().min(1))?;
    let mut is_first = true;
    production.run(tasks, |delivery| {
        progress.advance(delivery.rows);
        let Some(block_end) = delivery.block_end else {
            return Ok(());
        };
        let task = &tasks[delivery.task];
        if let (true, Some(folder)) = (std::mem::take(&mut is_first), writer.destination.folder()) {
            let rows = tasks.iter().map(Task::rows_left).sum();
            let first_rows = block_end - task.ids.start - task.saved.rows;
            if let Some(warning) = room::warning(folder, rows, first_rows, delivery.block.bytes()) {
                progress.note(warning);
            }
        }
        writer.add(
            delivery.task,
            &mut delivery.block,
            block_end - task.ids.start,
        )
    })?;
    // Tasks without rows left have no blocks.
    writer.open_first(tasks.len())
}

struct Writer<'a> {
    destination: &'a mut dyn Destination,
    tasks: &'a [Task<'a>],
    /// How many tasks are done. The open ones follow them.
    closed: usize,
    open: VecDeque<OpenTask>,
}

struct OpenTask {
    container: Option<Box<dyn Container>>,
    has_all_rows: bool,
    unpacked: Unpacked,
}

impl Writer<'_> {
    /// Sees to it that so many tasks have been opened.
    fn open_first(&mut self, count: usize) -> Result<()> {
        for task in self.tasks[..count]
            .iter()
            .skip(self.closed + self.open.len())
        {
            self.destination.open(task.piece)?;
            let scratch = self
                .destination
                .folder()
                .map_or_else(std::env::temp_dir, PathBuf::from);
            self.open.push_back(OpenTask {
                container: task.encoder.container(task.rows(), &scratch)?,
                has_all_rows: task.rows_left() == 0,
                unpacked: match task.saved.rows {
                    0 => task.encoder.unpacked_heads(task.rows())?,
                    _ => task.saved.unpacked,
                },
            });
            if task.saved.rows == 0 {
                self.append(task.piece, &task.encoder.heads(task.rows())?)?;
            }
            self.close_finished()?;
        }
        Ok(())
    }

    fn add(&mut self, index: usize, block: &mut Block, rows_so_far: u64) -> Result<()> {
        self.open_first(index + 1)?;
        let (task, open) = (&self.tasks[index], &mut self.open[index - self.closed]);
        open.has_all_rows = rows_so_far == task.rows();
        open.unpacked.add(block.unpacked);
        let reached = Reached {
            rows: rows_so_far,
            unpacked: open.unpacked,
        };
        match (&mut open.container, self.destination.file(task.piece, 0)) {
            (Some(container), Some(file)) => container.add(block, file)?,
            _ => {
                self.append(task.piece, &block.buffers)?;
                self.destination.reached(task.piece, reached)?;
            }
        }
        self.close_finished()
    }

    fn append(&mut self, piece: usize, buffers: &[Vec<u8>]) -> Result<()> {
        for (index, bytes) in buffers.iter().enumerate() {
            if let Some(file) = self.destination.file(piece, index) {
                file.write_all(bytes)?;
            }
        }
        Ok(())
    }

    fn close_finished(&mut self) -> Result<()> {
        while self.open.front().is_some_and(|open| open.has_all_rows) {
            let Task { piece, encoder, .. } = self.tasks[self.closed];
            if let Some((open, file)) = self.open.pop_front().zip(self.destination.file(piece, 0)) {
                match open.container {
                    Some(container) => container.finish(file)?,
                    None => file.write_all(&encoder.tail(open.unpacked))?,
                }
            }
            self.destination.close(piece)?;
            self.closed += 1;
        }
        Ok(())
    }
}

/// A pipe or device, whose bytes are hashed only if there is a manifest to compare them with.
pub(super) struct Streamed {
    pub(super) output: Output,
    pub(super) checksum: Option<Checksum>,
}

impl Write for Streamed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write_all(bytes)?;
        if let Some(checksum) = &mut self.checksum {
            checksum.add(bytes);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

impl Destination for Streamed {
    fn open(&mut self, _piece: usize) -> Result<()> {
        Ok(())
    }

    fn file(&mut self, _piece: usize, index: usize) -> Option<&mut dyn Write> {
        (index == 0).then_some(self)
    }

    fn reached(&mut self, _piece: usize, _rows: Reached) -> Result<()> {
        Ok(())
    }

    fn close(&mut self, _piece: usize) -> Result<()> {
        Ok(())
    }

    fn folder(&self) -> Option<&Path> {
        None
    }
}

impl Destination for Store<'_> {
    fn open(&mut self, piece: usize) -> Result<()> {
        self.open_piece(piece)
    }

    fn file(&mut self, piece: usize, index: usize) -> Option<&mut dyn Write> {
        self.open_file(piece, index)
    }

    fn reached(&mut self, piece: usize, rows: Reached) -> Result<()> {
        self.save_now_and_then(piece, rows)
    }

    fn close(&mut self, piece: usize) -> Result<()> {
        self.close_piece(piece)
    }

    fn folder(&self) -> Option<&Path> {
        Some(Store::folder(self))
    }
}

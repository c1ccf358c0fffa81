//! Puts blocks into their files, in order.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use sudoku_program::output::Output;
use sudoku_program::progress::Progress;

use super::produce::{Production, Task};
use super::room;
use crate::format::{Block, Container};
use crate::manifest::Checksum;
use crate::store::Store;

/// Where pieces go, one after the other.
pub(super) trait Destination {
    /// Opens a piece's files, after any rows that an earlier run saved.
    fn open(&mut self, piece: usize) -> Result<()>;

    /// One of the open piece's files, if it has that many.
    fn file(&mut self, index: usize) -> Option<&mut dyn Write>;

    /// Says that the files now hold exactly this many rows, and could be appended to.
    fn reached(&mut self, rows: u64) -> Result<()>;

    /// Says that the open piece is complete.
    fn close(&mut self) -> Result<()>;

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
        container: None,
    };
    // Tasks without rows left have no jobs, so they are passed on the way to the next that has.
    let mut current = writer.open_next_with_rows(tasks, 0)?;
    let mut is_first = true;
    production.run(tasks, |delivery| {
        progress.advance(delivery.rows);
        let Some(block_end) = delivery.block_end else {
            return Ok(());
        };
        let ids = &tasks[current].ids;
        if let (true, Some(folder)) = (std::mem::take(&mut is_first), writer.destination.folder()) {
            let rows = tasks.iter().map(Task::rows_left).sum();
            let first_rows = block_end - ids.start - tasks[current].saved_rows;
            if let Some(warning) = room::warning(folder, rows, first_rows, delivery.block.bytes()) {
                progress.note(warning);
            }
        }
        writer.add(&mut delivery.block, block_end - ids.start)?;
        if block_end == ids.end {
            writer.close()?;
            current = writer.open_next_with_rows(tasks, current + 1)?;
        }
        Ok(())
    })
}

struct Writer<'a> {
    destination: &'a mut dyn Destination,
    container: Option<Box<dyn Container>>,
}

impl Writer<'_> {
    fn open_next_with_rows(&mut self, tasks: &[Task<'_>], from: usize) -> Result<usize> {
        for (index, task) in tasks.iter().enumerate().skip(from) {
            self.destination.open(task.piece)?;
            let scratch = self
                .destination
                .folder()
                .map_or_else(std::env::temp_dir, PathBuf::from);
            self.container = task.encoder.container(task.rows(), &scratch)?;
            if task.saved_rows == 0 {
                self.append(&task.encoder.heads(task.rows())?)?;
            }
            if task.rows_left() > 0 {
                return Ok(index);
            }
            self.close()?;
        }
        Ok(tasks.len())
    }

    fn add(&mut self, block: &mut Block, rows_so_far: u64) -> Result<()> {
        match (&mut self.container, self.destination.file(0)) {
            (Some(container), Some(file)) => container.add(block, file),
            _ => {
                self.append(&block.buffers)?;
                self.destination.reached(rows_so_far)
            }
        }
    }

    fn append(&mut self, buffers: &[Vec<u8>]) -> Result<()> {
        for (index, bytes) in buffers.iter().enumerate() {
            if let Some(file) = self.destination.file(index) {
                file.write_all(bytes)?;
            }
        }
        Ok(())
    }

    fn close(&mut self) -> Result<()> {
        if let (Some(container), Some(file)) = (self.container.take(), self.destination.file(0)) {
            container.finish(file)?;
        }
        self.destination.close()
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

    fn file(&mut self, index: usize) -> Option<&mut dyn Write> {
        (index == 0).then_some(self)
    }

    fn reached(&mut self, _rows: u64) -> Result<()> {
        Ok(())
    }

    fn close(&mut self) -> Result<()> {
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

    fn file(&mut self, index: usize) -> Option<&mut dyn Write> {
        self.open_file(index)
    }

    fn reached(&mut self, rows: u64) -> Result<()> {
        self.save_now_and_then(rows)
    }

    fn close(&mut self) -> Result<()> {
        self.close_piece()
    }

    fn folder(&self) -> Option<&Path> {
        Some(Store::folder(self))
    }
}

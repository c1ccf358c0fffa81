//! Puts blocks into their files, in order.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::slice;

use anyhow::Result;
use indicatif::DecimalBytes;
use sudoku_program::output::Output;
use sudoku_program::progress::Progress;
use sudoku_read::checksum::Checksum;

use super::produce::{Production, Task};
use crate::format::{Block, Container, Scratch};
use crate::store::{Destination, Reached};

pub(super) fn deliver(
    production: &Production,
    tasks: &[Task<'_>],
    destination: &mut dyn Destination,
    progress: &Progress,
) -> Result<()> {
    let mut unmeasured_folder = destination.folder().map(Path::to_owned);
    let mut writer = Writer {
        production,
        destination,
        tasks,
        closed: 0,
        open: VecDeque::new(),
    };
    // A file that can't be made shows before any time is spent on rows.
    writer.open_first(tasks.len().min(1))?;
    production.run(tasks, |delivery| {
        progress.advance(delivery.rows);
        let Some(block_end) = delivery.block_end else {
            return Ok(());
        };
        let task = &tasks[delivery.task];
        let rows = block_end - task.ids.start;
        if let Some(folder) = unmeasured_folder.take() {
            // Only real rows show how well a format compresses.
            let row_bytes = delivery.block.bytes() as f64 / (rows - task.saved.rows) as f64;
            let all_rows: u64 = tasks.iter().map(Task::rows_left).sum();
            check_room(&folder, (all_rows as f64 * row_bytes) as u64, progress);
        }
        writer.add(delivery.task, &mut delivery.block, rows)
    })?;
    // Tasks without rows left have no blocks.
    writer.open_first(tasks.len())
}

fn check_room(folder: &Path, needed: u64, progress: &Progress) {
    // Some network file systems report no size at all.
    if let Ok(disk) = fs4::statvfs(folder)
        && disk.total_space() > 0
        && disk.available_space() < needed
    {
        let [needed, free] = [needed, disk.available_space()].map(DecimalBytes);
        progress.note(format_args!(
            "warning: these rows need about {needed}, and the disk has {free} free"
        ));
    }
}

struct Writer<'a> {
    production: &'a Production,
    destination: &'a mut dyn Destination,
    tasks: &'a [Task<'a>],
    /// How many tasks are done. The open ones follow them.
    closed: usize,
    open: VecDeque<(Reached, Option<Box<dyn Container>>)>,
}

impl Writer<'_> {
    /// Sees to it that so many tasks have been opened.
    fn open_first(&mut self, count: usize) -> Result<()> {
        for index in self.closed + self.open.len()..count {
            let (task, folder) = (&self.tasks[index], self.destination.folder());
            let scratch = Scratch {
                folder: &folder.map_or_else(std::env::temp_dir, PathBuf::from),
                remakes_boards: task.dataset.is_instant(),
            };
            self.destination.open(task.piece)?;
            let container = task.encoder.container(task.rows(), scratch)?;
            let mut reached = task.saved;
            if reached.rows == 0 {
                let mut heads = task.encoder.heads(task.rows())?;
                reached.unpacked = heads.unpacked;
                append(self.destination, task.piece, &mut heads)?;
            }
            self.open.push_back((reached, container));
            self.close_finished()?;
        }
        Ok(())
    }

    /// Adds the block with which a task has so many `rows`.
    fn add(&mut self, task: usize, block: &mut Block, rows: u64) -> Result<()> {
        self.open_first(task + 1)?;
        let piece = self.tasks[task].piece;
        let (reached, container) = &mut self.open[task - self.closed];
        reached.rows = rows;
        reached.unpacked.add(block.unpacked);
        match (container, self.destination.file(piece, 0)) {
            (Some(container), Some(file)) => container.add(block, file)?,
            _ => {
                append(self.destination, piece, block)?;
                self.destination.reached(piece, *reached)?;
            }
        }
        self.close_finished()
    }

    fn close_finished(&mut self) -> Result<()> {
        while let Some(task) = self.tasks.get(self.closed)
            && self.open.front().is_some_and(|it| it.0.rows == task.rows())
        {
            let remake = |buffer: usize, file: &mut dyn Write| {
                (self.production).run(slice::from_ref(task), |delivery| {
                    Ok(file.write_all(&delivery.block.buffers[buffer])?)
                })
            };
            match (self.open.pop_front()).zip(self.destination.file(task.piece, 0)) {
                Some(((_, Some(container)), file)) => container.finish(file, &remake)?,
                Some(((end, None), file)) => file.write_all(&task.encoder.tail(end.unpacked))?,
                None => unreachable!("an open piece has a file"),
            }
            self.destination.close(task.piece)?;
            self.closed += 1;
        }
        Ok(())
    }
}

fn append(destination: &mut dyn Destination, piece: usize, block: &mut Block) -> Result<()> {
    let mut buffers = block.buffers.iter_mut().enumerate();
    Ok(buffers.try_for_each(|(index, bytes)| destination.append(piece, index, bytes))?)
}

/// A pipe or device, whose bytes are hashed only if there is a manifest to compare them with.
pub(super) struct Streamed {
    pub(super) output: Output,
    pub(super) checksum: Option<Checksum>,
}

impl Write for Streamed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.checksum.iter_mut().for_each(|sum| sum.add(bytes));
        self.output.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

impl Destination for Streamed {
    fn file(&mut self, _piece: usize, index: usize) -> Option<&mut dyn Write> {
        (index == 0).then_some(self)
    }
}

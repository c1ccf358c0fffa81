//! Makes and encodes rows on all threads.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use itertools::Itertools;
use sudoku_dataset::{Dataset, Rows};
use sudoku_support::pipeline::{Pipeline, chunks};

use crate::format::{Block, Encoder};
use crate::store::Reached;

/// Large enough that waking the writer costs next to nothing.
const JOB_BYTES: u64 = 1 << 20;
/// What one worker may pile up behind a slow job.
const LOOKAHEAD_BYTES: u64 = 6 << 20;
/// What all workers may pile up together. With many threads, jobs shrink to keep within it.
const IN_FLIGHT_BYTES: u64 = 128 << 20;
/// One thread hashes about this much while each worker does a job of the quickest rows.
const HASHED_BYTES: u64 = 2 * JOB_BYTES;
const MOST_FILES_AT_ONCE: u64 = 8;
const MIN_LOOKAHEAD: u64 = 2;
const MAX_LOOKAHEAD: u64 = 1024;

/// A piece that is still to be written, wholly or in part.
pub(super) struct Task<'a> {
    pub(super) piece: usize,
    pub(super) dataset: &'a Dataset,
    pub(super) encoder: &'a dyn Encoder,
    pub(super) ids: Range<u64>,
    /// What an earlier run wrote.
    pub(super) saved: Reached,
}

impl Task<'_> {
    pub(super) fn rows(&self) -> u64 {
        self.ids.end - self.ids.start
    }

    pub(super) fn rows_left(&self) -> u64 {
        self.rows() - self.saved.rows
    }
}

/// The outcome of one job.
#[derive(Default)]
pub(super) struct Delivery {
    pub(super) task: usize,
    /// How many rows the job made.
    pub(super) rows: u64,
    /// The id after the last row in `block`, or `None` if another job delivers these rows.
    pub(super) block_end: Option<u64>,
    pub(super) block: Block,
}

struct Job {
    task: usize,
    ids: Range<u64>,
    block_end: u64,
    /// Set where one job would take too long over the whole block.
    shared_block: Option<Arc<SharedBlock>>,
}

pub(super) struct Production {
    pub(super) row_bytes: u64,
    pub(super) threads: usize,
}

impl Production {
    /// Gives `sink` the blocks of all tasks, each task's in order. One pipeline runs through them all, so no
    /// thread waits at the end of a file.
    pub(super) fn run(
        &self,
        tasks: &[Task<'_>],
        mut sink: impl FnMut(&mut Delivery) -> Result<()>,
    ) -> Result<()> {
        let total: u64 = tasks.iter().map(Task::rows_left).sum();
        let pipeline = Pipeline::for_items(self.threads, total);
        let block_rows = tasks.first().and_then(|task| task.encoder.block_rows());
        let most_rows = self.most_rows(block_rows);
        let share = pipeline.share_of(total);
        let job_rows = |task: &Task<'_>| task.dataset.job_rows_of(share).min(most_rows).max(1);

        let largest_job = tasks.iter().map(job_rows).max().unwrap_or(1);
        // Compression leaves a hashing thread little to do.
        let files = block_rows.map_or(self.files_at_once(largest_job), |_| 1);
        let at_once = (files / tasks.first().map_or(1, |task| task.encoder.buffers())).max(1);
        let left = tasks.iter().map(|task| {
            let ids = task.ids.start + task.saved.rows..task.ids.end;
            (ids, block_rows.unwrap_or(job_rows(task)))
        });
        let jobs = in_turns(left, at_once)
            .flat_map(|(task, block)| jobs_of_block(task, block, job_rows(&tasks[task])));
        let pipeline = pipeline.lookahead(self.lookahead(largest_job) as usize);
        pipeline.run_with(
            jobs.map(Ok),
            Worker::default,
            |worker, job, delivery| work(&tasks[job.task], &job, worker, delivery),
            |delivery: &mut Delivery| {
                sink(delivery)?;
                // Otherwise each of the many small buffers would in time grow to a block's size.
                if block_rows > Some(largest_job) {
                    delivery.block = Block::default();
                }
                Ok(())
            },
        )
    }

    /// How many files to write side by side, so that hashing keeps up. Quick rows have large jobs.
    fn files_at_once(&self, job_rows: u64) -> usize {
        let round = self.threads as u64 * job_rows * self.row_bytes;
        round.div_ceil(HASHED_BYTES).clamp(1, MOST_FILES_AT_ONCE) as usize
    }

    /// The rows of the largest job.
    fn most_rows(&self, block_rows: Option<u64>) -> u64 {
        let fitting = self.bytes_a_worker() / MIN_LOOKAHEAD / self.row_bytes;
        fitting.min(block_rows.unwrap_or(JOB_BYTES / self.row_bytes))
    }

    /// How many jobs of this many rows a worker may run ahead.
    fn lookahead(&self, job_rows: u64) -> u64 {
        let bytes = LOOKAHEAD_BYTES.min(self.bytes_a_worker());
        (bytes / (job_rows * self.row_bytes)).clamp(MIN_LOOKAHEAD, MAX_LOOKAHEAD)
    }

    fn bytes_a_worker(&self) -> u64 {
        IN_FLIGHT_BYTES / self.threads as u64
    }
}

#[derive(Default)]
struct Worker {
    rows: Rows,
    /// Buffers that sealing has emptied. New memory for a row group costs a tenth of its time.
    spare: Buffers,
}

fn work(task: &Task<'_>, job: &Job, worker: &mut Worker, delivery: &mut Delivery) -> Result<()> {
    let (Worker { rows, spare }, buffers) = (worker, &mut delivery.block.buffers);
    if buffers.is_empty() {
        *buffers = std::mem::take(spare);
    }
    buffers.resize(task.encoder.buffers(), Vec::new());
    buffers.iter_mut().for_each(Vec::clear);
    for batch in chunks(job.ids.clone(), task.dataset.batch_rows()) {
        let in_piece = batch.start - task.ids.start..batch.end - task.ids.start;
        task.dataset.fill(batch, rows)?;
        task.encoder.encode(&rows.columns(), in_piece, buffers);
    }

    let is_whole = (job.shared_block.as_ref()).is_none_or(|it| it.add(job.ids.start, buffers));
    delivery.task = job.task;
    delivery.rows = job.ids.end - job.ids.start;
    delivery.block_end = is_whole.then_some(job.block_end);
    if is_whole {
        task.encoder.seal(&mut delivery.block)?;
        let buffers = &mut delivery.block.buffers;
        if job.shared_block.is_none() && buffers.iter().all(Vec::is_empty) {
            *spare = std::mem::take(buffers);
        }
    }
    Ok(())
}

/// Each block with its task, given each task's rows and those of a block. A file is hashed by one
/// thread, so tasks take turns in groups of `at_once`. The one that is furthest behind comes next,
/// so that a small split eases the hashing of a large one throughout.
fn in_turns(
    tasks: impl Iterator<Item = (Range<u64>, u64)>,
    at_once: usize,
) -> impl Iterator<Item = (usize, Range<u64>)> {
    let blocks = tasks.enumerate().map(|(task, (ids, block_rows))| {
        let share_done = move |id: u64| (id - ids.start) as f64 / (ids.end - ids.start) as f64;
        chunks(ids, block_rows).map(move |block| ((share_done(block.start), task), block))
    });
    let groups = blocks.batching(move |rest| Some(rest.take(at_once).collect_vec()));
    let merged = (groups.take_while(|group| !group.is_empty()))
        .flat_map(|group| itertools::kmerge_by(group, |a: &(_, _), b: &(_, _)| a.0 < b.0));
    merged.map(|((_, task), block)| (task, block))
}

fn jobs_of_block(task: usize, block: Range<u64>, job_rows: u64) -> impl Iterator<Item = Job> {
    let block_end = block.end;
    let jobs = (block.end - block.start).div_ceil(job_rows) as usize;
    let done = Mutex::default();
    let shared_block = (jobs > 1).then(|| Arc::new(SharedBlock { jobs, done }));
    chunks(block, job_rows).map(move |ids| Job {
        task,
        ids,
        block_end,
        shared_block: shared_block.clone(),
    })
}

type Buffers = Vec<Vec<u8>>;

/// Collects a block from several jobs. Whichever ends last takes it all and compresses it, so
/// slow rows get small jobs and yet large blocks, and compression stays parallel.
struct SharedBlock {
    jobs: usize,
    done: Mutex<Vec<(u64, Buffers)>>,
}

impl SharedBlock {
    /// Takes a job's buffers. If it was the last, puts the whole block in their place and says so.
    fn add(&self, first_id: u64, buffers: &mut Buffers) -> bool {
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        done.push((first_id, std::mem::take(buffers)));
        if done.len() < self.jobs {
            return false;
        }
        done.sort_unstable_by_key(|(first_id, _)| *first_id);
        for buffer in 0..done[0].1.len() {
            let parts = done
                .iter_mut()
                .map(|(_, parts)| std::mem::take(&mut parts[buffer]));
            buffers.push(Vec::from_iter(parts).concat());
        }
        true
    }
}

#[test]
fn the_rows_in_flight_are_bounded_for_any_threads() {
    for threads in [1, 2, 16, 256, 1024] {
        for (row_bytes, block_rows) in [(90, Some(1 << 16)), (3000, Some(1 << 12)), (8, None)] {
            let production = Production { row_bytes, threads };
            let most_rows = production.most_rows(block_rows);
            for rows in [1, most_rows / 3, most_rows] {
                let jobs = threads as u64 * production.lookahead(rows);
                assert!(
                    jobs * rows * row_bytes <= IN_FLIGHT_BYTES,
                    "{threads} threads"
                );
            }
        }
    }
}

#[test]
fn tasks_of_a_group_advance_alike() {
    let order = |at_once| {
        let tasks = [0..8, 0..0, 4..7, 0..2].map(|rows| (rows, 2));
        Vec::from_iter(in_turns(tasks.into_iter(), at_once))
    };
    let [a, b, c, d] = [0..2, 2..4, 4..6, 6..8].map(|rows| (0, rows));
    let (e, f, g) = ((2, 4..6), (2, 6..7), (3, 0..2));
    assert!(order(1).iter().eq([&a, &b, &c, &d, &e, &f, &g]));
    assert!(order(3).iter().eq([&a, &e, &b, &c, &f, &d, &g]));
}

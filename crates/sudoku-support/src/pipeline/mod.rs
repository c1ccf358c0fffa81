//! Parallel work whose results keep their order.
//!
//! ```text
//!                  ┌─ worker ─┐
//! jobs ── in turn ─┼─ worker ─┼─ back in order ─► sink (the calling thread)
//!                  └─ worker ─┘                     │
//!                       ▲────── used buffers ───────┘
//! ```

mod queue;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Mutex;
use std::sync::mpsc::sync_channel;
use std::thread;

use anyhow::{Context, Result};

use queue::Queue;

/// What a pipeline's threads are called. Work on any other thread is work that no further core eases.
pub const WORKER: &str = "worker";
/// With up to so many, passing rows from one core to another costs more than taking turns to read.
pub const FEW_THREADS: usize = 2;

/// Runs jobs on a pool of threads and hands their results to one sink, in order, in bounded memory.
///
/// ```
/// use sudoku_support::pipeline::{Pipeline, chunks};
///
/// let mut squares = Vec::new();
/// Pipeline::new(2).run(
///     chunks(0..5, 2).map(Ok),
///     |numbers, buffer: &mut Vec<u64>| {
///         buffer.clear();
///         buffer.extend(numbers.map(|n| n * n));
///         Ok(())
///     },
///     |buffer| {
///         squares.extend_from_slice(buffer);
///         Ok(())
///     },
/// )?;
/// assert_eq!(squares, [0, 1, 4, 9, 16]);
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Pipeline {
    threads: usize,
    lookahead: usize,
}

impl Pipeline {
    /// A pipeline with this many workers. The sink runs beside them, on the calling thread.
    pub fn new(threads: usize) -> Self {
        Self {
            threads: threads.max(1),
            lookahead: 32,
        }
    }

    /// A pipeline with no more workers than there are `items` to work on.
    pub fn for_items(threads: usize, items: u64) -> Self {
        Self::new(items.min(threads as u64) as usize)
    }

    /// The most of `items` that a job should take, so that all workers end at about the same time.
    pub fn share_of(self, items: u64) -> u64 {
        items.div_ceil(4 * self.threads as u64)
    }

    /// Sets how many jobs each worker may run ahead of a slow one (32 unless set). Each of them
    /// holds a buffer, so raise this for small, uneven jobs and lower it for large ones.
    pub fn lookahead(self, jobs: usize) -> Self {
        Self {
            lookahead: jobs.max(1),
            ..self
        }
    }

    /// Has `work` fill a buffer for each job, and gives the buffers to `sink` in the jobs' order.
    ///
    /// Buffers are reused as the sink left them. Workers take turns to advance `jobs`, so it may
    /// read a stream. The first error in the jobs' order ends the run, after every earlier result
    /// has reached the sink.
    pub fn run<Job, Buffer: Default + Send>(
        self,
        jobs: impl Iterator<Item = Result<Job>> + Send,
        work: impl Fn(Job, &mut Buffer) -> Result<()> + Sync,
        sink: impl FnMut(&mut Buffer) -> Result<()>,
    ) -> Result<()> {
        self.run_with(jobs, || (), |(), job, buffer| work(job, buffer), sink)
    }

    /// Like [`Pipeline::run`], where each worker keeps a state of its own, such as a solver.
    pub fn run_with<State, Job, Buffer: Default + Send>(
        self,
        jobs: impl Iterator<Item = Result<Job>> + Send,
        new_state: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, Job, &mut Buffer) -> Result<()> + Sync,
        mut sink: impl FnMut(&mut Buffer) -> Result<()>,
    ) -> Result<()> {
        if cfg!(target_family = "wasm") {
            // It has no threads.
            let (mut state, mut buffer) = (new_state(), Buffer::default());
            for job in jobs {
                work(&mut state, job?, &mut buffer)?;
                sink(&mut buffer)?;
            }
            return Ok(());
        }
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads)
            .thread_name(|_| WORKER.to_owned())
            .build()
            .with_context(|| format!("can't start {} threads", self.threads))?;
        let queue = Queue::new(self.threads, self.lookahead);
        let jobs = Mutex::new(jobs);

        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| {
                let _guard = queue.abandon_on_panic();
                let mut state = new_state();
                while let Some((ticket, job, mut buffer)) = queue.take_job(&jobs) {
                    let result = job.and_then(|job| work(&mut state, job, &mut buffer));
                    queue.deliver(ticket, result.map(|()| buffer));
                }
            });
            let _guard = queue.abandon_on_drop();
            while let Some(result) = queue.next_result() {
                let mut buffer = result?;
                sink(&mut buffer)?;
                queue.recycle(buffer);
            }
            Ok(())
        })
    }

    /// Like [`Pipeline::run_with`], for jobs that take work to find, as in reading a file. Unless
    /// the workers are few, a thread of its own does that, so the reader stays in one cache.
    pub fn run_reading<State, Job: Send, Buffer: Default + Send>(
        self,
        jobs: impl Iterator<Item = Result<Job>> + Send,
        new_state: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, Job, &mut Buffer) -> Result<()> + Sync,
        sink: impl FnMut(&mut Buffer) -> Result<()>,
    ) -> Result<()> {
        thread::scope(|scope| {
            let jobs: Box<dyn Iterator<Item = _> + Send> = if self.threads <= FEW_THREADS {
                Box::new(jobs)
            } else {
                let (sender, found) = sync_channel(1);
                let read = move || {
                    for job in jobs {
                        let is_last = job.is_err();
                        if sender.send(job).is_err() || is_last {
                            break;
                        }
                    }
                };
                let reader = thread::Builder::new().name("reader".to_owned());
                (reader.spawn_scoped(scope, read)).context("can't start a thread")?;
                Box::new(found.into_iter())
            };
            self.run_with(jobs, new_state, work, sink)
        })
    }
}

/// Gathers `items` into jobs of `size`, of which the last may be shorter. An error takes the place
/// of the job that it falls in.
pub fn batches<T, E: Into<anyhow::Error>>(
    mut items: impl Iterator<Item = Result<T, E>>,
    size: usize,
) -> impl Iterator<Item = Result<Vec<T>>> {
    std::iter::from_fn(move || {
        let batch: Result<Vec<T>, E> = items.by_ref().take(size).collect();
        (!batch.as_ref().is_ok_and(Vec::is_empty)).then(|| batch.map_err(Into::into))
    })
}

/// Cuts `range` into consecutive ranges of `size`, of which the last may be shorter.
pub fn chunks(range: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> + Send {
    let Range { mut start, end } = range;
    std::iter::from_fn(move || {
        let chunk = start..start.saturating_add(size.max(1)).min(end);
        start = chunk.end;
        (!chunk.is_empty()).then_some(chunk)
    })
}

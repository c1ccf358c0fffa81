//! Work that releases the interpreter's lock, uses threads where they pay, and stops on Ctrl-C.
//!
//! No thread outlives its call unless that is interrupted, so a fork inherits no pool.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};
use std::{mem, panic, thread};

use anyhow::{Result, anyhow, ensure};
use pyo3::prelude::*;
use sudoku_sizes::{Rules, Size};
use sudoku_support::pipeline::{Pipeline, chunks};
use sudoku_support::threads;

use crate::failure::{raise, read_as};

const SIGNAL_CHECKS: Duration = Duration::from_millis(50);

/// Tells work that its caller has gone.
#[derive(Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// What is set when the work should end.
    pub fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0)
    }

    /// Fails if the work should end.
    pub fn check(&self) -> Result<()> {
        ensure!(!self.0.load(Relaxed), "interrupted");
        Ok(())
    }
}

/// Runs `work` on a thread of its own, while this one watches for signals.
///
/// A rare row or a trial run takes seconds and can't be stopped midway. So an interrupted call
/// returns at once, and leaves the work to end at its next check.
pub fn watched<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Stop) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    watched_in_parts(py, |stop, _| work(stop), |()| Ok(()))
}

/// Like [`watched`], for work that sends parts of its result to `receive`, on this thread.
fn watched_in_parts<T: Send + 'static, Part: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Stop, &SyncSender<Part>) -> Result<T> + Send + 'static,
    mut receive: impl FnMut(Part) -> Result<()> + Send,
) -> PyResult<T> {
    let (stop, (sender, parts)) = (Stop::default(), mpsc::sync_channel(2));
    let its_stop = stop.clone();
    let worker = thread::Builder::new().spawn(move || work(&its_stop, &sender))?;
    let mut watch = move || {
        let mut checked = Instant::now();
        loop {
            match parts.recv_timeout(SIGNAL_CHECKS) {
                Ok(part) => receive(part).map_err(raise)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return PyResult::Ok(()),
            }
            if checked.elapsed() >= SIGNAL_CHECKS {
                Python::attach(|py| py.check_signals())?;
                checked = Instant::now();
            }
        }
    };
    py.detach(move || {
        watch().inspect_err(|_| stop.0.store(true, Relaxed))?;
        let result = worker.join();
        (result.unwrap_or_else(|panic| panic::resume_unwind(panic))).map_err(raise)
    })
}

/// `threads=`, which is all cores unless given.
#[derive(Clone, Copy)]
pub struct Threads(Option<usize>);

impl Threads {
    pub fn get(self) -> usize {
        self.0.unwrap_or_else(threads::all)
    }
}

impl FromPyObject<'_, '_> for Threads {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if given.is_none() {
            return Ok(Self(None));
        }
        Ok(Self(Some(read_as("threads", &given, threads::parse)?)))
    }
}

/// What rows cost, in numbers of rows. No answer depends on it.
#[derive(Clone, Copy)]
pub struct Pace {
    /// The most that a worker takes at once.
    pub job: usize,
    /// Fewer than this aren't worth starting a thread.
    pub worth_a_thread: usize,
    /// Up to this many never take long enough to need watching.
    pub brief: usize,
}

impl Pace {
    /// A single large board can take seconds.
    pub fn for_size(self, size: Size) -> Self {
        match Rules::new(size).may_give_up() {
            true => Self {
                job: self.job.min(8),
                worth_a_thread: 8,
                brief: 0,
            },
            false => self,
        }
    }
}

/// Some number of rows, to be worked through in order.
pub struct Task {
    pub rows: usize,
    pub pace: Pace,
    pub threads: Threads,
}

impl Task {
    /// Has `work` fill a buffer for each range of rows, and gives those to `keep` on this thread.
    pub fn run<Buffer: Default + Send + 'static>(
        self,
        py: Python<'_>,
        work: impl Fn(Range<usize>, &mut Buffer, &Stop) -> Result<()> + Send + Sync + 'static,
        mut keep: impl FnMut(&Buffer) -> Result<()> + Send,
    ) -> PyResult<()> {
        if self.rows <= self.pace.brief {
            let whole = || self.in_order(work, &Stop::default(), |buffer| keep(buffer));
            return py.detach(whole).map_err(raise);
        }
        let (give_back, used) = mpsc::channel();
        let whole = move |stop: &Stop, parts: &SyncSender<Buffer>| {
            self.in_order(work, stop, |buffer| {
                let full = mem::replace(buffer, used.try_recv().unwrap_or_default());
                parts.send(full).map_err(|_| anyhow!("interrupted"))
            })
        };
        watched_in_parts(py, whole, move |buffer| {
            keep(&buffer)?;
            let _ = give_back.send(buffer);
            Ok(())
        })
    }

    fn in_order<Buffer: Default + Send>(
        &self,
        work: impl Fn(Range<usize>, &mut Buffer, &Stop) -> Result<()> + Sync,
        stop: &Stop,
        mut sink: impl FnMut(&mut Buffer) -> Result<()>,
    ) -> Result<()> {
        let work = |rows: Range<u64>, buffer: &mut Buffer| {
            stop.check()?;
            work(rows.start as usize..rows.end as usize, buffer, stop)
        };
        let workers = match self.rows / self.pace.worth_a_thread {
            0 | 1 => 1,
            most => self.threads.get().min(most),
        };
        let job = self.rows.div_ceil(workers).min(self.pace.job);
        let mut jobs = chunks(0..self.rows as u64, job as u64);
        if workers == 1 {
            let mut buffer = Buffer::default();
            return jobs
                .try_for_each(|job| work(job, &mut buffer).and_then(|()| sink(&mut buffer)));
        }
        // Jobs of many rows take even times, and many such buffers would flood the cache.
        let lookahead = if job > 1024 { 2 } else { 8 };
        (Pipeline::new(workers).lookahead(lookahead)).run(jobs.map(Ok), work, sink)
    }
}

//! Work that releases the interpreter's lock, uses threads where they pay, and stops on Ctrl-C.
//!
//! No thread outlives its call unless that is interrupted, so a fork inherits no pool.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{iter, mem, panic, thread};

use anyhow::{Result, anyhow, ensure};
use pyo3::prelude::*;
use sudoku_sizes::Rules;
use sudoku_support::pipeline::Pipeline;
use sudoku_support::threads;

use crate::failure::{Failure, Raising};
use crate::keywords;

const SIGNAL_CHECKS: Duration = Duration::from_millis(50);

/// Tells work that its caller has gone.
#[derive(Clone, Default)]
pub struct Stop(pub Arc<AtomicBool>);

impl Stop {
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
) -> Result<T> {
    watched_in_parts(py, |stop, _| work(stop), |()| Ok(()))
}

/// Like [`watched`], for work that sends parts of its result to `receive`, on this thread.
fn watched_in_parts<T: Send + 'static, Part: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Stop, &SyncSender<Part>) -> Result<T> + Send + 'static,
    mut receive: impl FnMut(Part) -> Result<()> + Send,
) -> Result<T> {
    let (stop, (sender, parts)) = (Stop::default(), mpsc::sync_channel(2));
    let its_stop = stop.clone();
    let worker = thread::Builder::new().spawn(move || work(&its_stop, &sender))?;
    let mut watch = move || {
        let mut checked = Instant::now();
        loop {
            match parts.recv_timeout(SIGNAL_CHECKS) {
                Ok(part) => receive(part)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return anyhow::Ok(()),
            }
            if checked.elapsed() >= SIGNAL_CHECKS {
                Python::attach(|py| py.check_signals())?;
                checked = Instant::now();
            }
        }
    };
    py.detach(move || {
        watch().inspect_err(|_| stop.0.store(true, Relaxed))?;
        (worker.join()).unwrap_or_else(|panic| panic::resume_unwind(panic))
    })
}

/// Does jobs that take well under a millisecond on this thread and on so many `others`, in any order.
///
/// Between its jobs this thread watches for signals, so no thread has to wait for another.
pub fn shared<Job, State: Default + Send>(
    py: Python<'_>,
    others: usize,
    jobs: impl Iterator<Item = Job> + Send,
    own_state: &mut State,
    work: impl Fn(Job, &mut State) -> Result<()> + Sync,
) -> Result<()> {
    let jobs = Mutex::new(Some(jobs));
    let lock = || jobs.lock().unwrap_or_else(PoisonError::into_inner);
    let run = |state: &mut State, after_each: &mut dyn FnMut() -> Result<()>| {
        let mut own = iter::from_fn(|| lock().as_mut()?.next());
        let done = own.try_for_each(|job| work(job, state).and_then(|()| after_each()));
        done.inspect_err(|_| *lock() = None)
    };
    let mut checked = Instant::now();
    let mut watch = move || {
        if checked.elapsed() >= SIGNAL_CHECKS {
            Python::attach(|py| py.check_signals())?;
            checked = Instant::now();
        }
        Ok(())
    };
    py.detach(|| {
        thread::scope(|scope| {
            let help = || run(&mut State::default(), &mut || Ok(()));
            let start = |_| thread::Builder::new().spawn_scoped(scope, help);
            let others: Vec<_> = (0..others).map(start).collect::<Result<_, _>>()?;
            run(own_state, &mut watch)?;
            (others.into_iter()).try_for_each(|it| {
                it.join()
                    .unwrap_or_else(|panic| panic::resume_unwind(panic))
            })
        })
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
    type Error = Failure;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> Raising<Self> {
        let read = || keywords::read("threads", &given.to_string(), threads::parse);
        Ok(Self((!given.is_none()).then(read).transpose()?))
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
    /// A single large board or variant can take seconds.
    pub fn for_rules(self, rules: &Rules) -> Self {
        match rules.may_give_up() {
            true => Self {
                job: self.job.min(8),
                worth_a_thread: 8,
                brief: 0,
            },
            false => self,
        }
    }

    pub fn workers(self, rows: usize, threads: Threads) -> usize {
        match rows / self.worth_a_thread {
            0 | 1 => 1,
            most => threads.get().min(most),
        }
    }

    /// Has `work` fill a buffer for each range of the rows, and gives those to `keep`, in order and
    /// on this thread.
    pub fn run<Buffer: Default + Send + 'static>(
        self,
        py: Python<'_>,
        rows: usize,
        threads: Threads,
        work: impl Fn(Range<usize>, &mut Buffer, &Stop) -> Result<()> + Send + Sync + 'static,
        mut keep: impl FnMut(&Buffer) -> Result<()> + Send,
    ) -> Result<()> {
        let workers = self.workers(rows, threads);
        let job = rows.div_ceil(workers).min(self.job).max(1);
        let in_order = move |stop: &Stop, sink: &mut dyn FnMut(&mut Buffer) -> Result<()>| {
            let work = |job, buffer: &mut _| stop.check().and_then(|()| work(job, buffer, stop));
            let mut jobs = (0..rows).step_by(job).map(|at| at..rows.min(at + job));
            if workers == 1 {
                let buffer = &mut Buffer::default();
                return jobs.try_for_each(|job| work(job, buffer).and_then(|()| sink(buffer)));
            }
            // Jobs of many rows take even times, and many such buffers would flood the cache.
            let lookahead = if job > 1024 { 2 } else { 8 };
            (Pipeline::new(workers).lookahead(lookahead)).run(jobs.map(Ok), work, sink)
        };
        if rows <= self.brief {
            return py.detach(|| in_order(&Stop::default(), &mut |buffer| keep(buffer)));
        }
        let (give_back, used) = mpsc::channel();
        let whole = move |stop: &Stop, parts: &SyncSender<Buffer>| {
            in_order(stop, &mut |buffer| {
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
}

//! Reads a stored file's rows on several threads, for as long as they are all alike.
//!
//! ```text
//!             ┌─ fork ─┐
//! stretches ──┼─ fork ─┼─ parcels, in order ─► the reader, which hands them on untouched
//!             └─ fork ─┘
//! ```
//!
//! At the first row that is otherwise, the reader takes over, and tries again some lines later.

use std::collections::VecDeque;
use std::mem;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::{self, JoinHandle};

use sudoku_sizes::Size;
use sudoku_support::pipeline::{FEW_THREADS, Pipeline};

use crate::decode::Rows;
use crate::decode::fork::{Fork, Place};

/// Each holds a file and a few megabytes.
const MOST_THREADS: usize = 32;
/// How many lines the reader takes itself at first. Each attempt that soon ends doubles them.
const FIRST_PAUSE: u64 = 1024;
/// An attempt has paid if it brought this many times the lines of the pause before it.
const PAYING: u64 = 16;

/// What consecutive rows are gathered in.
pub(crate) trait Load: Send + 'static {
    /// The rows of a full one.
    const ROWS: usize;
    /// The lines of a stretch of text: a little less than some full ones have.
    const STRETCH: u64;

    fn new(size: Size) -> Self;

    /// How many rows it has left.
    fn rows(&self) -> usize;

    /// A fork doesn't know how many lines come before its stretch.
    fn move_down(&mut self, lines: u64);
}

struct Stretch<L> {
    loads: Vec<L>,
    /// From its start to the last row that was read.
    read: Option<Range<Place>>,
    is_whole: bool,
}

impl<L> Default for Stretch<L> {
    fn default() -> Self {
        Self {
            loads: Vec::new(),
            read: None,
            is_whole: false,
        }
    }
}

impl<L: Load> Stretch<L> {
    fn read(
        fork: &mut Fork,
        range: Range<u64>,
        add: impl Fn(&mut Fork, &mut L) -> Option<()>,
    ) -> Option<Self> {
        let (last, start) = (fork.load(range)?, fork.rows.place()?);
        let (mut loads, mut end) = (Vec::<L>::new(), start);
        while end.offset < last {
            if loads.last().is_none_or(|load| load.rows() >= L::ROWS) {
                loads.push(L::new(fork.rows.row.size));
            }
            if add(fork, loads.last_mut()?).is_none() {
                break;
            }
            end = fork.rows.place()?;
        }
        Some(Self {
            loads,
            read: Some(start..end),
            is_whole: end.offset == last,
        })
    }
}

struct Attempt<L> {
    stretches: Receiver<Stretch<L>>,
    reached: Place,
    /// After the receiver, whose end tells the threads to stop.
    _threads: Joined,
}

struct Joined(Option<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        // The reader meets whatever went wrong there again.
        let _ = self.0.take().map(JoinHandle::join);
    }
}

pub(crate) struct Ahead<L> {
    threads: usize,
    pause: u64,
    /// The line from which to make an attempt.
    due: u64,
    attempt: Option<Attempt<L>>,
    ready: VecDeque<L>,
}

impl<L: Load> Ahead<L> {
    /// With few threads, it leaves all to the reader.
    pub(crate) fn new(threads: usize) -> Self {
        Self {
            threads: threads.min(MOST_THREADS),
            pause: FIRST_PAUSE,
            due: FIRST_PAUSE,
            attempt: None,
            ready: VecDeque::new(),
        }
    }

    #[inline]
    pub(crate) fn is_on(&self) -> bool {
        self.threads > FEW_THREADS
    }

    pub(crate) fn is_due(&self, rows: &Rows) -> bool {
        self.is_on() && self.attempt.is_none() && self.ready.is_empty() && rows.line() >= self.due
    }

    /// Starts an attempt. `add` adds a fork's next rows to a load, or else changes nothing in it.
    /// Until [`Self::front`] gives nothing, the reader must leave its rows alone.
    pub(crate) fn start(
        &mut self,
        rows: &mut Rows,
        add: impl Fn(&mut Fork, &mut L) -> Option<()> + Send + Sync + 'static,
    ) {
        let Some(reached) = rows.place() else { return };
        let Some((ranges, forks)) = rows.forks(reached, self.threads, L::STRETCH) else {
            return self.threads = 1;
        };
        let (sender, stretches) = sync_channel(0);
        let (pipeline, forks) = (Pipeline::new(self.threads).lookahead(1), Mutex::new(forks));
        let run = move || {
            let take_fork = || forks.lock().ok()?.pop();
            let work = |own: &mut Option<Fork>, range, stretch: &mut Stretch<L>| {
                let read = own.as_mut().and_then(|it| Stretch::read(it, range, &add));
                *stretch = read.unwrap_or_default();
                own.take_if(|_| !stretch.is_whole);
                Ok(())
            };
            let _ = pipeline.run_with(ranges.map(Ok), take_fork, work, |stretch| {
                anyhow::ensure!(sender.send(mem::take(stretch)).is_ok());
                Ok(())
            });
        };
        self.due = reached.line;
        self.attempt = Some(Attempt {
            stretches,
            reached,
            _threads: Joined(
                thread::Builder::new()
                    .name("ahead".to_owned())
                    .spawn(run)
                    .ok(),
            ),
        });
    }

    /// The load with the next rows, unless it is the reader's turn.
    pub(crate) fn front(&mut self, rows: &mut Rows) -> Option<&mut L> {
        loop {
            match self.ready.front() {
                Some(load) if load.rows() > 0 => return self.ready.front_mut(),
                Some(_) => drop(self.ready.pop_front()),
                None => self.receive(rows)?,
            }
        }
    }

    fn receive(&mut self, rows: &mut Rows) -> Option<()> {
        let attempt = self.attempt.as_mut()?;
        let (mut stretch, from) = (
            attempt.stretches.recv().unwrap_or_default(),
            attempt.reached,
        );
        let read = stretch.read.filter(|read| read.start.offset == from.offset);
        if let Some(Range { start, end }) = read {
            let lines = from.line - start.line;
            stretch.loads.iter_mut().for_each(|it| it.move_down(lines));
            self.ready.extend(stretch.loads);
            (attempt.reached.offset, attempt.reached.line) = (end.offset, end.line + lines);
            if stretch.is_whole {
                return Some(());
            }
        }
        let reached = self.attempt.take()?.reached;
        rows.go_to(reached);
        if reached.line - self.due < PAYING * self.pause {
            self.pause *= 2;
        }
        self.due = reached.line + self.pause;
        Some(())
    }
}

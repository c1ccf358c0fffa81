//! The state that workers and the sink share.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

pub(super) struct Queue<Buffer> {
    state: Mutex<State<Buffer>>,
    has_room: Condvar,
    has_result: Condvar,
    /// This many open jobs keep everyone busy while all jobs take equally long.
    usual_window: usize,
    /// The window widens to this only behind a slow job. Behind a slow sink, running further
    /// ahead would gain nothing and push the buffers out of the cache.
    widest_window: usize,
}

struct State<Buffer> {
    /// The jobs that the sink hasn't had yet, oldest first; `None` while one is running.
    open: VecDeque<Option<Result<Buffer>>>,
    oldest_ticket: u64,
    spare_buffers: Vec<Buffer>,
    /// No job will be added: they ran out, or one failed.
    closed: bool,
    /// Nobody will take or deliver the remaining results.
    abandoned: bool,
}

impl<Buffer> State<Buffer> {
    fn oldest_is_running(&self) -> bool {
        matches!(self.open.front(), Some(None))
    }

    fn takes_jobs(&self) -> bool {
        !self.closed && !self.abandoned
    }
}

impl<Buffer: Default> Queue<Buffer> {
    pub(super) fn new(threads: usize, lookahead: usize) -> Self {
        Self {
            state: Mutex::new(State {
                open: VecDeque::new(),
                oldest_ticket: 0,
                spare_buffers: Vec::new(),
                closed: false,
                abandoned: false,
            }),
            has_room: Condvar::new(),
            has_result: Condvar::new(),
            usual_window: threads * lookahead.min(4),
            widest_window: threads.saturating_mul(lookahead),
        }
    }

    /// Waits for room, then takes the next job, with its place in the order and a buffer.
    pub(super) fn take_job<Job>(
        &self,
        jobs: &Mutex<impl Iterator<Item = Result<Job>>>,
    ) -> Option<(u64, Result<Job>, Buffer)> {
        // Holding this lock throughout gives out tickets in the jobs' order.
        let mut jobs = jobs.lock().ok()?;
        let is_full = |state: &mut State<Buffer>| {
            let window = match state.oldest_is_running() {
                true => self.widest_window,
                false => self.usual_window,
            };
            state.takes_jobs() && state.open.len() >= window
        };
        let waited = self.has_room.wait_while(self.lock(), is_full);
        if !waited.ok()?.takes_jobs() {
            return None;
        }

        // The state is unlocked here, so the sink goes on while a reader waits for input.
        let job = jobs.next();
        let mut state = self.lock();
        state.closed |= !matches!(job, Some(Ok(_)));
        let Some(job) = job else {
            self.has_result.notify_one();
            return None;
        };
        let ticket = state.oldest_ticket + state.open.len() as u64;
        state.open.push_back(None);
        Some((ticket, job, state.spare_buffers.pop().unwrap_or_default()))
    }

    pub(super) fn deliver(&self, ticket: u64, result: Result<Buffer>) {
        let mut state = self.lock();
        let place = (ticket - state.oldest_ticket) as usize;
        state.closed |= result.is_err();
        state.open[place] = Some(result);
        drop(state);
        if place == 0 {
            self.has_result.notify_one();
        }
    }

    /// Waits for the oldest job's result; `None` after the last.
    pub(super) fn next_result(&self) -> Option<Result<Buffer>> {
        let must_wait = |state: &mut State<Buffer>| {
            let more_may_come = state.open.is_empty() && !state.closed;
            !state.abandoned && (state.oldest_is_running() || more_may_come)
        };
        let mut state = self.has_result.wait_while(self.lock(), must_wait).ok()?;
        if state.abandoned {
            return None;
        }
        let result = state.open.pop_front()?;
        state.oldest_ticket += 1;
        drop(state);
        self.has_room.notify_one();
        result
    }

    pub(super) fn recycle(&self, buffer: Buffer) {
        self.lock().spare_buffers.push(buffer);
    }
}

impl<Buffer> Queue<Buffer> {
    /// For the sink: once it has left, workers must not wait for room.
    pub(super) fn abandon_on_drop(&self) -> Guard<'_, Buffer> {
        Guard {
            queue: self,
            only_on_panic: false,
        }
    }

    /// For a worker: if it panics, the sink must not wait for its result.
    pub(super) fn abandon_on_panic(&self) -> Guard<'_, Buffer> {
        Guard {
            queue: self,
            only_on_panic: true,
        }
    }

    fn lock(&self) -> MutexGuard<'_, State<Buffer>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Guard<'a, Buffer> {
    queue: &'a Queue<Buffer>,
    only_on_panic: bool,
}

impl<Buffer> Drop for Guard<'_, Buffer> {
    fn drop(&mut self) {
        if !self.only_on_panic || std::thread::panicking() {
            self.queue.lock().abandoned = true;
            self.queue.has_room.notify_all();
            self.queue.has_result.notify_all();
        }
    }
}

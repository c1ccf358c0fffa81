//! The `--stats` option: what the solvers of a run have spent.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::bench::table::{duration, rate, three_digits};
use anyhow::Result;
use clap::Args;
use sudoku_program::report::{self, Answer};
use sudoku_support::count;

/// The option, and the totals of all threads.
#[derive(Args, Debug)]
#[command(about = None, long_about = None)]
pub struct Stats {
    /// End with the solver's guesses and time on stderr
    #[arg(long)]
    stats: bool,

    #[arg(skip)]
    totals: Mutex<Totals>,
}

#[derive(Debug, Default)]
struct Totals {
    puzzles: u64,
    guesses: u64,
    time: Duration,
}

impl Stats {
    /// Runs `work`, which searches `puzzles` puzzles and returns its guesses.
    pub fn time<T>(
        &self,
        puzzles: usize,
        work: impl FnOnce() -> T,
        guesses: impl Fn(&T) -> u64,
    ) -> T {
        let started = Instant::now();
        let (found, time) = (work(), started.elapsed());
        let mut totals = self.totals.lock().unwrap_or_else(PoisonError::into_inner);
        totals.puzzles += puzzles as u64;
        totals.guesses = totals.guesses.saturating_add(guesses(&found));
        totals.time += time;
        found
    }

    /// Prints the totals if they were asked for and the run came to its end.
    pub fn after(&self, run: Result<Answer>) -> Result<Answer> {
        if self.stats && run.is_ok() {
            let totals = self.totals.lock().unwrap_or_else(PoisonError::into_inner);
            report::note(totals.describe());
        }
        run
    }
}

impl Totals {
    fn describe(&self) -> String {
        let (puzzles, guesses) = (count::grouped(self.puzzles), count::grouped(self.guesses));
        if self.puzzles == 0 {
            return "puzzles: 0".to_owned();
        }
        let each = |total: f64| total / self.puzzles as f64;
        let seconds = self.time.as_secs_f64();
        format!(
            "puzzles: {puzzles}\nguesses: {guesses} ({} a puzzle)\n\
             time:    {} in the solver ({} a puzzle, {} a second on one thread)",
            three_digits(each(self.guesses as f64)),
            duration(seconds),
            duration(each(seconds)),
            rate(each(seconds).recip()),
        )
    }
}

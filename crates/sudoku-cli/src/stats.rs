//! The `--stats` option: what the solvers of a run have spent.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use clap::Args;
use sudoku_program::report;
use sudoku_support::count::grouped;

use crate::bench::table::{duration, rate, three_digits};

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
    /// Counts a search that has just ended.
    pub fn add(&self, started: Instant, puzzles: usize, guesses: u64) {
        let time = started.elapsed();
        let mut totals = self.totals.lock().unwrap_or_else(PoisonError::into_inner);
        totals.puzzles += puzzles as u64;
        totals.guesses = totals.guesses.saturating_add(guesses);
        totals.time += time;
    }

    /// Prints the totals, if they were asked for.
    pub fn report(&self) {
        let totals = self.totals.lock().unwrap_or_else(PoisonError::into_inner);
        let (seconds, each) = (totals.time.as_secs_f64(), 1.0 / totals.puzzles as f64);
        if self.stats {
            report::note(format_args!("puzzles: {}", grouped(totals.puzzles)));
        }
        if self.stats && totals.puzzles > 0 {
            report::note(format_args!(
                "guesses: {} ({} a puzzle)\n\
                 time:    {} in the solver ({} a puzzle, {} a second on one thread)",
                grouped(totals.guesses),
                three_digits(totals.guesses as f64 * each),
                duration(seconds),
                duration(seconds * each),
                rate((seconds * each).recip()),
            ));
        }
    }
}

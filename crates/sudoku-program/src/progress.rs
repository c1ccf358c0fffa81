//! A progress bar on stderr, drawn only on a terminal.

use std::fmt::{Display, Write};
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressState, ProgressStyle};
use sudoku_support::count;

use crate::report;

const WITH_TOTAL: &str = "{wide_bar} {human_pos}/{human_len} {msg}, {rate}/s, {eta} left";
const WITHOUT_TOTAL: &str = "{spinner} {human_pos} {msg}, {rate}/s, {elapsed}";

/// Counts finished work. The bar is erased when this is dropped.
#[derive(Debug)]
pub struct Progress {
    bar: ProgressBar,
    noun: &'static str,
    started: Instant,
    quiet: bool,
}

impl Progress {
    /// Starts counting things called `noun` (singular), of which there may be a known `total`.
    pub fn new(noun: &'static str, total: Option<u64>, quiet: bool) -> Self {
        let target = match quiet {
            true => ProgressDrawTarget::hidden(),
            false => ProgressDrawTarget::stderr(),
        };
        let bar = ProgressBar::with_draw_target(total, target)
            .with_style(style(total.is_some()))
            .with_message(format!("{noun}s"))
            .with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self {
            bar,
            noun,
            started: Instant::now(),
            quiet,
        }
    }

    /// Like [`Progress::new`], for a command that prints its results: where they go to the
    /// terminal too, they show the progress themselves and a bar would garble them.
    pub fn beside_stdout(noun: &'static str, total: Option<u64>, quiet: bool) -> Self {
        Self::new(noun, total, quiet || io::stdout().is_terminal())
    }

    /// Counts `done` more.
    pub fn advance(&self, done: u64) {
        self.bar.inc(done);
    }

    /// Writes a line to stderr without tearing the bar.
    pub fn note(&self, message: impl Display) {
        self.bar.suspend(|| report::note(message));
    }

    /// Replaces the bar with a line such as `wrote 10 rows to a.csv in 0.02 s (500 rows/s)`,
    /// given `wrote` and `to a.csv`. Logs get this line too; quiet runs don't.
    pub fn summarize(self, verb: &str, place: impl Display) {
        self.bar.finish_and_clear();
        if self.quiet {
            return;
        }
        let done = self.bar.position();
        let seconds = self.started.elapsed().as_secs_f64();
        report::note(format_args!(
            "{verb} {} {place} in {seconds:.2} s ({} {}s/s)",
            count::of(done, self.noun),
            rate(done as f64 / seconds),
            self.noun,
        ));
    }
}

fn style(has_total: bool) -> ProgressStyle {
    ProgressStyle::with_template(if has_total { WITH_TOTAL } else { WITHOUT_TOTAL })
        .expect("the templates are well formed")
        .with_key("rate", |state: &ProgressState, out: &mut dyn Write| {
            let _ = out.write_str(&rate(state.per_sec()));
        })
}

fn rate(per_second: f64) -> String {
    match per_second < 10.0 {
        true => format!("{per_second:.2}"),
        false => count::grouped(per_second as u64),
    }
}

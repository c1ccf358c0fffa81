//! Progress on stderr: a bar on a terminal, and a line a minute in a log.

use std::fmt::{Display, Write};
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use indicatif::{
    HumanDuration, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressState, ProgressStyle,
};
use sudoku_support::count;

use crate::report;

const WITH_TOTAL: &str = "{wide_bar} {human_pos}/{human_len} {msg}, {rate}/s, {eta} left";
const WITHOUT_TOTAL: &str = "{spinner} {human_pos} {msg}, {rate}/s, {elapsed}";
const LOG_INTERVAL: Duration = Duration::from_secs(60);

/// Counts finished work. The bar is erased when this is dropped.
#[derive(Debug)]
pub struct Progress {
    bar: ProgressBar,
    noun: &'static str,
    quiet: bool,
    /// The log ends when this is dropped.
    log: Option<Sender<()>>,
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
        let counter = bar.clone();
        let log_line =
            move || report::note(line(counter.position(), total, noun, counter.elapsed()));
        let is_logged = bar.is_hidden() && !quiet;
        Self {
            log: is_logged.then(|| ticker(LOG_INTERVAL, log_line)),
            bar,
            noun,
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
    pub fn summarize(mut self, verb: &str, place: impl Display) {
        drop(self.log.take());
        self.bar.finish_and_clear();
        if self.quiet {
            return;
        }
        let done = self.bar.position();
        let seconds = self.bar.elapsed().as_secs_f64();
        report::note(format_args!(
            "{verb} {} {place} in {seconds:.2} s ({} {}s/s)",
            count::of(done, self.noun),
            rate(done as f64 / seconds),
            self.noun,
        ));
    }
}

/// Does something at intervals until the result is dropped, even while the work is stuck.
fn ticker(interval: Duration, tick: impl Fn() + Send + 'static) -> Sender<()> {
    let (stop, stopped) = mpsc::channel();
    // A run goes on without its log if the system has no thread to spare.
    let _ = thread::Builder::new().spawn(move || {
        while stopped.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
            tick();
        }
    });
    stop
}

/// What a log is told. The time left supposes the mean rate so far.
fn line(done: u64, total: Option<u64>, noun: &str, elapsed: Duration) -> String {
    let per_second = done as f64 / elapsed.as_secs_f64();
    let speed = format!("{} {noun}s/s", rate(per_second));
    let Some(total) = total else {
        return format!("{} so far, {speed}", count::of(done, noun));
    };
    // No more than the crate that words it can add up.
    let seconds = (total.saturating_sub(done) as f64 / per_second).min(1e15);
    let left = match done {
        0 => String::new(),
        _ => format!(", {} left", HumanDuration(Duration::from_secs_f64(seconds))),
    };
    let (done, total) = (count::grouped(done), count::of(total, noun));
    format!("{done} of {total}, {speed}{left}")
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_line_gives_the_time_left_where_it_is_known() {
        let after_a_minute = |done, total| line(done, total, "row", Duration::from_secs(60));
        assert_eq!(
            after_a_minute(6000, Some(48_000)),
            "6,000 of 48,000 rows, 100 rows/s, 7 minutes left"
        );
        assert_eq!(after_a_minute(0, Some(9)), "0 of 9 rows, 0.00 rows/s");
        assert_eq!(after_a_minute(6000, None), "6,000 rows so far, 100 rows/s");
        assert!(after_a_minute(1, Some(u64::MAX)).ends_with("years left"));
    }

    #[test]
    fn a_ticker_ticks_until_it_is_dropped() {
        let (sender, ticks) = mpsc::channel();
        let start = |interval| {
            let sender = sender.clone();
            ticker(interval, move || sender.send(()).unwrap())
        };
        drop(start(Duration::MAX));
        assert_eq!(ticks.try_iter().count(), 0);
        let ticker = start(Duration::from_millis(1));
        assert_eq!(ticks.iter().take(3).count(), 3);
        drop((ticker, sender));
        // This ends only once both threads have let go of their senders.
        ticks.iter().for_each(drop);
    }

    #[test]
    fn a_run_has_a_bar_or_a_log_unless_it_is_quiet() {
        assert!(Progress::new("row", None, true).log.is_none());
        let loud = Progress::new("row", None, false);
        assert_eq!(loud.log.is_some(), loud.bar.is_hidden());
    }
}

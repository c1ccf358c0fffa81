//! How thoroughly, and by which clock, to measure.

use std::env::consts::{ARCH, OS};
use std::num::NonZeroUsize;
use std::time::Duration;

use serde_json::{Value, json};
use sudoku_core::Backend;
use sudoku_support::threads;

use super::sample::Clock;

/// The options of every benchmark.
#[derive(clap::Args, Clone, Copy, Debug)]
#[command(about = None, long_about = None)]
pub struct Timing {
    /// Use small inputs and one repeat: enough to see that everything works
    #[arg(long)]
    pub quick: bool,

    /// Time each case this often and keep its best [default: 3, or 1 with --quick]
    #[arg(long, value_name = "N")]
    pub repeats: Option<NonZeroUsize>,

    /// What to measure
    #[arg(long, value_enum, default_value_t = Clock::Wall)]
    pub clock: Clock,
}

impl Timing {
    /// `full`, or `quick` under `--quick`.
    pub fn size<T>(self, full: T, quick: T) -> T {
        if self.quick { quick } else { full }
    }

    pub(super) fn repeats(self) -> usize {
        self.repeats.map_or(self.size(3, 1), NonZeroUsize::get)
    }

    /// How long a function is called for in one repeat.
    pub(super) fn slice(self) -> Duration {
        Duration::from_millis(self.size(200, 20))
    }

    /// What a solver's allowances of time and puzzles are divided by.
    pub(super) fn shrink(self) -> u32 {
        self.size(1, 50)
    }

    /// The [conditions](Self::conditions), for a program to read.
    pub fn json(self) -> Value {
        json!({
            "clock": self.clock,
            "repeats": self.repeats(),
            "quick": self.quick,
            "arch": ARCH,
            "os": OS,
            "backend": Backend::best().name(),
            "cores": threads::all(),
        })
    }

    /// A sentence on how and where the figures are measured.
    pub fn conditions(self) -> String {
        let clock = match self.clock {
            Clock::Wall => "Wall time",
            Clock::Cpu => "CPU time (wall time where threads or a disk are compared)",
        };
        let (repeats, vectors, cores) = (self.repeats(), Backend::best().name(), threads::all());
        let caveat = self.size("", " Quick mode: start-up weighs heavily on these figures.");
        format!(
            "{clock}, best of {repeats}, on {ARCH} {OS} with {vectors} and {cores} logical cores.{caveat}"
        )
    }
}

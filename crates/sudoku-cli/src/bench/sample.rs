//! One timing.

use std::time::{Duration, Instant};

use anyhow::Result;
use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};

/// Which time counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Clock {
    /// Elapsed time
    #[default]
    Wall,
    /// User and system time of all threads, which a busy machine disturbs less
    Cpu,
}

/// What one run of a case did, and what it cost.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sample {
    /// Grids, puzzles or whatever else the comparison counts.
    pub items: u64,
    /// Elapsed time.
    pub wall: Duration,
    /// User and system time.
    pub cpu: Duration,
    /// Peak resident memory, known for whole processes only.
    pub peak_bytes: Option<u64>,
}

impl Sample {
    /// Times one call of `work`, which handles `items` items.
    pub fn of(items: u64, work: impl FnOnce() -> Result<()>) -> Result<Self> {
        let (wall, cpu) = (Instant::now(), ProcessTime::try_now()?);
        work()?;
        Ok(Self {
            items,
            cpu: cpu.try_elapsed()?,
            wall: wall.elapsed(),
            peak_bytes: None,
        })
    }

    pub(super) fn time(&self, clock: Clock) -> Duration {
        match clock {
            Clock::Wall => self.wall,
            Clock::Cpu => self.cpu,
        }
    }

    pub(super) fn per_second(&self, clock: Clock) -> f64 {
        self.items as f64 / self.time(clock).as_secs_f64()
    }
}

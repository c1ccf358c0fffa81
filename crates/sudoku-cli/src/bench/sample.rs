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
    pub wall: Duration,
    /// User and system time.
    pub cpu: Duration,
    /// Peak resident memory, known for whole processes only.
    pub peak_bytes: Option<u64>,
}

impl Sample {
    pub fn new(items: u64, wall: Duration, cpu: Duration) -> Self {
        Self {
            items,
            wall,
            cpu,
            peak_bytes: None,
        }
    }

    /// Times one call of `work`, which says how many items it has handled.
    pub fn of(work: impl FnOnce() -> Result<u64>) -> Result<Self> {
        let (wall, cpu) = (Instant::now(), ProcessTime::try_now()?);
        Ok(Self::new(work()?, wall.elapsed(), cpu.try_elapsed()?))
    }
}

//! How an epoch is cut into steps, and each step into the batches of the shards.

use std::ops::Range;

use crate::error::{Result, refuse};
use crate::options::Shard;

/// One shard's batches in an epoch. Every place comes once over all shards, and all shards have as
/// many steps.
#[derive(Clone, Copy, Debug)]
pub struct Steps {
    rows: u64,
    /// The rows of a full step, over all shards.
    stride: u64,
    shard: Shard,
}

impl Steps {
    /// Batches of up to `size` of `rows` rows.
    pub fn new(rows: u64, size: u64, shard: Shard) -> Result<Self> {
        if size == 0 {
            refuse!("a batch needs at least one row");
        }
        let stride = size.saturating_mul(shard.count);
        Ok(Self {
            rows,
            stride,
            shard,
        })
    }

    /// Leaves out the last places, which are too few to fill every shard's batch.
    pub fn only_full(mut self) -> Self {
        self.rows -= self.rows % self.stride;
        self
    }

    /// How many steps an epoch has.
    pub fn per_epoch(&self) -> u64 {
        self.rows.div_ceil(self.stride)
    }

    /// The places, in the epoch's order, of a step's rows. Past the last step there are none.
    pub fn places(&self, step: u64) -> Range<u64> {
        (self.shard).of(self.start_of(step)..self.start_of(step.saturating_add(1)))
    }

    /// A last step without a row for each shard borrows from the one before, if that can spare them.
    fn start_of(&self, step: u64) -> u64 {
        let start = step.saturating_mul(self.stride).min(self.rows);
        match 0 < step && start < self.rows && self.stride > self.shard.count {
            true => start.min(self.rows - self.shard.count),
            false => start,
        }
    }
}

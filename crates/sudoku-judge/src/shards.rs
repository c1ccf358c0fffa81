//! Values of all rows that are later sorted by a hash, kept so that no one thread handles them all.

use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use sudoku_support::pipeline::Pipeline;

const SHARDS: usize = 16;
/// Fewer values than this aren't worth starting threads.
const FEW: usize = 1 << 15;

/// Each shard has a range of the hashes, in order. Within it, values stand in any order.
pub(crate) struct Shards<T>([Mutex<Vec<T>>; SHARDS]);

impl<T> Default for Shards<T> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<T: Copy + Send> Shards<T> {
    /// The shards are even if the hashes are spread below 2⁶³.
    pub(crate) fn add(&self, values: &[T], hash: impl Fn(&T) -> u64) {
        let shard = |value: &T| (hash(value) >> (63 - SHARDS.ilog2())).min(SHARDS as u64 - 1);
        let (mut next, mut parted) = ([0; SHARDS], values.to_vec());
        values.iter().for_each(|it| next[shard(it) as usize] += 1);
        let mut total = 0;
        for place in &mut next {
            (*place, total) = (total, total + *place);
        }
        let starts = next;
        for value in values {
            let place = &mut next[shard(value) as usize];
            parted[*place] = *value;
            *place += 1;
        }
        for ((shard, start), end) in self.0.iter().zip(starts).zip(next) {
            let mut shard = shard.lock().unwrap_or_else(PoisonError::into_inner);
            shard.extend_from_slice(&parted[start..end]);
        }
    }

    /// Empties the shards, and returns what `work` makes of each, in order.
    pub(crate) fn drain<R: Send>(
        &self,
        threads: usize,
        work: impl Fn(Vec<T>) -> R + Sync,
    ) -> Result<Vec<R>> {
        let shards = self.0.each_ref().map(|shard| {
            std::mem::take(&mut *shard.lock().unwrap_or_else(PoisonError::into_inner))
        });
        if shards.iter().map(Vec::len).sum::<usize>() < FEW {
            return Ok(shards.map(work).into());
        }
        let mut all = Vec::new();
        Pipeline::new(threads.min(SHARDS)).run(
            shards.into_iter().map(Ok),
            |shard, result: &mut Option<R>| {
                *result = Some(work(shard));
                Ok(())
            },
            |result| {
                all.extend(result.take());
                Ok(())
            },
        )?;
        Ok(all)
    }
}

#[test]
fn sorted_shards_are_all_values_in_order() {
    for count in [0, 100, 2 * FEW as u64] {
        let mut values = Vec::from_iter((0..count).map(crate::keys::hash_of));
        let shards = Shards::default();
        values.chunks(999).for_each(|it| shards.add(it, |&it| it));
        let sorted = shards.drain(3, |mut shard| {
            shard.sort_unstable();
            shard
        });
        values.sort_unstable();
        assert!(sorted.unwrap().concat() == values, "{count}");
    }
}

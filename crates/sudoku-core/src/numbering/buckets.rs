//! A class's splits, sorted so that a division finds any completion of its top band.
//!
//! A band's **weight** is its number of fillings, of which there are 16 values. A **bucket** holds
//! the splits whose lower bands have one pair of weights, so each has as many completions.

use alloc::vec::Vec;
use core::{
    ops::Range,
    sync::atomic::{AtomicU16, Ordering::Relaxed},
};

use crate::prefetch::prefetch;

use super::{
    divisor::Divisor,
    room,
    splits::{MOVES, SPLITS, Split},
};

pub(super) const WEIGHTS: usize = 16;
const BUCKETS: usize = WEIGHTS * WEIGHTS;
/// The guide has an entry for each 2¹⁶ completions, of which a class has fewer than 2²⁷.
const GUIDE_SHIFT: u32 = 16;
const GUIDE_LEN: usize = 1 << (27 - GUIDE_SHIFT);

#[derive(Clone, Default)]
#[repr(align(16))]
struct Bucket {
    completions: Range<u32>,
    /// The place of its first split.
    first: u32,
    /// The place of its first split that has bit 16 set.
    first_high: u32,
}

pub(super) struct Buckets {
    buckets: [Bucket; BUCKETS],
    guide: [u8; GUIDE_LEN],
    /// Each split's low 16 bits. Splits ascend within a bucket, so its `first_high` gives the
    /// 17th, and the largest table is half the size.
    splits: room::List,
}

/// What a top band leaves to choose.
pub(super) struct Completion<'a> {
    pub(super) split: ListedSplit<'a>,
    /// Of the first and the second lower band.
    pub(super) fillings: [u16; 2],
}

/// A split that is not yet fetched from memory.
#[derive(Clone, Copy)]
pub(super) struct ListedSplit<'a> {
    pub(super) low_bits: &'a AtomicU16,
    high_bit: bool,
}

impl ListedSplit<'_> {
    #[inline(always)]
    pub(super) fn placeholder() -> Self {
        static NONE: AtomicU16 = AtomicU16::new(0);
        Self {
            low_bits: &NONE,
            high_bit: false,
        }
    }

    #[inline(always)]
    pub(super) fn fetch(self) -> Split {
        Split(u32::from(self.high_bit) << 16 | u32::from(self.low_bits.load(Relaxed)))
    }
}

/// The bucket for lower bands that have these places in the list of weights.
#[inline(always)]
pub(super) fn bucket_of([first, second]: [u8; 2]) -> u8 {
    first * WEIGHTS as u8 + second
}

#[inline(always)]
fn weights_of(bucket: u8, weights: &[Divisor; WEIGHTS]) -> [&Divisor; 2] {
    let bucket = usize::from(bucket);
    [&weights[bucket / WEIGHTS], &weights[bucket % WEIGHTS]]
}

impl Buckets {
    /// `bucket_by_split` has each split's bucket, in the order of splits.
    pub(super) fn sort(class: u8, bucket_by_split: &[u8], weights: &[Divisor; WEIGHTS]) -> Self {
        const LOW_SPLITS: usize = 16 * MOVES * MOVES;
        let [low_sizes, high_sizes] = [
            &bucket_by_split[..LOW_SPLITS],
            &bucket_by_split[LOW_SPLITS..],
        ]
        .map(sizes);

        let mut guide = [0; GUIDE_LEN];
        let (mut place, mut completion) = (0, 0u32);
        let buckets: [Bucket; BUCKETS] = core::array::from_fn(|index| {
            let size = low_sizes[index] + high_sizes[index];
            let [first, second] = weights_of(index as u8, weights);
            let bucket = Bucket {
                completions: completion..completion + size * (first.value * second.value) as u32,
                first: place,
                first_high: place + low_sizes[index],
            };
            let entry = |completion: u32| completion.div_ceil(1 << GUIDE_SHIFT) as usize;
            guide[entry(completion)..entry(bucket.completions.end)].fill(index as u8);
            (place, completion) = (place + size, bucket.completions.end);
            bucket
        });

        let mut next: Vec<u32> = buckets.iter().map(|bucket| bucket.first).collect();
        let splits = room::for_class(class);
        for (run, run_buckets) in bucket_by_split.as_chunks::<MOVES>().0.iter().enumerate() {
            let run_start = Split::new([run / MOVES, run % MOVES, 0]).0 as u16;
            for (third, &bucket) in (0..).zip(run_buckets) {
                let place = &mut next[usize::from(bucket)];
                splits[*place as usize].store(run_start | third, Relaxed);
                *place += 1;
            }
        }
        Self {
            buckets,
            guide,
            splits,
        }
    }

    /// The bucket of a completion, or one a little before it, which starts to load.
    #[inline(always)]
    pub(super) fn guide_for(&self, number: u32) -> u8 {
        let index = self.guide[(number >> GUIDE_SHIFT) as usize % GUIDE_LEN];
        prefetch(&self.buckets[usize::from(index)]);
        index
    }

    /// The completion with this number, sought from bucket `index` on.
    #[inline(always)]
    pub(super) fn find(
        &self,
        mut index: u8,
        number: u32,
        weights: &[Divisor; WEIGHTS],
    ) -> Completion<'_> {
        // One step is too frequent for a branch.
        index += u8::from(number >= self.buckets[usize::from(index)].completions.end);
        while number >= self.buckets[usize::from(index)].completions.end {
            index += 1;
        }
        let bucket = &self.buckets[usize::from(index)];
        let [first, second] = weights_of(index, weights);
        let (rest, second) = second.divide(u64::from(number - bucket.completions.start));
        let (nth, first) = first.divide(rest);
        let place = bucket.first + nth as u32;
        Completion {
            split: ListedSplit {
                low_bits: &self.splits[place as usize],
                high_bit: place >= bucket.first_high,
            },
            fillings: [first as u16, second as u16],
        }
    }

    /// The inverse of [`find`](Self::find).
    pub(super) fn number(
        &self,
        index: u8,
        split: Split,
        fillings: [u64; 2],
        weights: &[Divisor; WEIGHTS],
    ) -> u64 {
        let bucket = &self.buckets[usize::from(index)];
        let next = self.buckets.get(usize::from(index) + 1);
        let end = next.map_or(SPLITS as u32, |next| next.first);
        let (from, to) = match split.0 >> 16 {
            0 => (bucket.first, bucket.first_high),
            _ => (bucket.first_high, end),
        };
        let listed = &self.splits[from as usize..to as usize];
        let nth = listed.partition_point(|bits| bits.load(Relaxed) < split.0 as u16) as u64
            + u64::from(from - bucket.first);
        let [first, second] = weights_of(index, weights);
        u64::from(bucket.completions.start)
            + (nth * first.value + fillings[0]) * second.value
            + fillings[1]
    }

    /// The numbers of the first and last completion of each bucket that has any.
    #[cfg(test)]
    pub(super) fn edges(&self) -> impl Iterator<Item = u32> {
        let ranges = self.buckets.iter().map(|bucket| &bucket.completions);
        ranges
            .filter(|range| !range.is_empty())
            .flat_map(|range| [range.start, range.end - 1])
    }
}

fn sizes(buckets: &[u8]) -> [u32; BUCKETS] {
    // Neighbours often share a bucket; counting them apart avoids waiting on one counter.
    let mut counts = [[0; BUCKETS]; 4];
    for four in buckets.as_chunks::<4>().0 {
        for (counts, &bucket) in counts.iter_mut().zip(four) {
            counts[usize::from(bucket)] += 1;
        }
    }
    core::array::from_fn(|bucket| counts.iter().map(|counts| counts[bucket]).sum())
}

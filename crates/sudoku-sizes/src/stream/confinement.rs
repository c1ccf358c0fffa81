use alloc::{sync::Arc, vec::Vec};
use core::ops::Range;

use crate::SplitBy;
use crate::catalogue::KEYS;

/// What keeps a [`Stream`](crate::Stream)'s rows, and their copies, apart from other rows. The
/// default keeps them from nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Confinement {
    /// The rule that gives each row its [keys](SplitBy::key).
    pub split_by: SplitBy,
    /// The keys that rows may have, out of all below 2⁶³. Streams with ranges that don't overlap
    /// are splits.
    pub keys: Range<u64>,
    /// Keys that no row has, in ascending order.
    pub excluded: Arc<Vec<u64>>,
    /// How many [copies](crate::Stream::copy) of each row will be asked for. At 4×4 and 6×6 this
    /// changes the rows, which leave room for them.
    pub copies: u32,
}

impl Default for Confinement {
    fn default() -> Self {
        Self {
            split_by: SplitBy::Both,
            keys: 0..KEYS,
            excluded: Arc::default(),
            copies: 0,
        }
    }
}

use alloc::{sync::Arc, vec::Vec};
use core::ops::Range;

use crate::catalogue::KEYS;
use crate::error::{Error, refuse};
use crate::{Augmentation, Size, SplitBy};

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

impl Confinement {
    /// Whether no row may have this key, though it may be in the range.
    pub fn excludes(&self, key: u64) -> bool {
        self.excluded.binary_search(&key).is_ok()
    }

    pub(crate) fn is_split(&self) -> bool {
        self.keys != (0..KEYS)
    }

    pub(crate) fn is_filtered(&self) -> bool {
        self.is_split() || !self.excluded.is_empty()
    }

    /// Works out the key only if it matters.
    pub(crate) fn admits(&self, key: impl FnOnce() -> u64) -> bool {
        let is_admitted = |key| self.keys.contains(&key) && !self.excludes(key);
        !self.is_filtered() || is_admitted(key())
    }

    pub(crate) fn check(&self, size: Size) -> Result<(), Error> {
        let (keys, last_copy) = (&self.keys, Augmentation::last_copy(size));
        if keys.end > KEYS || keys.end.saturating_sub(keys.start) < KEYS >> 16 {
            refuse!("a stream needs at least 1/65,536 of the keys below 2⁶³");
        } else if !self.excluded.is_sorted() {
            refuse!("the excluded keys must be in ascending order");
        } else if self.copies > last_copy {
            refuse!("a {size} row can have {last_copy} transforms at most");
        }
        Ok(())
    }
}

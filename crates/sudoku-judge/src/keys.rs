//! Values by which rows are matched.

use std::hash::{DefaultHasher, Hasher};

/// An id or other name as it is compared. A data frame may have turned 7 into 7.0.
pub(crate) fn plain(name: &str) -> Option<&str> {
    let name = name.trim();
    let whole = (name.strip_suffix(".0")).filter(|whole| whole.parse::<i64>().is_ok());
    Some(whole.unwrap_or(name)).filter(|name| !name.is_empty())
}

/// Only compared within a run, so it needn't be the same in every release.
pub(crate) fn hash(bytes: impl AsRef<[u8]>) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes.as_ref());
    hasher.finish()
}

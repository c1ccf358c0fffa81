//! Warns of an output that won't fit its disk.

use std::path::Path;

use indicatif::DecimalBytes;

/// Judges all `rows` by the first ones, since only real rows show how well a format compresses.
pub(super) fn warning(
    folder: &Path,
    rows: u64,
    first_rows: u64,
    their_bytes: usize,
) -> Option<String> {
    let needed = (rows as f64 * their_bytes as f64 / first_rows as f64) as u64;
    let free = fs4::available_space(folder).ok()?;
    // Some network file systems report no size at all.
    (needed > free && fs4::total_space(folder).ok()? > 0).then(|| {
        format!(
            "warning: these rows need about {}, and the disk has {} free",
            DecimalBytes(needed),
            DecimalBytes(free)
        )
    })
}

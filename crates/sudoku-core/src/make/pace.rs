//! How many rows are made side by side. No answer depends on these figures, so they may be tuned.

/// More rows than this at once take more memory and gain no speed.
pub(super) const MOST_ROWS: usize = 512;

/// Enough rows to fill the vector lanes, but few if each takes as long as many carvings.
pub(super) fn batch_rows(carvings: u32) -> usize {
    (16_384 / carvings as usize).clamp(1, MOST_ROWS)
}

/// Without ratings, each clue above the fewest makes a row many times cheaper.
pub(super) fn unrated_carvings(spare_clues: u8) -> u32 {
    *[1024, 256, 64].get(usize::from(spare_clues)).unwrap_or(&1)
}

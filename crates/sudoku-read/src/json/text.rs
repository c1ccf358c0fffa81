//! The text of JSON values that are wanted as they are written.

use crate::limits::MAX_LINE;

/// The latest text, and how much before it has been dropped.
#[derive(Default)]
pub(super) struct RecentText {
    text: Vec<u8>,
    dropped: usize,
}

impl RecentText {
    pub(super) fn push(&mut self, text: &[u8]) {
        if self.text.len() > 2 * MAX_LINE {
            self.dropped += self.text.drain(..MAX_LINE).len();
        }
        self.text.extend_from_slice(text);
    }

    /// The place of the last byte.
    pub(super) fn last_place(&self) -> usize {
        (self.dropped + self.text.len()).saturating_sub(1)
    }

    /// All from a place on.
    pub(super) fn since(&self, place: usize) -> Result<String, String> {
        let too_long = || {
            format!(
                "the object is longer than the limit of {} MiB",
                MAX_LINE >> 20
            )
        };
        let start = place.checked_sub(self.dropped).ok_or_else(too_long)?;
        Ok(String::from_utf8_lossy(&self.text[start..]).into_owned())
    }
}

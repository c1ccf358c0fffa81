//! The rows that count as independent draws in the test of uniformity.

use super::classes::Fingerprint;
use super::uniformity::BandCounts;

/// A row's group, and the band classes of its grid.
type Row = (u32, Option<[u8; 6]>);

/// Those among consecutive rows. Whether the first is one depends on the row before it.
#[derive(Default)]
pub(super) struct Draws {
    first: Option<Row>,
    last_group: u32,
    bands: BandCounts,
    /// Rows that are no draws, since the row before is of the same group.
    pub(super) following_their_group: u64,
}

impl Draws {
    #[inline]
    pub(super) fn add(&mut self, row @ (group, bands): Row) {
        if self.first.is_none() {
            self.first = Some(row);
        } else if group != Fingerprint::NO_GROUP && group == self.last_group {
            self.following_their_group += 1;
        } else if let Some(bands) = bands {
            self.bands.add(bands);
        }
        self.last_group = group;
    }

    pub(super) fn append(&mut self, later: &Self) {
        let Some(first) = later.first else { return };
        self.add(first);
        self.last_group = later.last_group;
        self.bands.merge(&later.bands);
        self.following_their_group += later.following_their_group;
    }

    /// The band classes of a whole file's draws.
    pub(super) fn finish(&mut self) -> &BandCounts {
        if let Some((_, Some(bands))) = self.first.take() {
            self.bands.add(bands);
        }
        &self.bands
    }
}

//! Whether a `group` column marks transforms, or only blinds the audit.

use super::classes::Duplicates;
use super::examine::Tally;

/// Fewer grids than this get no verdict on uniformity.
const FEW: u64 = 20;

/// How many rows the groups keep from a check, if that is most rows and the groups don't look like
/// an augmentation's.
pub(super) fn hidden_rows(tally: &Tally, classes: u64, duplicates: &Duplicates) -> Option<u64> {
    let hidden = tally
        .following_their_group
        .max(duplicates.grouped_transforms);
    let runs = tally.rows - tally.following_their_group;
    let originals = classes + duplicates.equivalent_rows.found.count;
    // A transform keeps the class. The margin is for wrong rows, which each have their own.
    let mix_classes = originals > 2 * runs;
    let are_numbered_classes = !tally.has_named_groups && classes > 1 && classes == originals;
    let is_doubtful = mix_classes || originals < FEW && !are_numbered_classes;
    (is_doubtful && 2 * hidden > tally.rows).then_some(hidden)
}

//! Records with what is known of where they come from.

/// The records of one file or array, with their stored solutions, groups and kept columns.
pub struct Input<Records> {
    /// What messages call them.
    pub name: String,
    /// The records.
    pub records: Records,
    /// What they belong to.
    pub part_of: Option<Listing>,
    /// What [`run_of`] says, if it is known how the rows were made.
    pub run: Option<String>,
}

/// What decides which search a family's number stands for.
pub fn run_of(seed: u64, split: Option<&str>) -> String {
    format!("{seed} {}", split.unwrap_or_default())
}

/// What a manifest or the user says of a file.
#[derive(Clone, Debug)]
pub struct Listing {
    /// What it is a part of.
    pub whole: Whole,
    /// The rows that a manifest promises. Only a file with such a promise may be empty.
    pub rows: Option<u64>,
}

impl Listing {
    /// That of a file on the side with this name. What its manifest promised still holds.
    pub fn on_side(name: String, listed: Option<Self>) -> Self {
        Self {
            whole: Whole::Side(name),
            rows: listed.and_then(|listing| listing.rows),
        }
    }
}

/// Files that belong together. They may share classes, but not boards.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Whole {
    /// The parts and shards of a split, by what their manifests have in common.
    Split(String),
    /// The files that the user gave this name.
    Side(String),
}

//! A case's result.

use serde::{Deserialize, Serialize};

use super::sample::Clock;

/// A case's result. The fields are the columns of `--csv`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(
    missing_docs,
    reason = "the fields are named as the columns of a table"
)]
pub struct Row {
    pub group: String,
    pub comparison: String,
    pub case: String,
    pub unit: String,
    pub clock: Clock,
    pub per_second: f64,
    pub ratio: Option<f64>,
    pub guesses: Option<f64>,
    pub peak_bytes: Option<u64>,
    pub target: String,
    pub met: Option<bool>,
    pub note: String,
}

impl Row {
    /// Whether the two rows measure the same thing by the same clock.
    pub(super) fn matches(&self, other: &Self) -> bool {
        (&self.group, &self.comparison, &self.case, self.clock)
            == (&other.group, &other.comparison, &other.case, other.clock)
    }
}

//! A count of rows, and the first few of them.

use std::fmt;

use serde::Serialize;

const EXAMPLES: usize = 5;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Finding {
    pub count: u64,
    /// Those with the lowest lines, ascending.
    pub first: Vec<Example>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Example {
    pub line: u64,
    /// The line of the row that it repeats or is equivalent to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
}

/// A finding that uniform rows would have too, now and then.
#[derive(Debug, Default, Serialize)]
pub struct FindingWithBaseline {
    #[serde(flatten)]
    pub found: Finding,
    /// Unknown at 4×4 and 6×6.
    pub expected_by_chance: Option<f64>,
}

impl Finding {
    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(super) fn add(&mut self, line: u64, cause: Option<String>) {
        self.count += 1;
        self.keep(Example {
            line,
            other_line: None,
            cause,
        });
    }

    pub(super) fn add_pair(&mut self, line: u32, other_line: u32) {
        self.count += 1;
        self.keep(Example {
            line: line.into(),
            other_line: Some(other_line.into()),
            cause: None,
        });
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.count += other.count;
        other
            .first
            .into_iter()
            .for_each(|example| self.keep(example));
    }

    fn keep(&mut self, example: Example) {
        if self.first.len() < EXAMPLES || self.first.last() > Some(&example) {
            self.first.truncate(EXAMPLES - 1);
            let place = self.first.partition_point(|kept| *kept <= example);
            self.first.insert(place, example);
        }
    }
}

impl fmt::Display for Example {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        if let Some(other) = self.other_line {
            write!(f, " and line {other}")?;
        }
        self.cause
            .iter()
            .try_for_each(|cause| write!(f, ": {cause}"))
    }
}

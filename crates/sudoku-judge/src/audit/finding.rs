//! A count of rows, and the first few of them.

use std::fmt;

use serde::Serialize;

const EXAMPLES: usize = 5;

/// What in a file fails the audit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    UnreadableRows,
    InvalidGrids,
    NoSolution,
    SeveralSolutions,
    /// Large puzzles and variants whose search reached its limit of work.
    GaveUp,
    MismatchedSolutions,
    Repeats,
}

impl Fault {
    /// Those that a report lists even if no row has them.
    pub(super) const LISTED: [Self; 6] = [
        Self::UnreadableRows,
        Self::InvalidGrids,
        Self::NoSolution,
        Self::SeveralSolutions,
        Self::MismatchedSolutions,
        Self::Repeats,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::UnreadableRows => "unreadable rows",
            Self::InvalidGrids => "invalid grids",
            Self::NoSolution => "no solution",
            Self::SeveralSolutions => "several solutions",
            Self::GaveUp => "gave up",
            Self::MismatchedSolutions => "mismatched solutions",
            Self::Repeats => "repeats",
        }
    }
}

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
    /// Unknown at 4×4 and 6×6, and for variants.
    pub expected_by_chance: Option<f64>,
}

impl Finding {
    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(super) fn add_pair(&mut self, line: u32, other_line: u32) {
        self.add(line.into(), Some(other_line.into()), None);
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.count += other.count - other.first.len() as u64;
        for example in other.first {
            self.add(example.line, example.other_line, example.cause);
        }
    }

    pub(super) fn add(&mut self, line: u64, other_line: Option<u64>, cause: Option<String>) {
        self.count += 1;
        let example = Example {
            line,
            other_line,
            cause,
        };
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
        self.cause.iter().try_for_each(|it| write!(f, ": {it}"))
    }
}

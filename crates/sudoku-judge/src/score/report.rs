//! A score. Its serialized form is the output of `--json`, so fields may only be added.

use std::collections::HashMap;

use anyhow::Result;
use serde::Serialize;
use sudoku_core::rating::Tier;

use super::draws::{DrawSizes, Draws, Ties};
use super::notation::Notation;
use super::verdict::Verdict;

const VERSION: u32 = 1;
/// The most values that a breakdown keeps apart.
pub const MAX_GROUPS: usize = 1000;
/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Debug, Serialize)]
pub struct Report {
    report_version: u32,
    #[serde(flatten)]
    pub total: Score,
    /// Whether arrays were read as tokens.
    pub tokens: bool,
    /// Whether arrays were read as labels from 0.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub labels: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<Breakdown>,
}

#[derive(Debug, Serialize)]
pub struct Breakdown {
    pub column: String,
    pub groups: Vec<Group>,
    /// The rows whose value came after `MAX_GROUPS` others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub others: Option<Score>,
}

#[derive(Debug, Serialize)]
pub struct Group {
    pub value: String,
    #[serde(flatten)]
    pub score: Score,
}

/// The verdicts of one row or more.
#[derive(Debug, Serialize)]
pub struct Score {
    #[serde(flatten)]
    pub counts: Counts,
    /// Absent if the puzzles have no blank.
    pub blank_accuracy: Option<f64>,
    /// How many draws the rows are.
    pub independent_rows: u64,
    /// Wilson's 95% interval for the share of rows solved.
    pub solved_interval: [f64; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub rows: u64,
    pub solved: u64,
    pub malformed: u64,
    pub changed_clues: u64,
    pub broken_rules: u64,
    pub blanks: u64,
    pub right_blanks: u64,
}

impl Counts {
    /// What to tell whoever asked for the score.
    pub fn warning(self) -> Option<&'static str> {
        (2 * self.changed_clues > self.rows - self.malformed).then_some(
            "most well-formed answers change the clues, so they may be for other puzzles",
        )
    }

    /// Counts one more row.
    pub fn add(&mut self, verdict: Verdict) {
        self.rows += 1;
        self.solved += u64::from(verdict.solved);
        self.malformed += u64::from(verdict.malformed);
        self.changed_clues += u64::from(verdict.changed_clues);
        self.broken_rules += u64::from(verdict.broken_rules);
        self.blanks += u64::from(verdict.blanks);
        self.right_blanks += u64::from(verdict.right_blanks);
    }

    fn score(self, draws: DrawSizes) -> Score {
        // Kish's effective sample size, for each row: 1 / m if every draw has m rows.
        let weight = self.rows as f64 / draws.squares as f64;
        Score {
            counts: self,
            blank_accuracy: (self.blanks > 0)
                .then(|| self.right_blanks as f64 / self.blanks as f64),
            independent_rows: draws.count,
            solved_interval: wilson(weight * self.solved as f64, weight * self.rows as f64),
        }
    }
}

fn wilson(hits: f64, n: f64) -> [f64; 2] {
    let lower = |k: f64| {
        // Written so that no hits give exactly 0.
        k * k / n / (k + Z * Z / 2.0 + Z * (k * (n - k) / n + Z * Z / 4.0).sqrt())
    };
    [lower(hits), 1.0 - lower(n - hits)]
}

/// The part of the rows that have no label, or one past the limit.
const OTHERS: u16 = 0;

#[derive(Default)]
pub(super) struct Tally {
    total: Counts,
    /// Each with the number of its part of the draws.
    groups: HashMap<String, (Counts, u16)>,
    others: Counts,
    draws: Draws,
}

impl Tally {
    pub(super) fn add(&mut self, verdict: Verdict, ties: Ties, label: Option<&str>) -> Result<()> {
        self.total.add(verdict);
        let Some(label) = label else {
            return self.draws.add(ties, OTHERS);
        };
        let known = self.groups.len();
        if known < MAX_GROUPS && !self.groups.contains_key(label) {
            (self.groups).insert(label.into(), (Counts::default(), known as u16 + 1));
        }
        let (counts, part) = match self.groups.get_mut(label) {
            Some((counts, part)) => (counts, *part),
            None => (&mut self.others, OTHERS),
        };
        counts.add(verdict);
        self.draws.add(ties, part)
    }

    pub(super) fn report(self, notation: Notation, column: Option<&str>) -> Report {
        let (draws, by_part) = self.draws.count(self.groups.len() + 1);
        let score = |counts: Counts, part: u16| counts.score(by_part[usize::from(part)]);
        let group = |(value, (counts, part))| Group {
            value,
            score: score(counts, part),
        };
        let mut groups = Vec::from_iter(self.groups.into_iter().map(group));
        groups.sort_by(|a, b| {
            (place(&a.value).total_cmp(&place(&b.value))).then_with(|| a.value.cmp(&b.value))
        });
        Report {
            report_version: VERSION,
            total: self.total.score(draws),
            tokens: notation == Notation::Tokens,
            labels: notation == Notation::Labels,
            by: column.map(|column| Breakdown {
                column: column.to_owned(),
                groups,
                others: (self.others.rows > 0).then(|| score(self.others, OTHERS)),
            }),
        }
    }
}

/// Numbers and tiers stand in their own order, and any other text after them.
fn place(value: &str) -> f64 {
    let is_named = |tier: &Tier| tier.name().eq_ignore_ascii_case(value);
    let tier = || Some(Tier::ALL.iter().position(is_named)? as f64);
    value.parse().ok().or_else(tier).unwrap_or(f64::INFINITY)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_ends_where_the_score_test_starts_to_reject() {
        for (hits, n) in [(81.0, 263.0), (1.0, 29.0), (999.0, 1000.0)] {
            let found = hits / n;
            let z = wilson(hits, n).map(|p| (found - p) / (p * (1.0 - p) / n).sqrt());
            assert!((z[0] - Z).abs() + (z[1] + Z).abs() < 1e-9, "{z:?}");
        }
        assert_eq!((wilson(0.0, 20.0)[0], wilson(20.0, 20.0)[1]), (0.0, 1.0));
        assert!((wilson(0.0, 20.0)[1] - 0.1611).abs() < 5e-5);
    }
}

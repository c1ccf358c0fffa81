//! A score. Its serialized form is the output of `--json`, so fields may only be added.

use std::collections::HashMap;
use std::mem;

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde::Serialize;
use sudoku_core::rating::Tier;

use super::ballots::{self, Ballot, Sampled};
use super::draws::{DrawSizes, Draws};
use super::notation::Notation;
use super::paired::{Lead, Outcome, Z};
use super::row::Row;
use super::settings::Settings;
use super::ties::{Sights, Ties};
use super::verdict::Verdict;

const VERSION: u32 = 1;
/// The most values that a breakdown keeps apart.
pub const MAX_GROUPS: usize = 1000;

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
    #[serde(flatten)]
    pub sampled: Option<Sampled>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Box<Against>>,
    /// Those of its rows, in order, if it is to be compared.
    #[serde(skip)]
    outcomes: Vec<Outcome>,
}

/// Another model's score on the same rows, and the lead over it.
#[derive(Debug, Serialize)]
pub struct Against {
    #[serde(flatten)]
    pub lead: Lead,
    #[serde(flatten)]
    pub score: Score,
}

impl Report {
    /// Adds another model's report. Both must be of the same rows, with settings that say so.
    pub fn compare(&mut self, other: Self) -> Result<()> {
        self.total.compare(other.total)?;
        if let Some((ours, theirs)) = self.by.as_mut().zip(other.by) {
            let own = ours.groups.iter_mut().map(|it| &mut it.score);
            let other = theirs.groups.into_iter().map(|it| it.score);
            let mut pairs = own.chain(&mut ours.others).zip(other.chain(theirs.others));
            pairs.try_for_each(|(own, other)| own.compare(other))?;
        }
        Ok(())
    }
}

impl Score {
    fn compare(&mut self, score: Self) -> Result<()> {
        ensure!(
            self.outcomes.len() == score.outcomes.len(),
            "the dataset's rows changed between the two models"
        );
        let lead = Lead::of(&self.outcomes, &score.outcomes);
        self.against = Some(Box::new(Against { lead, score }));
        Ok(())
    }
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
    pub fn of(verdicts: &[Verdict]) -> Self {
        let mut counts = Self::default();
        verdicts.iter().for_each(|&verdict| counts.add(verdict));
        counts
    }

    /// What to tell whoever asked for the score.
    pub fn warning(self) -> Option<&'static str> {
        (2 * self.changed_clues > self.rows - self.malformed).then_some(
            "most well-formed answers change the clues, so they may be for other puzzles",
        )
    }

    fn add(&mut self, verdict: Verdict) {
        self.rows += 1;
        self.solved += u64::from(verdict.solved);
        self.malformed += u64::from(verdict.malformed);
        self.changed_clues += u64::from(verdict.changed_clues);
        self.broken_rules += u64::from(verdict.broken_rules);
        self.blanks += u64::from(verdict.blanks);
        self.right_blanks += u64::from(verdict.right_blanks);
    }

    fn score(self, draws: DrawSizes, sampled: Option<Sampled>, outcomes: Vec<Outcome>) -> Score {
        // Kish's effective sample size, for each row: 1 / m if every draw has m rows.
        let weight = self.rows as f64 / draws.squares as f64;
        let accuracy = self.right_blanks as f64 / self.blanks as f64;
        Score {
            counts: self,
            blank_accuracy: (self.blanks > 0).then_some(accuracy),
            independent_rows: draws.count,
            solved_interval: wilson(weight * self.solved as f64, weight * self.rows as f64),
            sampled,
            against: None,
            outcomes,
        }
    }
}

fn wilson(hits: f64, n: f64) -> [f64; 2] {
    // Written so that no hits give exactly 0.
    let lower = |k: f64| k * k / n / (k + Z * Z / 2.0 + Z * (k * (n - k) / n + Z * Z / 4.0).sqrt());
    [lower(hits), 1.0 - lower(n - hits)]
}

pub(super) struct Tally<'a> {
    settings: &'a Settings,
    total: Counts,
    /// Where each label is among the `parts`, whose first has all labels past the limit.
    labels: HashMap<String, usize>,
    parts: Vec<Counts>,
    draws: Draws<'a>,
    ballots: Vec<Ballot>,
    /// The share of each row's samples that are solved, if it is to be compared.
    shares: Vec<f64>,
}

impl<'a> Tally<'a> {
    pub(super) fn new(settings: &'a Settings, ties: &'a Ties) -> Self {
        Self {
            settings,
            total: Counts::default(),
            labels: HashMap::new(),
            parts: vec![Counts::default()],
            draws: Draws::new(ties),
            ballots: Vec::new(),
            shares: Vec::new(),
        }
    }

    /// `boards` has a hash of each sample's cells, if they are to vote.
    pub(super) fn add(
        &mut self,
        rows: &[Row],
        sights: &Sights,
        mut verdicts: &[Verdict],
        boards: &[u64],
    ) {
        let (mut parts, mut boards) = (Vec::with_capacity(rows.len()), boards.iter());
        // There are no rows if nothing but their sights is needed.
        for (at, sight) in sights.rows.iter().enumerate() {
            let part = self
                .settings
                .by
                .as_ref()
                .map_or(0, |_| self.part_of(&rows[at]));
            let own;
            (own, verdicts) = verdicts.split_at(sight.samples as usize);
            for &verdict in own {
                self.total.add(verdict);
                self.parts[part].add(verdict);
                if let Some(&board) = boards.next() {
                    self.ballots.push(Ballot {
                        puzzle: rows[at].puzzle_hash(),
                        row: rows[at].number as u32,
                        board,
                        part: part as u16,
                        solved: verdict.solved,
                        malformed: verdict.malformed,
                    });
                }
            }
            if self.settings.is_compared {
                self.shares
                    .push(Counts::of(own).solved as f64 / own.len() as f64);
            }
            parts.push(part as u16);
        }
        self.draws.add(rows, sights, &parts);
    }

    fn part_of(&mut self, row: &Row) -> usize {
        let label = row.label.as_deref().unwrap_or_default();
        match self.labels.get(label) {
            Some(&part) => part,
            None if self.labels.len() == MAX_GROUPS => 0,
            None => {
                self.labels.insert(label.to_owned(), self.parts.len());
                self.parts.push(Counts::default());
                self.parts.len() - 1
            }
        }
    }

    pub(super) fn report(mut self, notation: Notation, column: Option<&str>) -> Result<Report> {
        let parts = self.parts.len();
        let (mut outcomes, mut part_outcomes) = (Vec::new(), vec![Vec::new(); parts]);
        for ((draw, part), solved) in self.draws.settle(self.settings.threads)?.zip(self.shares) {
            outcomes.push(Outcome { draw, solved });
            part_outcomes[usize::from(part)].extend(column.map(|_| Outcome { draw, solved }));
        }
        let (draws, part_draws) = self.draws.count(parts);
        let (sampled, mut part_sampled) = ballots::count(self.ballots, &self.settings.k, parts)?;
        let mut score = |part: usize| {
            let outcomes = mem::take(&mut part_outcomes[part]);
            self.parts[part].score(part_draws[part], part_sampled[part].take(), outcomes)
        };
        let labels = self.labels.into_iter();
        let labels =
            labels.sorted_by(|(a, _), (b, _)| place(a).total_cmp(&place(b)).then(a.cmp(b)));
        let groups = Vec::from_iter(labels.map(|(value, part)| Group {
            value,
            score: score(part),
        }));
        Ok(Report {
            report_version: VERSION,
            total: self.total.score(draws, sampled, outcomes),
            tokens: notation == Notation::Tokens,
            labels: notation == Notation::Labels,
            by: column.map(|column| Breakdown {
                column: column.to_owned(),
                groups,
                others: (self.parts[0].rows > 0).then(|| score(0)),
            }),
        })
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

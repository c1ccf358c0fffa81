//! What the several samples of each puzzle achieve together: pass@k, and their vote.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use serde::Serialize;
use sudoku_support::count;

/// One sample.
#[derive(Clone, Copy)]
pub(super) struct Ballot {
    /// A hash of its puzzle, and the number of its row.
    pub(super) puzzle: u64,
    pub(super) row: u32,
    /// A hash of its answer.
    pub(super) board: u64,
    /// Where in the breakdown it is.
    pub(super) part: u16,
    pub(super) solved: bool,
    pub(super) malformed: bool,
}

/// Means over the distinct puzzles.
#[derive(Clone, Debug, Serialize)]
pub struct Sampled {
    /// How many there are.
    pub puzzles: u64,
    /// The chance that one of k samples is solved. A group has none if it holds only a few of some
    /// puzzle's samples.
    pub pass_at: BTreeMap<u32, Option<f64>>,
    /// The chance that the most frequent board is solved, if lots break ties.
    pub majority: f64,
}

/// Reads a value of k.
pub fn parse_k(text: &str) -> Result<u32, &'static str> {
    let k = text.trim().parse().ok().filter(|&k| k > 0);
    k.ok_or("each k is a number of samples, from 1")
}

/// The figures of all samples, and of those in each of this many parts.
pub(super) fn count(
    mut ballots: Vec<Ballot>,
    ks: &[u32],
    parts: usize,
) -> Result<(Option<Sampled>, Vec<Option<Sampled>>)> {
    let mut by_part = vec![None; parts];
    let Some(&largest) = ks.iter().max() else {
        return Ok((None, by_part));
    };
    ballots.sort_unstable_by_key(|it| (it.puzzle, it.board));
    let short = puzzles(&ballots).filter(|samples| samples.len() < largest as usize);
    if let Some((row, samples)) = short
        .flat_map(|all| all.iter().map(|it| (it.row, all.len())))
        .min()
    {
        let samples = count::of(samples as u64, "sample");
        bail!("pass@{largest} needs as many samples of each puzzle, but row {row} has {samples}");
    }
    let total = Sampled::of(&ballots, ks);
    ballots.sort_by_key(|it| it.part);
    for part in ballots.chunk_by(|a, b| a.part == b.part) {
        by_part[usize::from(part[0].part)] = Some(Sampled::of(part, ks));
    }
    Ok((Some(total), by_part))
}

fn puzzles(sorted: &[Ballot]) -> impl Iterator<Item = &[Ballot]> {
    sorted.chunk_by(|a, b| a.puzzle == b.puzzle)
}

impl Sampled {
    fn of(sorted: &[Ballot], ks: &[u32]) -> Self {
        let count = puzzles(sorted).count();
        let mean = |sum: f64| sum / count as f64;
        let pass_at = |&k: &u32| {
            let sum: Option<f64> = puzzles(sorted).map(|it| pass_at(k as usize, it)).sum();
            (k, sum.map(mean))
        };
        Self {
            puzzles: count as u64,
            pass_at: ks.iter().map(pass_at).collect(),
            majority: mean(puzzles(sorted).map(majority).sum()),
        }
    }
}

/// The share of all sets of k samples that hold a solved one, which is the unbiased estimator of
/// Chen et al., "Evaluating Large Language Models Trained on Code".
fn pass_at(k: usize, samples: &[Ballot]) -> Option<f64> {
    let (all, wrong) = (
        samples.len(),
        samples.iter().filter(|it| !it.solved).count(),
    );
    let is_wrong_again = |drawn| wrong.saturating_sub(drawn) as f64 / (all - drawn) as f64;
    (k <= all).then(|| 1.0 - (0..k).map(is_wrong_again).product::<f64>())
}

fn majority(sorted: &[Ballot]) -> f64 {
    let boards = sorted.chunk_by(|a, b| a.board == b.board);
    let boards = boards.filter(|votes| !votes[0].malformed);
    let most = boards.clone().map(<[_]>::len).max();
    let winners = boards.filter(|votes| Some(votes.len()) == most);
    let solved = winners.clone().filter(|votes| votes[0].solved).count();
    solved as f64 / winners.count().max(1) as f64
}

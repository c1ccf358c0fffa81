//! The difference between two models on the same rows.

use serde::Serialize;

/// The normal distribution's 97.5th percentile.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// What a model made of one row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outcome {
    /// The first row of its draw.
    pub(super) draw: u32,
    /// The share of its samples that are solved.
    pub(super) solved: f64,
}

/// How much more one model solves than another.
#[derive(Debug, Serialize)]
pub struct Lead {
    /// The mean over the rows, from −1 to 1.
    pub difference: f64,
    /// Its 95% interval.
    pub difference_interval: [f64; 2],
    /// The rows on which it solves a larger share of its samples.
    pub wins: u64,
    /// Those on which it solves a smaller one.
    pub losses: u64,
}

impl Lead {
    /// The interval is Bonett and Price's for paired proportions, with draws in place of rows: it
    /// adds one that is won and one that is lost, and takes the variance between the draws.
    pub(super) fn of(ours: &[Outcome], theirs: &[Outcome]) -> Self {
        let leads = ours.iter().zip(theirs);
        let mut leads = Vec::from_iter(leads.map(|(a, b)| (a.draw, a.solved - b.solved)));
        leads.sort_by_key(|&(draw, _)| draw);
        let draws = leads.chunk_by(|a, b| a.0 == b.0);
        let draws = draws.map(|rows| (rows.len() as f64, rows.iter().map(|it| it.1).sum::<f64>()));

        let (rows, sum) = (
            leads.len() as f64,
            draws.clone().map(|it| it.1).sum::<f64>(),
        );
        // The size of the average row's draw, so that a few large ones can't pass for many.
        let size = draws.clone().map(|(size, _)| size * size).sum::<f64>() / rows;
        let padded = rows + 2.0 * size;
        let centre = sum / padded;
        let draws = draws.chain([(size, size), (size, -size)]);
        let squares: f64 = draws
            .map(|(size, lead)| (lead - size * centre).powi(2))
            .sum();
        let margin = Z * squares.sqrt() / padded;
        Self {
            difference: sum / rows,
            difference_interval: [(centre - margin).max(-1.0), (centre + margin).min(1.0)],
            wins: leads.iter().filter(|it| it.1 > 0.0).count() as u64,
            losses: leads.iter().filter(|it| it.1 < 0.0).count() as u64,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::keys;

    /// Each row is its draw and the two models' shares.
    fn lead(rows: impl IntoIterator<Item = (u32, [f64; 2])>) -> Lead {
        let pair =
            |(draw, shares): (_, [_; 2])| shares.map(|solved| Outcome { draw, solved }).into();
        let (ours, theirs): (Vec<_>, Vec<_>) = rows.into_iter().map::<(_, _), _>(pair).unzip();
        Lead::of(&ours, &theirs)
    }

    #[test]
    fn independent_rows_and_their_copies_get_bonett_and_prices_interval() {
        for (wins, losses, rows) in [(7, 1, 21), (0, 0, 50), (30, 45, 400)] {
            let shares = |row| [row < wins, row >= rows - losses].map(f64::from);
            let padded = f64::from(rows + 2);
            let [won, lost] = [wins, losses].map(|count| f64::from(count + 1) / padded);
            let margin = Z * ((won + lost - (won - lost).powi(2)) / padded).sqrt();
            for copies in [1, 100] {
                let found = lead((0..rows * copies).map(|at| (at % rows, shares(at % rows))));
                let [low, high] = found.difference_interval;
                assert!((low - (won - lost - margin)).abs() < 1e-12, "{found:?}");
                assert!((high - (won - lost + margin)).abs() < 1e-12, "{found:?}");
                assert_eq!(found.wins, u64::from(wins * copies));
            }
        }
        assert_eq!(lead([(0, [1.0, 0.0])]).difference_interval[1], 1.0);
    }

    #[test]
    fn the_interval_holds_the_true_difference_when_draws_are_unequal() {
        let chance = |parts: [u32; 3]| keys::hash(parts.map(u32::to_le_bytes).concat()) % 1000;
        for (draws, largest) in [(10, 1), (30, 20), (200, 20)] {
            let covers = |&trial: &u32| {
                let rows = (0..draws).flat_map(|draw| {
                    let solves = |model, odds| f64::from(chance([trial, draw, model]) < odds);
                    let size = 1 + chance([trial, draw, 2]) as usize % largest;
                    vec![(draw, [solves(0, 600), solves(1, 400)]); size]
                });
                let [low, high] = lead(rows).difference_interval;
                (low..=high).contains(&0.2)
            };
            let covered = (0..1000).filter(covers).count();
            assert!((925..=985).contains(&covered), "{draws}: {covered}");
        }
    }
}

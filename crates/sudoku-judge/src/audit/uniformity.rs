//! Whether grids look like uniform draws: Pearson's chi-square test on the 44 band classes.

use serde::Serialize;
use statrs::distribution::{ChiSquared, ContinuousCDF};
use sudoku_core::Grid;

const PLACES: [&str; 6] = [
    "band 1", "band 2", "band 3", "stack 1", "stack 2", "stack 3",
];

/// Rare classes are pooled until this many grids are expected in each bin.
const LEAST_EXPECTED: f64 = 10.0;

/// How often uniform grids are called biased, all six tests together.
const FALSE_ALARMS: f64 = 0.001;

/// For each band and stack, how many grids have each class there.
pub(super) struct BandCounts([[u64; 44]; 6]);

impl Default for BandCounts {
    fn default() -> Self {
        Self([[0; 44]; 6])
    }
}

impl BandCounts {
    pub(super) fn add(&mut self, classes: [u8; 6]) {
        for (counts, class) in self.0.iter_mut().zip(classes) {
            counts[usize::from(class)] += 1;
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        let pairs = (self.0.as_flattened_mut().iter_mut()).zip(other.0.as_flattened());
        pairs.for_each(|(count, more)| *count += more);
    }
}

#[derive(Debug, Serialize)]
pub struct Uniformity {
    pub grids: u64,
    /// Absent if the grids are too few to fill two bins.
    pub looks_uniform: Option<bool>,
    /// Also the chi-square that uniform grids have on average.
    pub degrees_of_freedom: usize,
    /// Uniform grids pass this chi-square, in any of the tests, once in a thousand files.
    pub limit: Option<f64>,
    pub tests: Vec<PlaceTest>,
}

#[derive(Debug, Serialize)]
pub struct PlaceTest {
    pub place: &'static str,
    pub chi_square: f64,
    pub p_value: f64,
}

impl Uniformity {
    pub(super) fn new(counts: &BandCounts) -> Self {
        let grids = counts.0[0].iter().sum();
        let bins = bins(grids);
        let freedom = bins.len().saturating_sub(1);
        // There is none without a degree of freedom.
        let law = ChiSquared::new(freedom as f64).ok();
        let test = |(place, counts): (&'static str, &[u64; 44])| {
            let term = |bin: &Bin| {
                let found: u64 = bin.classes.iter().map(|&class| counts[class]).sum();
                (found as f64 - bin.expected).powi(2) / bin.expected
            };
            let chi_square = bins.iter().map(term).sum();
            let p_value = law?.sf(chi_square);
            Some(PlaceTest {
                place,
                chi_square,
                p_value,
            })
        };
        let tests: Vec<_> = PLACES.into_iter().zip(&counts.0).filter_map(test).collect();
        let limit = law.as_ref().map(limit);
        Self {
            grids,
            looks_uniform: limit.map(|limit| tests.iter().all(|test| test.chi_square <= limit)),
            degrees_of_freedom: freedom,
            limit,
            tests,
        }
    }
}

#[derive(Default)]
struct Bin {
    classes: Vec<usize>,
    expected: f64,
}

/// Pools classes from the rarest up. What is left over at the end joins the last bin.
fn bins(grids: u64) -> Vec<Bin> {
    let mut classes: Vec<_> = Grid::band_class_sizes().into_iter().zip(0..).collect();
    classes.sort_unstable();
    let mut bins: Vec<Bin> = Vec::new();
    let mut left = grids as f64;
    for (size, class) in classes {
        let is_full = |bin: &Bin| bin.expected.min(left) >= LEAST_EXPECTED;
        if bins.last().is_none_or(is_full) {
            bins.push(Bin::default());
        }
        let last = bins.len() - 1;
        let expected = grids as f64 * size as f64 / Grid::COUNT as f64;
        bins[last].classes.push(class);
        bins[last].expected += expected;
        left -= expected;
    }
    bins
}

/// The chi-square that uniform grids seldom pass, to the next tenth.
fn limit(law: &ChiSquared) -> f64 {
    let chance = FALSE_ALARMS / PLACES.len() as f64;
    (law.inverse_cdf(1.0 - chance) * 10.0).ceil() / 10.0
}

#[cfg(test)]
mod tests {
    use sudoku_core::{Method, Stream};

    use super::*;

    #[test]
    fn limits_are_those_of_released_reports() {
        let limits = [
            14.2, 17.4, 20.1, 22.5, 24.6, 26.7, 28.7, 30.6, 32.5, 34.3, 36.1, 37.8, 39.5, 41.2,
            42.9, 44.5, 46.2, 47.8, 49.3, 50.9, 52.5, 54.0, 55.5, 57.1, 58.6, 60.1, 61.6, 63.0,
            64.5, 66.0, 67.4, 68.9, 70.3, 71.8, 73.2, 74.6, 76.0, 77.4, 78.9, 80.3, 81.7, 83.0,
            84.4,
        ];
        for (freedom, released) in (1..).map(f64::from).zip(limits) {
            assert_eq!(limit(&ChiSquared::new(freedom).unwrap()), released);
        }
    }

    #[test]
    fn every_bin_expects_enough_grids() {
        assert_eq!(
            (bins(0).len(), bins(19).len(), bins(1_000_000).len()),
            (1, 1, 44)
        );
        for grids in [25, 100, 1000, 30_000] {
            let bins = bins(grids);
            assert!(bins.len() > 1 && bins.iter().all(|bin| bin.expected >= LEAST_EXPECTED));
            assert_eq!(bins.iter().map(|bin| bin.classes.len()).sum::<usize>(), 44);
        }
    }

    #[test]
    fn small_samples_are_judged_fairly() {
        let judge = |method, seed| {
            let (mut grids, mut counts) = ([Grid::first(); 200], BandCounts::default());
            Stream::new(method, seed).fill(0, &mut grids).unwrap();
            grids
                .iter()
                .for_each(|grid| counts.add(grid.band_classes()));
            Uniformity::new(&counts)
        };
        let tests: Vec<_> = (0..100)
            .flat_map(|seed| judge(Method::Uniform, seed).tests)
            .collect();
        let unlikely = tests.iter().filter(|test| test.p_value < 0.1).count();
        assert!((35..90).contains(&unlikely), "{unlikely} of 600");
        assert_eq!(judge(Method::Shuffle, 1).looks_uniform, Some(false));
    }
}

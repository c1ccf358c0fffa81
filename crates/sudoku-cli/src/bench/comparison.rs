//! Cases that are timed in turns, so that a change in the machine's load affects them alike.

use anyhow::{Context, Result};

use super::case::{Case, Target};
use super::row::Row;
use super::sample::{Clock, Sample};
use super::table::{duration, megabytes, ratio};
use super::timing::Timing;

/// Cases that count the same kind of item.
pub struct Comparison<'a> {
    name: String,
    unit: String,
    baseline: Option<Case<'a>>,
    cases: Vec<Case<'a>>,
    clock: Option<Clock>,
    repeats: Option<usize>,
}

impl<'a> Comparison<'a> {
    /// An empty comparison of cases that count `unit`, a plural such as "grids".
    pub fn new(name: &str, unit: &str) -> Self {
        Self {
            name: name.to_owned(),
            unit: unit.to_owned(),
            baseline: None,
            cases: Vec::new(),
            clock: None,
            repeats: None,
        }
    }

    /// Sets the case that ratios refer to. No filter removes it.
    pub fn baseline(mut self, case: Case<'a>) -> Self {
        self.baseline = Some(case);
        self
    }

    /// Adds a case.
    pub fn case(mut self, case: Case<'a>) -> Self {
        self.cases.push(case);
        self
    }

    /// Ignores `--clock cpu`, where waiting for a disk or sharing work among threads is the point.
    pub fn wall_clock(mut self) -> Self {
        self.clock = Some(Clock::Wall);
        self
    }

    /// Ignores `--clock wall`, where the processor's work is the point.
    pub fn cpu_clock(mut self) -> Self {
        self.clock = Some(Clock::Cpu);
        self
    }

    /// Fixes the number of repeats, for cases that are very long or very short.
    pub fn repeats(mut self, repeats: usize) -> Self {
        self.repeats = Some(repeats);
        self
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Keeps the baseline and the cases whose names are `wanted`, unless there are no such cases.
    pub fn only(mut self, wanted: impl Fn(&str) -> bool) -> Option<Self> {
        self.cases.retain(|case| wanted(&case.name));
        (!self.cases.is_empty()).then_some(self)
    }

    /// Times every case, and gives their rows, the baseline's first.
    pub fn measure(self, group: &str, timing: Timing) -> Result<Vec<Row>> {
        let clock = self.clock.unwrap_or(timing.clock);
        let has_baseline = self.baseline.is_some();
        let mut cases: Vec<Case> = self.baseline.into_iter().chain(self.cases).collect();
        let mut samples = vec![Vec::new(); cases.len()];
        for _ in 0..self.repeats.unwrap_or(timing.repeats()).max(1) {
            for (case, samples) in cases.iter_mut().zip(&mut samples) {
                let sample = (case.measure)(timing.slice());
                samples.push(sample.with_context(|| format!("{}: {}", self.name, case.name))?);
            }
        }

        let best: Vec<Sample> = samples.iter().map(|all| best_of(all, clock)).collect();
        let rows = cases.into_iter().zip(&best).map(|(case, sample)| {
            let per_second = sample.per_second(clock);
            let mut row = Row {
                group: group.to_owned(),
                comparison: self.name.clone(),
                case: case.name,
                unit: self.unit.clone(),
                clock,
                per_second,
                ratio: has_baseline.then(|| per_second / best[0].per_second(clock)),
                guesses: case.guesses,
                peak_bytes: sample.peak_bytes,
                target: describe(&case.targets),
                met: None,
                note: case.note,
            };
            if !case.targets.is_empty() {
                row.met = Some(case.targets.iter().all(|&target| meets(&row, target)));
            }
            row
        });
        Ok(rows.collect())
    }
}

/// The best time, since noise only ever adds to it, with the worst memory.
fn best_of(samples: &[Sample], clock: Clock) -> Sample {
    let by_speed = |a: &&Sample, b: &&Sample| a.per_second(clock).total_cmp(&b.per_second(clock));
    Sample {
        peak_bytes: samples.iter().filter_map(|sample| sample.peak_bytes).max(),
        ..*samples.iter().max_by(by_speed).expect("one repeat or more")
    }
}

fn meets(row: &Row, target: Target) -> bool {
    match target {
        Target::Ratio(least) => row.ratio.is_some_and(|ratio| ratio >= least),
        Target::Memory(limit) => row.peak_bytes.is_some_and(|bytes| bytes < limit),
        Target::Time(limit) => row.per_second.recip() < limit.as_secs_f64(),
    }
}

fn describe(targets: &[Target]) -> String {
    let texts = targets.iter().map(|target| match *target {
        Target::Ratio(least) => format!("≥ {}", ratio(least)),
        Target::Memory(limit) => format!("< {}", megabytes(limit)),
        Target::Time(limit) => format!("< {}", duration(limit.as_secs_f64())),
    });
    texts.collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use std::{cell::RefCell, num::NonZeroUsize, time::Duration};

    use super::*;

    const TIMING: Timing = Timing {
        clock: Clock::Cpu,
        repeats: NonZeroUsize::new(2),
        quick: true,
    };

    /// A case of 100 items whose repeats take these CPU seconds, and as many bytes.
    fn scripted<'a>(name: &'a str, seconds: [u64; 2], log: &'a RefCell<String>) -> Case<'a> {
        let mut seconds = seconds.into_iter();
        Case::custom(name, move |_| {
            log.borrow_mut().push_str(name);
            let seconds = seconds.next().unwrap();
            Ok(Sample {
                items: 100,
                wall: Duration::from_secs(50),
                cpu: Duration::from_secs(seconds),
                peak_bytes: Some(seconds),
            })
        })
    }

    #[test]
    fn cases_take_turns_and_keep_their_best_time_and_worst_memory() {
        let log = RefCell::default();
        let rows = Comparison::new("race", "grids")
            .case(scripted("b", [2, 4], &log))
            .baseline(scripted("a", [20, 10], &log))
            .measure("group", TIMING)
            .unwrap();
        assert_eq!(log.take(), "abab");
        assert_eq!((rows[0].per_second, rows[0].ratio), (10.0, Some(1.0)));
        assert_eq!((rows[1].per_second, rows[1].ratio), (50.0, Some(5.0)));
        assert_eq!(rows[1].peak_bytes, Some(4));
    }

    #[test]
    fn every_target_of_a_case_must_be_met() {
        let log = RefCell::default();
        let case = || scripted("b", [2, 4], &log);
        let rows = Comparison::new("race", "grids")
            .baseline(scripted("a", [10, 10], &log))
            .case(case().at_least(5.0).memory_under(5))
            .case(case().at_least(5.1).memory_under(5))
            .case(case().memory_under(4))
            .case(case().time_under(Duration::from_millis(21)))
            .case(case().time_under(Duration::from_millis(19)))
            .measure("group", TIMING)
            .unwrap();
        let met: Vec<_> = rows.iter().filter_map(|row| row.met).collect();
        assert_eq!(met, [true, false, false, true, false]);
    }

    #[test]
    fn a_comparison_can_insist_on_the_wall_clock() {
        let log = RefCell::default();
        let comparison = Comparison::new("disk", "grids").case(scripted("a", [1, 1], &log));
        let rows = comparison.wall_clock().measure("group", TIMING).unwrap();
        assert_eq!((rows[0].per_second, rows[0].ratio), (2.0, None));
    }
}

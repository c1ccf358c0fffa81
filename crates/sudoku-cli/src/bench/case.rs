//! One thing to time, and the targets that it should meet.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::sample::Sample;

/// A whole process that can be measured any number of times.
pub trait Measure {
    /// Runs it once, as the handling of `items` items.
    fn measure(&self, items: u64) -> Result<Sample>;
}

/// One thing to time. Its name is one row of a table.
pub struct Case<'a> {
    pub(super) name: String,
    pub(super) measure: Box<dyn FnMut(Duration) -> Result<Sample> + 'a>,
    pub(super) targets: Vec<Target>,
    pub(super) guesses: Option<f64>,
    pub(super) note: String,
}

#[derive(Clone, Copy)]
pub(super) enum Target {
    Ratio(f64),
    Memory(u64),
    Time(Duration),
}

impl<'a> Case<'a> {
    /// A function that handles `items` items a call. It is called for a fraction of a second, and
    /// at least once, so a call that is given a list always covers all of it.
    pub fn function<T>(name: &str, items: u64, mut call: impl FnMut() -> T + 'a) -> Self {
        Self::custom(name, move |slice| {
            let mut calls = 0;
            let sample = Sample::of(0, || {
                let start = Instant::now();
                // Growing bursts keep the clock's own cost out of short calls.
                while calls == 0 || start.elapsed() < slice {
                    let burst = calls / 4 + 1;
                    for _ in 0..burst {
                        black_box(call());
                    }
                    calls += burst;
                }
                Ok(())
            })?;
            Ok(Sample {
                items: items * calls,
                ..sample
            })
        })
    }

    /// A whole process that handles `items` items. Its peak memory is measured too.
    pub fn process(name: &str, items: u64, process: impl Measure + 'a) -> Self {
        Self::custom(name, move |_| process.measure(items))
    }

    /// A case that times itself, to leave its set-up out. It is told how long it might take.
    pub fn custom(name: &str, measure: impl FnMut(Duration) -> Result<Sample> + 'a) -> Self {
        Self {
            name: name.to_owned(),
            measure: Box::new(measure),
            targets: Vec::new(),
            guesses: None,
            note: String::new(),
        }
    }

    /// Sets a target of `ratio` times the baseline's speed.
    pub fn at_least(self, ratio: f64) -> Self {
        self.target(Target::Ratio(ratio))
    }

    /// Sets a target for a process's peak memory.
    pub fn memory_under(self, bytes: u64) -> Self {
        self.target(Target::Memory(bytes))
    }

    /// Sets a target for the time of one item.
    pub fn time_under(self, time: Duration) -> Self {
        self.target(Target::Time(time))
    }

    fn target(mut self, target: Target) -> Self {
        self.targets.push(target);
        self
    }

    /// Reports a solver's mean number of guesses a puzzle.
    pub fn guesses(mut self, mean: f64) -> Self {
        self.guesses = Some(mean);
        self
    }

    /// Adds a remark to the row, after any others.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        let gap = if self.note.is_empty() { "" } else { "; " };
        self.note = format!("{}{gap}{}", self.note, note.into());
        self
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_function_is_credited_with_the_items_of_every_call() {
        for slice in [Duration::ZERO, Duration::from_millis(2)] {
            let calls = Cell::new(0);
            let mut case = Case::function("count", 7, || calls.set(calls.get() + 1));
            let sample = (case.measure)(slice).unwrap();
            assert!(calls.get() > 0);
            assert_eq!(sample.items, 7 * calls.get());
        }
    }
}

//! One thing to time, and the targets that it should meet.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::sample::{Clock, Sample};
use super::table::{Row, duration, megabytes, ratio};
use super::timing::Timing;

pub struct Case {
    /// Whether ratios refer to it.
    pub is_baseline: bool,
    /// What is known of its result before it is timed.
    pub row: Row,
    measure: Box<dyn FnMut(Duration) -> Result<Sample>>,
    targets: Vec<Target>,
}

type Target = Box<dyn Fn(&Row) -> bool>;

impl Case {
    /// A case that times itself. It is told how long it might take.
    pub fn new(name: &str, measure: impl FnMut(Duration) -> Result<Sample> + 'static) -> Self {
        Self {
            is_baseline: false,
            row: Row {
                case: name.to_owned(),
                ..Row::default()
            },
            measure: Box::new(measure),
            targets: Vec::new(),
        }
    }

    /// A function that handles `items` items a call. It is called for a fraction of a second, and
    /// at least once, so a call that is given a list always covers all of it.
    pub fn function<T>(name: &str, items: usize, mut call: impl FnMut() -> T + 'static) -> Self {
        Self::new(name, move |slice| {
            Sample::of(|| {
                let (start, mut calls) = (Instant::now(), 0);
                // Growing bursts keep the clock's own cost out of short calls.
                while calls == 0 || start.elapsed() < slice {
                    let burst = calls / 4 + 1;
                    (0..burst).for_each(|_| drop(black_box(call())));
                    calls += burst;
                }
                Ok(items as u64 * calls)
            })
        })
    }

    pub fn baseline(mut self) -> Self {
        self.is_baseline = true;
        self
    }

    /// Adds a remark to the row, after any others.
    pub fn note(mut self, note: impl AsRef<str>) -> Self {
        append(&mut self.row.note, "; ", note.as_ref());
        self
    }

    /// Sets a target of so many times the baseline's speed.
    pub fn at_least(self, times: f64) -> Self {
        let is_met = move |row: &Row| row.ratio.is_some_and(|ratio| ratio >= times);
        self.target(format!("≥ {}", ratio(times)), Box::new(is_met))
    }

    /// Sets a target for a process's peak memory.
    pub fn memory_under(self, bytes: u64) -> Self {
        let is_met = move |row: &Row| row.peak_bytes.is_some_and(|peak| peak < bytes);
        self.target(format!("< {}", megabytes(bytes)), Box::new(is_met))
    }

    /// Sets a target for the time of one item.
    pub fn seconds_under(self, seconds: f64) -> Self {
        let is_met = move |row: &Row| row.per_second.recip() < seconds;
        self.target(format!("< {}", duration(seconds)), Box::new(is_met))
    }

    /// Sets a target for something that its set-up has measured.
    pub fn expecting(self, words: String, is_met: bool) -> Self {
        self.target(words, Box::new(move |_| is_met))
    }

    fn target(mut self, words: String, is_met: Target) -> Self {
        append(&mut self.row.target, ", ", &words);
        self.targets.push(is_met);
        self
    }
}

fn append(list: &mut String, gap: &str, item: &str) {
    list.extend([if list.is_empty() { "" } else { gap }, item]);
}

/// Times cases that count `unit`, a plural such as "grids". They take turns, so that a change in
/// the machine's load affects them alike.
pub fn compare(name: &str, unit: &str, mut cases: Vec<Case>, timing: Timing) -> Result<Vec<Row>> {
    for _ in 0..timing.repeats() {
        for Case { row, measure, .. } in &mut cases {
            let sample =
                measure(timing.slice()).with_context(|| format!("{name}: {}", row.case))?;
            let time = match timing.clock {
                Clock::Wall => sample.wall,
                Clock::Cpu => sample.cpu,
            };
            // The best time, since noise only ever adds to it, with the worst memory.
            row.per_second = (row.per_second).max(sample.items as f64 / time.as_secs_f64());
            row.peak_bytes = row.peak_bytes.max(sample.peak_bytes);
        }
    }
    let baseline = cases.iter().find(|case| case.is_baseline);
    let baseline = baseline.map(|case| case.row.per_second);
    for Case { row, targets, .. } in &mut cases {
        (row.comparison, row.unit, row.clock) = (name.to_owned(), unit.to_owned(), timing.clock);
        row.ratio = baseline.map(|baseline| row.per_second / baseline);
        row.met = (!targets.is_empty()).then(|| targets.iter().all(|is_met| is_met(row)));
    }
    Ok(cases.into_iter().map(|case| case.row).collect())
}

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};
    use std::num::NonZeroUsize;
    use std::rc::Rc;

    use super::*;

    const TIMING: Timing = Timing {
        clock: Clock::Cpu,
        repeats: NonZeroUsize::new(2),
        quick: true,
    };

    /// A case of 100 items whose repeats take these CPU seconds, and as many bytes.
    fn scripted(name: &'static str, seconds: [u64; 2], log: &Rc<RefCell<String>>) -> Case {
        let (mut seconds, log) = (seconds.into_iter(), log.clone());
        Case::new(name, move |_| {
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
    fn a_function_is_credited_with_the_items_of_every_call() {
        for slice in [Duration::ZERO, Duration::from_millis(2)] {
            let calls = Rc::new(Cell::new(0));
            let counter = calls.clone();
            let mut case = Case::function("count", 7, move || counter.set(counter.get() + 1));
            let sample = (case.measure)(slice).unwrap();
            assert!(calls.get() > 0);
            assert_eq!(sample.items, 7 * calls.get());
        }
    }

    #[test]
    fn cases_take_turns_and_keep_their_best_time_and_worst_memory() {
        let log = Rc::default();
        let baseline = scripted("a", [20, 10], &log).baseline();
        let cases = vec![baseline, scripted("b", [2, 4], &log)];
        let rows = compare("race", "grids", cases, TIMING).unwrap();
        assert_eq!(log.take(), "abab");
        assert_eq!((rows[0].per_second, rows[0].ratio), (10.0, Some(1.0)));
        assert_eq!((rows[1].per_second, rows[1].ratio), (50.0, Some(5.0)));
        assert_eq!(rows[1].peak_bytes, Some(4));
    }

    #[test]
    fn every_target_of_a_case_must_be_met() {
        let log = Rc::default();
        let case = || scripted("b", [2, 4], &log);
        let cases = vec![
            scripted("a", [10, 10], &log).baseline(),
            case().at_least(5.0).memory_under(5),
            case().at_least(5.1).memory_under(5),
            case().memory_under(4),
            case().seconds_under(0.021),
            case().seconds_under(0.019),
        ];
        let rows = compare("race", "grids", cases, TIMING).unwrap();
        let met: Vec<_> = rows.iter().filter_map(|row| row.met).collect();
        assert_eq!(met, [true, false, false, true, false]);
    }

    #[test]
    fn the_wall_clock_counts_if_asked_for_and_there_is_no_ratio_without_a_baseline() {
        let (cases, clock) = (vec![scripted("a", [1, 1], &Rc::default())], Clock::Wall);
        let rows = compare("disk", "grids", cases, Timing { clock, ..TIMING }).unwrap();
        assert_eq!((rows[0].per_second, rows[0].ratio), (2.0, None));
    }
}

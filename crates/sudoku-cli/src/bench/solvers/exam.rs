//! Runs of a program, whose answers are checked.

use std::fs;
use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use sudoku_core::solver::Outcome;
use tempfile::NamedTempFile;

use super::peer::Peer;
use super::truth::Truth;
use crate::bench::launch::Ended;
use crate::bench::lists;
use crate::bench::timing::Timing;

/// A run should last this long, and ten times the program's start, so that the start is lost in it.
const RUN_TIME: Duration = Duration::from_secs(1);
/// Far more than the longest answer.
const LINE_BYTES: u64 = 1024;

/// Runs of a program on ranges of puzzles, which go round the list.
pub(super) struct Exam<'a> {
    peer: &'a Peer,
    truth: &'a Truth,
    /// Holds the input of the last run.
    pub file: NamedTempFile,
    timing: Timing,
    /// How long a run should last.
    goal: Option<Duration>,
}

/// What went wrong, and in which puzzles.
type Fault = (Range<usize>, anyhow::Error);

impl<'a> Exam<'a> {
    pub fn new(peer: &'a Peer, truth: &'a Truth, timing: Timing) -> Result<Self> {
        Ok(Self {
            peer,
            truth,
            file: NamedTempFile::with_suffix(".txt").context("can't write a temporary file")?,
            timing,
            goal: None,
        })
    }

    /// How many times longer than `time` a run should last. The first time is that of starting.
    pub fn growth(&mut self, time: Duration) -> f64 {
        let wanted = (RUN_TIME / self.timing.shrink()).max(time * 10);
        let goal = wanted.min(self.peer.timeout / 8).max(time * 2);
        self.goal.get_or_insert(goal).div_duration_f64(time)
    }

    /// A run in which every answer was right.
    pub fn check(&self, puzzles: Range<usize>) -> Result<Ended> {
        let checked = self.try_check(puzzles);
        checked.map_err(|(puzzles, fault)| self.truth.list.locate(puzzles, fault))
    }

    /// A crash or a missing line doesn't say which puzzle is to blame, so the halves are tried
    /// apart, unless each might take the whole timeout again.
    fn try_check(&self, puzzles: Range<usize>) -> Result<Ended, Fault> {
        let started = Instant::now();
        let (blamed, fault) = match self.run(puzzles.clone()) {
            Err(fault) => (puzzles, fault),
            Ok(ended) => {
                let Err((blamed, fault)) = check_output(&ended.stdout, self.truth, puzzles) else {
                    return Ok(ended);
                };
                let (name, complaint) = (&self.peer.name, ended.complaint());
                (blamed, anyhow!("{name} is wrong: {fault}{complaint}"))
            }
        };
        if blamed.len() > 1 && started.elapsed() < self.peer.timeout {
            let middle = blamed.start.midpoint(blamed.end);
            self.try_check(blamed.start..middle)?;
            self.try_check(middle..blamed.end)?;
        }
        Err((blamed, fault))
    }

    pub fn run(&self, puzzles: Range<usize>) -> Result<Ended> {
        let (all, room) = (&self.truth.list.puzzles, puzzles.len() as u64 + 64);
        let text = lists::text(puzzles.map(|index| &all[index % all.len()]));
        fs::write(&self.file, text).context("can't write a temporary file")?;
        self.peer.run(self.file.path(), Some(LINE_BYTES * room))
    }
}

pub(super) fn lines_of(output: &str) -> impl Iterator<Item = &str> {
    let output = output.trim_start_matches('\u{feff}').trim_end();
    output.lines().map(str::trim)
}

fn check_output(output: &str, truth: &Truth, puzzles: Range<usize>) -> Result<(), Fault> {
    let (printed, given) = (lines_of(output).count(), puzzles.len());
    // Among too many lines or too few, it is unknown which answers which puzzle.
    if printed == given || given == 1 {
        for (index, line) in puzzles.clone().zip(lines_of(output)) {
            let checked = check_line(line, truth, index % truth.list.puzzles.len());
            checked.map_err(|fault| (index..index + 1, fault))?;
        }
    }
    if printed != given {
        let fault =
            anyhow!("it must print a line for each puzzle, but printed {printed} for {given}");
        return Err((puzzles, fault));
    }
    Ok(())
}

fn check_line(line: &str, truth: &Truth, index: usize) -> Result<()> {
    match (line, line.parse::<u64>()) {
        (_, Ok(count)) => truth.check_count(index, count.min(2)),
        ("none", _) => truth.check_outcome(index, Outcome::Unsolvable),
        ("multiple", _) => truth.check_outcome(index, Outcome::Multiple),
        _ => {
            let grid = line.parse().map_err(|error| {
                let (line, puzzle) = (format!("{line:.100}"), truth.list.puzzles[index]);
                anyhow!(
                    "for {puzzle} it printed {line:?}, which is not a count, `none`, \
                     `multiple` or a solution ({error})"
                )
            })?;
            truth.check_outcome(index, Outcome::Unique(grid))
        }
    }
}

#[cfg(test)]
mod tests {
    use sudoku_core::{Grid, Puzzle};

    use super::*;
    use crate::bench::lists::List;

    #[test]
    fn a_program_must_answer_every_puzzle_rightly() {
        let list = List::of([Grid::first().into(), Puzzle::EMPTY]);
        let truth = Truth::of(list);
        let blamed = |output, puzzles| Some(check_output(output, &truth, puzzles).err()?.0);
        let solved = format!("{}\nmultiple", Grid::first());
        for right in ["1\n2\n", "\u{feff}1\r\n1000\r\n\r\n", &solved] {
            assert_eq!(blamed(right, 0..2), None);
        }
        for (wrong, puzzles) in [
            ("", 0..2),
            ("1\n", 0..2),
            ("1\n1\n", 1..2),
            ("none\n2\n", 0..1),
            ("yes\n2\n", 0..1),
            ("1\n2\n1\n", 0..2),
        ] {
            assert_eq!(blamed(wrong, 0..2), Some(puzzles), "{wrong:?}");
        }
        assert_eq!(blamed("2\n1\n2\n", 1..4), None);
        assert_eq!(blamed("1\n2\n2\n", 0..3), Some(2..3));
    }
}

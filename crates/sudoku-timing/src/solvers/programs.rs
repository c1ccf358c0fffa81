//! Solvers that are whole programs.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use sudoku_core::solver::Outcome;
use tempfile::NamedTempFile;

use super::truth::Truth;
use crate::case::Case;
use crate::launch::Ended;
use crate::sample::Sample;
use crate::timing::Timing;

/// A run should last this long, and ten times the program's start, so that the start is lost in it.
const RUN_TIME: Duration = Duration::from_secs(1);
/// A list is repeated up to about this many lines, for a program too fast for that.
const MOST_LINES: usize = 500_000;
/// Far more than the longest answer.
const LINE_BYTES: u64 = 1024;

/// A program that reads one puzzle a line and prints one answer a line.
pub trait Program {
    /// The name of its row.
    fn name(&self) -> &str;

    /// The longest that a run may take.
    fn patience(&self) -> Duration {
        Duration::MAX
    }

    /// Runs it on a file of puzzles. `output` is as in a [`Launch`](crate::launch::Launch).
    fn run(&self, file: &Path, output: Option<u64>) -> Result<Ended>;
}

/// Checks the program's answers to more and more puzzles, until a run is long enough to time, and
/// gives a case that covers exactly that last input.
pub fn program_case<'a>(
    program: impl Program + 'a,
    truth: &Truth,
    timing: Timing,
) -> Result<Case<'a>> {
    let (name, listed) = (program.name().to_owned(), truth.puzzles.len());
    let most = listed * (MOST_LINES / timing.shrink() as usize / listed).max(1);
    let file = NamedTempFile::with_suffix(".txt").context("can't write a temporary file")?;
    let (mut lines, mut goal) = (1, None);
    let status = loop {
        let text = crate::lists::text(truth.puzzles.iter().cycle().take(lines));
        fs::write(&file, text).context("can't write a temporary file")?;
        let ended = run(
            &program,
            file.path(),
            Some(LINE_BYTES * (lines as u64 + 64)),
        )?;
        check(&ended.stdout, truth, lines)
            .map_err(|fault| anyhow!("{name} is wrong: {fault}{}", ended.complaint()))?;

        let time = ended.reading.sample.wall;
        let wanted = (RUN_TIME / timing.shrink()).max(time * 10);
        let goal = *goal.get_or_insert(wanted.min(program.patience() / 8).max(time * 2));
        if time >= goal || lines == most {
            break ended.reading.status;
        }
        let more = lines as f64 * (1.5 * goal.div_duration_f64(time)).clamp(2.0, 16.0);
        // Near the list's length or past it, whole lists are the fairest sample.
        lines = match more as usize {
            more if more < listed / 2 => more,
            more => more.next_multiple_of(listed).min(most),
        };
    };
    let case = Case::custom(&name, move |_| {
        // Its answers are thrown away, so only its status can show that it has failed.
        let ended = run(&program, file.path(), None)?;
        ensure!(
            ended.reading.status == status,
            "{} ended otherwise ({}) than when it was checked on the same puzzles{}",
            program.name(),
            ended.reading.ending,
            ended.complaint()
        );
        Ok(Sample {
            items: lines as u64,
            ..ended.reading.sample
        })
    });
    Ok(case.note(match lines < listed {
        true => format!("whole process, on {lines} of the puzzles"),
        false => "whole process".to_owned(),
    }))
}

fn run(program: &impl Program, file: &Path, output: Option<u64>) -> Result<Ended> {
    let ended = program.run(file, output);
    ended.map_err(|fault| anyhow!("{} {fault:#}", program.name()))
}

/// Checks the answers to `puzzles` lines, which go round the list.
fn check(output: &str, truth: &Truth, puzzles: usize) -> Result<()> {
    let output = output.trim_start_matches('\u{feff}').trim_end();
    for (index, line) in output.lines().map(str::trim).enumerate().take(puzzles) {
        let index = index % truth.puzzles.len();
        match (line, line.parse::<u64>()) {
            (_, Ok(count)) => truth.check_count(index, count.min(2))?,
            ("none", _) => truth.check_outcome(index, Outcome::Unsolvable)?,
            ("multiple", _) => truth.check_outcome(index, Outcome::Multiple)?,
            _ => {
                let grid = line.parse().map_err(|error| {
                    let (line, puzzle) = (format!("{line:.100}"), truth.puzzles[index]);
                    anyhow!(
                        "for {puzzle} it printed {line:?}, which is not a count, `none`, \
                         `multiple` or a solution ({error})"
                    )
                })?;
                truth.check_outcome(index, Outcome::Unique(grid))?;
            }
        }
    }
    let lines = output.lines().count();
    ensure!(
        lines == puzzles,
        "it must print a line for each puzzle, but printed {lines} for {puzzles}"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use sudoku_core::{Grid, Puzzle};

    use super::*;

    #[test]
    fn a_program_must_answer_every_puzzle_rightly() {
        let puzzles = [Grid::first().into(), Puzzle::EMPTY];
        let truth = Truth::of(&puzzles);
        for right in [
            "1\n2\n",
            "\u{feff}1\r\n1000\r\n\r\n",
            &format!("{}\nmultiple", Grid::first()),
        ] {
            check(right, &truth, 2).unwrap();
        }
        for wrong in ["", "1\n", "1\n1\n", "none\n2\n", "yes\n2\n", "1\n2\n1\n"] {
            assert!(check(wrong, &truth, 2).is_err(), "{wrong:?}");
        }
        check("1\n2\n1\n", &truth, 3).unwrap();
        assert!(check("1\n2\n2\n", &truth, 3).is_err());
    }
}

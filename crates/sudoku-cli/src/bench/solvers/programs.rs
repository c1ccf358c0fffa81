//! Solvers that are whole programs.

use anyhow::{Context, Result, ensure};
use sudoku_core::Grid;
use sudoku_support::count;
use tempfile::NamedTempFile;

use super::exam::{Exam, lines_of};
use super::peer::Peer;
use super::truth::Truth;
use crate::bench::case::Case;
use crate::bench::lists::{List, controls};
use crate::bench::sample::Sample;
use crate::bench::table::Coverage;
use crate::bench::timing::Timing;

/// A list is repeated up to about this many lines, for a program too fast for that.
const MOST_LINES: usize = 500_000;

/// Checks each program, and gives their cases. It shortens the list to what the slowest answers in
/// one run, so that all programs, and the solvers that enter after them, are timed on the same puzzles.
pub fn program_cases(peers: Vec<Peer>, truth: &mut Truth, timing: Timing) -> Result<Vec<Case>> {
    let mut inputs = Vec::new();
    for peer in &peers {
        let input = TimedInput::find(peer, truth, timing, false)?;
        truth.shorten(input.lines);
        inputs.push((input, truth.puzzles().len()));
    }
    let case = |(peer, (input, listed))| match listed == truth.puzzles().len() {
        true => program_case(peer, input, &truth.list, timing),
        false => whole_list_case(peer, truth, timing),
    };
    peers.into_iter().zip(inputs).map(case).collect()
}

/// The case of a program that is timed on the whole list, however long that takes.
pub fn whole_list_case(peer: Peer, truth: &Truth, timing: Timing) -> Result<Case> {
    let input = TimedInput::find(&peer, truth, timing, true)?;
    program_case(peer, input, &truth.list, timing)
}

/// A start of the list, or the whole of it once or several times, which a program answered rightly.
struct TimedInput {
    file: NamedTempFile,
    lines: usize,
    status: Option<i32>,
}

impl TimedInput {
    /// Checks the program's answers to more and more puzzles, until a run is long enough to time.
    fn find(peer: &Peer, truth: &Truth, timing: Timing, needs_all: bool) -> Result<Self> {
        let listed = truth.puzzles().len();
        let most = listed * (MOST_LINES / timing.shrink() as usize / listed).max(1);
        let (mut exam, mut lines) = (Exam::new(peer, truth, timing)?, 1);
        loop {
            let reading = exam.check(0..lines)?.reading;
            let growth = exam.growth(reading.sample.wall);
            if lines == most || growth <= 1.0 && (lines >= listed || !needs_all) {
                let (file, status) = (exam.file, reading.status);
                return Ok(Self {
                    file,
                    lines,
                    status,
                });
            }
            // Near the list's length or past it, whole lists are the fairest sample.
            lines = match (lines as f64 * (1.5 * growth).clamp(2.0, 16.0)) as usize {
                more if more < listed / 2 => more,
                more => more.next_multiple_of(listed).min(most),
            };
        }
    }
}

fn program_case(peer: Peer, input: TimedInput, list: &List, timing: Timing) -> Result<Case> {
    let TimedInput {
        file,
        lines,
        status,
    } = input;
    let (name, coverage) = (peer.name.clone(), check_controls(&peer, list, timing)?);
    let mut case = Case::new(&name, move |_| {
        // Its answers are thrown away, so only its status can show that it has failed.
        let ended = peer.run(file.path(), None)?;
        ensure!(
            ended.reading.status == status,
            "{} ended otherwise ({}) than when it was checked on the same puzzles{}",
            peer.name,
            ended.reading.ending,
            ended.complaint()
        );
        Ok(Sample {
            items: lines as u64,
            ..ended.reading.sample
        })
    });
    case.row.coverage = coverage;
    Ok(case.note(format!(
        "whole process, checked on {}",
        scope(coverage, list)
    )))
}

/// Checks the program's answer to every puzzle, in runs of about a second.
pub fn check_program(peer: &Peer, truth: &Truth, timing: Timing) -> Result<Coverage> {
    let (mut exam, listed) = (Exam::new(peer, truth, timing)?, truth.list.puzzles.len());
    let mut next = 0..1;
    while !next.is_empty() {
        let time = exam.check(next.clone())?.reading.sample.wall;
        let lines = (next.len() as f64 * exam.growth(time).min(16.0)) as usize;
        next = next.end..listed.min(next.end + lines.clamp(1, MOST_LINES));
    }
    check_controls(peer, &truth.list, timing)
}

/// What [`check_program`] has found, in words.
pub fn verdict(peer: &Peer, coverage: Coverage, truth: &Truth) -> String {
    format!("{} is right on {}", peer.name, scope(coverage, &truth.list))
}

/// What the checked puzzles are of all that the list stands for.
fn scope(coverage: Coverage, list: &List) -> String {
    let (checked, total) = (coverage.puzzles, count::of(list.total() as u64, "puzzle"));
    let habit = match coverage.stops_at_first_solution {
        true => ", but stops at its first solution",
        false => "",
    };
    match checked < list.total() {
        true => format!("only {} of {total}{habit}", count::grouped(checked as u64)),
        false => format!("all {total}{habit}"),
    }
}

/// Checks the answers to the control puzzles, of a program that is right on `list`.
fn check_controls(peer: &Peer, list: &List, timing: Timing) -> Result<Coverage> {
    let truth = Truth::of(List::of(controls()));
    let exam = Exam::new(peer, &truth, timing)?;
    let several = exam.run(1..2).ok();
    let grid = several.and_then(|ended| lines_of(&ended.stdout).next()?.parse::<Grid>().ok());
    let only_solves = grid.is_some_and(|grid| grid.solves(&truth.list.puzzles[1]));
    let controls = if only_solves {
        1
    } else {
        truth.puzzles().len()
    };
    exam.check(0..controls).context("on a control puzzle")?;
    Ok(Coverage {
        puzzles: list.puzzles.len(),
        gave_up: 0,
        stops_at_first_solution: only_solves,
    })
}

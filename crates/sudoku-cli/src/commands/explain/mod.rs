//! `sudoku explain`.

mod candidates;

use std::io::Write;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use sudoku_core::Puzzle;
use sudoku_core::rating::{Candidate, Chain, Difficulty, Rating, Step, Steps, Technique};
use sudoku_program::report::Answer;

use crate::format::Format;
use crate::input::Input;
use crate::solving;
use candidates::Candidates;

/// An explanation may run to a megabyte.
const LARGEST_JOB: usize = 32;

/// Print the steps that solve each puzzle, each with its reason
///
/// `r1c2=5` places a 5 in row 1, column 2, and `r1c2≠5` rules it out. Where steps start to rule out
/// candidates, those that are left are drawn first. The exit status is 1 if any puzzle had no
/// single solution.
#[derive(Args, Debug)]
pub struct Explain {
    /// Print one line of JSON for each puzzle
    #[arg(long)]
    json: bool,

    /// Go on with nested chains where the other techniques end
    #[arg(long)]
    nested: bool,

    #[command(flatten)]
    input: Input,
}

impl Explain {
    pub fn run(self) -> Result<Answer> {
        let explain = match self.nested {
            true => Puzzle::nested_steps,
            false => Puzzle::steps,
        };
        self.input.slow_if(self.nested).answer_in_jobs_up_to(
            LARGEST_JOB,
            Format::Line,
            || (),
            |(), job, reply| {
                for (index, puzzle) in job.puzzles().iter().enumerate() {
                    let steps = explain(puzzle)
                        .map_err(|error| solving::refusal(&error, job, index, reply));
                    if self.json {
                        serde_json::to_writer(&mut reply.text, &Report::new(puzzle, steps))?;
                        reply.text.push(b'\n');
                        continue;
                    }
                    Format::Pretty.board(
                        job.first + index as u64,
                        puzzle.digits(),
                        &mut reply.text,
                    );
                    match steps {
                        Ok(steps) => write_steps(*puzzle, steps, &mut reply.text)?,
                        Err(word) => writeln!(reply.text, "solutions: {word}")?,
                    }
                }
                Ok(())
            },
        )
    }
}

fn write_steps(mut board: Puzzle, mut steps: Steps, text: &mut Vec<u8>) -> Result<()> {
    let mut candidates = Candidates::new(&board);
    let mut was_removing = false;
    for (number, step) in (1..).zip(&mut steps) {
        let is_removing = step.placement().is_none();
        if is_removing && !was_removing {
            candidates.draw(text)?;
        }
        was_removing = is_removing;
        candidates.take(&step);
        writeln!(
            text,
            "{number:>3}. [{} {}] {step}",
            step.rating(),
            step.technique()
        )?;
        for chain in step.chains() {
            writeln!(text, "       {chain}")?;
        }
        if let Some(Candidate { cell, digit }) = step.placement() {
            board.set(cell, Some(digit));
        }
    }
    Format::Pretty.board(0, board.digits(), text);
    if let Some(Difficulty {
        rating, technique, ..
    }) = steps.difficulty()
    {
        write!(text, "rating: {rating} ({})", rating.tier())?;
        match technique {
            Some(technique) => writeln!(text, ", hardest technique: {technique}")?,
            None if rating == Rating::BEYOND => writeln!(text, ", no technique goes further")?,
            None => writeln!(text)?,
        }
    }
    Ok(())
}

/// A puzzle's line of JSON. Every key keeps one type or is null, so that tables can load it.
#[derive(Serialize)]
struct Report {
    puzzle: String,
    status: &'static str,
    rating: Option<f64>,
    tier: Option<&'static str>,
    technique: Option<&'static str>,
    steps: Vec<StepReport>,
}

impl Report {
    fn new(puzzle: &Puzzle, mut steps: Result<Steps, &'static str>) -> Self {
        let reports = steps.iter_mut().flatten().map(StepReport::new).collect();
        let difficulty = steps.as_ref().ok().and_then(Steps::difficulty);
        let rating = difficulty.and_then(|difficulty| figure(difficulty.rating));
        Self {
            puzzle: puzzle.to_string(),
            status: steps.err().unwrap_or(rating.map_or("beyond", |_| "solved")),
            rating,
            tier: difficulty.map(|difficulty| difficulty.rating.tier().name()),
            technique: difficulty
                .and_then(|difficulty| difficulty.technique)
                .map(Technique::name),
            steps: reports,
        }
    }
}

#[derive(Serialize)]
pub(super) struct StepReport {
    technique: &'static str,
    rating: Option<f64>,
    placement: Option<Mark>,
    removals: Vec<Mark>,
    cells: Vec<String>,
    reason: String,
    chains: Vec<Vec<Link>>,
}

impl StepReport {
    pub(super) fn new(step: Step) -> Self {
        let links = |chain: &Chain| {
            let claims = chain.claims().iter();
            claims
                .map(|claim| Link {
                    mark: Mark::new(claim.candidate),
                    holds: claim.holds,
                })
                .collect()
        };
        Self {
            technique: step.technique().name(),
            rating: figure(step.rating()),
            placement: step.placement().map(Mark::new),
            removals: step.removals().iter().copied().map(Mark::new).collect(),
            cells: step.cells().iter().map(ToString::to_string).collect(),
            reason: step.reason().to_owned(),
            chains: step.chains().iter().map(links).collect(),
        }
    }
}

#[derive(Serialize)]
struct Mark {
    cell: String,
    digit: u8,
}

impl Mark {
    fn new(Candidate { cell, digit }: Candidate) -> Self {
        Self {
            cell: cell.to_string(),
            digit: digit.get(),
        }
    }
}

#[derive(Serialize)]
struct Link {
    #[serde(flatten)]
    mark: Mark,
    holds: bool,
}

fn figure(rating: Rating) -> Option<f64> {
    rating.tenths().map(|tenths| f64::from(tenths) / 10.0)
}

//! `sudoku explain`.

mod candidates;

use std::io::Write;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use sudoku_core::Puzzle;
use sudoku_core::rating::{Candidate, Difficulty, Rating, Step, Steps, Technique, Tier};
use sudoku_program::report::Answer;
use sudoku_sizes::{Feature, Size};

use crate::format::Format;
use crate::input::Input;
use crate::solving;
use candidates::Candidates;

/// An explanation may run to megabytes.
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

    #[command(flatten)]
    input: Input,
}

impl Explain {
    pub fn run(self) -> Result<Answer> {
        self.input.require(Feature::Ratings)?.answer_in_jobs_up_to(
            LARGEST_JOB,
            Format::Line,
            || (),
            |(), job, reply| {
                for (index, puzzle) in job.for_rating()?.iter().enumerate() {
                    let steps = puzzle
                        .steps()
                        .map_err(|error| solving::refusal(&error, job, index, reply));
                    if self.json {
                        serde_json::to_writer(&mut reply.text, &Report::new(puzzle, steps))?;
                        reply.text.push(b'\n');
                        continue;
                    }
                    Format::Pretty.board(
                        job.first + index as u64,
                        Size::default(),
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
    Format::Pretty.board(0, Size::default(), board.digits(), text);
    if let Some(Difficulty {
        rating, technique, ..
    }) = steps.difficulty()
    {
        write!(text, "rating: {rating} ({})", rating.tier())?;
        match technique {
            Some(technique) => writeln!(text, ", hardest technique: {technique}")?,
            None => writeln!(text)?,
        }
    }
    Ok(())
}

/// A puzzle's line of JSON. Every key keeps one type or is null, so that tables can load it.
#[derive(Serialize)]
struct Report {
    puzzle: Puzzle,
    status: &'static str,
    rating: Option<f64>,
    tier: Option<Tier>,
    technique: Option<Technique>,
    steps: Vec<Step>,
}

impl Report {
    fn new(puzzle: &Puzzle, mut steps: Result<Steps, &'static str>) -> Self {
        let all = steps.iter_mut().flatten().collect();
        let difficulty = steps.as_ref().ok().and_then(Steps::difficulty);
        let rating = difficulty.map(|difficulty| difficulty.rating);
        Self {
            puzzle: *puzzle,
            status: steps.err().unwrap_or("solved"),
            rating: rating
                .and_then(Rating::tenths)
                .map(|tenths| f64::from(tenths) / 10.0),
            tier: rating.map(Rating::tier),
            technique: difficulty.and_then(|difficulty| difficulty.technique),
            steps: all,
        }
    }
}

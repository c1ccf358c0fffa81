//! `sudoku explain`.

mod candidates;

use std::io::Write;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use sudoku_core::Puzzle;
use sudoku_core::game::{Game, Hint};
use sudoku_core::rating::{Rating, Step, Steps, Technique, Tier};
use sudoku_dataset::Drawing;
use sudoku_program::report::Answer;
use sudoku_sizes::{Feature, Size};

use crate::format::Format;
use crate::input::Input;
use crate::solving::refusal;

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
        let Self { json, input } = self;
        input.rules().require(Feature::Ratings)?;
        let format = if json { Format::Line } else { Format::Pretty };
        input.answer_each(format, LARGEST_JOB, |question, reply| {
            let puzzle = question.board().for_rating()?;
            let steps = puzzle.steps().map_err(|it| refusal(it, question, reply));
            let text = &mut reply.text;
            if json {
                serde_json::to_writer(&mut *text, &Report::new(puzzle, steps))?;
                return Ok(writeln!(text)?);
            }
            format.board(Size::default(), puzzle.digits(), text);
            match steps {
                Ok(steps) => write_steps(Game::new(puzzle)?, steps, text),
                Err(word) => Ok(writeln!(text, "solutions: {word}")?),
            }
        })
    }
}

fn write_steps(mut game: Game, mut steps: Steps, text: &mut Vec<u8>) -> Result<()> {
    let mut was_removing = false;
    for (number, step) in (1..).zip(&mut steps) {
        let is_removing = step.placement().is_none();
        if is_removing && !was_removing {
            candidates::draw(&game, text)?;
        }
        was_removing = is_removing;
        let (rating, technique) = (step.rating(), step.technique());
        writeln!(text, "{number:>3}. [{rating} {technique}] {step}")?;
        for chain in step.chains() {
            writeln!(text, "       {chain}")?;
        }
        game.apply(&Hint::Step(step))?;
    }
    Drawing::Pretty.write(Size::default(), game.board().digits(), text);
    if let Some(found) = steps.difficulty() {
        write!(text, "rating: {} ({})", found.rating, found.rating.tier())?;
        match found.technique {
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
    fn new(puzzle: Puzzle, mut steps: Result<Steps, &'static str>) -> Self {
        let all = steps.iter_mut().flatten().collect();
        let difficulty = steps.as_ref().ok().and_then(Steps::difficulty);
        let rating = difficulty.map(|difficulty| difficulty.rating);
        Self {
            puzzle,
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

//! `sudoku explain`.

mod candidates;

use std::io::Write;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use sudoku_core::rating::{Rating, Tier};
use sudoku_dataset::Drawing;
use sudoku_program::report::Answer;
use sudoku_sizes::game::{Game, Hint, RuledBoard, Step, Steps, Technique};

use crate::format::Format;
use crate::input::{Input, show_size};
use crate::solving::refusal;

/// An explanation may run to megabytes.
const LARGEST_JOB: usize = 32;

/// Print the steps that solve each puzzle, each with its reason
///
/// `r1c2=5` places a 5 in row 1, column 2, and `r1c2≠5` rules it out. Where steps start to rule out
/// candidates, those that are left are drawn first. Only the steps of classic 9×9 have ratings. The
/// exit status is 1 if any puzzle had no single solution.
#[derive(Args, Debug)]
#[command(mut_arg("size", show_size))]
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
        let format = if json { Format::Line } else { Format::Pretty };
        input.answer_each(format, LARGEST_JOB, |question, reply| {
            let puzzle = RuledBoard::from(question.board());
            let steps = puzzle.steps().map_err(|it| refusal(it, question, reply));
            let text = &mut reply.text;
            if json {
                serde_json::to_writer(&mut *text, &Report::new(&puzzle, steps))?;
                return Ok(writeln!(text)?);
            }
            format.begin_item(text);
            draw(&puzzle, text);
            for line in puzzle.rules().words().lines() {
                writeln!(text, "{line}")?;
            }
            match steps {
                Ok(steps) => write_steps(Game::of(puzzle)?, steps, text),
                Err(word) => Ok(writeln!(text, "solutions: {word}")?),
            }
        })
    }
}

fn draw(board: &RuledBoard, text: &mut Vec<u8>) {
    let drawing = Drawing::Pretty.for_rules(board.rules());
    drawing.write(board.size(), board.cells(), text);
}

fn write_steps(mut game: Game, mut steps: Steps, text: &mut Vec<u8>) -> Result<()> {
    let mut was_removing = false;
    for (number, step) in (1..).zip(&mut steps) {
        let is_removing = step.placement().is_none();
        if is_removing && !was_removing {
            candidates::draw(&game, text)?;
        }
        was_removing = is_removing;
        let rating = step.rating().map_or(String::new(), |it| format!("{it} "));
        writeln!(text, "{number:>3}. [{rating}{}] {step}", step.technique())?;
        for chain in step.chains() {
            writeln!(text, "       {chain}")?;
        }
        game.apply(&Hint::Step(step))?;
    }
    draw(game.board(), text);
    let summary = [
        steps
            .rating()
            .map(|it| format!("rating: {it} ({})", it.tier())),
        steps.hardest().map(|it| format!("hardest technique: {it}")),
    ];
    let summary = Vec::from_iter(summary.into_iter().flatten());
    if !summary.is_empty() {
        writeln!(text, "{}", summary.join(", "))?;
    }
    Ok(())
}

/// A puzzle's line of JSON. Every key keeps one type or is null, so that tables can load it.
#[derive(Serialize)]
struct Report {
    puzzle: String,
    status: &'static str,
    rating: Option<f64>,
    tier: Option<Tier>,
    technique: Option<Technique>,
    steps: Vec<Step>,
}

impl Report {
    fn new(puzzle: &RuledBoard, mut steps: Result<Steps, &'static str>) -> Self {
        let all = steps.iter_mut().flatten().collect();
        let rating = steps.as_ref().ok().and_then(Steps::rating);
        Self {
            puzzle: puzzle.to_string(),
            status: steps.as_ref().err().unwrap_or(&"solved"),
            rating: rating
                .and_then(Rating::tenths)
                .map(|tenths| f64::from(tenths) / 10.0),
            tier: rating.map(Rating::tier),
            technique: steps.as_ref().ok().and_then(Steps::hardest),
            steps: all,
        }
    }
}

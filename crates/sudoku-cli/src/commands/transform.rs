//! `sudoku transform`.

use anyhow::{Result, ensure};
use clap::Args;
use sudoku_program::args::Seed;
use sudoku_program::report::Answer;
use sudoku_sizes::{Disguises, RuledRow};

use crate::format::FormatArg;
use crate::input::{Input, LARGEST_JOB, show_size};
use crate::swaps::Steps;

const NO_SWAPS: &str = "swaps are only for the classic rules; --random gives a variant one of the \
    turns, flips and relabellings that keep its rules";

/// Print a transform of each board: by swaps, in the order given, or at random
///
/// A transform rearranges a board's rows, columns and digits, and keeps it valid. A band is a row
/// of boxes, and a stack is a column of boxes. Everything counts from 1. With no swap, boards are
/// only printed again in the chosen format. A variant takes no swaps, and is printed as f-puzzles'
/// JSON.
#[derive(Args, Debug)]
#[command(mut_arg("size", show_size))]
pub struct Transform {
    #[command(flatten)]
    steps: Steps,

    /// Give each board a random transform of its own, after any swaps; --seed implies this
    #[arg(long)]
    random: bool,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    format: FormatArg,

    #[command(flatten)]
    input: Input,
}

impl Transform {
    pub fn run(self) -> Result<Answer> {
        let (input, format, size) = (&self.input, self.format.get(), self.input.size());
        let swaps = self.steps.transform(size)?;
        let seed = match self.random {
            true => Some(self.seed.or_draw()?),
            false => self.seed.given(),
        };
        input.answer_each(format, LARGEST_JOB, |question, reply| {
            let puzzle = question.board();
            if !puzzle.rules().is_classic() {
                ensure!(
                    swaps == sudoku_sizes::Transform::identity(size),
                    question.about(NO_SWAPS)
                );
                let row =
                    RuledRow::new(puzzle.rules().clone(), puzzle.to_board(), puzzle.to_board());
                let all = seed.map(|seed| Disguises::new(puzzle.rules(), seed, question.number()));
                let moved = all.and_then(|all| all.copy(&row, 1)).unwrap_or(row);
                format.puzzle(moved.puzzle(), &mut reply.text);
                return Ok(());
            }
            let random = |seed| sudoku_sizes::Transform::from_seed(size, seed, question.number());
            let transform = seed.map_or(swaps, |seed| swaps.then(&random(seed)));
            let moved = transform.apply(&puzzle.to_board());
            format.board(size, moved.cells(), &mut reply.text);
            Ok(())
        })
    }
}

//! `sudoku transform`.

use anyhow::Result;
use clap::Args;
use sudoku_program::args::Seed;
use sudoku_program::report::Answer;

use crate::format::FormatArg;
use crate::input::{Input, LARGEST_JOB, show_size};
use crate::swaps::Steps;

/// Print a transform of each board: by swaps, in the order given, or at random
///
/// A transform rearranges a board's rows, columns and digits, and keeps it valid. A band is a row
/// of boxes, and a stack is a column of boxes. Everything counts from 1. With no swap, boards are
/// only printed again in the chosen format.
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
            let random = |seed| sudoku_sizes::Transform::from_seed(size, seed, question.number());
            let transform = seed.map_or(swaps, |seed| swaps.then(&random(seed)));
            let moved = transform.apply(&question.board().to_board());
            format.board(size, moved.cells(), &mut reply.text);
            Ok(())
        })
    }
}

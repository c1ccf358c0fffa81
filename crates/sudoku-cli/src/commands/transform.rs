//! `sudoku transform`.

use anyhow::Result;
use clap::Args;
use sudoku_program::args::Seed;
use sudoku_program::report::Answer;

use crate::format::FormatArg;
use crate::input::{Input, show_size};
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
        let seed = if self.random {
            Some(self.seed.or_draw()?)
        } else {
            self.seed.given()
        };
        let (Steps(steps), format) = (self.steps, self.format.get());
        self.input.answer(
            format,
            || (),
            |(), job, reply| {
                for (index, board) in (job.first..).zip(job.puzzles().boards()) {
                    let board = &board.to_board();
                    let random =
                        |seed| sudoku_sizes::Transform::from_seed(board.size(), seed, index);
                    let transform = seed.map_or(steps, |seed| steps.then(&random(seed)));
                    format.board(
                        index,
                        board.size(),
                        transform.apply(board).cells(),
                        &mut reply.text,
                    );
                }
                Ok(())
            },
        )
    }
}

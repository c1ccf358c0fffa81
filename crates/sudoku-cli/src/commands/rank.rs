//! `sudoku rank`.

use std::io::Write;

use anyhow::{Context, Result};
use clap::Args;
use sudoku_program::report::Answer;
use sudoku_sizes::Feature;

use crate::format::Format;
use crate::input::Input;

/// Print each grid's number among all grids
#[derive(Args, Debug)]
pub struct Rank {
    #[command(flatten)]
    input: Input,
}

impl Rank {
    pub fn run(self) -> Result<Answer> {
        self.input.require(Feature::Ranks)?.answer(
            Format::Line,
            || (),
            |(), job, reply| {
                for (index, board) in job.puzzles().boards().enumerate() {
                    let fault = || job.about(index, board.why_no_grid().unwrap_or_default());
                    let grid = board.for_ranking().with_context(fault)?;
                    writeln!(reply.text, "{}", grid.rank())?;
                }
                Ok(())
            },
        )
    }
}

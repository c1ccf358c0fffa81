//! `sudoku rank`.

use std::io::Write;

use anyhow::{Result, anyhow};
use clap::Args;
use sudoku_core::Grid;
use sudoku_program::report::Answer;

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
        self.input.answer(
            Format::Line,
            || (),
            |(), job, reply| {
                for (index, &board) in job.puzzles().iter().enumerate() {
                    let grid =
                        Grid::try_from(board).map_err(|error| anyhow!(job.about(index, error)))?;
                    writeln!(reply.text, "{}", grid.rank())?;
                }
                Ok(())
            },
        )
    }
}

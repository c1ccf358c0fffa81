//! `sudoku rank`.

use std::io::Write;

use anyhow::{Context, Result};
use clap::Args;
use sudoku_program::report::Answer;
use sudoku_sizes::Feature;

use crate::format::Format;
use crate::input::{Input, LARGEST_JOB};

/// Print each grid's number among all grids
#[derive(Args, Debug)]
pub struct Rank {
    #[command(flatten)]
    input: Input,
}

impl Rank {
    pub fn run(self) -> Result<Answer> {
        let Self { input } = self;
        input.require(Feature::Ranks)?;
        input.answer_each(Format::Line, LARGEST_JOB, |question, reply| {
            let board = question.board();
            let fault = || question.about(board.why_no_grid().unwrap_or_default());
            let grid = board.for_ranking().with_context(fault)?;
            Ok(writeln!(reply.text, "{}", grid.rank())?)
        })
    }
}

//! `sudoku fill`.

use anyhow::Result;
use clap::Args;
use sudoku_core::Grid;
use sudoku_program::report::Answer;
use sudoku_sizes::{Feature, Size, Unsolved};

use crate::answers::Reply;
use crate::format::Format;
use crate::input::{Input, LARGEST_JOB};
use crate::solving::unsolved;

/// Print the grid that the original filler of 2008 reaches first
///
/// With no file, it starts from the empty board and prints what the original program printed.
/// Otherwise it completes each board, or prints `none` and exits with status 1.
#[derive(Args, Debug)]
#[command(mut_arg("files", |files| files.help("Boards to complete; - is standard input [default: the empty board]")))]
pub struct Fill {
    /// How to print boards
    #[arg(long, default_value = "rows")]
    format: Format,

    #[command(flatten)]
    input: Input,
}

impl Fill {
    pub fn run(self) -> Result<Answer> {
        let Self { format, input } = self;
        if !input.files.are_named() {
            let (mut answers, mut reply) = (input.files.answers("grid", format)?, Reply::default());
            format.board(Size::default(), Grid::first().digits(), &mut reply.text);
            answers.print(&mut reply)?;
            return answers.finish(Ok(()));
        }
        input.require(Feature::Filler)?;
        input.answer_each(format, LARGEST_JOB, |question, reply| {
            match question.board().first_solution() {
                Some(grid) => format.board(grid.size(), grid.cells(), &mut reply.text),
                None => format.word(unsolved(Unsolved::None, question, reply), &mut reply.text),
            }
            Ok(())
        })
    }
}

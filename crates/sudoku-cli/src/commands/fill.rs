//! `sudoku fill`.

use anyhow::Result;
use clap::Args;
use sudoku_core::Grid;
use sudoku_program::report::Answer;
use sudoku_sizes::{Feature, Size};

use crate::answers;
use crate::format::Format;
use crate::input::Input;
use crate::solving::{self, NONE};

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
        let format = self.format;
        if !self.input.files.are_named() {
            let mut text = Vec::new();
            format.board(0, Size::default(), Grid::first().digits(), &mut text);
            text.extend_from_slice(format.ending(1).as_bytes());
            return answers::print(&text).map(|()| Answer::Fine);
        }
        self.input.require(Feature::Filler)?.answer(
            format,
            || (),
            |(), job, reply| {
                for (index, puzzle) in job.puzzles().boards().enumerate() {
                    let item = job.first + index as u64;
                    if let Some(grid) = puzzle.first_solution() {
                        format.board(item, grid.size(), grid.cells(), &mut reply.text);
                    } else {
                        format.word(item, NONE, &mut reply.text);
                        solving::note_clash(job, index, reply);
                        reply.is_negative = true;
                    }
                }
                Ok(())
            },
        )
    }
}

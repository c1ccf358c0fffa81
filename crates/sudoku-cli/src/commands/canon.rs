//! `sudoku canon`.

use std::io::Write;

use anyhow::{Result, ensure};
use clap::Args;
use sudoku_program::args::split_by_parser;
use sudoku_program::report::Answer;
use sudoku_sizes::any::AnyBoard;
use sudoku_sizes::{Board, Size, SplitBy};

use crate::format::Format;
use crate::input::{Input, LARGEST_JOB, show_size};
use crate::{solving, swaps};

/// Print each board's minlex form, which equivalent boards share
///
/// The minlex form is the smallest line that any transform makes of a grid or a puzzle, with blanks
/// lowest. Boards of 12×12 and 16×16 get a number that no transform changes instead. The options add
/// fields to each line, separated by tabs.
#[derive(Args, Debug)]
#[command(mut_arg("size", show_size))]
pub struct Canon {
    /// Add the number of transforms that leave the board as it is
    #[arg(long)]
    automorphisms: bool,

    /// Add the way to the form, as options for `sudoku transform`
    #[arg(long)]
    transform: bool,

    /// With `solution`, print what a split by solution keeps on one side: at 4×4 and 6×6 the
    /// puzzle's solution itself, and otherwise its form or number
    #[arg(long, value_name = "RULE", default_value_t, value_parser = split_by_parser())]
    split_by: SplitBy,

    #[command(flatten)]
    input: Input,
}

impl Canon {
    pub fn run(self) -> Result<Answer> {
        let (size, by_solution) = (self.input.size(), self.split_by == SplitBy::Solution);
        let has_forms = size <= Size::Nine && !(by_solution && size.is_small());
        ensure!(
            has_forms || !(self.automorphisms || self.transform),
            "--automorphisms and --transform need a minlex form, which such {size} boards don't get"
        );
        self.input.answer_any::<Board, _>(
            LARGEST_JOB,
            Format::Line,
            || (),
            |(), job, reply| {
                for (index, &board) in job.puzzles().iter().enumerate() {
                    match if by_solution {
                        board.solution()
                    } else {
                        Ok(board)
                    } {
                        Ok(board) if has_forms || !size.is_small() => {
                            self.write(&board, &mut reply.text)?
                        }
                        Ok(solution) => Format::Line.board(0, solution.cells(), &mut reply.text),
                        Err(why) => {
                            let word = solving::unsolved(why, job, index, reply);
                            Format::Line.word(0, word, &mut reply.text);
                        }
                    }
                }
                Ok(())
            },
        )
    }

    fn write(&self, board: &Board, text: &mut Vec<u8>) -> Result<()> {
        let Some(found) = board.canonical() else {
            return Ok(writeln!(text, "{}", board.class_hash())?);
        };
        Format::Line.board(0, found.form.cells(), text);
        text.pop();
        if self.automorphisms {
            write!(text, "\t{}", found.automorphisms)?;
        }
        if self.transform {
            write!(
                text,
                "\t{}",
                swaps::as_options(&found.transform, board.size())
            )?;
        }
        text.push(b'\n');
        Ok(())
    }
}

//! `sudoku canon`.

use std::io::Write;

use anyhow::Result;
use clap::Args;
use sudoku_core::Canonical;
use sudoku_program::report::Answer;

use crate::format::Format;
use crate::input::Input;

/// Print each board's minlex form, which equivalent boards share
///
/// The minlex form is the smallest 81 characters that any transform makes of a grid or a puzzle,
/// with blanks lowest. The options add fields to each line, separated by tabs.
#[derive(Args, Debug)]
pub struct Canon {
    /// Add the number of transforms that leave the board as it is
    #[arg(long)]
    automorphisms: bool,

    /// Add the way to the form, as options for `sudoku transform`
    #[arg(long)]
    transform: bool,

    #[command(flatten)]
    input: Input,
}

impl Canon {
    pub fn run(self) -> Result<Answer> {
        self.input.answer(
            Format::Line,
            || (),
            |(), job, reply| {
                for board in job.puzzles() {
                    let Canonical {
                        form,
                        transform,
                        automorphisms,
                        ..
                    } = board.canonical();
                    reply.text.extend_from_slice(&form.to_ascii(b'.'));
                    if self.automorphisms {
                        write!(reply.text, "\t{automorphisms}")?;
                    }
                    if self.transform {
                        write!(reply.text, "\t{}", super::transform::as_options(&transform))?;
                    }
                    reply.text.push(b'\n');
                }
                Ok(())
            },
        )
    }
}

//! `sudoku count`.

use std::io::Write;

use anyhow::Result;
use clap::Args;
use sudoku_core::solver::GaveUp;
use sudoku_program::report::Answer;

use crate::format::Format;
use crate::input::{Input, show_size};
use crate::solving::{self, GAVE_UP, SolverArgs};

/// Print each puzzle's number of solutions, or the limit if it has more
#[derive(Args, Debug)]
#[command(mut_arg("size", show_size))]
pub struct Count {
    /// Stop counting here; 2 is the fastest test for a single solution
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = solving::parse_limit, allow_negative_numbers = true)]
    limit: u64,

    #[command(flatten)]
    solver: SolverArgs,

    #[command(flatten)]
    input: Input,
}

impl Count {
    pub fn run(self) -> Result<Answer> {
        self.solver.check(&self.input.rules())?;
        self.solver.stats.after(self.answer())
    }

    fn answer(&self) -> Result<Answer> {
        self.input.answer(
            Format::Line,
            || (self.solver.engine(), Vec::new()),
            |(engine, counts), job, reply| {
                let count = || engine.count(job.puzzles(), self.limit, counts);
                self.solver
                    .stats
                    .time(job.puzzles().len(), count, |&guesses| guesses);
                for (index, &count) in counts.iter().enumerate() {
                    match count {
                        // Formatting would take a good part of the time of an easy puzzle.
                        Ok(digit @ 0..=9) => reply.text.extend([b'0' + digit as u8, b'\n']),
                        Ok(count) => writeln!(reply.text, "{count}")?,
                        Err(GaveUp) => {
                            writeln!(reply.text, "{GAVE_UP}")?;
                            reply.is_negative = true;
                        }
                    }
                    if count == Ok(0) {
                        solving::note_clash(job, index, reply);
                    }
                }
                Ok(())
            },
        )
    }
}

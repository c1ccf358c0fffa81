//! `sudoku rate`.

use std::io::Write;

use anyhow::Result;
use clap::Args;
use sudoku_core::Puzzle;
use sudoku_core::rating::{Difficulty, Technique};
use sudoku_program::report::Answer;

use crate::format::Format;
use crate::input::Input;
use crate::solving;

/// Print each puzzle's rating, tier and hardest technique
///
/// Ratings are on the scale of Sudoku Explainer 1.2.1, and a tier is a named range of them. A
/// puzzle that the techniques don't solve is rated `beyond`, unless --nested is given. One without
/// a single solution gets `none` or `multiple`, and makes the exit status 1.
#[derive(Args, Debug)]
pub struct Rate {
    /// Go on with nested chains, which give every puzzle a figure, up to 11.9
    #[arg(long)]
    nested: bool,

    #[command(flatten)]
    input: Input,
}

impl Rate {
    pub fn run(self) -> Result<Answer> {
        let rate = match self.nested {
            true => Puzzle::rate_nested,
            false => Puzzle::rate,
        };
        self.input.slow_if(self.nested).answer(
            Format::Line,
            || (),
            |(), job, reply| {
                for (index, puzzle) in job.puzzles().iter().enumerate() {
                    match rate(puzzle) {
                        Ok(Difficulty {
                            rating, technique, ..
                        }) => {
                            let technique = technique.map_or("-", Technique::name);
                            writeln!(reply.text, "{rating} {} {technique}", rating.tier())?;
                        }
                        Err(error) => {
                            let word = solving::refusal(&error, job, index, reply);
                            writeln!(reply.text, "{word}")?;
                        }
                    }
                }
                Ok(())
            },
        )
    }
}

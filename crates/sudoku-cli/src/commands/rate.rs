//! `sudoku rate`.

use std::io::Write;

use anyhow::Result;
use clap::Args;
use sudoku_core::rating::{Difficulty, Technique};
use sudoku_program::report::Answer;
use sudoku_sizes::Feature;

use crate::format::Format;
use crate::input::Input;
use crate::solving;

/// Any puzzle may take a second, however quick the last ones were.
const LARGEST_JOB: usize = 64;

/// Print each puzzle's rating, tier and hardest technique
///
/// Ratings are on the scale of Sudoku Explainer 1.2.1, and a tier is a named range of them. A
/// puzzle without a single solution gets `none` or `multiple`, and makes the exit status 1.
#[derive(Args, Debug)]
pub struct Rate {
    #[command(flatten)]
    input: Input,
}

impl Rate {
    pub fn run(self) -> Result<Answer> {
        self.input.require(Feature::Ratings)?.answer_in_jobs_up_to(
            LARGEST_JOB,
            Format::Line,
            || (),
            |(), job, reply| {
                for (index, puzzle) in job.for_rating()?.iter().enumerate() {
                    match puzzle.rate() {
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

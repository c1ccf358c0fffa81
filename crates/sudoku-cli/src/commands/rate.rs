//! `sudoku rate`.

use std::io::Write;

use anyhow::Result;
use clap::Args;
use sudoku_core::rating::Technique;
use sudoku_program::report::Answer;
use sudoku_sizes::Feature;

use crate::format::Format;
use crate::input::Input;
use crate::solving::refusal;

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
        let Self { input } = self;
        input.require(Feature::Ratings)?;
        input.answer_each(Format::Line, LARGEST_JOB, |question, reply| {
            match question.board().for_rating()?.rate() {
                Ok(found) => {
                    let (rating, tier) = (found.rating, found.rating.tier());
                    let technique = found.technique.map_or("-", Technique::name);
                    writeln!(reply.text, "{rating} {tier} {technique}")?;
                }
                Err(error) => Format::Line.word(refusal(error, question, reply), &mut reply.text),
            }
            Ok(())
        })
    }
}

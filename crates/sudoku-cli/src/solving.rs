//! What the commands that search for solutions share.

use anyhow::Result;
use clap::Args;
use sudoku_core::Error;
use sudoku_core::solver::Variant;
use sudoku_program::args::choice_parser;
use sudoku_sizes::{Engine, Feature, Unsolved};
use sudoku_support::count;

use crate::answers::Reply;
use crate::input::{Input, Question};
use crate::stats::Stats;

/// Printed in place of a solution.
pub const NONE: &str = "none";

/// The `--solver`, `--work-limit` and `--stats` options.
#[derive(Args, Debug)]
#[command(about = None, long_about = None)]
pub struct SolverArgs {
    /// Solver for classic 9×9; all give the same answers
    #[arg(long, value_name = "NAME", default_value_t, value_parser = choice_parser(Variant::ALL, Variant::name))]
    solver: Variant,

    /// Guesses on one puzzle after which a slow solver, or that of other sizes and rules, prints
    /// `gave-up` [default: 1G at 9×9, 1M at other sizes, 30M with further rules]
    #[arg(long, value_name = "GUESSES", value_parser = count::parse, allow_negative_numbers = true)]
    work_limit: Option<u64>,

    #[command(flatten)]
    pub stats: Stats,
}

impl SolverArgs {
    pub fn check(&self, input: &Input) -> Result<()> {
        if self.solver != Variant::default() {
            input.require(Feature::Solvers)?;
        }
        Ok(())
    }

    pub fn engine(&self) -> Engine {
        Engine::new(self.solver, self.work_limit)
    }
}

/// Parses a limit on solutions. 0 is refused, since it means "no limit" in other programs.
pub fn parse_limit(text: &str) -> Result<u64, String> {
    match count::parse(text)? {
        0 => Err("the limit must be at least 1".to_owned()),
        limit => Ok(limit),
    }
}

/// For a puzzle that has no solution: names its clashing clues on stderr, if it has any.
pub fn note_clash(question: Question, reply: &mut Reply) {
    let clash = question.board().clash();
    reply.notes.extend(clash.map(|it| question.about(it)));
}

/// For a puzzle without a solution to print: makes the answer negative, and gives the word for it.
pub fn unsolved(why: Unsolved, question: Question, reply: &mut Reply) -> &'static str {
    reply.is_negative = true;
    match why {
        Unsolved::Multiple => "multiple",
        Unsolved::GaveUp => "gave-up",
        Unsolved::None => {
            note_clash(question, reply);
            NONE
        }
    }
}

/// Likewise, for a puzzle that cannot be rated or played.
pub fn refusal(error: Error, question: Question, reply: &mut Reply) -> &'static str {
    match error {
        Error::SeveralSolutions => unsolved(Unsolved::Multiple, question, reply),
        Error::GaveUp => unsolved(Unsolved::GaveUp, question, reply),
        _ => unsolved(Unsolved::None, question, reply),
    }
}

//! The command line of `sudoku-bulk`, one module a command.

mod annotate;
mod audit;
mod augment;
mod examples;
mod remake;
mod report_output;
mod score;
mod verify;

use std::ffi::OsString;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use sudoku_dataset::Kind;
use sudoku_program::manual::Manual;
use sudoku_program::report::{self, Answer};

use crate::make::{Make, all_flags, column_help};
use crate::write::write;

/// Large, reproducible Sudoku datasets, made in parallel
#[derive(Debug, Parser)]
#[command(name = "sudoku-bulk", version, max_term_width = 100)]
#[command(mut_subcommands = examples::add)]
enum Cli {
    /// Write distinct solved grids
    #[command(args = all_flags(Kind::Grids), after_help = column_help(Kind::Grids))]
    Grids(Make),
    /// Write distinct puzzles, each with one solution
    #[command(args = all_flags(Kind::Puzzles), after_help = column_help(Kind::Puzzles))]
    Puzzles(Make),
    Augment(augment::Augment),
    Annotate(annotate::Annotate),
    Audit(audit::Audit),
    Score(score::Score),
    Verify(verify::Verify),
    Remake(remake::Remake),
    #[command(flatten)]
    Manual(Manual),
}

/// Runs the program with these arguments, its name first, and returns its exit status.
pub fn main(arguments: Vec<OsString>) -> u8 {
    report::status(Cli::parse_from(arguments).run())
}

impl Cli {
    fn run(self) -> Result<Answer> {
        match self {
            Self::Grids(command) => write(Kind::Grids, &command),
            Self::Puzzles(command) => write(Kind::Puzzles, &command),
            Self::Augment(command) => command.run(),
            Self::Annotate(command) => command.run(),
            Self::Audit(command) => command.run(),
            Self::Score(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Remake(command) => command.run(),
            Self::Manual(command) => command.run(Self::command()),
        }
    }
}

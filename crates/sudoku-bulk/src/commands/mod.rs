//! The command line of `sudoku-bulk`, one module a command.

mod annotate;
mod audit;
mod augment;
mod examples;
mod remake;
mod report_output;
mod score;
mod verify;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use sudoku_program::manual::Manual;
use sudoku_program::report::Answer;

use crate::arguments::Make;
use crate::write::write;

/// Large, reproducible Sudoku datasets, made in parallel
#[derive(Debug, Parser)]
#[command(name = "sudoku-bulk", version, max_term_width = 100)]
#[command(mut_subcommands = examples::add)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is one value a run")]
enum Command {
    #[command(flatten)]
    Make(Make),
    Augment(augment::Augment),
    Annotate(annotate::Annotate),
    Audit(audit::Audit),
    Score(score::Score),
    Verify(verify::Verify),
    Remake(remake::Remake),
    #[command(flatten)]
    Manual(Manual),
}

impl Cli {
    /// Runs the command.
    pub fn run(self) -> Result<Answer> {
        match self.command {
            Command::Make(command) => write(&command, None),
            Command::Augment(command) => command.run(),
            Command::Annotate(command) => command.run(),
            Command::Audit(command) => command.run(),
            Command::Score(command) => command.run(),
            Command::Verify(command) => command.run(),
            Command::Remake(command) => command.run(),
            Command::Manual(command) => command.run(Self::command()),
        }
    }
}

//! The command line of `sudoku-bulk`, one module a command.

mod audit;
mod augment;
mod grids;
mod puzzles;
mod remake;
mod verify;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use sudoku_program::manual::Manual;
use sudoku_program::report::Answer;

use crate::dataset::DatasetArgs;

/// Large, reproducible Sudoku datasets, made in parallel
#[derive(Debug, Parser)]
#[command(name = "sudoku-bulk", version, max_term_width = 100)]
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
    Audit(audit::Audit),
    Verify(verify::Verify),
    Remake(remake::Remake),
    #[command(flatten)]
    Manual(Manual),
}

/// The commands that make a dataset with a manifest.
#[derive(Debug, Subcommand)]
#[command(about = None, long_about = None)]
enum Make {
    Grids(grids::Grids),
    Puzzles(puzzles::Puzzles),
}

impl Cli {
    /// Runs the command.
    pub fn run(self) -> Result<Answer> {
        match self.command {
            Command::Make(command) => command.run(),
            Command::Augment(command) => command.run(),
            Command::Audit(command) => command.run(),
            Command::Verify(command) => command.run(),
            Command::Remake(command) => command.run(),
            Command::Manual(command) => command.run(Self::command()),
        }
    }
}

impl Make {
    fn run(self) -> Result<Answer> {
        match self {
            Self::Grids(command) => command.run(),
            Self::Puzzles(command) => command.run(),
        }
    }

    fn dataset(&mut self) -> &mut DatasetArgs {
        match self {
            Self::Grids(command) => &mut command.dataset,
            Self::Puzzles(command) => &mut command.dataset,
        }
    }
}

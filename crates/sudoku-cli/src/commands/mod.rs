//! The command line of `sudoku`, one module a command.

mod bench;
mod canon;
mod count;
mod examples;
mod explain;
mod fill;
mod generate;
mod hint;
mod puzzle;
mod rank;
mod rate;
mod sheet;
mod solve;
mod transform;
mod unrank;

use std::ffi::OsString;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use sudoku_program::manual::Manual;
use sudoku_program::report::{self, Answer};

/// Make, transform, solve and rate Sudoku boards
#[derive(Debug, Parser)]
#[command(name = "sudoku", version, max_term_width = 100)]
#[command(mut_subcommands = examples::add)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Generate(generate::Generate),
    Puzzle(puzzle::MakePuzzles),
    Sheet(sheet::Sheet),
    Solve(solve::Solve),
    Count(count::Count),
    Fill(fill::Fill),
    Rate(rate::Rate),
    Explain(explain::Explain),
    Hint(hint::Hint),
    Transform(transform::Transform),
    Canon(canon::Canon),
    Rank(rank::Rank),
    Unrank(unrank::Unrank),
    Bench(bench::Bench),
    #[command(flatten)]
    Manual(Manual),
}

/// Runs the program with these arguments, its name first, and returns its exit status.
pub fn main(arguments: Vec<OsString>) -> u8 {
    report::status(Cli::parse_from(arguments).run())
}

impl Cli {
    fn run(self) -> Result<Answer> {
        match self.command {
            Command::Generate(command) => command.run(),
            Command::Puzzle(command) => command.run(),
            Command::Sheet(command) => command.run(),
            Command::Solve(command) => command.run(),
            Command::Count(command) => command.run(),
            Command::Fill(command) => command.run(),
            Command::Rate(command) => command.run(),
            Command::Explain(command) => command.run(),
            Command::Hint(command) => command.run(),
            Command::Transform(command) => command.run(),
            Command::Canon(command) => command.run(),
            Command::Rank(command) => command.run(),
            Command::Unrank(command) => command.run(),
            Command::Bench(command) => command.run(),
            Command::Manual(command) => command.run(Self::command()),
        }
    }
}

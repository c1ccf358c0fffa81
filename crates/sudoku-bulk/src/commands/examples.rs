//! The examples that end each command's help and man page.

use clap::Command;
use sudoku_program::manual::with_examples;

pub fn add(command: Command) -> Command {
    with_examples(command, "sudoku-bulk", EXAMPLES)
}

const EXAMPLES: &str = "\
grids
  # Ten million grids
  sudoku-bulk grids -n 10M --seed 42 -o grids.csv
  # One of eight shards, continued if it was interrupted
  sudoku-bulk grids -n 1G --seed 42 --shard 3/8 --resume -o grids-3.csv

puzzles
  # A training set
  sudoku-bulk puzzles --only train -n 900k --seed 42 -o train.csv
  # A test set that shares nothing with it
  sudoku-bulk puzzles --only test -n 10k --seed 42 -o test.csv
  # Both in one folder, for Hugging Face's datasets
  sudoku-bulk puzzles --split train=90k,test=2k --layout hf -o data

augment
  # Eight transforms after each row
  sudoku-bulk augment puzzles.csv -k 8 --seed 1 -o more.csv
  # One after each bare board
  sudoku-bulk augment puzzles.txt --seed 1 -o more.txt

annotate
  # Solutions and ratings for a list of puzzles
  sudoku-bulk annotate puzzles.txt --columns solution,rating -o rated.csv
  # A number by which to drop equivalent rows
  sudoku-bulk annotate theirs.parquet --columns class -o more.parquet

audit
  # Two sets that must share nothing
  sudoku-bulk audit train.csv test.csv
  # A training set in two files
  sudoku-bulk audit train=a.csv,b.csv test=test.csv
  # A folder, with the report as a web page
  sudoku-bulk audit data -o report.html

score
  # A model's replies, for each tier
  sudoku-bulk score test.csv replies.jsonl --by difficulty
  # Answers that stand in the dataset itself
  sudoku-bulk score results.parquet --prediction reply --json
  # Two models with eight samples a puzzle
  sudoku-bulk score test.csv new.jsonl --against old.jsonl --k 1,8

verify
  # One file
  sudoku-bulk verify grids.csv
  # A folder, naming only the files that fail
  sudoku-bulk verify --quiet data

remake
  # The same bytes in another place
  sudoku-bulk remake data/manifest.json -o again
  # Only the files that are missing
  sudoku-bulk remake data --resume";

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser};

    use crate::commands::Cli;

    #[test]
    fn every_command_has_two_or_three_examples_that_parse() {
        for command in Cli::command().get_subcommands() {
            let help = command.get_after_help().unwrap_or_default().to_string();
            let calls = help.split(['\n', '|', '>']).map(str::split_whitespace);
            let ours = calls.filter(|words| words.clone().next() == Some("sudoku-bulk"));
            let mut own = 0;
            for mut words in ours {
                Cli::try_parse_from(words.clone()).unwrap();
                own += usize::from(words.nth(1) == Some(command.get_name()));
            }
            assert!(matches!(own, 2 | 3), "{command} has {own} examples");
        }
    }
}

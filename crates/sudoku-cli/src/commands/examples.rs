//! The examples that end each command's help and man page.

use clap::Command;
use sudoku_program::manual::with_examples;

pub fn add(command: Command) -> Command {
    with_examples(command, "sudoku", EXAMPLES)
}

const EXAMPLES: &str = "\
generate
  # Three grids, the same on any machine
  sudoku generate -n 3 --seed 42
  # A 6×6 grid as JSON
  sudoku generate --size 6 --format json

puzzle
  # A hard puzzle
  sudoku puzzle --difficulty hard --seed 42
  # Twelve puzzles to print
  sudoku puzzle -n 12 --symmetry half-turn -o sheet.html
  # A puzzle for each of your own grids
  sudoku puzzle grids.txt --clues 30

sheet
  # A book from easy to hard
  sudoku sheet puzzles.txt --sort --chapters --title-page --paper 6x9in --binding 6mm -o book.html
  # A handout
  sudoku sheet puzzles.txt --per-page 4 --no-solutions -o handout.html
  # A drawing of each puzzle, for a layout program
  sudoku sheet puzzles.txt --format svg-files -o drawings

solve
  # Every puzzle of a table
  sudoku solve puzzles.csv
  # Up to 50 solutions of each puzzle
  sudoku solve --all --limit 50 puzzles.txt

count
  # Whether each puzzle has no solution, one or several
  sudoku count --limit 2 puzzles.txt
  # What another solver spends on them
  sudoku count --solver dlx --stats puzzles.txt

fill
  # The original program's output
  sudoku fill
  # The smallest completion of each board
  sudoku fill puzzles.txt --format line

rate
  # Every puzzle of a file
  sudoku rate puzzles.txt
  # A new puzzle
  sudoku puzzle --seed 42 | sudoku rate

explain
  # A puzzle, step by step
  sudoku puzzle --difficulty hard | sudoku explain
  # The steps for a program to read
  sudoku explain --json puzzles.txt

hint
  # Only where to look first
  sudoku hint puzzle.txt --detail place
  # After entering a 6 and ruling out a 3
  sudoku hint puzzle.txt --moves r1c3=6,r1c1-3
  # For the board as the player has it
  sudoku hint puzzle.txt --board mine.txt

transform
  # Swaps of your choice
  sudoku fill | sudoku transform --swap-rows 1,3 --swap-digits 4,7
  # A random transform of each board
  sudoku transform --seed 7 puzzles.txt
  # The same boards, drawn
  sudoku transform --format pretty puzzles.csv

canon
  # One form for each class in a file
  sudoku canon puzzles.txt | sort -u
  # Each form with the swaps that lead to it
  sudoku canon --transform puzzles.txt

rank
  # A new grid's number
  sudoku generate --seed 42 | sudoku rank
  # The number of each solution in a table
  sudoku rank --column solution puzzles.csv

unrank
  # The first grid of all
  echo 0 | sudoku unrank --format pretty
  # From grids to numbers and back
  sudoku rank grids.txt | sudoku unrank

bench
  # Check your solver on every list
  sudoku bench --check --peer mine=./solver
  # Time it on one list
  sudoku bench typical --peer mine=./solver
  # Time our solvers on your puzzles, for a program to read
  sudoku bench --corpus puzzles.txt --json";

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser};

    use crate::commands::Cli;

    #[test]
    fn every_command_has_two_or_three_examples_that_parse() {
        for command in Cli::command().get_subcommands() {
            let help = command.get_after_help().unwrap_or_default().to_string();
            let calls = help.split(['\n', '|', '>']).map(str::split_whitespace);
            let ours = calls.filter(|words| words.clone().next() == Some("sudoku"));
            let mut own = 0;
            for mut words in ours {
                Cli::try_parse_from(words.clone()).unwrap();
                own += usize::from(words.nth(1) == Some(command.get_name()));
            }
            assert!(matches!(own, 2 | 3), "{command} has {own} examples");
        }
    }
}

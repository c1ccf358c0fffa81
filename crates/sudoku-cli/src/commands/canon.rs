//! `sudoku canon`.

use std::io::Write;

use anyhow::{Result, ensure};
use clap::Args;
use sudoku_program::args::split_by_parser;
use sudoku_program::report::Answer;
use sudoku_sizes::{Board, Engine, Feature, SplitBy};

use crate::answers::Reply;
use crate::format::Format::Line;
use crate::input::{Input, Job, LARGEST_JOB, show_size};
use crate::solving::unsolved;
use crate::swaps;

/// Print each board's minlex form, which equivalent boards share
///
/// The minlex form is the smallest line that any transform makes of a grid or a puzzle, with blanks
/// lowest. Boards of 12×12 and 16×16 get a number that no transform changes instead. The options add
/// fields to each line, separated by tabs.
#[derive(Args, Debug)]
#[command(mut_arg("size", show_size))]
pub struct Canon {
    /// Add the number of transforms that leave the board as it is
    #[arg(long)]
    automorphisms: bool,

    /// Add the way to the form, as options for `sudoku transform`
    #[arg(long)]
    transform: bool,

    /// With `solution`, print what a split by solution keeps on one side: at 4×4 and 6×6 the
    /// puzzle's solution itself, and otherwise its form or number
    #[arg(long, value_name = "RULE", default_value_t = SplitBy::Class, value_parser = split_by_parser())]
    split_by: SplitBy,

    #[command(flatten)]
    input: Input,
}

impl Canon {
    pub fn run(self) -> Result<Answer> {
        let (rules, by_solution) = (self.input.rules(), self.split_by == SplitBy::Solution);
        let (size, shows_grids) = (rules.size(), by_solution && rules.has_few_grids());
        ensure!(
            self.split_by != SplitBy::Both,
            "a board has one form; choose class or solution"
        );
        self.input.refuse_variants(Feature::Forms);
        if self.automorphisms || self.transform {
            rules.require(Feature::Forms)?;
            ensure!(
                !shows_grids,
                "--automorphisms and --transform need a minlex form, which {rules} boards don't get by solution"
            );
        }
        let work = |engine: &mut Engine, job: &Job, reply: &mut Reply| {
            let solutions = by_solution.then(|| engine.solve(&job.boards));
            for (index, question) in job.questions().enumerate() {
                match solutions.map_or(Ok(question.board()), |all| all.get(index)) {
                    Ok(grid) if shows_grids => Line.board(size, grid.cells(), &mut reply.text),
                    Ok(board) => self.write(&board.to_board(), &mut reply.text)?,
                    Err(why) => Line.word(unsolved(why, question, reply), &mut reply.text),
                }
            }
            Ok(())
        };
        (self.input).answer_jobs(Line, LARGEST_JOB, Engine::default, work)
    }

    fn write(&self, board: &Board, text: &mut Vec<u8>) -> Result<()> {
        let Some(found) = board.canonical() else {
            return Ok(writeln!(text, "{}", board.class_hash())?);
        };
        Line.board(board.size(), found.form.cells(), text);
        text.pop();
        if self.automorphisms {
            write!(text, "\t{}", found.automorphisms)?;
        }
        if self.transform {
            let options = swaps::as_options(&found.transform, board.size());
            write!(text, "\t{options}")?;
        }
        text.push(b'\n');
        Ok(())
    }
}

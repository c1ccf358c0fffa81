//! `sudoku solve`.

use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use sudoku_program::report::Answer;
use sudoku_sizes::{BoardRef, Engine, Unsolved};

use crate::answers::Reply;
use crate::format::{Format, FormatArg};
use crate::input::{Input, LARGEST_JOB, Question, show_size};
use crate::solving::{self, SolverArgs, unsolved};

/// The most solutions that a job holds. Longer lists are printed as they are found, on one thread.
const HELD_SOLUTIONS: u64 = 20_000;
const PRINTED_AT_ONCE: usize = 64 << 10;
/// A puzzle's list is one item, and this format puts an empty line between items.
const LISTS: Format = Format::Rows;

/// Print each puzzle's solution, `none` or `multiple`
///
/// The exit status is 1 if any puzzle had no single solution.
#[derive(Args, Debug)]
#[command(mut_arg("size", show_size))]
pub struct Solve {
    /// List all solutions, one a line, with an empty line between puzzles
    #[arg(long, conflicts_with = "format")]
    all: bool,

    /// The most solutions to list for a puzzle
    #[arg(long, value_name = "N", requires = "all", default_value_t = 1000, value_parser = solving::parse_limit, allow_negative_numbers = true)]
    limit: u64,

    #[command(flatten)]
    solver: SolverArgs,

    #[command(flatten)]
    format: FormatArg,

    #[command(flatten)]
    input: Input,
}

impl Solve {
    pub fn run(self) -> Result<Answer> {
        self.solver.check(&self.input)?;
        let answer = match (self.all, HELD_SOLUTIONS / self.limit) {
            (false, _) => self.solve(),
            (true, 0) => self.list_as_found(),
            (true, largest_job) => self.list_in_jobs(largest_job as usize),
        };
        answer.inspect(|_| self.solver.stats.report())
    }

    fn solve(&self) -> Result<Answer> {
        let (input, format) = (&self.input, self.format.get());
        let engine = || self.solver.engine();
        input.answer_jobs(format, LARGEST_JOB, engine, |engine, job, reply| {
            let started = Instant::now();
            let solutions = engine.solve(&job.boards);
            (self.solver.stats).add(started, job.boards.len(), solutions.guesses());
            for (question, solution) in job.questions().zip(solutions.iter()) {
                match solution {
                    Ok(grid) => format.cells(grid, &mut reply.text),
                    Err(why) => format.word(unsolved(why, question, reply), &mut reply.text),
                }
            }
            Ok(())
        })
    }

    fn list_in_jobs(&self, largest_job: usize) -> Result<Answer> {
        let (input, engine) = (&self.input, || self.solver.engine());
        input.answer_jobs(LISTS, largest_job, engine, |engine, job, reply| {
            (job.questions()).try_for_each(|it| self.list(engine, it, reply, |_| Ok(())))
        })
    }

    fn list_as_found(&self) -> Result<Answer> {
        let mut answers = self.input.files.answers("solution", LISTS)?;
        let (engine, reply) = (&mut self.solver.engine(), &mut Reply::default());
        for job in self.input.jobs_of(|| 1) {
            self.list(engine, job?.question(0), reply, |it| answers.print(it))?;
            answers.print(reply)?;
        }
        answers.finish(Ok(()))
    }

    /// Lists a puzzle's solutions. `spill` may empty a reply that has grown large.
    fn list(
        &self,
        engine: &mut Engine,
        question: Question,
        reply: &mut Reply,
        mut spill: impl FnMut(&mut Reply) -> Result<()>,
    ) -> Result<()> {
        LISTS.begin_item(&mut reply.text);
        let (started, mut found, mut spilled) = (Instant::now(), 0, Ok(()));
        let report = engine.search(question.board(), &mut |grid: BoardRef| {
            found += 1;
            if found > self.limit {
                return ControlFlow::Break(());
            }
            Format::Line.board(grid.rules().size(), grid.cells(), &mut reply.text);
            reply.items += 1;
            if reply.text.len() >= PRINTED_AT_ONCE {
                spilled = spill(reply);
            }
            match spilled {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        });
        self.solver.stats.add(started, 1, report.guesses);
        spilled?;
        if found > self.limit {
            let note = format_args!("there are more solutions than --limit {}", self.limit);
            reply.notes.push(question.about(note));
        } else if report.answer.is_err() || found == 0 {
            let why = report.answer.map_or(Unsolved::GaveUp, |()| Unsolved::None);
            Format::Line.word(unsolved(why, question, reply), &mut reply.text);
        }
        Ok(())
    }
}

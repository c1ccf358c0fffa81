//! `sudoku solve`.

use std::ops::ControlFlow;

use anyhow::Result;
use clap::Args;
use sudoku_program::report::Answer;
use sudoku_sizes::{BoardRef, Engine, Unsolved};

use crate::answers::{self, Reply};
use crate::format::{Format, FormatArg};
use crate::input::{Input, Job, show_size};
use crate::solving::{self, SolverArgs};

/// The most solutions that a job holds. Longer lists are printed as they are found, on one thread.
const HELD_SOLUTIONS: u64 = 20_000;
const PRINTED_AT_ONCE: usize = 64 << 10;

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
        self.solver.check(&self.input.rules())?;
        self.solver
            .stats
            .after(match (self.all, HELD_SOLUTIONS / self.limit) {
                (false, _) => self.solve(),
                (true, 0) => self.list_as_found(),
                (true, puzzles) => self.input.answer_in_jobs_up_to(
                    puzzles as usize,
                    Format::Line,
                    || self.solver.engine(),
                    |engine, job, reply| self.list(engine, job, reply, |_| Ok(())),
                ),
            })
    }

    fn solve(&self) -> Result<Answer> {
        let (format, size) = (self.format.get(), self.input.size());
        self.input.answer(
            format,
            || self.solver.engine(),
            |engine, job, reply| {
                let solutions = (self.solver.stats).time(
                    job.puzzles().len(),
                    || engine.solve(job.puzzles()),
                    |found| found.guesses(),
                );
                for (index, solution) in solutions.iter().enumerate() {
                    let item = job.first + index as u64;
                    match solution {
                        Ok(grid) => format.board(item, size, grid.cells(), &mut reply.text),
                        Err(why) => {
                            let word = solving::unsolved(why, job, index, reply);
                            format.word(item, word, &mut reply.text);
                        }
                    }
                }
                Ok(())
            },
        )
    }

    fn list_as_found(&self) -> Result<Answer> {
        let progress = self.input.files.answers("solution", Format::Line)?.progress;
        let print = |reply: &mut Reply| {
            progress.advance(std::mem::take(&mut reply.items));
            answers::print(&std::mem::take(&mut reply.text))
        };
        let (mut engine, mut reply) = (self.solver.engine(), Reply::default());
        for job in self.input.jobs_of(|| 1) {
            self.list(&mut engine, &job?, &mut reply, print)?;
            print(&mut reply)?;
            reply.notes.drain(..).for_each(|note| progress.note(note));
        }
        Ok(Answer::fine_if(!reply.is_negative))
    }

    /// Lists the solutions of a job's puzzles. `spill` may empty a reply that has grown large.
    fn list(
        &self,
        engine: &mut Engine,
        job: &Job,
        reply: &mut Reply,
        spill: impl Fn(&mut Reply) -> Result<()>,
    ) -> Result<()> {
        for (index, puzzle) in job.puzzles().boards().enumerate() {
            if job.first > 0 || index > 0 {
                reply.text.push(b'\n');
            }
            let (mut found, mut spilled) = (0, Ok(()));
            let mut take = |grid: BoardRef<'_>| {
                found += 1;
                if found > self.limit {
                    return ControlFlow::Break(());
                }
                Format::Line.board(0, grid.rules().size(), grid.cells(), &mut reply.text);
                reply.items += 1;
                if reply.text.len() >= PRINTED_AT_ONCE {
                    spilled = spill(reply);
                }
                if spilled.is_ok() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            };
            let search = || engine.search(puzzle, &mut take);
            let gave_up = (self.solver.stats)
                .time(1, search, |report| report.guesses)
                .answer
                .is_err();
            spilled?;
            if found > self.limit {
                let note = format_args!("there are more solutions than --limit {}", self.limit);
                reply.notes.push(job.about(index, note));
            } else if gave_up || found == 0 {
                let why = if gave_up {
                    Unsolved::GaveUp
                } else {
                    Unsolved::None
                };
                let word = solving::unsolved(why, job, index, reply);
                Format::Line.word(0, word, &mut reply.text);
            }
        }
        Ok(())
    }
}

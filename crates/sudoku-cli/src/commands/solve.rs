//! `sudoku solve`.

use std::ops::ControlFlow;

use anyhow::Result;
use clap::Args;
use sudoku_program::report::Answer;
use sudoku_sizes::any::{AnyBoard, Solver, Unsolved};
use sudoku_sizes::with_board_type;

use crate::answers::{self, Reply};
use crate::format::{Format, FormatArg};
use crate::input::{Input, Job, LARGEST_JOB, show_size};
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
        self.solver.check(self.input.size())?;
        let answer = with_board_type!(self.input.size(), B => self.answer::<B>());
        self.solver.stats.after(answer)
    }

    fn answer<B: AnyBoard>(&self) -> Result<Answer> {
        match (self.all, HELD_SOLUTIONS / self.limit) {
            (false, _) => self.solve::<B>(),
            (true, 0) => self.list_as_found::<B>(),
            (true, puzzles) => self.input.answer_any::<B, _>(
                puzzles as usize,
                Format::Line,
                || self.solver.solver(),
                |solver, job, reply| self.list(solver, job, reply, |_| Ok(())),
            ),
        }
    }

    fn solve<B: AnyBoard>(&self) -> Result<Answer> {
        let format = self.format.get();
        self.input.answer_any::<B, _>(
            LARGEST_JOB,
            format,
            || (self.solver.solver(), Vec::new()),
            |(solver, solutions), job, reply| {
                let solve = || B::solve_all(job.puzzles(), solver, solutions);
                self.solver.stats.time(job.puzzles().len(), solve);
                for (index, solution) in solutions.iter().enumerate() {
                    let item = job.first + index as u64;
                    match *solution {
                        Ok(grid) => {
                            format.board(item, Into::<B>::into(grid).cells(), &mut reply.text)
                        }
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

    fn list_as_found<B: AnyBoard>(&self) -> Result<Answer> {
        let progress = self.input.files.answers("solution", Format::Line)?.progress;
        let print = |reply: &mut Reply| {
            progress.advance(std::mem::take(&mut reply.items));
            answers::print(&std::mem::take(&mut reply.text))
        };
        let (mut solver, mut reply) = (self.solver.solver(), Reply::default());
        for job in self.input.jobs_of::<B>(|| 1) {
            self.list(&mut solver, &job?, &mut reply, print)?;
            print(&mut reply)?;
            reply.notes.drain(..).for_each(|note| progress.note(note));
        }
        Ok(Answer::fine_if(!reply.is_negative))
    }

    /// Lists the solutions of a job's puzzles. `spill` may empty a reply that has grown large.
    fn list<B: AnyBoard>(
        &self,
        solver: &mut Solver,
        job: &Job<B>,
        reply: &mut Reply,
        spill: impl Fn(&mut Reply) -> Result<()>,
    ) -> Result<()> {
        for (index, puzzle) in job.puzzles().iter().enumerate() {
            if job.first > 0 || index > 0 {
                reply.text.push(b'\n');
            }
            let (mut found, mut spilled, mut gave_up) = (0, Ok(()), false);
            let mut take = |grid: B| {
                found += 1;
                if found > self.limit {
                    return ControlFlow::Break(());
                }
                Format::Line.board(0, grid.cells(), &mut reply.text);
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
            self.solver.stats.time(1, || {
                let report = puzzle.search(solver, &mut take);
                gave_up = report.answer.is_err();
                report.guesses
            });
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

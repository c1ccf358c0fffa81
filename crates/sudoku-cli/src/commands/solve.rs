//! `sudoku solve`.

use std::ops::ControlFlow;

use anyhow::Result;
use clap::Args;
use sudoku_core::solver::{GaveUp, Outcome, Solver};
use sudoku_program::report::Answer;

use crate::answers::{self, Reply};
use crate::format::{Format, FormatArg};
use crate::input::{Input, Job};
use crate::solving::{self, GAVE_UP, MULTIPLE, NONE, SolverArgs};

/// The most solutions that a job holds. Longer lists are printed as they are found, on one thread.
const HELD_SOLUTIONS: u64 = 20_000;
const PRINTED_AT_ONCE: usize = 64 << 10;

/// Print each puzzle's solution, `none` or `multiple`
///
/// The exit status is 1 if any puzzle had no single solution.
#[derive(Args, Debug)]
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
        self.solver.stats.after(self.answer())
    }

    fn answer(&self) -> Result<Answer> {
        match (self.all, HELD_SOLUTIONS / self.limit) {
            (false, _) => self.solve(),
            (true, 0) => self.list_as_found(),
            (true, puzzles) => self.input.answer_in_jobs_up_to(
                puzzles as usize,
                Format::Line,
                || self.solver.solver(),
                |solver, job, reply| self.list(solver.as_mut(), job, reply, |_| Ok(())),
            ),
        }
    }

    fn solve(&self) -> Result<Answer> {
        let format = self.format.get();
        self.input.answer(
            format,
            || (self.solver.solver(), Vec::new()),
            |(solver, outcomes), job, reply| {
                solver.solve_batch(job.puzzles(), outcomes);
                for (index, outcome) in outcomes.iter().enumerate() {
                    let item = job.first + index as u64;
                    let word = match outcome {
                        Ok(Outcome::Unique(grid)) => {
                            format.board(item, *grid, &mut reply.text);
                            continue;
                        }
                        Ok(Outcome::Unsolvable) => {
                            solving::note_clash(job, index, reply);
                            NONE
                        }
                        Ok(Outcome::Multiple) => MULTIPLE,
                        Err(GaveUp) => GAVE_UP,
                    };
                    format.word(item, word, &mut reply.text);
                    reply.is_negative = true;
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
        let (mut solver, mut reply) = (self.solver.solver(), Reply::default());
        for job in self.input.jobs(|| 1) {
            self.list(solver.as_mut(), &job?, &mut reply, print)?;
            print(&mut reply)?;
            reply.notes.drain(..).for_each(|note| progress.note(note));
        }
        Ok(Answer::fine_if(!reply.is_negative))
    }

    /// Lists the solutions of a job's puzzles. `spill` may empty a reply that has grown large.
    fn list(
        &self,
        solver: &mut dyn Solver,
        job: &Job,
        reply: &mut Reply,
        spill: impl Fn(&mut Reply) -> Result<()>,
    ) -> Result<()> {
        for (index, puzzle) in job.puzzles().iter().enumerate() {
            if job.first > 0 || index > 0 {
                reply.text.push(b'\n');
            }
            let (mut found, mut spilled) = (0, Ok(()));
            let report = solver.search(puzzle, &mut |&grid| {
                found += 1;
                if found > self.limit {
                    return ControlFlow::Break(());
                }
                Format::Line.board(0, grid, &mut reply.text);
                reply.items += 1;
                if reply.text.len() >= PRINTED_AT_ONCE {
                    spilled = spill(reply);
                }
                if spilled.is_ok() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            spilled?;
            if found > self.limit {
                let note = format_args!("there are more solutions than --limit {}", self.limit);
                reply.notes.push(job.about(index, note));
            } else if report.answer.is_err() || found == 0 {
                Format::Line.word(0, report.answer.map_or(GAVE_UP, |()| NONE), &mut reply.text);
                solving::note_clash(job, index, reply);
                reply.is_negative = true;
            }
        }
        Ok(())
    }
}

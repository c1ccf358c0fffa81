//! `sudoku count`.

use std::io::Write;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use sudoku_program::report::Answer;
use sudoku_sizes::{Engine, Unsolved};

use crate::answers::Reply;
use crate::format::Format;
use crate::input::{Input, Job, LARGEST_JOB, show_size};
use crate::solving::{self, SolverArgs, unsolved};

/// Print each puzzle's number of solutions, or the limit if it has more
#[derive(Args, Debug)]
#[command(mut_arg("size", show_size))]
pub struct Count {
    /// Stop counting here; 2 is the fastest test for a single solution
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = solving::parse_limit, allow_negative_numbers = true)]
    limit: u64,

    #[command(flatten)]
    solver: SolverArgs,

    #[command(flatten)]
    input: Input,
}

impl Count {
    pub fn run(self) -> Result<Answer> {
        self.solver.check(&self.input)?;
        let engine = || self.solver.engine();
        let work = |engine: &mut _, job: &_, reply: &mut _| self.count(engine, job, reply);
        let answer = (self.input).answer_jobs(Format::Line, LARGEST_JOB, engine, work);
        answer.inspect(|_| self.solver.stats.report())
    }

    fn count(&self, engine: &mut Engine, job: &Job, reply: &mut Reply) -> Result<()> {
        let (started, mut counts) = (Instant::now(), Vec::with_capacity(job.boards.len()));
        let guesses = engine.count(&job.boards, self.limit, &mut counts);
        self.solver.stats.add(started, counts.len(), guesses);
        for (question, count) in job.questions().zip(counts) {
            match count {
                // Formatting would take a good part of the time of an easy puzzle.
                Ok(digit @ 0..=9) => reply.text.extend([b'0' + digit as u8, b'\n']),
                Ok(count) => writeln!(reply.text, "{count}")?,
                Err(_) => {
                    let word = unsolved(Unsolved::GaveUp, question, reply);
                    Format::Line.word(word, &mut reply.text);
                }
            }
            if count == Ok(0) {
                solving::note_clash(question, reply);
            }
        }
        Ok(())
    }
}

//! Jobs in, parallel work, text out in the jobs' order.

use std::mem::take;

use anyhow::Result;
use sudoku_program::output::{Inputs, Output};
use sudoku_program::progress::Progress;
use sudoku_program::report::Answer;
use sudoku_support::pipeline::Pipeline;

use crate::format::{Format, Printer};

/// What a job has to say. It starts empty.
#[derive(Default)]
pub struct Reply {
    /// Items, as their [`Format`] writes them.
    pub text: Vec<u8>,
    /// Lines for stderr.
    pub notes: Vec<String>,
    /// Makes the exit status 1.
    pub is_negative: bool,
    /// How many items the job has answered.
    pub items: u64,
    error: Option<anyhow::Error>,
}

/// Prints replies to standard output.
pub struct Answers {
    printer: Printer,
    progress: Progress,
    is_negative: bool,
}

impl Answers {
    pub fn new(format: Format, inputs: &Inputs, progress: Progress) -> Result<Self> {
        Ok(Self {
            printer: Printer::new(format, Output::create(None, false, inputs)?),
            progress,
            is_negative: false,
        })
    }

    /// Runs `work` on every job, with a state for each thread, and prints each reply as soon as
    /// those before it are out. If `work` fails, what it had written is still printed.
    pub fn run<State, Job>(
        mut self,
        threads: usize,
        jobs: impl Iterator<Item = Result<Job>> + Send,
        new_state: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, Job, &mut Reply) -> Result<()> + Sync,
    ) -> Result<Answer> {
        let work = |state: &mut State, job, reply: &mut Reply| {
            reply.error = work(state, job, reply).err();
            Ok(())
        };
        let pipeline = Pipeline::new(threads);
        let outcome = pipeline.run_with(jobs, new_state, work, |reply| self.print(reply));
        self.finish(outcome)
    }

    /// Prints a reply, and empties it.
    pub fn print(&mut self, reply: &mut Reply) -> Result<()> {
        self.printer.print(&reply.text)?;
        reply.text.clear();
        if !reply.notes.is_empty() {
            self.progress.note(take(&mut reply.notes).join("\n"));
        }
        self.progress.advance(take(&mut reply.items));
        self.is_negative |= take(&mut reply.is_negative);
        reply.error.take().map_or(Ok(()), Err)
    }

    pub fn finish(self, outcome: Result<()>) -> Result<Answer> {
        self.printer.finish(outcome)?;
        Ok(Answer::fine_if(!self.is_negative))
    }
}

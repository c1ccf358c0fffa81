//! Jobs in, parallel work, text out in the jobs' order.

use std::io::{self, Write};

use anyhow::{Context, Result};
use sudoku_program::progress::Progress;
use sudoku_program::report::Answer;
use sudoku_support::pipeline::Pipeline;

use crate::format::Format;

/// What a job has to say. It starts empty.
#[derive(Default)]
pub struct Reply {
    /// For standard output.
    pub text: Vec<u8>,
    /// Lines for stderr.
    pub notes: Vec<String>,
    /// Makes the exit status 1.
    pub is_negative: bool,
    /// How many items the job has answered.
    pub items: u64,
    error: Option<anyhow::Error>,
}

/// Prints the replies to jobs.
pub struct Answers {
    pub threads: usize,
    pub progress: Progress,
    /// The format of the items, which may need closing. Plain lines are [`Format::Line`].
    pub format: Format,
}

impl Answers {
    /// Runs `work` on every job, with a state for each thread, and prints each reply as soon as
    /// those before it are out. If `work` fails, what it had written is still printed.
    pub fn print<State, Job>(
        self,
        jobs: impl Iterator<Item = Result<Job>> + Send,
        new_state: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, Job, &mut Reply) -> Result<()> + Sync,
    ) -> Result<Answer> {
        let (mut items, mut is_negative) = (0, false);
        let outcome = Pipeline::new(self.threads).run_with(
            jobs,
            new_state,
            |state, job, reply: &mut Reply| {
                reply.error = work(state, job, reply).err();
                Ok(())
            },
            |reply| {
                self.progress.above(|| print(&reply.text))?;
                reply.text.clear();
                if !reply.notes.is_empty() {
                    self.progress
                        .note(std::mem::take(&mut reply.notes).join("\n"));
                }
                self.progress.advance(reply.items);
                items += std::mem::take(&mut reply.items);
                is_negative |= std::mem::take(&mut reply.is_negative);
                reply.error.take().map_or(Ok(()), Err)
            },
        );
        // The answers before an error stay usable.
        let ending = if outcome.is_ok() || items > 0 {
            self.format.ending(items)
        } else {
            ""
        };
        outcome.and(print(ending.as_bytes()))?;
        Ok(Answer::fine_if(!is_negative))
    }
}

/// Writes to standard output at once, since someone may be waiting for it.
pub fn print(text: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(text).and_then(|()| stdout.flush());
    written.context("can't write to standard output")
}

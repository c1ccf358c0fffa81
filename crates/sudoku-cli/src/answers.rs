//! Jobs in, parallel work, text out in the jobs' order.

use std::io::Write;
use std::mem::take;

use anyhow::Result;
use sudoku_program::output::Output;
use sudoku_program::progress::Progress;
use sudoku_program::report::Answer;
use sudoku_support::pipeline::Pipeline;

use crate::format::Format;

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
    /// What cut the job short.
    pub error: Option<anyhow::Error>,
}

/// Prints the items of replies as one list.
pub struct Answers {
    format: Format,
    output: Output,
    progress: Progress,
    has_items: bool,
    is_negative: bool,
}

impl Answers {
    pub fn new(format: Format, output: Output, progress: Progress) -> Self {
        Self {
            format,
            output,
            progress,
            has_items: false,
            is_negative: false,
        }
    }

    /// Runs `work` on every job, with a state for each thread, and prints each reply as soon as
    /// those before it are out. If `work` fails, what it had written is still printed.
    pub fn run<State, Job: Send>(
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
        let outcome = pipeline.run_reading(jobs, new_state, work, |reply| self.print(reply));
        self.finish(outcome)
    }

    /// Prints a reply at once, since someone may be waiting, and empties it.
    pub fn print(&mut self, reply: &mut Reply) -> Result<()> {
        let mut items = &reply.text[..];
        if !self.has_items && !items.is_empty() {
            self.has_items = true;
            items = &items[self.format.separator().len()..];
            if self.format == Format::Json {
                self.output.write_all(b"[\n")?;
            }
        }
        self.output.write_all(items)?;
        self.output.flush()?;
        reply.text.clear();
        if !reply.notes.is_empty() {
            self.progress.note(take(&mut reply.notes).join("\n"));
        }
        self.progress.advance(take(&mut reply.items));
        self.is_negative |= take(&mut reply.is_negative);
        reply.error.take().map_or(Ok(()), Err)
    }

    /// Ends the list, even after an error, so that the items before it stay usable.
    pub fn finish(mut self, outcome: Result<()>) -> Result<Answer> {
        let ended = match (self.format, self.has_items) {
            (Format::Json, true) => self.output.write_all(b"\n]\n"),
            (Format::Json, false) if outcome.is_ok() => self.output.write_all(b"[]\n"),
            _ => Ok(()),
        };
        outcome?;
        ended?;
        self.output.finish()?;
        Ok(Answer::fine_if(!self.is_negative))
    }
}

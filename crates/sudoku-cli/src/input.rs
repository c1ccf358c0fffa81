//! The files of a command that answers each board in them.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow};
use clap::{Arg, Args};
use sudoku_core::Puzzle;
use sudoku_program::args::{BoardSize, Column, Quiet, Threads};
use sudoku_program::output::{Inputs, Output};
use sudoku_program::progress::Progress;
use sudoku_program::report::{self, Answer};
use sudoku_read::inputs::{alone, settle};
use sudoku_read::{Batch, Options, Reader};
use sudoku_sizes::{BoardRef, Boards, Feature, Rules, Size};

use crate::answers::{Answers, Reply};
use crate::format::Format;

/// A board takes from nanoseconds to seconds, so jobs are sized by how long the last ones took:
/// long enough to keep a solver's lanes full, short enough to share out evenly.
const JOB_TIME: Duration = Duration::from_millis(50);
const FIRST_JOB: usize = 2;
pub const LARGEST_JOB: usize = 4096;
/// Jobs also shrink if they print more than this, which keeps memory flat.
const JOB_TEXT: usize = 512 << 10;

/// Files and how to work through them.
#[derive(Args, Debug)]
#[command(about = None, long_about = None)]
pub struct Files {
    /// Files to read; - is standard input [default: -]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    pub threads: Threads,

    #[command(flatten)]
    pub quiet: Quiet,
}

impl Files {
    pub fn are_named(&self) -> bool {
        !self.files.is_empty()
    }

    /// The files that were named, or else standard input.
    pub fn paths(&self) -> impl Iterator<Item = &Path> + Send {
        let stdin = self.files.is_empty().then_some(Path::new("-"));
        self.files.iter().map(PathBuf::as_path).chain(stdin)
    }

    /// A printer that counts items called `noun`.
    pub fn answers(&self, noun: &'static str, format: Format) -> Result<Answers> {
        let is_typed = io::stdin().is_terminal() && self.paths().any(|path| path == "-");
        let progress = Progress::beside_stdout(noun, None, self.quiet.quiet || is_typed);
        let output = Output::create(None, false, &Inputs::new(self.paths()))?;
        Ok(Answers::new(format, output, progress))
    }
}

/// The options of every command that reads boards.
#[derive(Args, Debug)]
#[command(about = None, long_about = None, mut_arg("size", |size| size.hide(true)))]
pub struct Input {
    #[command(flatten)]
    pub files: Files,

    #[command(flatten)]
    column: Column,

    #[command(flatten)]
    size: BoardSize,

    #[arg(skip)]
    settled_size: OnceLock<Size>,

    /// What the command needs, and variants lack.
    #[arg(skip)]
    needs: OnceLock<Feature>,
}

/// For the commands that work at every size. The others take `--size` only to explain that they don't.
pub fn show_size(size: Arg) -> Arg {
    size.hide(false)
}

/// Consecutive boards of one file.
pub struct Job {
    pub boards: Boards,
    /// How many boards came before these, in all files.
    pub first: u64,
    file: String,
    lines: Vec<u64>,
}

impl Job {
    pub fn question(&self, index: usize) -> Question<'_> {
        Question { job: self, index }
    }

    pub fn questions(&self) -> impl Iterator<Item = Question<'_>> {
        (0..self.boards.len()).map(|index| self.question(index))
    }
}

/// One board of a job.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    job: &'a Job,
    index: usize,
}

impl<'a> Question<'a> {
    pub fn board(self) -> BoardRef<'a> {
        self.job.boards.board(self.index)
    }

    /// How many boards came before it, in all files.
    pub fn number(self) -> u64 {
        self.job.first + self.index as u64
    }

    /// A message with the board's file and line.
    pub fn about(self, message: impl Display) -> String {
        let Job { file, lines, .. } = self.job;
        format!("{file}, line {}: {message}", lines[self.index])
    }
}

impl Input {
    /// The given size, or else that of the files' manifests or of their first puzzle, for which it may
    /// wait. If those disagree, the reader says so.
    pub fn size(&self) -> Size {
        self.size_of(&Vec::from_iter(self.files.paths().map(PathBuf::from)))
    }

    /// Likewise, for a command that reads nothing unless files are named.
    pub fn size_of_named(&self) -> Size {
        self.size_of(&self.files.files)
    }

    fn size_of(&self, paths: &[PathBuf]) -> Size {
        let recorded = || Some(settle(None, &alone(paths)).ok()?.size);
        let settle = || self.size.given().or_else(recorded).unwrap_or_default();
        *self.settled_size.get_or_init(settle)
    }

    pub fn rules(&self) -> Rules {
        self.size().into()
    }

    /// Refuses a size that lacks a feature at once, and a variant when its turn comes.
    pub fn require(&self, feature: Feature) -> Result<()> {
        self.refuse_variants(feature);
        Ok(self.rules().require(feature)?)
    }

    /// Makes a variant an error, which says that it lacks this feature.
    pub fn refuse_variants(&self, feature: Feature) {
        self.needs.get_or_init(|| feature);
    }

    /// Has `work` answer each board, on all threads, and prints the answers in order. What comes
    /// before an error is still printed.
    pub fn answer_each(
        &self,
        format: Format,
        largest_job: usize,
        work: impl Fn(Question, &mut Reply) -> Result<()> + Sync,
    ) -> Result<Answer> {
        let each = |(): &mut (), job: &Job, reply: &mut Reply| {
            job.questions().try_for_each(|it| work(it, reply))
        };
        self.answer_jobs(format, largest_job, || (), each)
    }

    /// Likewise, but a whole job at a time, and with a state for each thread.
    pub fn answer_jobs<State>(
        &self,
        format: Format,
        largest_job: usize,
        new_state: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, &Job, &mut Reply) -> Result<()> + Sync,
    ) -> Result<Answer> {
        let largest = largest_job.min(self.rules().batch_boards());
        let size = AtomicUsize::new(FIRST_JOB.min(largest));
        let timed = |state: &mut State, job: Job, reply: &mut Reply| {
            let started = Instant::now();
            work(state, &job, reply)?;
            reply.items = job.boards.len() as u64;
            let by_time = JOB_TIME.div_duration_f64(started.elapsed());
            let by_text = JOB_TEXT as f64 / reply.text.len() as f64;
            let fitting = (reply.items as f64 * by_time.min(by_text)) as usize;
            let most = (job.boards.rules().batch_boards())
                .min(largest)
                .min(4 * size.load(Relaxed));
            size.store(fitting.clamp(1, most), Relaxed);
            Ok(())
        };
        let jobs = self.jobs_of(|| size.load(Relaxed));
        let answers = self.files.answers("board", format)?;
        answers.run(self.files.threads.get(), jobs, new_state, timed)
    }

    /// The boards of all files, in jobs of up to `size()`. Stop at the first error.
    pub fn jobs_of(
        &self,
        size: impl Fn() -> usize + Send,
    ) -> impl Iterator<Item = Result<Job>> + Send {
        let options = Options {
            column: self.column.column.clone(),
            size: self.size(),
            ..Options::default()
        };
        let (mut paths, threads) = (self.files.paths(), self.files.threads.get());
        // The open file, and how many boards came before it.
        let mut open: Option<(Reader, u64)> = None;
        let (mut boards, mut refusal) = (0, None);
        let mut next_job = move || loop {
            refusal.take().map_or(Ok(()), Err)?;
            let Some((reader, before)) = &mut open else {
                let Some(path) = paths.next() else {
                    return Ok(None);
                };
                open = Some((
                    Reader::open(path, &options)?.for_batches_on(threads),
                    boards,
                ));
                continue;
            };
            let (mut batch, first) = (reader.read_batch(size())?, boards);
            if let Some(&feature) = self.needs.get() {
                refusal = cut_at_variant(&mut batch, feature, reader.name());
            }
            boards += batch.puzzles.len() as u64;
            if boards > first {
                return Ok(Some(Job {
                    boards: batch.puzzles,
                    first,
                    file: reader.name().to_owned(),
                    lines: batch.lines,
                }));
            }
            if boards == *before && refusal.is_none() {
                report::note(format_args!("warning: {} holds no boards", reader.name()));
            }
            open = None;
        };
        std::iter::from_fn(move || next_job().transpose())
    }
}

/// Ends a batch before its first variant, and returns the error that refuses that.
fn cut_at_variant(batch: &mut Batch, feature: Feature, file: &str) -> Option<Error> {
    let all = Some(&batch.puzzles).filter(|all| !all.rules().is_classic())?;
    let at = all.boards().position(|it| !it.rules().is_classic())?;
    let cause = all.board(at).rules().require(feature).err()?;
    let mut before = Boards::new(all.rules().size());
    before.extend(all.boards().take(at));
    batch.puzzles = before;
    Some(anyhow!(
        "{file}, line {}: {cause}",
        batch.lines.drain(at..).next()?
    ))
}

/// All the classic 9×9 boards of a file, and their lines, for the few commands that must hold them.
pub fn read_all(reader: &mut Reader) -> Result<(Vec<Puzzle>, Vec<u64>)> {
    let (mut puzzles, mut lines) = (Vec::new(), Vec::new());
    loop {
        let mut batch = reader.read_batch(LARGEST_JOB)?;
        if let Some(refusal) = cut_at_variant(&mut batch, Feature::Solvers, reader.name()) {
            return Err(refusal);
        } else if batch.puzzles.is_empty() {
            return Ok((puzzles, lines));
        }
        puzzles.extend(batch.puzzles.boards().flat_map(BoardRef::for_rating));
        lines.extend(batch.lines);
    }
}

//! The files of a command that answers each board in them.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::{Arg, Args};
use sudoku_core::Puzzle;
use sudoku_program::args::{BoardSize, Column, Quiet, Threads};
use sudoku_program::output::Inputs;
use sudoku_program::progress::Progress;
use sudoku_program::report::{self, Answer};
use sudoku_read::inputs::{alone, settle};
use sudoku_read::{Batch, Options, Reader};
use sudoku_sizes::{Boards, Feature, Rules, Size};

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
        Inputs::new(self.paths()).check_stdout()?;
        let is_typed = io::stdin().is_terminal() && self.paths().any(|path| path == Path::new("-"));
        Ok(Answers {
            threads: self.threads.get(),
            progress: Progress::beside_stdout(noun, None, self.quiet.quiet || is_typed),
            format,
        })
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
}

/// The `given` size, or else that of the files' manifests. If those disagree, the reader says so.
pub fn size_of(given: Option<Size>, files: &[PathBuf]) -> Size {
    let recorded = || Some(settle(None, &alone(files)).ok()?.size);
    given.or_else(recorded).unwrap_or_default()
}

/// For the commands that work at every size. The others take `--size` only to explain that they don't.
pub fn show_size(size: Arg) -> Arg {
    size.hide(false)
}

/// Consecutive boards of one file.
pub struct Job {
    file: Arc<str>,
    batch: Batch,
    /// How many boards came before these, in all files.
    pub first: u64,
}

impl Job {
    pub fn puzzles(&self) -> &Boards {
        &self.batch.puzzles
    }

    /// The puzzles of a command that has [required](Input::require) ratings.
    pub fn for_rating(&self) -> Result<Vec<Puzzle>> {
        self.puzzles()
            .boards()
            .map(|board| Ok(board.for_rating()?))
            .collect()
    }

    /// A message about the board at `index` in this job, with its file and line.
    pub fn about(&self, index: usize, message: impl Display) -> String {
        format!("{}, line {}: {message}", self.file, self.batch.lines[index])
    }
}

impl Input {
    pub fn size(&self) -> Size {
        *(self.settled_size).get_or_init(|| size_of(self.size.given(), &self.files.files))
    }

    pub fn rules(&self) -> Rules {
        self.size().into()
    }

    /// Refuses boards that lack what the command is about.
    pub fn require(&self, feature: Feature) -> Result<&Self> {
        Ok(self.rules().require(feature).map(|()| self)?)
    }

    /// Has `work` answer all boards, a job at a time on all threads, and prints the answers in order.
    ///
    /// Each thread has a state of its own. `format` is that of the answers: [`Format::Line`] for
    /// anything that needs no closing. What comes before an error is still printed.
    pub fn answer<State>(
        &self,
        format: Format,
        new_state: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, &Job, &mut Reply) -> Result<()> + Sync,
    ) -> Result<Answer> {
        self.answer_in_jobs_up_to(LARGEST_JOB, format, new_state, work)
    }

    /// Like [`Input::answer`], for answers that may be so long that a job must have few boards.
    pub fn answer_in_jobs_up_to<State>(
        &self,
        boards: usize,
        format: Format,
        new_state: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, &Job, &mut Reply) -> Result<()> + Sync,
    ) -> Result<Answer> {
        let largest = boards.min(self.rules().batch_boards());
        let size = AtomicUsize::new(FIRST_JOB.min(largest));
        let jobs = self.jobs_of(|| size.load(Relaxed));
        self.files
            .answers("board", format)?
            .print(jobs, new_state, |state, job, reply| {
                let started = Instant::now();
                work(state, &job, reply)?;
                let boards = job.puzzles().len();
                reply.items = boards as u64;
                let by_time = JOB_TIME.div_duration_f64(started.elapsed());
                let by_text = JOB_TEXT as f64 / reply.text.len() as f64;
                let fitting = (boards as f64 * by_time.min(by_text)) as usize;
                size.store(
                    fitting.clamp(1, largest.min(4 * size.load(Relaxed))),
                    Relaxed,
                );
                Ok(())
            })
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
        let mut paths = self.files.paths();
        // The open file, and how many boards came before it.
        let mut open: Option<(Reader, u64)> = None;
        let mut boards = 0;
        let mut next_job = move || loop {
            let Some((reader, before)) = &mut open else {
                let Some(path) = paths.next() else {
                    return Ok(None);
                };
                open = Some((Reader::open(path, &options)?, boards));
                continue;
            };
            let (batch, first) = (reader.read_batch(size())?, boards);
            boards += batch.puzzles.len() as u64;
            if boards > first {
                let file = reader.name().into();
                return Ok(Some(Job { file, batch, first }));
            }
            if boards == *before {
                report::note(format_args!("warning: {} holds no boards", reader.name()));
            }
            open = None;
        };
        std::iter::from_fn(move || next_job().transpose())
    }
}

/// All the boards of a file, for the few commands that must hold them.
pub fn read_all(path: &Path) -> Result<Vec<Puzzle>> {
    let (mut reader, mut puzzles) = (Reader::open(path, &Options::default())?, Vec::new());
    loop {
        let batch = reader.read_batch(LARGEST_JOB)?.puzzles;
        if batch.is_empty() {
            return Ok(puzzles);
        }
        puzzles.extend(batch.boards().flat_map(|board| board.for_rating()));
    }
}

//! Makes the puzzles, from seeded grids or from given ones.

use std::ops::Range;

use anyhow::{Result, anyhow, ensure};
use sudoku_core::{Carver, Grid, PuzzleStream, Stream};
use sudoku_program::progress::Progress;
use sudoku_program::report::Answer;
use sudoku_support::count;
use sudoku_support::pipeline::{Pipeline, chunks};

use super::MakePuzzles;
use crate::input::Job;
use crate::sheet::Entry;

/// A row's puzzle, or else the note on a grid that has none.
type Row = Result<Entry, String>;

/// What a job made, and the error that cut it short.
#[derive(Default)]
struct Made {
    rows: Vec<Row>,
    error: Option<anyhow::Error>,
}

impl MakePuzzles {
    /// Makes all rows on all threads, and gives them to `sink` in order.
    pub(super) fn make(
        &self,
        seed: u64,
        is_printing: bool,
        sink: impl FnMut(&[Row]) -> Result<()>,
    ) -> Result<Answer> {
        let (request, files) = (self.request_args.request(), &self.input.files);
        let total = (!files.are_named()).then_some(self.rows);
        let progress = || match is_printing {
            true => Progress::beside_stdout("puzzle", total, files.quiet),
            false => Progress::new("puzzle", total, files.quiet),
        };
        let threads = files.threads.get();
        if files.are_named() {
            let carver = Carver::new(seed, &request)?;
            let jobs = self.input.jobs(|| carver.batch_rows());
            let work = |job| Ok(carve_given(&carver, &job));
            return in_parallel(threads, jobs, work, &progress(), sink);
        }
        let rows = self.seeded_rows()?;
        let puzzles = PuzzleStream::new(Stream::new(self.method, seed), &request)?;
        let job_rows = self.rows.div_ceil(4 * threads as u64);
        let jobs = chunks(rows, job_rows.min(puzzles.batch_rows() as u64));
        let threads = threads.min(self.rows.try_into().unwrap_or(usize::MAX));
        let work = |rows| carve_seeded(&puzzles, rows);
        in_parallel(threads, jobs.map(Ok), work, &progress(), sink)
    }

    fn seeded_rows(&self) -> Result<Range<u64>> {
        let available = self.method.rows().min(Stream::FILTERED_ROWS);
        let end = self.start.saturating_add(self.rows);
        ensure!(
            end <= available,
            "the {} method has {}, too few for {} from row {}",
            self.method,
            count::of(available, "puzzle"),
            count::grouped(self.rows),
            count::grouped(self.start),
        );
        Ok(self.start..end)
    }
}

fn in_parallel<J>(
    threads: usize,
    jobs: impl Iterator<Item = Result<J>> + Send,
    work: impl Fn(J) -> Result<Made> + Sync,
    progress: &Progress,
    mut sink: impl FnMut(&[Row]) -> Result<()>,
) -> Result<Answer> {
    let mut is_complete = true;
    Pipeline::new(threads).run(
        jobs,
        |job, made| work(job).map(|new| *made = new),
        |made: &mut Made| {
            sink(&made.rows)?;
            for note in made.rows.iter().filter_map(|row| row.as_ref().err()) {
                progress.note(note);
                is_complete = false;
            }
            progress.advance(made.rows.len() as u64);
            made.error.take().map_or(Ok(()), Err)
        },
    )?;
    Ok(Answer::fine_if(is_complete))
}

fn carve_seeded(puzzles: &PuzzleStream, rows: Range<u64>) -> Result<Made> {
    let carved = puzzles.get_many(rows.clone())?;
    let entries = rows.zip(carved).map(|(row, carved)| {
        Ok(Entry {
            row,
            puzzle: carved.puzzle,
            solution: carved.solution,
        })
    });
    Ok(Made {
        rows: entries.collect(),
        error: None,
    })
}

fn carve_given(carver: &Carver, job: &Job) -> Made {
    const MISSED: &str = "no such puzzle was found in this grid; more clues, less symmetry or a wider rating would help";
    const HINT: &str =
        "puzzles are carved from solved grids, which --column or `sudoku solve` may give";

    let boards = job.puzzles().iter().map(|&board| Grid::try_from(board));
    let grids: Vec<_> = boards.clone().map_while(Result::ok).collect();
    let fault = boards.skip(grids.len()).find_map(Result::err);
    let puzzles = carver.carve_many(job.first, &grids);
    let rows = puzzles.iter().zip(&grids).enumerate();
    let rows = rows.map(|(index, (puzzle, &solution))| {
        Ok(Entry {
            row: job.first + index as u64,
            puzzle: puzzle.ok_or_else(|| job.about(index, MISSED))?,
            solution,
        })
    });
    Made {
        rows: rows.collect(),
        error: fault.map(|fault| anyhow!("{}; {HINT}", job.about(grids.len(), fault))),
    }
}

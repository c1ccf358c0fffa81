//! Makes the puzzles, from seeded grids or from given ones.

use anyhow::{Result, anyhow};
use sudoku_core::{Carver, Grid, Puzzle};
use sudoku_dataset::{Kind, Recipe, Rows};
use sudoku_program::progress::Progress;
use sudoku_program::report::Answer;
use sudoku_sizes::any::AnyBoard;
use sudoku_sizes::{Board, Size, Stream};
use sudoku_support::pipeline::Pipeline;

use super::MakePuzzles;
use crate::input::Job;
use crate::sheet::Entry;

/// A row's puzzle, or else the note on a grid that has none.
type EntryOrNote = Result<Entry, String>;

impl MakePuzzles {
    /// Makes all rows on all threads, and gives them to `sink` in order.
    pub(super) fn make(
        &self,
        seed: u64,
        progress: &Progress,
        mut sink: impl FnMut(&[EntryOrNote]) -> Result<()>,
    ) -> Result<Answer> {
        let (size, files) = (self.input.size(), &self.input.files);
        let mut recipe = Recipe::new(Kind::Puzzles, seed);
        (recipe.size, recipe.method, recipe.columns) = (size, self.method, Vec::new());
        recipe.request = self.request_args.request(size)?;
        let (threads, mut is_complete) = (files.threads.get(), true);
        let mut take = |rows: &[EntryOrNote]| {
            sink(rows)?;
            for note in rows.iter().filter_map(|row| row.as_ref().err()) {
                progress.note(note);
                is_complete = false;
            }
            progress.advance(rows.len() as u64);
            anyhow::Ok(())
        };
        if !files.are_named() {
            let ids = recipe.ids(None, self.start, self.rows)?;
            let entry = |(row, puzzle, solution)| {
                Ok(Entry {
                    row,
                    puzzle,
                    solution,
                })
            };
            let take = |rows: &Rows| take(&Vec::from_iter(rows.boards().map(entry)));
            (recipe.open_for(None, self.start, self.rows)?).for_each(ids, threads, take)?;
        } else if size == Size::Nine {
            let carver = Carver::new(seed, &recipe.request)?;
            let carve = |first, grids: &[Grid]| carver.carve_many(first, grids);
            self.carve_given::<Puzzle>(carver.batch_rows(), carve, take)?;
        } else {
            let stream = Stream::new(&recipe.sized_request()?, seed)?;
            let carve = |first, grids: &[Board]| {
                Vec::from_iter(
                    (first..)
                        .zip(grids)
                        .map(|(row, grid)| stream.carve(row, grid)),
                )
            };
            self.carve_given::<Board>(stream.batch_rows(), carve, take)?;
        }
        Ok(Answer::fine_if(is_complete))
    }

    /// `carve` takes the number of a first grid, and some grids from that one on.
    fn carve_given<B: AnyBoard>(
        &self,
        batch_rows: usize,
        carve: impl Fn(u64, &[B::Grid]) -> Vec<Option<B>> + Sync,
        mut take: impl FnMut(&[EntryOrNote]) -> Result<()>,
    ) -> Result<()> {
        Pipeline::new(self.input.files.threads.get()).run(
            self.input.jobs_of::<B>(|| batch_rows),
            |job, carved| {
                *carved = carve_job(&job, &carve);
                Ok(())
            },
            |(rows, error)| take(rows).and(error.take().map_or(Ok(()), Err)),
        )
    }
}

/// The puzzles of a job's grids, and the error that cut it short.
fn carve_job<B: AnyBoard>(
    job: &Job<B>,
    carve: impl Fn(u64, &[B::Grid]) -> Vec<Option<B>>,
) -> (Vec<EntryOrNote>, Option<anyhow::Error>) {
    const MISSED: &str = "no such puzzle was found in this grid; more clues, less symmetry or a wider rating would help";
    const HINT: &str =
        "puzzles are carved from solved grids, which --column or `sudoku solve` may give";

    let grids: Vec<_> = job.puzzles().iter().map_while(B::grid).collect();
    let fault = job.puzzles().get(grids.len()).and_then(B::why_no_grid);
    let rows = carve(job.first, &grids)
        .into_iter()
        .zip(job.puzzles())
        .enumerate();
    let rows = rows.map(|(index, (puzzle, &solution))| {
        Ok(Entry {
            row: job.first + index as u64,
            puzzle: puzzle.ok_or_else(|| job.about(index, MISSED))?.into(),
            solution: solution.into(),
        })
    });
    let error = fault.map(|fault| anyhow!("{}; {HINT}", job.about(grids.len(), fault)));
    (rows.collect(), error)
}

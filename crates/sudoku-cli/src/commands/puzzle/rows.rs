//! Makes the puzzles, from seeded grids or from given ones.

use anyhow::{Result, anyhow};
use sudoku_core::{Carver, Grid};
use sudoku_dataset::{Kind, Recipe, Row, Rows};
use sudoku_program::progress::Progress;
use sudoku_program::report::Answer;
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
        let (request, files) = (
            self.request_args.request(Default::default())?,
            &self.input.files,
        );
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
        if files.are_named() {
            let carver = Carver::new(seed, &request)?;
            Pipeline::new(threads).run(
                self.input.jobs(|| carver.batch_rows()),
                |job, carved| {
                    *carved = carve_given(&carver, &job);
                    Ok(())
                },
                |(rows, error)| take(rows).and(error.take().map_or(Ok(()), Err)),
            )?;
        } else {
            let mut recipe = Recipe::new(Kind::Puzzles, seed);
            (recipe.method, recipe.request, recipe.columns) = (self.method, request, Vec::new());
            let ids = recipe.ids(None, self.start, self.rows)?;
            let entry = |row: Row| {
                Ok(Entry {
                    row: row.id,
                    puzzle: row.puzzle,
                    solution: row.solution,
                })
            };
            let take = |rows: &Rows| take(&Vec::from_iter(rows.iter().map(entry)));
            recipe.open(None)?.for_each(ids, threads, take)?;
        }
        Ok(Answer::fine_if(is_complete))
    }
}

/// The puzzles of a job's grids, and the error that cut it short.
fn carve_given(carver: &Carver, job: &Job) -> (Vec<EntryOrNote>, Option<anyhow::Error>) {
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
    let error = fault.map(|fault| anyhow!("{}; {HINT}", job.about(grids.len(), fault)));
    (rows.collect(), error)
}

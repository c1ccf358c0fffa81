//! Makes the puzzles, from seeded grids or from given ones.

use anyhow::{Result, anyhow};
use sudoku_dataset::Rows;
use sudoku_dataset::options::Options;
use sudoku_program::progress::Progress;
use sudoku_program::report::Answer;
use sudoku_sizes::Carver;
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
        options: &Options,
        progress: &Progress,
        mut sink: impl FnMut(&[EntryOrNote]) -> Result<()>,
    ) -> Result<Answer> {
        let (recipe, files) = (&options.recipe, &self.input.files);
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
            let selection = options.selections()?.remove(0);
            let take = |rows: &Rows| {
                let boards = rows.puzzles().boards().zip(rows.solutions().boards());
                let entries = rows
                    .ids()
                    .iter()
                    .zip(boards)
                    .map(|(&row, (puzzle, solution))| {
                        let (puzzle, solution) = (puzzle.to_board(), solution.to_board());
                        Ok(Entry {
                            row,
                            puzzle,
                            solution,
                        })
                    });
                take(&Vec::from_iter(entries))
            };
            (options.open(&selection)?).for_each(selection.ids, threads, take)?;
        } else {
            let carver = Carver::new(&recipe.rules(), &recipe.request, recipe.seed)?;
            Pipeline::new(threads).run(
                self.input.jobs_of(|| carver.batch_rows()),
                |job, carved| {
                    *carved = carve_job(&job, &carver);
                    Ok(())
                },
                |(rows, error)| take(rows).and(error.take().map_or(Ok(()), Err)),
            )?;
        }
        Ok(Answer::fine_if(is_complete))
    }
}

/// The puzzles of a job's grids, and the error that cut it short.
fn carve_job(job: &Job, carver: &Carver) -> (Vec<EntryOrNote>, Option<anyhow::Error>) {
    const MISSED: &str = "no such puzzle was found in this grid; more clues, less symmetry or a wider rating would help";
    const HINT: &str =
        "puzzles are carved from solved grids, which --column or `sudoku solve` may give";

    let puzzles = carver.carve(job.first, job.puzzles());
    let fault = job
        .puzzles()
        .boards()
        .nth(puzzles.len())
        .and_then(|board| board.why_no_grid());
    let error = fault.map(|fault| anyhow!("{}; {HINT}", job.about(puzzles.len(), fault)));
    let rows = puzzles.into_iter().enumerate().map(|(index, puzzle)| {
        Ok(Entry {
            row: job.first + index as u64,
            puzzle: puzzle.ok_or_else(|| job.about(index, MISSED))?,
            solution: job.puzzles().board(index).to_board(),
        })
    });
    (rows.collect(), error)
}

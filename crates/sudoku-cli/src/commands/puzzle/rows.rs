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
        progress: Progress,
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
                let entry = |(index, &row)| Entry {
                    row,
                    puzzle: rows.puzzles().board(index).to_board(),
                    solution: rows.solutions().board(index).to_board(),
                };
                take(&Vec::from_iter(
                    rows.ids().iter().enumerate().map(entry).map(Ok),
                ))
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

    let puzzles = carver.carve(job.first, &job.boards);
    let unreached = job.questions().nth(puzzles.len());
    let fault = unreached.and_then(|it| Some(it.about(it.board().why_no_grid()?)));
    let rows = job.questions().zip(puzzles).map(|(question, puzzle)| {
        Ok(Entry {
            row: question.number(),
            puzzle: puzzle.ok_or_else(|| question.about(MISSED))?,
            solution: question.board().to_board(),
        })
    });
    (rows.collect(), fault.map(|it| anyhow!("{it}; {HINT}")))
}

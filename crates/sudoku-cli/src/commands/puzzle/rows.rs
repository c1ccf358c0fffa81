//! Makes the puzzles, from seeded grids or from given ones.

use anyhow::{Result, anyhow};
use sudoku_dataset::Rows;
use sudoku_dataset::options::Options;
use sudoku_sizes::Carver;
use sudoku_support::pipeline::Pipeline;

use crate::answers::Reply;
use crate::input::{Input, Job};
use crate::sheet::Entry;

/// Makes all rows on all threads. It gives them to `sink` in order, with `None` for a grid that has
/// no such puzzle, and with a reply that lacks only its text.
pub(super) fn make(
    options: &Options,
    input: &Input,
    mut sink: impl FnMut(&[Option<Entry>], &mut Reply) -> Result<()>,
) -> Result<()> {
    let (recipe, threads) = (&options.recipe, input.files.threads.get());
    if input.files.are_named() {
        let carver = Carver::new(&recipe.rules(), &recipe.request, recipe.seed)?;
        return Pipeline::new(threads).run(
            input.jobs_of(|| carver.batch_rows()),
            |job, (entries, reply)| {
                *entries = carve(&job, &carver, reply);
                Ok(())
            },
            |(entries, reply): &mut (Vec<_>, Reply)| sink(entries, reply),
        );
    }
    let (selection, mut reply) = (options.selections()?.remove(0), Reply::default());
    (options.open(&selection)?).for_each(selection.ids, threads, |rows: &Rows| {
        let entry = |(index, &row)| Entry {
            row,
            rules: rows.puzzles().board(index).rules().clone(),
            puzzle: rows.puzzles().board(index).to_board(),
            solution: rows.solutions().board(index).to_board(),
        };
        let entries = Vec::from_iter(rows.ids().iter().enumerate().map(entry).map(Some));
        reply.items = entries.len() as u64;
        sink(&entries, &mut reply)
    })
}

/// The puzzles of a job's grids, up to any board that is no grid.
fn carve(job: &Job, carver: &Carver, reply: &mut Reply) -> Vec<Option<Entry>> {
    const MISSED: &str = "no such puzzle was found in this grid; more clues, less symmetry or a wider rating would help";
    const HINT: &str =
        "puzzles are carved from solved grids, which --column or `sudoku solve` may give";

    let puzzles = carver.carve(job.first, &job.boards);
    let unreached = job.questions().nth(puzzles.len());
    let fault = unreached.and_then(|it| Some(it.about(it.board().why_no_grid()?)));
    reply.error = fault.map(|it| anyhow!("{it}; {HINT}"));
    reply.items = puzzles.len() as u64;
    let entries = job.questions().zip(puzzles).map(|(question, puzzle)| {
        if puzzle.is_none() {
            reply.notes.push(question.about(MISSED));
            reply.is_negative = true;
        }
        Some(Entry {
            row: question.number(),
            rules: question.board().rules().clone(),
            puzzle: puzzle?,
            solution: question.board().to_board(),
        })
    });
    entries.collect()
}

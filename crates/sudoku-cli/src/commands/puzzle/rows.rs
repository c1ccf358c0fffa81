//! Makes the puzzles, from seeded grids or from given ones.

use std::collections::HashSet;

use anyhow::{Result, anyhow};
use sudoku_dataset::Rows;
use sudoku_dataset::options::Options;
use sudoku_sizes::Carver;
use sudoku_support::pipeline::Pipeline;

use crate::answers::Reply;
use crate::input::{Input, Job};
use crate::sheet::{Entry, put_repeats_last};

/// No other solution remains once so many rows for each known one have brought nothing new. One that
/// is as likely as the rest is then missed less than once in a hundred million times.
const PATIENCE: u64 = 20;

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
        let entries = Vec::from_iter(entries_of(rows).map(Some));
        reply.items = entries.len() as u64;
        sink(&entries, &mut reply)
    })
}

/// Skips seeded rows whose solution has already appeared, for later ones, while other solutions
/// remain. The entries keep their numbers. If it takes later rows, it returns the first that is free.
pub(super) fn replace_repeats(
    entries: &mut Vec<Entry>,
    options: &Options,
    threads: usize,
) -> Result<Option<u64>> {
    let selection = options.selections()?.remove(0);
    let (dataset, wanted) = (options.open(&selection)?, entries.len());
    let mut seen = HashSet::<_>::from_iter(entries.iter().map(|entry| entry.solution));
    let (mut next, mut in_vain) = (selection.ids.end, 0);
    while seen.len() < wanted
        && next < dataset.capacity()
        && in_vain < PATIENCE * (seen.len() as u64 + 1)
    {
        let more = in_vain.max((wanted - seen.len()) as u64);
        let ids = next..dataset.capacity().min(next + more);
        next = ids.end;
        dataset.for_each(ids, threads, |rows: &Rows| {
            for entry in entries_of(rows) {
                in_vain = if seen.insert(entry.solution) {
                    0
                } else {
                    in_vain + 1
                };
                entries.push(entry);
            }
            anyhow::Ok(())
        })?;
    }
    put_repeats_last(entries);
    entries.truncate(wanted);
    let end = entries.iter().map(|entry| entry.row + 1).max();
    let free = end.filter(|&end| end > selection.ids.end);
    for (entry, row) in entries.iter_mut().zip(selection.ids) {
        entry.row = row;
    }
    Ok(free)
}

fn entries_of(rows: &Rows) -> impl Iterator<Item = Entry> {
    rows.ids().iter().enumerate().map(|(index, &row)| Entry {
        row,
        rules: rows.puzzles().board(index).rules().clone(),
        puzzle: rows.puzzles().board(index).to_board(),
        solution: rows.solutions().board(index).to_board(),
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

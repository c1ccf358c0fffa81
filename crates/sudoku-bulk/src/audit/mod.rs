//! Checks on anyone's dataset. `docs/audit.md` says what each means.
//!
//! ```text
//! file ─► examine ─┬─► tally: wrong rows and histograms ─────────────────┬─► report ─► view ─┬─ text
//!      (all cores) └─► 24 bytes a row ─► sort ─► classes: repeats, leaks ┘      └─ JSON      └─ html
//! ```

mod classes;
mod examine;
mod finding;
mod html;
mod inputs;
mod report;
mod text;
mod uniformity;
mod view;

use std::iter;

use anyhow::{Result, bail, ensure};
use sudoku_core::solver::Variant;
use sudoku_program::progress::Progress;
use sudoku_read::{Detail, Options, Reader};
use sudoku_support::pipeline::Pipeline;

use classes::Mark;
use examine::{Batch, Tally};
pub(crate) use html::html;
use inputs::Input;
pub(crate) use inputs::inputs;
use report::{FileReport, Report};
pub(crate) use text::text;

/// Enough to keep the solver's lanes full.
const BATCH_ROWS: usize = 1024;
const RATED_BATCH_ROWS: usize = 64;

pub(crate) struct Settings {
    pub(crate) column: Option<String>,
    pub(crate) ratings: bool,
    pub(crate) threads: usize,
}

pub(crate) fn audit(inputs: &[Input], settings: &Settings, progress: &Progress) -> Result<Report> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(settings.threads)
        .build()?;
    let (mut files, mut all_marks) = (Vec::new(), Vec::new());
    for input in inputs {
        let (name, tally, mut marks) = read(input, settings, progress)?;
        pool.install(|| classes::sort(&mut marks));
        files.push(FileReport::new(name, tally, classes::within(&marks)));
        all_marks.push(marks);
    }
    let shared = classes::between(&all_marks);
    Ok(Report::new(files, shared, |a, b| {
        inputs[a].is_part_with(&inputs[b])
    }))
}

fn read(
    input: &Input,
    settings: &Settings,
    progress: &Progress,
) -> Result<(String, Tally, Vec<Mark>)> {
    let options = Options {
        column: settings.column.clone(),
        detail: Detail::Solution,
    };
    let mut reader = Reader::open(&input.path, &options)?;
    let name = reader.name().to_owned();
    let rows = if settings.ratings {
        RATED_BATCH_ROWS
    } else {
        BATCH_ROWS
    };
    let mut last_group = None;
    let batches = iter::from_fn(|| Batch::read(&mut reader, rows, &mut last_group).transpose());

    let (mut total, mut all_marks) = (Tally::default(), Vec::new());
    Pipeline::new(settings.threads).lookahead(8).run_with(
        batches,
        || Variant::default().solver(),
        |solver, batch, found: &mut (Tally, Vec<Mark>)| {
            *found = batch.examine(&mut **solver, settings.ratings)?;
            Ok(())
        },
        |(tally, marks)| {
            progress.advance(tally.rows);
            total.add(std::mem::take(tally));
            all_marks.append(marks);
            Ok(())
        },
    )?;
    // With no row to judge, the file is more likely of another kind than a faulty dataset.
    if let (Some(first), []) = (total.unreadable.first.first(), &all_marks[..]) {
        bail!("{name}, {first}");
    }
    // A failed export shouldn't pass, but a small split may leave a shard without rows.
    ensure!(total.rows > 0 || input.is_listed(), "{name} has no rows");
    all_marks.shrink_to_fit();
    Ok((name, total, all_marks))
}

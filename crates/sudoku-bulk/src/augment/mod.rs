//! Transforms of a user's own rows, written as the rows were.

mod boards;
mod change;
mod prose;
mod redone;
mod sides;
mod spelling;
mod stencil;
mod template;
mod whole;

use std::iter;
use std::ops::Range;

use anyhow::{Context, Result};
use sudoku_program::args::Seed;
use sudoku_read::{Detail, Record, Source};
use sudoku_sizes::{Augmentation, Disguises, Rules, Size, Symmetry};
use sudoku_support::pipeline::Pipeline;

use crate::rewrite::{Files, Piece, Read, Row};
use change::Change;
use template::Template;

/// A job ends once it has about this many bytes to write.
const JOB_BYTES: u64 = 256 << 10;

/// Consecutive rows of the output. Its first and last record may have copies in other jobs too.
#[derive(Default)]
struct Job {
    rows: Range<u64>,
    records: Vec<Record>,
    /// The rows that have other columns than the one before.
    table_starts: Vec<u64>,
}

/// Follows each record with so many `transforms` of it.
pub(crate) fn augment(files: &Files, size: Size, transforms: u32, seed: Seed) -> Result<()> {
    let ((mut sink, progress), ending) = (files.create()?, files.ending());
    let (name, _, mut records) = files.read(size, Detail::Source)?;
    let sample = sides::check(&files.file, &Rules::new(size), &mut records)?;
    let seed = seed.or_draw()?;

    let mut noted_nesting = false;
    let records = sample.into_iter().chain(records).inspect(|record| {
        if let Ok(record) = record
            && record.is_nested
            && !std::mem::replace(&mut noted_nesting, true)
        {
            progress.note(format_args!(
                "note: {name}, line {}: the boards stand within a larger object, whose other keys \
                 are left out",
                record.line,
            ));
        }
    });
    // Copy 0 is the record itself.
    let copies = u64::from(transforms) + 1;
    let write = |job: &Job, record: &Record, number: u64, out: &mut Vec<u8>| {
        let (row, puzzle) = (Row::of(record)?, record.puzzle.to_board(size));
        let template = Template::new(&row, &puzzle, number, &ending)?;
        let first_row = number * copies;
        if job.table_starts.contains(&first_row) {
            template.write_header(out)?;
        }
        let start = job.rows.start.saturating_sub(first_row) as u32;
        let end = (job.rows.end - first_row).min(copies) as u32;
        if let Some(rules) = &record.rules {
            let all = Disguises::new(rules, seed, number);
            let changes = Change::of_variant(&all, rules, &puzzle, start..end)?;
            return changes.iter().try_for_each(|it| template.write(it, out));
        }
        let all = Augmentation::new(puzzle, Symmetry::None, seed, number);
        Change::classic(&all, &puzzle, start..end).try_for_each(|it| template.write(&it?, out))
    };
    Pipeline::new(files.threads.get()).lookahead(4).run(
        jobs(records, copies),
        |job, piece: &mut Piece| {
            piece.bytes.clear();
            piece.rows = job.rows.end - job.rows.start;
            for (record, number) in job.records.iter().zip(job.rows.start / copies..) {
                write(&job, record, number, &mut piece.bytes)
                    .with_context(|| format!("{name}, line {} can't be augmented", record.line))?;
            }
            piece.pack(&ending)
        },
        |piece| {
            progress.advance(piece.rows);
            sink.add(piece)
        },
    )?;
    sink.finish(progress)
}

/// Cuts and gathers so many `copies` of each record into jobs of [`JOB_BYTES`].
fn jobs(mut records: impl Iterator<Item = Read>, copies: u64) -> impl Iterator<Item = Result<Job>> {
    let (mut row, mut header, mut unfinished) = (0, None, None);
    let mut next_job = move || {
        let (mut job, start, mut room) = (Job::default(), row, JOB_BYTES);
        job.records.extend(unfinished.take());
        while room > 0 {
            if row % copies == 0 {
                let Some(record) = records.next() else { break };
                job.records.push(record?);
                job.table_starts.extend((row == 0).then_some(row));
            }
            let record = &job.records[job.records.len() - 1];
            if let Some(Source::Fields { layout, .. }) = &record.source
                && layout.header != header
            {
                header.clone_from(&layout.header);
                job.table_starts.push(row);
            }
            let row_bytes = row_bytes(record) as u64;
            let count = (copies - row % copies).min(room.div_ceil(row_bytes));
            row += count;
            room = room.saturating_sub(count * row_bytes);
        }
        unfinished = job.records.last().filter(|_| row % copies > 0).cloned();
        job.rows = start..row;
        Ok((start < row).then_some(job))
    };
    iter::from_fn(move || next_job().transpose())
}

fn row_bytes(record: &Record) -> usize {
    match &record.source {
        Some(Source::Fields { fields, .. }) => fields.iter().map(|field| field.len() + 1).sum(),
        Some(Source::Json { object, .. }) => object.len(),
        None => record.puzzle.len() + 1,
    }
}

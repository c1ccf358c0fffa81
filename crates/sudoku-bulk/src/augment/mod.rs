//! Transforms of a user's own rows, written as the rows were.

mod boards;
mod prose;
mod redone;
mod sides;
mod spelling;
mod stencil;
mod template;

use std::collections::HashSet;
use std::iter;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use sudoku_program::args::Seed;
use sudoku_read::{Detail, Record, Source};
use sudoku_sizes::{Augmentation, Board, Rules, Size, Symmetry, Transform};
use sudoku_support::count;
use sudoku_support::pipeline::Pipeline;

use crate::format::Ending;
use crate::rewrite::{Files, Piece, Row, Style};
use template::Template;

/// A job ends once it has about this many bytes to write.
const JOB_BYTES: usize = 256 << 10;

/// Consecutive copies of one record, of which copy 0 is the record itself.
struct Copies {
    record: Arc<Record>,
    /// The record's number in the file, from 0.
    number: u64,
    range: Range<u32>,
    /// Whether the record has other columns than the one before.
    starts_table: bool,
}

/// Follows each record with so many `transforms` of it.
pub(crate) fn augment(files: &Files, size: Size, transforms: u32, seed: Seed) -> Result<()> {
    let ((mut sink, progress), ending) = (files.create()?, files.ending());
    let (name, _, mut records) = files.read(size, Detail::Source)?;
    let sample = sides::check(&files.file, &Rules::new(size), &mut records)?;
    let seed = seed.or_draw()?;

    let (mut header, mut noted_nesting) = (None, false);
    let records = sample.into_iter().chain(records).zip(0..);
    let all_copies = records.map(|(record, number)| {
        let (record, mut starts_table) = (record?, number == 0);
        if let Some(Source::Fields { layout, .. }) = &record.source
            && layout.header != header
        {
            (header, starts_table) = (layout.header.clone(), true);
        }
        if record.is_nested && !std::mem::replace(&mut noted_nesting, true) {
            progress.note(format_args!(
                "note: {name}, line {}: the boards stand within a larger object, whose other keys \
                 are left out",
                record.line,
            ));
        }
        Ok(Copies {
            record: Arc::new(record),
            number,
            range: 0..transforms + 1,
            starts_table,
        })
    });
    Pipeline::new(files.threads.get()).lookahead(4).run(
        jobs(all_copies),
        |job, piece: &mut Piece| {
            piece.bytes.clear();
            piece.rows = job.iter().map(|copies| copies.range.len() as u64).sum();
            for copies in job {
                (copies.write(size, seed, &ending, &mut piece.bytes)).with_context(|| {
                    format!("{name}, line {} can't be augmented", copies.record.line)
                })?;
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

/// Cuts and gathers the copies into jobs of [`JOB_BYTES`].
fn jobs(
    mut all: impl Iterator<Item = Result<Copies>>,
) -> impl Iterator<Item = Result<Vec<Copies>>> {
    let mut rest = None;
    let mut next_job = move || {
        let (mut job, mut room) = (Vec::new(), JOB_BYTES);
        while room > 0
            && let Some(mut copies) = rest.take().map(Ok).or_else(|| all.next()).transpose()?
        {
            let row_bytes = row_bytes(&copies.record);
            let count = copies.range.len().min(room.div_ceil(row_bytes));
            let end = copies.range.start + count as u32;
            rest = (end < copies.range.end).then(|| Copies {
                record: Arc::clone(&copies.record),
                range: end..copies.range.end,
                ..copies
            });
            copies.range.end = end;
            job.push(copies);
            room = room.saturating_sub(count * row_bytes);
        }
        Ok((!job.is_empty()).then_some(job))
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

impl Copies {
    fn write(&self, size: Size, seed: u64, ending: &Ending, out: &mut Vec<u8>) -> Result<()> {
        let row = Row::of(&self.record)?;
        let style = Style::new(&row, ending, false).filter(|it| it.is_json == row.is_json());
        let style = style.with_context(|| {
            let (asked, kept) = (
                &ending.extension,
                if row.is_json() { "jsonl" } else { "csv" },
            );
            format!("these rows can't be written as .{asked}: name the output .{kept}")
        })?;
        let puzzle = self.record.puzzle.to_board(size);
        let stays_bare = self.record.source.is_none() && ending.extension == "txt";
        let template = Template::new(&row, &style, &puzzle, (!stays_bare).then_some(self.number))?;
        if self.starts_table && self.range.start == 0 && !stays_bare {
            template.write_header(out)?;
        }
        let all = Augmentation::new(puzzle, Symmetry::None, seed, self.number);
        let transforms = distinct_transforms(&all, &puzzle, self.range.clone());
        ensure!(
            transforms.len() == self.range.len(),
            "a board with {} has too few distinct transforms",
            count::of(puzzle.clue_count() as u64, "clue"),
        );
        transforms.iter().try_for_each(|it| template.write(it, out))
    }
}

/// Copies differ by construction if the board lacks at most one digit. Otherwise repeats are passed over.
fn distinct_transforms(all: &Augmentation, board: &Board, copies: Range<u32>) -> Vec<Transform> {
    let digits = board.cells().iter().fold(0u32, |set, it| set | 1 << it);
    if (digits >> 1).count_ones() as usize + 1 >= board.size().side() {
        return copies.map_while(|copy| all.transform(copy)).collect();
    }
    let mut seen = HashSet::new();
    let transforms = (0..).map_while(|copy| all.transform(copy));
    let distinct = transforms.filter(|transform| seen.insert(transform.apply(board)));
    Vec::from_iter(distinct.skip(copies.start as usize).take(copies.len()))
}

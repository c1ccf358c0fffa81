//! Transforms of a user's own rows, written as the rows were.

mod boards;
mod prose;
mod redone;
pub(crate) mod sides;
mod spelling;
mod stencil;
mod template;

use std::collections::{HashSet, VecDeque};
use std::mem;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use sudoku_program::progress::Progress;
use sudoku_read::{ReadError, Reader, Record, Source};
use sudoku_sizes::{Augmentation, Board, Size, Symmetry, Transform};
use sudoku_support::count;

use crate::rewrite::{OutputName, make_one_line};
use template::Template;

/// A job ends once it has about this many bytes to write.
const JOB_BYTES: usize = 256 << 10;

/// A run of consecutive copies of one record.
struct CopyRun {
    record: Arc<Record>,
    /// The record's number in the file, from 0.
    number: u64,
    copies: Range<u32>,
    /// Whether the names of the record's columns go first.
    needs_header: bool,
}

pub(crate) struct Job<'a> {
    file: Arc<str>,
    size: Size,
    output: &'a OutputName,
    runs: Vec<CopyRun>,
}

impl Job<'_> {
    /// Returns the number of rows written.
    pub(crate) fn write(&self, seed: u64, out: &mut Vec<u8>) -> Result<u64> {
        for run in &self.runs {
            let record = &*run.record;
            let refusal = || format!("{}, line {} can't be augmented", self.file, record.line);
            let template =
                Template::new(record, self.size, run.number, self.output).with_context(refusal)?;
            if run.needs_header {
                template.write_header(out);
            }
            let puzzle = record.puzzle.to_board(self.size);
            let all = Augmentation::new(puzzle, Symmetry::None, seed, run.number);
            let transforms = distinct_transforms(&all, &puzzle, run.copies.clone());
            if transforms.len() < run.copies.len() {
                bail!(
                    "{}, line {}: a board with {} has too few distinct transforms",
                    self.file,
                    record.line,
                    count::of(puzzle.clue_count() as u64, "clue"),
                );
            }
            for transform in transforms {
                template.write(&transform, out).with_context(refusal)?;
            }
        }
        Ok(self.runs.iter().map(|run| run.copies.len() as u64).sum())
    }
}

/// Copies differ by construction if the board lacks at most one digit. Otherwise repeats are passed over.
fn distinct_transforms(all: &Augmentation, board: &Board, copies: Range<u32>) -> Vec<Transform> {
    let digits = board
        .cells()
        .iter()
        .fold(0u32, |set, digit| set | 1 << digit);
    if (digits >> 1).count_ones() as usize + 1 >= board.size().side() {
        return copies.map_while(|copy| all.transform(copy)).collect();
    }
    let mut seen = HashSet::new();
    let transforms = (0..).map_while(|copy| all.transform(copy));
    let distinct = transforms.filter(|transform| seen.insert(transform.apply(board)));
    distinct
        .take(copies.end as usize)
        .skip(copies.start as usize)
        .collect()
}

/// Cuts the copies of a file's records into jobs.
pub(crate) struct Jobs<'a> {
    /// The records that were taken from the reader to look at.
    ahead: VecDeque<Result<Record, ReadError>>,
    reader: Reader,
    size: Size,
    group_size: u32,
    output: &'a OutputName,
    progress: &'a Progress,
    records: u64,
    header: Option<Vec<Vec<u8>>>,
    noted_nesting: bool,
    /// What is left of a record whose copies didn't fit the last job.
    rest: Option<CopyRun>,
}

impl<'a> Jobs<'a> {
    pub(crate) fn new(
        ahead: Vec<Result<Record, ReadError>>,
        reader: Reader,
        size: Size,
        augment: u32,
        output: &'a OutputName,
        progress: &'a Progress,
    ) -> Self {
        Self {
            ahead: ahead.into(),
            reader,
            size,
            group_size: augment + 1,
            output,
            progress,
            records: 0,
            header: None,
            noted_nesting: false,
            rest: None,
        }
    }

    fn next_record(&mut self) -> Result<Option<CopyRun>> {
        let Some(mut record) = self
            .ahead
            .pop_front()
            .or_else(|| self.reader.next())
            .transpose()?
        else {
            ensure!(self.records > 0, "{} has no rows", self.reader.name());
            return Ok(None);
        };
        self.output.check(&record)?;
        make_one_line(&mut record);
        let mut needs_header = self.records == 0;
        if let Some(Source::Fields { layout, .. }) = &record.source
            && layout.header != self.header
        {
            self.header.clone_from(&layout.header);
            needs_header = true;
        }
        self.note_losses(&record);
        self.records += 1;
        Ok(Some(CopyRun {
            record: Arc::new(record),
            number: self.records - 1,
            copies: 0..self.group_size,
            needs_header,
        }))
    }

    /// Says once that something of a record is left out.
    fn note_losses(&mut self, record: &Record) {
        if record.is_nested && !mem::replace(&mut self.noted_nesting, true) {
            self.progress.note(format_args!(
                "note: {}, line {}: the boards stand within a larger object, whose other keys \
                 are left out",
                self.reader.name(),
                record.line,
            ));
        }
    }

    fn next_job(&mut self) -> Result<Option<Job<'a>>> {
        let (mut runs, mut room) = (Vec::new(), JOB_BYTES);
        while room > 0 {
            let next = self
                .rest
                .take()
                .map_or_else(|| self.next_record(), |rest| Ok(Some(rest)));
            let Some(mut run) = next? else { break };
            let row_bytes = row_bytes(&run.record);
            let copies = run.copies.len().min(room.div_ceil(row_bytes));
            let end = run.copies.start + copies as u32;
            self.rest = (end < run.copies.end).then(|| CopyRun {
                record: Arc::clone(&run.record),
                copies: end..run.copies.end,
                needs_header: false,
                ..run
            });
            run.copies.end = end;
            runs.push(run);
            room = room.saturating_sub(copies * row_bytes);
        }
        Ok((!runs.is_empty()).then(|| Job {
            file: self.reader.name().into(),
            size: self.size,
            output: self.output,
            runs,
        }))
    }
}

impl<'a> Iterator for Jobs<'a> {
    type Item = Result<Job<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_job().transpose()
    }
}

fn row_bytes(record: &Record) -> usize {
    match &record.source {
        Some(Source::Fields { fields, .. }) => fields.iter().map(|field| field.len() + 1).sum(),
        Some(Source::Json { object, .. }) => object.len(),
        None => record.puzzle.len() + 1,
    }
}

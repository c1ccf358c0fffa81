//! A user's own rows, with our columns added.

mod entry;
#[cfg(feature = "parquet")]
mod parquet;
mod plan;

use std::io::Write;
use std::iter;
use std::path::Path;

use anyhow::{Context, Result};
use sudoku_dataset::{Column, Size};
use sudoku_program::progress::Progress;
use sudoku_read::{Detail, Options, Reader};
use sudoku_sizes::Engine;
use sudoku_support::pipeline::{Pipeline, batches};

use crate::rewrite::{OutputName, Pieces, make_one_line};
use plan::{Annotated, Plan};

/// Enough to keep the solver's lanes busy.
const JOB_RECORDS: usize = 256;
/// A rating may take a second.
const RATED_JOB_RECORDS: usize = 32;

pub(crate) struct Annotation<'a> {
    pub(crate) file: &'a Path,
    pub(crate) size: Size,
    /// The column of the boards.
    pub(crate) column: Option<String>,
    pub(crate) added: &'a [Column],
    pub(crate) output: &'a OutputName,
    pub(crate) threads: usize,
}

impl Annotation<'_> {
    /// Returns the number of rows without a single solution, and the line of the first.
    pub(crate) fn write(
        self,
        out: &mut dyn Write,
        progress: &Progress,
    ) -> Result<Option<(u64, u64)>> {
        let is_parquet = self.output.extension() == "parquet";
        #[cfg(feature = "parquet")]
        let original = is_parquet
            .then(|| parquet::Original::open(self.file))
            .flatten();
        #[cfg(feature = "parquet")]
        let copied = original.as_ref().map(parquet::Original::names);
        #[cfg(not(feature = "parquet"))]
        let copied: Option<Vec<Vec<u8>>> = match is_parquet {
            true => anyhow::bail!("this program was built without the parquet feature"),
            false => None,
        };
        let options = Options {
            column: self.column,
            size: self.size,
            detail: if copied.is_some() {
                Detail::Puzzle
            } else {
                Detail::Source
            },
            ..Options::default()
        };
        let mut reader = Reader::open(self.file, &options)?;
        let name = reader.name().to_owned();
        let first = reader
            .next()
            .with_context(|| format!("{name} has no rows"))??;
        let plan = Plan::new(&first, self.size, copied, self.added, self.output, progress)?;
        #[cfg(feature = "parquet")]
        let mut row_groups = is_parquet
            .then(|| parquet::Writer::new(original, &plan))
            .transpose()?;

        let records = match self.added.iter().any(|column| column.needs_rating()) {
            true => RATED_JOB_RECORDS,
            false => JOB_RECORDS,
        };
        let jobs = batches(iter::once(Ok(first)).chain(reader), records)
            .zip((0..).step_by(records))
            .map(|(job, first_id)| Ok((job?, first_id)));
        let (mut pieces, mut unsolved) = (Pieces::begin(self.output, out)?, None);
        Pipeline::new(self.threads).lookahead(8).run_with(
            jobs,
            Engine::default,
            |engine, (mut records, first_id), done: &mut Annotated| {
                records.iter_mut().for_each(make_one_line);
                *done = plan
                    .annotate(&records, first_id, engine)
                    .with_context(|| name.clone())?;
                Ok(done.text.pack(self.output)?)
            },
            |done| {
                progress.advance(done.count);
                for &line in &done.unsolved_lines {
                    unsolved.get_or_insert((0, line)).0 += 1;
                }
                #[cfg(feature = "parquet")]
                if let Some(row_groups) = &mut row_groups {
                    return row_groups.add(std::mem::take(&mut done.rows), out);
                }
                Ok(pieces.add(&done.text, out)?)
            },
        )?;
        #[cfg(feature = "parquet")]
        row_groups.map_or(Ok(()), |row_groups| row_groups.finish(out))?;
        pieces.finish(out)?;
        Ok(unsolved)
    }
}

//! The columns of the output, which the first record settles, and the rows that fill them.

use std::collections::HashSet;
use std::iter;

use anyhow::{Context, Result, ensure};
use sudoku_dataset::{Column, Described, Type, Values};
use sudoku_program::progress::Progress;
use sudoku_read::{Detail, Record};
use sudoku_sizes::{Boards, Engine, Rules, Size};
use sudoku_support::pipeline::{Pipeline, batches};

use super::value::Value;
use crate::format::Field;
use crate::rewrite::{Files, Piece, Read, Row, Sink, Style};

/// Enough to keep the solver's lanes busy.
const JOB_RECORDS: usize = 256;
/// A rating may take a second.
const RATED_JOB_RECORDS: usize = 32;

pub(crate) struct Annotation<'a> {
    pub(crate) files: &'a Files,
    pub(crate) size: Size,
    pub(crate) columns: &'a [Column],
    pub(crate) progress: &'a Progress,
}

/// The number of rows without a single solution, and the line of the first.
pub(crate) type Unsolved = Option<(u64, u64)>;

pub(super) struct Plan {
    /// Parquet has none.
    pub(super) style: Option<Style>,
    /// The names of the file's own columns; none if they are copied without being read.
    pub(super) own: Vec<Vec<u8>>,
    /// Our columns under their names in the output, with one for each cell unless that is JSON.
    pub(super) added: Vec<(String, Type)>,
}

/// Some rows, as lines or, without a style, as values.
#[derive(Default)]
pub(super) struct Annotated {
    lines: Piece,
    pub(super) rows: Vec<Vec<Value>>,
    unsolved_lines: Vec<u64>,
}

impl Annotation<'_> {
    pub(crate) fn write_lines(&self, sink: &mut Sink) -> Result<Unsolved> {
        let (name, first, records) = self.files.read(self.size, Detail::Source)?;
        let (first, ending) = (Row::of(&first)?, self.files.ending());
        let style = Style::new(&first, &ending, true).context(format!(
            "annotated rows can't be written as .{}: name the output .csv, .jsonl or .parquet",
            ending.extension
        ))?;
        let own = Vec::from_iter(first.names().map(Vec::from));
        let added = self.name_columns(&own, !style.is_json);
        let style = Some(style);
        let plan = Plan { style, own, added };
        self.run(&plan, &name, records, |done| sink.add(&done.lines))
    }

    /// Gives our columns names that aren't `taken`.
    pub(super) fn name_columns(&self, taken: &[Vec<u8>], is_flat: bool) -> Vec<(String, Type)> {
        let taken = taken.iter().map(|it| it.trim_ascii().to_ascii_lowercase());
        let (taken, mut added) = (HashSet::<_>::from_iter(taken), Vec::new());
        for column in self.columns {
            let (name, stored_as) = (column.name(), column.stored_as(self.size.side()));
            let names = match is_flat {
                true => Field::new(name, stored_as).flat_names(),
                false => vec![name.to_owned()],
            };
            let is_free = |suffix: &String| {
                let is_taken = |name| taken.contains(format!("{name}{suffix}").as_bytes());
                !names.iter().any(is_taken)
            };
            let mut suffixes = iter::once(String::new()).chain((2..).map(|n| format!("_{n}")));
            let suffix = suffixes.find(is_free).unwrap_or_default();
            if !suffix.is_empty() {
                self.progress.note(format_args!(
                    "note: the file has its own {0}, so the new column is {0}{suffix}",
                    names[0]
                ));
            }
            added.extend(names.into_iter().map(|name| (name + &suffix, stored_as)));
        }
        added
    }

    /// Annotates the records of the file with this `name`, and gives them to `store` in order.
    pub(super) fn run(
        &self,
        plan: &Plan,
        name: &str,
        records: impl Iterator<Item = Read> + Send,
        mut store: impl FnMut(&mut Annotated) -> Result<()>,
    ) -> Result<Unsolved> {
        let job_records = match self.columns.iter().any(|column| column.needs_rating()) {
            true => RATED_JOB_RECORDS,
            false => JOB_RECORDS,
        };
        let jobs = batches(records, job_records).zip((0..).step_by(job_records));
        let (ending, mut unsolved) = (self.files.ending(), None);
        let pipeline = Pipeline::new(self.files.threads.get()).lookahead(8);
        pipeline.run_with(
            jobs.map(|(records, first_id)| Ok((records?, first_id))),
            Engine::default,
            |engine, (records, first_id), done: &mut Annotated| {
                *done =
                    (self.annotate(plan, &records, first_id, engine)).context(name.to_owned())?;
                done.lines.pack(&ending)
            },
            |done| {
                self.progress.advance(done.lines.rows);
                for &line in &done.unsolved_lines {
                    unsolved.get_or_insert((0, line)).0 += 1;
                }
                store(done)
            },
        )?;
        Ok(unsolved)
    }

    fn annotate(
        &self,
        plan: &Plan,
        records: &[Record],
        first_id: u64,
        engine: &mut Engine,
    ) -> Result<Annotated> {
        let mut puzzles = Boards::with_capacity(self.size, records.len());
        let classic = Rules::new(self.size);
        for record in records {
            if let Some(rules) = &record.rules {
                (self
                    .columns
                    .iter()
                    .try_for_each(|column| column.check(rules)))
                .with_context(|| format!("line {}", record.line))?;
            }
            puzzles.push_board(record.board(&classic));
        }
        // The last tells which puzzles have no single solution, whatever was asked for.
        let columns = [self.columns, &[Column::SOLUTION]].concat();
        let described = Described::new(&puzzles, first_id, &columns, engine)?;

        let mut done = Annotated::default();
        if let (0, Some(style)) = (first_id, &plan.style) {
            style.push_header(&Vec::from_iter(plan.names()), &mut done.lines.bytes)?;
        }
        let is_flat = plan.style.as_ref().is_none_or(|style| !style.is_json);
        for (index, record) in records.iter().enumerate() {
            let mut ours = Vec::new();
            for (place, column) in self.columns.iter().enumerate() {
                let stored_as = column.stored_as(self.size.side());
                let is_spread = is_flat && matches!(stored_as, Type::Cells(..));
                match described.get(place, index) {
                    Ok((Values::Boards(all), row)) if is_spread => {
                        ours.extend(all.get(row).iter().map(|&it| Value::Integer(it.into())));
                    }
                    Ok((values, row)) => ours.push(Value::ours(values, row, stored_as)),
                    Err(_) if is_spread => ours.extend(vec![Value::Missing; self.size.cells()]),
                    Err(_) => ours.push(Value::Missing),
                }
            }
            let is_unsolved = described.get(self.columns.len(), index).is_err();
            (done.unsolved_lines).extend(is_unsolved.then_some(record.line));
            (plan.add_row(record, ours, &mut done))
                .with_context(|| format!("line {}", record.line))?;
        }
        Ok(done)
    }
}

impl Plan {
    fn names(&self) -> impl Iterator<Item = &[u8]> {
        self.own.iter().map(Vec::as_slice).chain(self.added_names())
    }

    fn added_names(&self) -> impl Iterator<Item = &[u8]> {
        self.added.iter().map(|(name, _)| name.as_bytes())
    }

    fn add_row(&self, record: &Record, ours: Vec<Value>, done: &mut Annotated) -> Result<()> {
        done.lines.rows += 1;
        let (row, out) = (Row::of(record)?, &mut done.lines.bytes);
        let Some(style) = &self.style else {
            done.rows.push(self.in_columns(&row, ours)?);
            return Ok(());
        };
        let push = |value: Value, out: &mut Vec<u8>| value.push(style, out);
        if !style.is_json {
            return style.push_row(self.names().zip(self.in_columns(&row, ours)?), out, push);
        }
        let is_ours = |key: &[u8]| self.added_names().any(|name| name == key);
        ensure!(
            !row.names().any(|key| is_ours(&key)),
            "it has a key of ours that the first record lacks"
        );
        let names = row.names().chain(self.added_names().map(Into::into));
        style.push_row(names.zip(Value::own(&row).chain(ours)), out, push)
    }

    /// A row's values in the columns of the first, some of which it may lack, and then `ours`.
    fn in_columns(&self, row: &Row<'_>, ours: Vec<Value>) -> Result<Vec<Value>> {
        if self.own.is_empty() {
            return Ok(ours);
        }
        let mut values = vec![Value::Missing; self.own.len()];
        let is_alone = row.fields.len() == 1 && self.own.len() == 1;
        for (index, (name, value)) in row.names().zip(Value::own(row)).enumerate() {
            let place = match is_alone || self.own.get(index).is_some_and(|own| *own == *name) {
                true => Some(index),
                false => self.own.iter().position(|own| *own == *name),
            };
            let place = place.with_context(|| {
                let name = String::from_utf8_lossy(&name);
                format!("the first record has no column {name:?}; write .jsonl to keep it")
            })?;
            values[place] = value;
        }
        values.extend(ours);
        Ok(values)
    }
}

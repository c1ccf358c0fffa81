//! The columns of the output, which the first record settles, and the rows that fill them.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use sudoku_dataset::{Column, Described, Type};
use sudoku_program::progress::Progress;
use sudoku_read::{Record, Source};
use sudoku_sizes::{Boards, Engine, Size};

use super::entry::{Entry, utf8};
use crate::format::Field;
use crate::rewrite::{OutputName, Piece, TableStyle};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Table,
    JsonLines,
    Parquet,
}

pub(super) struct Plan<'a> {
    form: Form,
    size: Size,
    style: TableStyle,
    /// The names of the file's own columns; none if they are copied without being read.
    pub(super) own: Vec<Vec<u8>>,
    columns: &'a [Column],
    /// Our columns under their names in the output, with one for each cell unless that is JSON.
    pub(super) added: Vec<(String, Type)>,
}

/// Some rows, as text or, for Parquet, as entries.
#[derive(Default)]
pub(super) struct Annotated {
    pub(super) count: u64,
    pub(super) text: Piece,
    pub(super) rows: Vec<Vec<Entry>>,
    pub(super) unsolved_lines: Vec<u64>,
}

impl<'a> Plan<'a> {
    /// `copied` names the file's own columns, if the output takes them straight from it.
    pub(super) fn new(
        first: &Record,
        size: Size,
        copied: Option<Vec<Vec<u8>>>,
        columns: &'a [Column],
        output: &OutputName,
        progress: &Progress,
    ) -> Result<Self> {
        let form = match (output.extension(), &first.source) {
            ("parquet", _) if !output.is_compressed() => Form::Parquet,
            ("jsonl" | "ndjson", _) => Form::JsonLines,
            ("csv" | "tsv", _) => Form::Table,
            (other, _) if output.is_binary_or_foreign() => {
                bail!(
                    "annotated rows can't be written as .{other}: name the output .csv, .jsonl or .parquet"
                )
            }
            (_, Some(Source::Json { .. })) => Form::JsonLines,
            _ => Form::Table,
        };
        let style = match &first.source {
            Some(Source::Fields { layout, .. }) => TableStyle::with_header(layout, output),
            _ => TableStyle::new(None, output),
        };
        let own = Vec::from_iter(Entry::own(first, style)?.into_iter().map(|(name, _)| name));
        let taken = copied.as_ref().unwrap_or(&own).iter();
        let taken: HashSet<_> = taken
            .map(|name| name.trim_ascii().to_ascii_lowercase())
            .collect();
        let mut added = Vec::new();
        for column in columns {
            let (name, stored_as) = (column.name(), column.stored_as(size.side()));
            let names = match form {
                Form::JsonLines => vec![name.to_owned()],
                _ => Field { name, stored_as }.flat_names(),
            };
            let is_free = |suffix: &String| {
                names
                    .iter()
                    .all(|name| !taken.contains((name.clone() + suffix).as_bytes()))
            };
            let mut suffixes = [String::new()]
                .into_iter()
                .chain((2..).map(|n| format!("_{n}")));
            let suffix = suffixes.find(is_free).unwrap_or_default();
            if !suffix.is_empty() {
                progress.note(format_args!(
                    "note: the file has its own {0}, so the new column is {0}{suffix}",
                    names[0]
                ));
            }
            added.extend(names.into_iter().map(|name| (name + &suffix, stored_as)));
        }
        Ok(Self {
            form,
            size,
            style,
            own: if copied.is_some() { Vec::new() } else { own },
            columns,
            added,
        })
    }

    pub(super) fn annotate(
        &self,
        records: &[Record],
        first_id: u64,
        engine: &mut Engine,
    ) -> Result<Annotated> {
        let mut puzzles = Boards::with_capacity(self.size, records.len());
        records
            .iter()
            .for_each(|record| puzzles.push(&record.puzzle));
        // The last tells which puzzles have no single solution, whatever was asked for.
        let columns = [self.columns, &[Column::SOLUTION]].concat();
        let described = Described::new(&puzzles, first_id, &columns, engine)?;

        let mut done = Annotated::default();
        if first_id == 0 && self.form == Form::Table {
            let added = self.added.iter().map(|(name, _)| name.as_bytes());
            self.style.push_header(
                self.own.iter().map(Vec::as_slice).chain(added),
                &mut done.text.bytes,
            );
        }
        let is_flat = self.form != Form::JsonLines;
        for (index, record) in records.iter().enumerate() {
            let mut ours = Vec::new();
            for (place, column) in self.columns.iter().enumerate() {
                match (
                    described.get(place, index),
                    column.stored_as(self.size.side()),
                ) {
                    (Ok((values, row)), stored_as) => {
                        Entry::push_ours(&values, row, stored_as, is_flat, &mut ours)
                    }
                    (Err(_), Type::Cells(side, _)) if is_flat => {
                        ours.extend(vec![Entry::Missing; side * side])
                    }
                    (Err(_), _) => ours.push(Entry::Missing),
                }
            }
            if described.get(self.columns.len(), index).is_err() {
                done.unsolved_lines.push(record.line);
            }
            self.add_row(record, ours, &mut done)
                .with_context(|| format!("line {}", record.line))?;
        }
        Ok(done)
    }

    fn add_row(&self, record: &Record, ours: Vec<Entry>, done: &mut Annotated) -> Result<()> {
        done.count += 1;
        let out = &mut done.text.bytes;
        match self.form {
            Form::Parquet => done
                .rows
                .push([self.in_own_columns(record)?, ours].concat()),
            Form::Table => {
                self.style.start_row(out);
                for entry in self.in_own_columns(record)?.iter().chain(&ours) {
                    self.style
                        .push_field(&entry.text().unwrap_or_default(), out);
                }
                self.style.end_row(out);
            }
            Form::JsonLines => {
                let own = Entry::own(record, self.style)?;
                let added = self.added.iter().map(|(name, _)| name.as_bytes());
                ensure!(
                    own.iter()
                        .all(|(key, _)| added.clone().all(|name| name != key)),
                    "it has a key of ours that the first record lacks"
                );
                let own = own.iter().map(|(key, entry)| (key.as_slice(), entry));
                for (place, (key, entry)) in own.chain(added.zip(&ours)).enumerate() {
                    out.push(if place == 0 { b'{' } else { b',' });
                    serde_json::to_writer(&mut *out, utf8(key)?)?;
                    out.push(b':');
                    entry.push_json(out)?;
                }
                out.extend(b"}\n");
            }
        }
        Ok(())
    }

    /// A record's entries in the columns of the first, some of which it may lack.
    fn in_own_columns(&self, record: &Record) -> Result<Vec<Entry>> {
        let mut entries = vec![Entry::Missing; self.own.len()];
        if entries.is_empty() {
            return Ok(entries);
        }
        let own = Entry::own(record, self.style)?;
        let is_alone = own.len() == 1 && self.own.len() == 1;
        for (index, (name, entry)) in own.into_iter().enumerate() {
            let place = match is_alone || self.own.get(index) == Some(&name) {
                true => Some(index),
                false => self.own.iter().position(|other| *other == name),
            };
            let name = String::from_utf8_lossy(&name);
            entries[place.with_context(|| {
                format!("the first record has no column {name:?}; write .jsonl to keep it")
            })?] = entry;
        }
        Ok(entries)
    }
}

//! All that decides a dataset's bytes: a recipe, which of its rows to take, and their form.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use sudoku_core::Stream;
use sudoku_dataset::options::{self, Arguments, Layout, Options, Selection, words};
use sudoku_dataset::{Column, Kind};
use sudoku_read::manifest::{ExcludedFile, Origin, VERSION};

use crate::form::{self, Form};
use crate::format::{Encoder, Format, Hrm, Table, card};

/// Far more than a recipe accepts, so that the refusal is the recipe's.
const MAX_TEMPLATE_BYTES: u64 = 1 << 20;

#[derive(Clone)]
pub(crate) struct Spec {
    pub(crate) rows: Options,
    pub(crate) form: Form,
}

impl Spec {
    /// What the arguments ask for. The name of the `output` may choose the format.
    pub(crate) fn read(kind: Kind, mut given: Arguments, output: Option<&Path>) -> Result<Self> {
        let mut form = given.take(form::TABLE, kind)?;
        if let Some(path) = &form.template_file {
            given = given.with("template", template_in(path)?);
        }
        let mut rows = Options::read(kind, given)?;
        let usual = match rows.layout {
            Some(Layout::Chat | Layout::Trl) => Format::JSONL,
            Some(Layout::Hf | Layout::Verl | Layout::SudokuBench) => Format::PARQUET,
            _ => Format::CSV,
        };
        let format = Format::choose(form.format, output, usual)?;
        let is_fixed = rows.layout.is_some_and(Layout::fixes_columns);
        ensure!(
            !format.holds_one_board() || !rows.recipe.columns.contains(&Column::FPUZZLES),
            "{format} has no place for the column fpuzzles, which holds a variant's marks; write csv, jsonl or parquet"
        );
        if format.holds_one_board() && rows.columns.is_none() && !is_fixed {
            // The board comes after the id.
            rows.recipe.columns = vec![rows.recipe.columns[1]];
        }
        form.format = (rows.layout != Some(Layout::Hrm) || form.format.is_some()).then_some(format);
        Ok(Self { rows, form })
    }

    /// What a manifest records, given the files that `--exclude` and `--from` stood for.
    pub(crate) fn origin(
        &self,
        [excluded, sources]: [&[ExcludedFile]; 2],
        format_version: Option<u32>,
    ) -> Origin {
        let mut rows = self.rows.clone();
        [rows.exclude, rows.from] = [excluded, sources]
            .map(|files| Vec::from_iter(files.iter().map(|file| (&file.path).into())));
        let mut arguments = vec![rows.recipe.kind.name().to_owned()];
        arguments.extend(words(options::TABLE, &rows));
        arguments.extend(words(form::TABLE, &self.form));
        Origin {
            version: VERSION,
            stream_version: Stream::VERSION,
            format_version,
            arguments,
            excluded: excluded.to_vec(),
            sources: sources.to_vec(),
        }
    }

    /// Whether the output is a folder, and not one file or its parts.
    pub(crate) fn needs_folder(&self) -> bool {
        let has_splits = self.rows.only.is_none() && !self.rows.recipe.splits.is_empty();
        has_splits || matches!(self.rows.layout, Some(Layout::Hrm | Layout::Hf))
    }

    pub(crate) fn has_card(&self) -> bool {
        self.rows.layout == Some(Layout::Hf)
    }

    pub(crate) fn table(&self) -> Table {
        Table::of(&self.rows, !self.form.no_header)
    }

    pub(crate) fn encoder(&self, selection: &Selection, table: Table) -> Result<Box<dyn Encoder>> {
        let blank = self.rows.recipe.chat.blank;
        ensure!(
            (self.rows.layout).is_none_or(|layout| layout.blanks().contains(&blank)),
            "the loaders of this layout can't read --blank {blank}"
        );
        let Selection { split, ids, .. } = selection;
        match (self.rows.layout, self.form.format) {
            (Some(Layout::Hrm), _) | (_, None) => {
                ensure!(
                    self.form.format.is_none() && self.form.rows_per_file.is_none(),
                    "--layout hrm fixes its files, so it takes neither --format nor --rows-per-file"
                );
                let group_rows = u64::from(self.rows.recipe.augment.of(split.as_deref())) + 1;
                let side = self.rows.recipe.size.side();
                Ok(Box::new(Hrm::new(side, group_rows, ids.end - ids.start)?))
            }
            (Some(Layout::Chat), Some(format)) => {
                format.chat_encoder(table, self.rows.recipe.chat.system.as_deref())
            }
            (Some(layout @ (Layout::Trl | Layout::Verl)), Some(format)) => {
                ensure!(
                    format.can_nest(),
                    "--layout {} has lists of messages, so it is jsonl or parquet, not {format}",
                    layout.name()
                );
                format.encoder(table)
            }
            (Some(Layout::Hf), Some(format)) => {
                ensure!(
                    format == Format::PARQUET,
                    "--layout hf is Parquet, not {format}"
                );
                card::check_name(selection.name())?;
                format.encoder(table)
            }
            (_, Some(format)) => format.encoder(table),
        }
    }
}

fn template_in(path: &Path) -> Result<String> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.strip_bom(true);
    let read = |file: File| io::read_to_string(decoder.build(file.take(MAX_TEMPLATE_BYTES)));
    let text = File::open(path).and_then(read);
    let text = text.with_context(|| format!("can't read {}", path.display()))?;
    // Editors differ in line ends, and in whether the last line has one.
    Ok(Vec::from_iter(text.trim_end().lines()).join("\n"))
}

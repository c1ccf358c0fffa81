//! All that decides a dataset's bytes: a recipe, which of its rows to take, and their form.

mod layout;
mod shard;

use std::ops::Range;

use anyhow::{Result, ensure};
use sudoku_dataset::{Column, Dataset, Recipe};

use crate::checksum::Hash;
use crate::format::{Encoder, Field, Format, Hrm, Table, card};
use crate::manifest::ExcludedFile;
pub(crate) use layout::Layout;
pub(crate) use shard::Shard;

#[derive(Clone)]
pub(crate) struct Spec {
    pub(crate) recipe: Recipe,
    /// Where the recipe's exclusion came from.
    pub(crate) excluded: Vec<ExcludedFile>,
    /// The one split to take, if not all.
    pub(crate) only: Option<String>,
    /// The number of original rows, unless the splits' sizes give it.
    pub(crate) rows: Option<u64>,
    pub(crate) start: u64,
    pub(crate) shard: Option<Shard>,
    pub(crate) layout: Option<Layout>,
    pub(crate) blank: u8,
    pub(crate) header: bool,
    /// `None` where the layout fixes the files.
    pub(crate) format: Option<Format>,
    pub(crate) rows_per_file: Option<u64>,
    /// What the manifest knows the files by.
    pub(crate) hash: Hash,
}

/// The rows that a run takes of one split, or of a dataset without splits.
pub(crate) struct Selection {
    pub(crate) split: Option<String>,
    pub(crate) ids: Range<u64>,
    /// The original rows of all shards together.
    pub(crate) unsharded_rows: u64,
}

impl Spec {
    pub(crate) fn selections(&self) -> Result<Vec<Selection>> {
        let select = |(split, rows): (Option<&str>, u64)| {
            let mut ids = self.recipe.ids(split, self.start, rows)?;
            if let Some(shard) = self.shard {
                let Range { start, end } = shard.of(self.start..self.start + rows);
                ids = self.recipe.ids(split, start, end - start)?;
            }
            let split = split.map(str::to_owned);
            Ok(Selection {
                split,
                ids,
                unsharded_rows: rows,
            })
        };
        let splits = (self.recipe.splits.iter()).map(|(name, rows)| (Some(name), rows));
        let mut sizes: Vec<_> = splits.collect();
        if self.only.is_some() || sizes.is_empty() {
            let only = self.only.as_deref();
            let size = sizes
                .iter()
                .find(|split| split.0 == only)
                .map(|split| split.1);
            sizes = vec![(only, self.rows.or(size).unwrap_or(0))];
        }
        sizes.into_iter().map(select).collect()
    }

    /// Refuses every shard of a run that asks for more rows than exist.
    pub(crate) fn open(&self, selection: &Selection) -> Result<Dataset> {
        let split = selection.split.as_deref();
        Ok(self
            .recipe
            .open_for(split, self.start, selection.unsharded_rows)?)
    }

    /// Whether the output is a folder, and not one file or its parts.
    pub(crate) fn needs_folder(&self) -> bool {
        let has_splits = self.only.is_none() && !self.recipe.splits.is_empty();
        has_splits || matches!(self.layout, Some(Layout::Hrm | Layout::Hf))
    }

    pub(crate) fn has_card(&self) -> bool {
        self.layout == Some(Layout::Hf)
    }

    /// The card of a dataset that `arguments` make.
    pub(crate) fn card(
        &self,
        selections: &[Selection],
        arguments: &[String],
        table: &Table,
        fingerprint: Option<String>,
    ) -> Result<card::Card> {
        // A shard may have no rows of a small split, and the library refuses an empty one.
        let with_rows = selections.iter().filter(|each| !each.ids.is_empty());
        let splits = Vec::from_iter(with_rows.map(Selection::name));
        let has_parts = self.rows_per_file.is_some();
        card::Card::new(
            &self.recipe,
            table,
            &splits,
            has_parts,
            arguments,
            fingerprint,
        )
    }

    pub(crate) fn table(&self) -> Table {
        let field = |column: &Column| Field {
            name: column.name(),
            stored_as: column.stored_in(self.recipe.size.side(), &self.recipe.chat),
        };
        let mut fields: Vec<_> = self.recipe.columns.iter().map(field).collect();
        let headings = self.layout.into_iter().flat_map(Layout::columns);
        (fields.iter_mut().zip(headings)).for_each(|(field, (name, _))| field.name = name);
        Table {
            fields,
            blank: self.blank,
            header: self.header,
        }
    }

    pub(crate) fn encoder(&self, selection: &Selection, table: Table) -> Result<Box<dyn Encoder>> {
        ensure!(
            (self.layout).is_none_or(|layout| layout.blanks().contains(&self.blank)),
            "the loaders of this layout can't read --blank {}",
            char::from(self.blank)
        );
        let Selection { split, ids, .. } = selection;
        match (self.layout, self.format) {
            (Some(Layout::Hrm), _) | (_, None) => {
                ensure!(
                    self.format.is_none() && self.rows_per_file.is_none(),
                    "--layout hrm fixes its files, so it takes neither --format nor --rows-per-file"
                );
                let group_rows = u64::from(self.recipe.augment.of(split.as_deref())) + 1;
                let side = self.recipe.size.side();
                Ok(Box::new(Hrm::new(side, group_rows, ids.end - ids.start)?))
            }
            (Some(Layout::Chat), Some(format)) => format.chat_encoder(table),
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

impl Selection {
    /// What a folder calls these rows.
    pub(crate) fn name(&self) -> &str {
        self.split.as_deref().unwrap_or("train")
    }
}

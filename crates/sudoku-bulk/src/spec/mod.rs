//! All that decides a dataset's bytes: a recipe, which of its rows to take, and their form.

mod layout;
mod shard;

use std::ops::Range;

use anyhow::{Result, ensure};
use sudoku_dataset::Recipe;

use crate::format::{Encoder, Field, Format, Hrm, Table};
pub(crate) use layout::Layout;
pub(crate) use shard::Shard;

pub(crate) struct Spec {
    pub(crate) recipe: Recipe,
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
}

/// The rows that a run takes of one split, or of a dataset without splits.
pub(crate) struct Selection {
    pub(crate) split: Option<String>,
    pub(crate) ids: Range<u64>,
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
            Ok(Selection { split, ids })
        };
        let splits = (self.recipe.splits.iter()).map(|(name, rows)| (Some(name), rows));
        let whole = self.rows.map(|rows| (None, rows));
        splits.chain(whole).map(select).collect()
    }

    pub(crate) fn table(&self) -> Table {
        let mut fields: Vec<Field> = self.recipe.columns.iter().map(Field::from).collect();
        let headings = self.layout.into_iter().flat_map(Layout::columns);
        (fields.iter_mut().zip(headings)).for_each(|(field, (name, _))| field.name = name);
        Table {
            fields,
            blank: self.blank,
            header: self.header,
        }
    }

    pub(crate) fn encoder(&self, selections: &[Selection]) -> Result<Box<dyn Encoder>> {
        ensure!(
            (self.layout).is_none_or(|layout| layout.blanks().contains(&self.blank)),
            "the loaders of this layout can't read --blank {}",
            char::from(self.blank)
        );
        if let Some(format) = self.format.filter(|_| self.layout != Some(Layout::Hrm)) {
            return format.encoder(self.table());
        }
        ensure!(
            self.format.is_none() && self.rows_per_file.is_none(),
            "--layout hrm fixes its files, so it takes neither --format nor --rows-per-file"
        );
        let rows = selections.iter().map(|each| each.ids.end - each.ids.start);
        let group_rows = u64::from(self.recipe.augment) + 1;
        Ok(Box::new(Hrm::new(group_rows, rows.max().unwrap_or(0))?))
    }
}

//! What a format is asked to write.

use anyhow::{Result, ensure};
use sudoku_core::Cell;
use sudoku_dataset::{Length, Type};

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) fields: Vec<Field>,
    /// The character for an empty cell, where boards are text.
    pub(crate) blank: u8,
    /// Whether CSV starts with the fields' names.
    pub(crate) header: bool,
}

/// A column, under the name that it has in a file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub(crate) name: &'static str,
    pub(crate) stored_as: Type,
}

impl Table {
    /// Roughly the bytes that a row takes as text. It sizes compressed blocks and row groups, so a
    /// change alters their bytes.
    pub(crate) fn row_bytes(&self) -> u64 {
        let bytes = |field: &Field| match field.stored_as {
            Type::Integer(_) | Type::Tenths => 8,
            Type::Board => 82,
            Type::Cells(_) => 162,
            Type::Text(Length::AtMost(length) | Length::About(length)) => length as u64 + 1,
        };
        self.fields.iter().map(bytes).sum()
    }

    pub(super) fn check_one_board(&self, format: &str, instead: &str) -> Result<()> {
        ensure!(
            matches!(self.fields[..], [field] if field.is_board()),
            "{format} holds one board column, not {}; choose one, or write {instead}",
            Vec::from_iter(self.fields.iter().map(|field| field.name)).join(",")
        );
        Ok(())
    }
}

impl Field {
    /// Its names in a flat table: one for each cell, or else its own.
    pub(crate) fn flat_names(&self) -> Vec<String> {
        match self.stored_as {
            Type::Cells(prefix) => Cell::all().map(|cell| format!("{prefix}{cell}")).collect(),
            _ => vec![self.name.to_owned()],
        }
    }

    pub(super) fn is_board(&self) -> bool {
        matches!(self.stored_as, Type::Board | Type::Cells(_))
    }
}

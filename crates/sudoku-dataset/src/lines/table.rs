//! What a format is asked to write.

use anyhow::{Result, bail};

use crate::column::Column;
use crate::options::{Layout, Options};
use crate::values::{Length, Type};

#[derive(Clone, Debug)]
pub struct Table {
    pub fields: Vec<Field>,
    /// The character for an empty cell, where boards are text.
    pub blank: u8,
    /// Whether CSV starts with the fields' names.
    pub header: bool,
}

/// A column, under the name that it has in a file.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub name: &'static str,
    pub stored_as: Type,
    /// Who speaks, if it holds conversations.
    pub roles: &'static [&'static str],
}

impl Table {
    /// The columns that some options ask for, under the names of any layout.
    pub fn of(options: &Options, header: bool) -> Self {
        let recipe = &options.recipe;
        let field = |column: &Column| Field {
            name: column.name(),
            stored_as: column.stored_in(recipe.size.side(), &recipe.chat),
            roles: column.roles(&recipe.chat),
        };
        let mut fields = Vec::from_iter(recipe.columns.iter().map(field));
        let headings = options.layout.into_iter().flat_map(Layout::columns);
        (fields.iter_mut().zip(headings)).for_each(|(field, (name, _))| field.name = name);
        Self {
            fields,
            blank: recipe.chat.blank as u8,
            header,
        }
    }

    /// Roughly the bytes that a row takes as text. It sizes compressed blocks and row groups, so a
    /// change alters their bytes.
    pub fn row_bytes(&self) -> u64 {
        let bytes = |field: &Field| match field.stored_as {
            Type::Integer(_) | Type::Tenths => 8,
            Type::Board(side) => (side * side) as u64 + 1,
            Type::Cells(side, _) => (2 * side * side) as u64,
            Type::Text(Length::AtMost(length) | Length::About(length)) => length as u64 + 1,
        };
        self.fields.iter().map(bytes).sum()
    }

    /// The fields, with the members of an object together.
    pub fn objects(&self) -> impl Iterator<Item = &[Field]> {
        (self.fields).chunk_by(|a, b| a.object().is_some() && a.object() == b.object())
    }

    /// The side of the board that is the only field.
    pub fn one_board(&self, format: &str, instead: &str) -> Result<usize> {
        if let [only] = self.fields[..]
            && let Type::Board(side) | Type::Cells(side, _) = only.stored_as
        {
            return Ok(side);
        }
        let names = Vec::from_iter(self.fields.iter().map(|field| field.name)).join(",");
        bail!("{format} holds one board column, not {names}; choose one, or write {instead}")
    }
}

impl Field {
    pub const fn new(name: &'static str, stored_as: Type) -> Self {
        Self {
            name,
            stored_as,
            roles: &[],
        }
    }

    /// The object that it is a member of: the `a` of `a.b`.
    pub fn object(&self) -> Option<&'static str> {
        Some(self.name.split_once('.')?.0)
    }

    /// Its name in that object, or else in the row.
    pub fn own_name(&self) -> &'static str {
        self.name.split_once('.').map_or(self.name, |(_, own)| own)
    }

    /// Its names in a flat table: one for each cell, or else its own.
    pub fn flat_names(&self) -> Vec<String> {
        match self.stored_as {
            Type::Cells(side, prefix) => (0..side * side)
                .map(|cell| format!("{prefix}r{}c{}", cell / side + 1, cell % side + 1))
                .collect(),
            _ => vec![self.own_name().to_owned()],
        }
    }
}

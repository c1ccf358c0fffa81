//! One value of a row, be it the user's or ours.

use std::borrow::Cow;

use anyhow::Result;
use sudoku_dataset::{Type, Values, push_marks};
use sudoku_read::unquoted;

use crate::format::{push_integer, push_messages};
use crate::rewrite::{Row, Style};

#[derive(Clone)]
pub(super) enum Value {
    Missing,
    Integer(u64),
    Text(Vec<u8>),
    /// Any other JSON value, as it was written.
    Json(Vec<u8>),
}

impl Value {
    pub(super) fn own(row: &Row<'_>) -> impl Iterator<Item = Self> {
        row.fields.iter().map(|field| match row.is_json() {
            true if *field.value == *b"null" => Self::Missing,
            true => Self::Json(field.value.to_vec()),
            false => Self::Text(field.value.to_vec()),
        })
    }

    /// One row's value of one of our columns.
    pub(super) fn ours(values: Values<'_>, row: usize, stored_as: Type) -> Self {
        match (values, stored_as) {
            (Values::Integers(numbers), _) => Self::Integer(numbers[row]),
            (Values::Tenths(numbers), _) if numbers[row].is_none() => Self::Missing,
            (Values::Tenths(_), _) => Self::Json(values.text(row).into()),
            (Values::Boards(all), Type::Cells(..)) => {
                Self::Json(serde_json::Value::from(all.get(row)).to_string().into())
            }
            (Values::Boards(all), _) => {
                let mut text = Vec::new();
                push_marks(all.get(row), b'.', &mut text);
                Self::Text(text)
            }
            (Values::Messages(roles, texts), _) => {
                let mut json = Vec::new();
                push_messages(roles, &texts[row * roles.len()..], &mut json);
                Self::Json(json)
            }
            _ => Self::Text(values.text(row).into()),
        }
    }

    /// What a field of a table holds for it, if anything.
    pub(super) fn text(&self) -> Option<Cow<'_, [u8]>> {
        match self {
            Self::Missing => None,
            Self::Integer(number) => Some(number.to_string().into_bytes().into()),
            Self::Text(text) => Some(text.into()),
            Self::Json(json) => {
                Some(Vec::from(String::from_utf8_lossy(&unquoted(json)).as_ref()).into())
            }
        }
    }

    pub(super) fn push(&self, style: &Style, out: &mut Vec<u8>) -> Result<()> {
        match self {
            Self::Missing if style.is_json => out.extend(b"null"),
            Self::Json(json) if style.is_json => out.extend(json),
            Self::Integer(number) => push_integer(out, *number),
            _ => style.push_text(&self.text().unwrap_or_default(), out)?,
        }
        Ok(())
    }
}

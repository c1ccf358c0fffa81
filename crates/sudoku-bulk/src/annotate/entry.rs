//! One value of a row, be it the user's or ours.

use std::borrow::Cow;

use anyhow::Result;
use sudoku_dataset::{Type, Values, push_marks};
use sudoku_read::{Record, Source, unquoted};

use crate::rewrite::{TableStyle, board_name, members};

#[derive(Clone)]
pub(super) enum Entry {
    Missing,
    Integer(u64),
    Tenths(u8),
    Text(Vec<u8>),
    /// Any JSON value, as it was written.
    Json(String),
}

impl Entry {
    /// A record's own columns, with their names.
    pub(super) fn own(record: &Record, style: TableStyle) -> Result<Vec<(Vec<u8>, Self)>> {
        Ok(match &record.source {
            None => {
                let mut text = Vec::new();
                push_marks(&record.puzzle, b'.', &mut text);
                vec![(board_name(record).into(), Self::Text(text))]
            }
            Some(Source::Json { object, .. }) => (members(object)?.into_iter())
                .map(|(key, value)| (key.into(), Self::Json(value.get().to_owned())))
                .collect(),
            Some(Source::Fields { layout, fields, .. }) => {
                let name = |index| style.name(record, layout, index);
                let entry = |index| (name(index), Self::Text(style.field(fields, index).to_vec()));
                style.columns(layout).map(entry).collect()
            }
        })
    }

    /// Adds one row's value of one of our columns. In a flat table, each cell is an entry.
    pub(super) fn push_ours(
        values: &Values<'_>,
        row: usize,
        stored_as: Type,
        is_flat: bool,
        out: &mut Vec<Self>,
    ) {
        out.push(match values {
            Values::Integers(numbers) => Self::Integer(numbers[row]),
            Values::Tenths(numbers) => numbers[row].map_or(Self::Missing, Self::Tenths),
            Values::Texts(texts) => Self::Text(texts[row].clone().into()),
            Values::Boards(all) => {
                let cells = all.get(row).iter();
                match stored_as {
                    Type::Cells(..) if is_flat => {
                        return out.extend(cells.map(|&cell| Self::Integer(cell.into())));
                    }
                    Type::Cells(..) => {
                        Self::Json(serde_json::Value::from(cells.as_slice()).to_string())
                    }
                    _ => {
                        let mut text = Vec::new();
                        push_marks(cells.as_slice(), b'.', &mut text);
                        Self::Text(text)
                    }
                }
            }
            _ => unreachable!("sudoku-dataset has a new kind of values"),
        });
    }

    /// What a field of a table holds for it, if anything.
    pub(super) fn text(&self) -> Option<Cow<'_, [u8]>> {
        Some(match self {
            Self::Missing => return None,
            Self::Integer(number) => number.to_string().into_bytes().into(),
            Self::Tenths(tenths) => format!("{}.{}", tenths / 10, tenths % 10)
                .into_bytes()
                .into(),
            Self::Text(text) => text.into(),
            Self::Json(json) if json == "null" => return None,
            Self::Json(json) => String::from_utf8_lossy(&unquoted(json.as_bytes()))
                .into_owned()
                .into_bytes()
                .into(),
        })
    }

    pub(super) fn push_json(&self, out: &mut Vec<u8>) -> Result<()> {
        match self {
            Self::Text(text) => serde_json::to_writer(out, utf8(text)?)?,
            Self::Json(json) => out.extend(json.bytes()),
            _ => out.extend_from_slice(self.text().as_deref().unwrap_or(b"null")),
        }
        Ok(())
    }
}

pub(super) fn utf8(text: &[u8]) -> Result<&str> {
    str::from_utf8(text)
        .map_err(|_| anyhow::anyhow!("a field is not UTF-8, so only CSV can hold it"))
}

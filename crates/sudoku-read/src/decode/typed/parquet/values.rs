//! A Parquet value as fields. The members of a struct are columns of their own.

use anyhow::{Result, bail};
use parquet::basic::{ConvertedType, Repetition};
use parquet::record::Field;
use parquet::schema::types::Type;

use crate::limits::MAX_LINE;
use crate::one_hot::{OneHot, UNCLEAR};
use crate::row::Row;
use crate::value::FieldValue;

fn members(column: &Type) -> Option<impl Iterator<Item = &Type>> {
    let info = column.get_basic_info();
    let is_struct = column.is_group()
        && info.converted_type() == ConvertedType::NONE
        && !(info.has_repetition() && info.repetition() == Repetition::REPEATED);
    is_struct.then(|| column.get_fields().iter().map(AsRef::as_ref))
}

/// The names of the fields that a column gives, such as `data.puzzle`.
pub(super) fn names(column: &Type) -> Vec<String> {
    let Some(members) = members(column) else {
        return vec![column.name().to_owned()];
    };
    let inner = members.flat_map(names);
    inner
        .map(|name| format!("{}.{name}", column.name()))
        .collect()
}

#[derive(Default)]
pub(super) struct Values {
    /// Whether a list of numbers is spelled out, to be written again.
    pub(super) as_text: bool,
    /// How the one-hot lists of a field, with some sizes, have turned out to be read.
    one_hot: Vec<(usize, Vec<usize>, OneHot)>,
}

impl Values {
    /// Adds a value of `column`.
    pub(super) fn push(&mut self, column: &Type, value: &Field, fields: &mut Row) -> Result<()> {
        if let Some(members) = members(column) {
            let mut values = match value {
                Field::Group(row) => Some(row.get_column_iter().map(|(_, value)| value)),
                _ => None,
            };
            for member in members {
                let value = values.as_mut().and_then(Iterator::next);
                self.push(member, value.unwrap_or(&Field::Null), fields)?;
            }
            return Ok(());
        }
        match value {
            Field::ListInternal(_) | Field::MapInternal(_) => self.push_list(value, fields)?,
            _ => push_single(value, fields),
        }
        Ok(())
    }

    fn push_list(&mut self, list: &Field, fields: &mut Row) -> Result<()> {
        let (size, mut numbers, mut sizes) = (fields.size, Vec::new(), Vec::new());
        let array =
            flatten(list, 0, &mut sizes, &mut numbers).map(|()| FieldValue::of_numbers(numbers));
        sizes.retain(|&axis| axis != 1);
        // Booleans are a mask, unless they are one-hot.
        let is_board =
            (sizes == [size.cells()] || sizes == [size.side(); 2]) && !has_booleans(list);
        match array {
            Some(FieldValue::Text(null)) if is_board => fields.push(null),
            Some(FieldValue::Numbers(cells)) if is_board && !self.as_text => {
                fields.push_cells(&cells)
            }
            Some(FieldValue::Numbers(cells)) => match self.one_hot(sizes, &cells, fields)? {
                Some(way) => fields.push_cells(&way.cells(&cells)),
                None => fields.push(json(list)),
            },
            _ => fields.push(json(list)),
        }
        Ok(())
    }

    fn one_hot(&mut self, sizes: Vec<usize>, row: &[u8], fields: &Row) -> Result<Option<OneHot>> {
        let mut known = self.one_hot.iter();
        if let Some(&(.., way)) = known.find(|known| known.0 == fields.len() && known.1 == sizes) {
            return Ok(Some(way));
        }
        match OneHot::choose(&sizes, row, fields.size) {
            Err(UNCLEAR) => bail!("in a column of lists, {UNCLEAR}"),
            Err(_) => Ok(None),
            Ok(way) => {
                // An empty board reads the same in every way.
                if way.cells(row).clues() > 0 {
                    self.one_hot.push((fields.len(), sizes, way));
                }
                Ok(Some(way))
            }
        }
    }
}

/// Adds a value that has no parts.
pub(super) fn push_single(value: &Field, fields: &mut Row) {
    match value {
        Field::Null => fields.push(""),
        Field::Str(text) => push_text(text.as_bytes(), fields),
        Field::Bytes(bytes) => push_text(bytes.data(), fields),
        _ if number(value).is_some_and(f64::is_nan) => fields.push(""),
        other => fields.push_shown(other),
    }
}

pub(super) fn push_text(text: &[u8], fields: &mut Row) {
    // The row is refused as too long, so more of it is of no use.
    fields.push(&text[..text.len().min(MAX_LINE + 2)]);
}

fn has_booleans(value: &Field) -> bool {
    match value {
        Field::ListInternal(list) => list.elements().iter().any(has_booleans),
        _ => matches!(value, Field::Bool(_)),
    }
}

fn number(value: &Field) -> Option<f64> {
    Some(match *value {
        Field::Null => f64::NAN,
        Field::Bool(number) => number.into(),
        Field::Byte(number) => number.into(),
        Field::Short(number) => number.into(),
        Field::Int(number) => number.into(),
        Field::Long(number) => number as f64,
        Field::UByte(number) => number.into(),
        Field::UShort(number) => number.into(),
        Field::UInt(number) => number.into(),
        Field::ULong(number) => number as f64,
        Field::Float16(number) => number.into(),
        Field::Float(number) => number.into(),
        Field::Double(number) => number,
        _ => return None,
    })
}

/// Gathers nested lists of numbers, if they form an array, whose `sizes` it notes.
fn flatten(value: &Field, depth: usize, sizes: &mut Vec<usize>, all: &mut Vec<f64>) -> Option<()> {
    let Field::ListInternal(list) = value else {
        all.push(number(value)?);
        return (depth == sizes.len()).then_some(());
    };
    if depth == sizes.len() && all.is_empty() {
        sizes.push(list.len());
    }
    (sizes.get(depth) == Some(&list.len()) && list.len() > 0).then_some(())?;
    (list.elements().iter()).try_for_each(|item| flatten(item, depth + 1, sizes, all))
}

/// As Python writes it. The parquet crate's own JSON has no spaces, and sorts the keys.
fn json(value: &Field) -> String {
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let member = |key: &str, item: &Field| format!("{}: {}", quoted(key), json(item));
    let listed = |items: &mut dyn Iterator<Item = String>| Vec::from_iter(items).join(", ");
    match value {
        Field::ListInternal(list) => format!("[{}]", listed(&mut list.elements().iter().map(json))),
        Field::Group(row) => {
            let mut members = row.get_column_iter().map(|(key, item)| member(key, item));
            format!("{{{}}}", listed(&mut members))
        }
        Field::MapInternal(map) => {
            let entry =
                |(key, item): &(Field, Field)| member(key.to_string().trim_matches('"'), item);
            format!("{{{}}}", listed(&mut map.entries().iter().map(entry)))
        }
        Field::Str(text) => quoted(text),
        Field::Bytes(_) => "null".to_owned(),
        Field::Bool(_) | Field::Long(_) | Field::ULong(_) => value.to_string(),
        _ => match number(value) {
            Some(number) if number.is_finite() => number.to_string(),
            Some(number) if number.is_nan() => "null".to_owned(),
            _ => quoted(&value.to_string()),
        },
    }
}

//! Reads ranks: one a line, or the `rank` column of a table or key of JSON Lines.

use std::path::Path;

use serde::Deserialize;
use serde_json::value::RawValue;
use sudoku_core::Grid;

use crate::board::Shape;
use crate::error::{Fault, ReadError, excerpt};
use crate::fields::{Fields, NO_DELIMITER};
use crate::input::{Input, Peek};
use crate::typed::{open::typed_rows, rows::Need, rows::TypedRows};
use crate::{cells, columns, line};

/// Streams the ranks in one file, each below [`Grid::COUNT`].
pub struct RankReader {
    name: String,
    origin: Origin,
    fields: Fields,
    /// An error that waits until the ranks before it have been taken.
    fault: Option<Fault>,
}

enum Origin {
    /// With the delimiter and the rank's field, once a header has shown them.
    Text(Input, Option<(u8, usize)>),
    /// With the rank's field.
    Typed(TypedRows, usize),
}

impl RankReader {
    /// Opens a file, or standard input if the path is `-`.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let (name, origin) = match typed_rows(path, Shape::CLASSIC)? {
            Some(mut rows) => {
                let name = path.display().to_string();
                let index = rows.names.iter().position(|name| is_rank(name));
                let index = index
                    .ok_or_else(|| Fault::fatal(None, "has no column \"rank\"").in_file(&name))?;
                rows.need = Need::Only(vec![index]);
                (name, Origin::Typed(rows, index))
            }
            None => {
                Input::open(path).map(|input| (input.name.clone(), Origin::Text(input, None)))?
            }
        };
        Ok(Self {
            name,
            origin,
            fields: Fields::default(),
            fault: None,
        })
    }

    /// Takes up to `max` ranks, as [`Reader::read_batch`](crate::Reader::read_batch) takes puzzles.
    pub fn read_batch(&mut self, max: usize) -> Result<Vec<u128>, ReadError> {
        let mut ranks = Vec::new();
        while ranks.len() < max && self.fault.is_none() {
            let step = match &mut self.origin {
                Origin::Typed(rows, index) => match rows.read(&mut self.fields) {
                    Ok(true) => parse(&self.fields.text(*index))
                        .map(Some)
                        .map_err(|cause| Fault::fatal(rows.number, cause)),
                    Ok(false) => break,
                    Err(fault) => Err(fault),
                },
                Origin::Text(input, column) => match input.peek_line() {
                    Peek::Line(length) => read_line(input, length, column, &mut self.fields),
                    Peek::Partial if ranks.is_empty() => input.refill().map(|()| None),
                    Peek::TooLong => Err(Fault::too_long(input.line())),
                    Peek::Partial | Peek::End => break,
                },
            };
            self.fault = step.map(|rank| ranks.extend(rank)).err();
        }
        match &self.fault {
            Some(fault) if ranks.is_empty() => Err(fault.clone().in_file(&self.name)),
            _ => Ok(ranks),
        }
    }
}

fn read_line(
    input: &mut Input,
    length: usize,
    column: &mut Option<(u8, usize)>,
    fields: &mut Fields,
) -> Result<Option<u128>, Fault> {
    let line = &input.buffered()[..length];
    let (delimiter, index) = column.unwrap_or((NO_DELIMITER, 0));
    fields.split(line, delimiter);
    let parsed = json_rank(line).map_or_else(|| parse(&fields.text(index)), parse);
    if let Err(cause) = &parsed {
        let text = String::from_utf8_lossy(line);
        let is_json = text.trim_start().starts_with('{');
        if let Some(found) = find_column(line, fields).filter(|_| !is_json) {
            *column = Some(found);
        } else if !text.chars().all(cells::is_spacer) && !line::is_comment(&text, Shape::CLASSIC) {
            return Err(Fault::fatal(input.line(), cause));
        }
    }
    input.skip_line(length);
    Ok(parsed.ok())
}

fn is_rank(name: &[u8]) -> bool {
    columns::plain_name(&String::from_utf8_lossy(name)) == "rank"
}

/// The value as it is written, since a rank outgrows JSON's numbers.
fn json_rank(line: &[u8]) -> Option<&str> {
    #[derive(Deserialize)]
    struct Object<'a> {
        #[serde(borrow)]
        rank: &'a RawValue,
    }
    let object = line.trim_ascii_start();
    object.starts_with(b"{").then_some(())?;
    Some(
        serde_json::from_slice::<Object<'_>>(object)
            .ok()?
            .rank
            .get(),
    )
}

fn find_column(line: &[u8], fields: &mut Fields) -> Option<(u8, usize)> {
    b",;\t".iter().find_map(|&delimiter| {
        fields.split(line, delimiter);
        let index = (0..fields.len()).find(|&index| is_rank(fields.get(index)))?;
        Some((delimiter, index))
    })
}

fn parse(text: &str) -> Result<u128, String> {
    let text = text.trim().trim_matches(['"', '\u{feff}']);
    let mut groups = text.split([',', '_', ' ', '\u{a0}', '\u{202f}']);
    let leads_groups = groups.next().is_some_and(|first| first.len() <= 3);
    let rank = match leads_groups && groups.all(|group| group.len() == 3) {
        true => text
            .replace([',', '_', ' ', '\u{a0}', '\u{202f}'], "")
            .parse(),
        false => text.parse(),
    };
    rank.ok().filter(|&rank| rank < Grid::COUNT).ok_or_else(|| {
        let is_rounded = text.contains(['e', 'E']) && text.replace(',', ".").parse::<f64>().is_ok();
        match is_rounded {
            true => format!(
                "a spreadsheet or data frame rounded the rank to {}; read the column as text",
                excerpt(text)
            ),
            false => format!(
                "{} is not a rank, which is a whole number from 0 to {}",
                excerpt(text),
                Grid::COUNT - 1
            ),
        }
    })
}

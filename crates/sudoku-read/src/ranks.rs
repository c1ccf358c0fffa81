//! Reads ranks: one a line, or the `rank` column of a table or key of JSON.

use std::path::Path;

use sudoku_core::Grid;

use crate::decode::typed::rows::Need;
use crate::decode::{Rows, Step, Subject};
use crate::error::{ReadError, fatal};
use crate::grammar::{alphabet, line};
use crate::record::Options;
use crate::row::{Form, Row};
use crate::text::excerpt;

const NO_COLUMN: &str = "has no column \"rank\"";
const GROUP_MARKS: [char; 5] = [',', '_', ' ', '\u{a0}', '\u{202f}'];

/// Streams the ranks in one file, each below [`Grid::COUNT`].
pub struct RankReader {
    rows: Rows,
    /// An error that waits until the ranks before it have been taken.
    error: Option<ReadError>,
}

impl RankReader {
    /// Opens a file, or standard input if the path is `-`.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let mut rows = Rows::open(path, Subject::Ranks, &Options::default())?;
        match rows.row.names.position("rank") {
            None if rows.is_typed() => return Err(fatal(None, NO_COLUMN).in_file(&rows.name)),
            column => rows.need(Need::Only(Vec::from_iter(column))),
        }
        Ok(Self { rows, error: None })
    }

    /// Takes up to `max` ranks, as [`Reader::read_batch`](crate::Reader::read_batch) takes puzzles.
    pub fn read_batch(&mut self, max: usize) -> Result<Vec<u128>, ReadError> {
        let mut ranks = Vec::new();
        while ranks.len() < max && self.error.is_none() {
            let (step, row) = (self.rows.advance(ranks.is_empty()), &self.rows.row);
            let rank = match step {
                Ok(Step::Row) => rank(row).map_err(|cause| fatal(row.line, cause)),
                Ok(_) => break,
                Err(error) => Err(error),
            };
            self.error = rank.map(|rank| ranks.extend(rank)).err();
        }
        match &self.error {
            Some(error) if ranks.is_empty() => Err(error.clone().in_file(&self.rows.name)),
            _ => Ok(ranks),
        }
    }
}

/// A row's rank, unless it is a gap or a comment.
fn rank(row: &Row) -> Result<Option<u128>, String> {
    let column = row.has_names().then(|| row.names.position("rank"));
    let field = row.text(column.unwrap_or(Some(0)).ok_or(NO_COLUMN)?);
    let text = field.trim().trim_matches(['"', '\u{feff}']);
    let number = text.parse().or_else(|error| {
        let mut groups = text.split(GROUP_MARKS).map(str::len);
        let is_grouped = groups.next() <= Some(3) && groups.all(|length| length == 3);
        match is_grouped {
            true => text.replace(GROUP_MARKS, "").parse(),
            false => Err(error),
        }
    });
    if let Ok(rank @ ..Grid::COUNT) = number {
        return Ok(Some(rank));
    }
    let (shown, last) = (excerpt(text), Grid::COUNT - 1);
    if row.form == Form::Line && (alphabet::is_empty(text) || line::is_comment(text, row.size)) {
        Ok(None)
    } else if text.contains(['e', 'E']) && text.replace(',', ".").parse::<f64>().is_ok() {
        Err(format!(
            "a spreadsheet or data frame rounded the rank to {shown}; read the column as text"
        ))
    } else {
        Err(format!(
            "{shown} is not a rank, which is a whole number from 0 to {last}"
        ))
    }
}

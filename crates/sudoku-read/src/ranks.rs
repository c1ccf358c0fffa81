//! Reads ranks: one a line, or the `rank` column of a table or key of JSON Lines.

use std::path::Path;

use serde::Deserialize;
use serde_json::value::RawValue;
use sudoku_core::Grid;

use super::error::{Fault, ReadError, excerpt};
use super::fields::{Fields, NO_DELIMITER};
use super::input::{Input, Peek};
use super::{cells, columns, line};

/// Streams the ranks in one file, each below [`Grid::COUNT`].
pub struct RankReader {
    input: Input,
    fields: Fields,
    /// The delimiter and the rank's field, once a header has shown them.
    column: Option<(u8, usize)>,
}

impl RankReader {
    /// Opens a file, or standard input if the path is `-`.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        Ok(Self {
            input: Input::open(path)?,
            fields: Fields::default(),
            column: None,
        })
    }

    /// Takes up to `max` ranks, as [`Reader::read_batch`](super::Reader::read_batch) takes puzzles.
    pub fn read_batch(&mut self, max: usize) -> Result<Vec<u128>, ReadError> {
        let mut ranks = Vec::new();
        while ranks.len() < max {
            let step = match self.input.peek_line() {
                Peek::Line(length) => self.read_line(length).map(|rank| ranks.extend(rank)),
                Peek::Partial if ranks.is_empty() => self.input.refill(),
                Peek::TooLong => Err(Fault::too_long(self.input.line())),
                Peek::Partial | Peek::End => break,
            };
            match step {
                Err(fault) if ranks.is_empty() => return Err(fault.in_file(self.input.name())),
                // The line stays unread, so the next call reports it.
                Err(_) => break,
                Ok(()) => {}
            }
        }
        Ok(ranks)
    }

    fn read_line(&mut self, length: usize) -> Result<Option<u128>, Fault> {
        let line = &self.input.buffered()[..length];
        let (delimiter, index) = self.column.unwrap_or((NO_DELIMITER, 0));
        self.fields.split(line, delimiter);
        let parsed = match json_rank(line) {
            Some(text) => parse(text),
            None => parse(&self.fields.text(index)),
        };
        let rank = match parsed {
            Ok(rank) => Some(rank),
            Err(cause) => {
                let text = String::from_utf8_lossy(line);
                let is_json = text.trim_start().starts_with('{');
                if let Some(column) = find_column(line, &mut self.fields).filter(|_| !is_json) {
                    self.column = Some(column);
                } else if !text.chars().all(cells::is_spacer) && !line::is_comment(&text) {
                    return Err(Fault::fatal(self.input.line(), cause));
                }
                None
            }
        };
        self.input.skip_line(length);
        Ok(rank)
    }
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
        let is_rank = |&index: &usize| columns::plain_name(&fields.text(index)) == "rank";
        Some((delimiter, (0..fields.len()).find(is_rank)?))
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

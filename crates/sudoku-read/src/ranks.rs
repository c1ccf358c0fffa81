//! Reads ranks: one a line, or the `rank` column of a table or key of JSON.

use std::path::Path;

use sudoku_core::Grid;

use crate::decode::{Form, Origin, Purpose, Row, Rows, Step, Subject};
use crate::error::{Fault, ReadError, excerpt};
use crate::grammar::{cells, line};
use crate::record::Options;
use crate::roles::columns::{RANK, plain_names};
use crate::typed::rows::Need;

/// Streams the ranks in one file, each below [`Grid::COUNT`].
pub struct RankReader {
    rows: Rows,
    /// An error that waits until the ranks before it have been taken.
    fault: Option<Fault>,
}

impl RankReader {
    /// Opens a file, or standard input if the path is `-`.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let mut rows = Rows::open(path, Purpose::new(Subject::Ranks, &Options::default()))?;
        if let Origin::Typed(typed) = &mut rows.origin {
            let column =
                column(&rows.row).map_err(|cause| Fault::fatal(None, cause).in_file(&rows.name))?;
            typed.need = Need::Only(vec![column]);
        }
        Ok(Self { rows, fault: None })
    }

    /// Takes up to `max` ranks, as [`Reader::read_batch`](crate::Reader::read_batch) takes puzzles.
    pub fn read_batch(&mut self, max: usize) -> Result<Vec<u128>, ReadError> {
        let mut ranks = Vec::new();
        while ranks.len() < max && self.fault.is_none() {
            let (step, row) = (self.rows.advance(ranks.is_empty()), &self.rows.row);
            let rank = match step {
                Ok(Step::Row) => rank(row).map_err(|cause| Fault::fatal(row.line, cause)),
                Ok(_) => break,
                Err(fault) => Err(fault),
            };
            self.fault = rank.map(|rank| ranks.extend(rank)).err();
        }
        match &self.fault {
            Some(fault) if ranks.is_empty() => Err(fault.clone().in_file(&self.rows.name)),
            _ => Ok(ranks),
        }
    }
}

fn column(row: &Row) -> Result<usize, String> {
    let usual = row.names.iter().position(|name| name == RANK.as_bytes());
    (usual.or_else(|| plain_names(&row.names).iter().position(|name| name == RANK)))
        .ok_or_else(|| format!("has no column {RANK:?}"))
}

/// A row's rank, unless it is a gap or a comment.
fn rank(row: &Row) -> Result<Option<u128>, String> {
    let text = row
        .fields
        .text(if row.has_names() { column(row)? } else { 0 });
    let is_gap = || text.chars().all(cells::is_spacer) || line::is_comment(&text, row.fields.shape);
    match parse(&text) {
        Err(_) if row.form == Form::Line && is_gap() => Ok(None),
        rank => rank.map(Some),
    }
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

//! A whole puzzle in a record: f-puzzles' JSON, or a link.

use anyhow::{Result, anyhow, ensure};
use sudoku_dataset::link;
use sudoku_read::{Record, fpuzzle_in, json_of};
use sudoku_sizes::{Board, BoardRef, Fpuzzle};

use super::change::Change;
use crate::rewrite::members;

/// The start of a puzzle's JSON, without its closing brace, or else a link.
pub(super) struct Whole {
    /// As it was written, which is how the original stays.
    text: String,
    read: Fpuzzle,
    /// The JSON members that say nothing about the digits, each after a comma. A link has none.
    rest: Option<String>,
}

/// Whether a member of f-puzzles' JSON is a part of the puzzle, and no title or other note.
pub(super) fn is_part(key: &[u8], json: &[u8]) -> bool {
    matches!(key, b"size" | b"ruleset" | b"solution")
        || matches!(json, [b'[' | b'{' | b't' | b'f', ..])
}

impl Whole {
    /// The puzzle that `text` is, with what must follow it. It has to be the record's own.
    pub(super) fn of(text: &str, record: &Record) -> Result<Option<(Self, &'static str)>> {
        let Some(read) = record.is_fpuzzle.then(|| fpuzzle_in(text)).flatten() else {
            return Ok(None);
        };
        let read = read.map_err(|cause| anyhow!(cause))?;
        let own = Record::of_fpuzzle(read.clone(), record.line);
        ensure!(
            (&own.puzzle, &own.rules) == (&record.puzzle, &record.rules),
            "it holds two different puzzles"
        );
        let Some(open) = text.trim_end().strip_suffix('}') else {
            let (text, rest) = (text.to_owned(), None);
            return Ok(Some((Self { text, read, rest }, "")));
        };
        let json = json_of(text).map_err(|cause| anyhow!(cause))?;
        let notes = (members(&json)?.into_iter())
            .filter(|(key, value)| !is_part(key.as_bytes(), value.get().as_bytes()))
            .map(|(key, value)| format!(",{}:{value}", serde_json::Value::from(key)));
        let (text, rest) = (open.to_owned(), Some(notes.collect()));
        Ok(Some((Self { text, read, rest }, "}")))
    }

    /// Whether every copy has this board, or never had it in sight.
    pub(super) fn shows(&self, cells: &[u8]) -> bool {
        let is_it = |board: &Board| board.cells() == cells;
        is_it(&self.read.clues) || self.read.solution.as_ref().is_some_and(is_it)
    }

    pub(super) fn for_copy(&self, by: &Change<'_>) -> String {
        let Fpuzzle {
            rules,
            clues,
            solution,
            ..
        } = &self.read;
        let (clues, solution) = (by.apply(clues), solution.as_ref().map(|it| by.apply(it)));
        let puzzle = BoardRef::new(by.rules().unwrap_or(rules), clues.cells());
        match &self.rest {
            _ if puzzle == self.read.puzzle() && solution == self.read.solution => {
                self.text.clone()
            }
            None => link(puzzle),
            Some(rest) => {
                let mut json = puzzle.to_fpuzzles();
                json.pop();
                let digits = solution.map(|it| format!("{:?}", it.cells()).replace(' ', ""));
                json.extend(digits.map(|digits| format!(r#","solution":{digits}"#)));
                json + rest
            }
        }
    }
}

//! Boards that stand among words, as in a prompt, a chat or a link.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use serde_json::value::RawValue;
use sudoku_dataset::Column;
use sudoku_read::{Cells, FoundBoard, MAX_DEPTH, Record, find_boards, unquoted};
use sudoku_sizes::Size;

use super::boards::{follows, is_mask};
use super::redone::Redone;
use super::spelling::Spelling;
use super::stencil::{Escape, Stencil, Text, verbatim};
use super::whole::Whole;
use crate::rewrite::members;

const SHORTEST_HASH: usize = 8;
/// The ways to name a cell, without spaces and with `#` for a number.
const CELL_NAMES: &str = "r#c# (#,#) [#][#] row#,col row#col row#andcol";

/// A quick test for the usual value, which has no room for a board and names no cell.
pub(super) fn is_brief(value: &[u8], size: Size) -> bool {
    let is_number = value.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.'));
    let may_name_one = !is_number && value.iter().any(u8::is_ascii_digit);
    value.len() < size.cells()
        && !(may_name_one && names_a_cell(&String::from_utf8_lossy(value), size))
}

/// Whether a value holds more than a board, so that writing the board alone would lose something.
pub(super) fn has_words(text: &[u8], size: Size) -> bool {
    // Most boards have nothing past the digits in ASCII, which this sees a vector at a time.
    if text.iter().fold(0, |largest, &byte| byte.max(largest)) < b'A' {
        return false;
    }
    let words = text.split(|byte| !byte.is_ascii_alphabetic() && byte.is_ascii());
    let is_cells = |word: &[u8]| {
        let marks = word.strip_prefix(b"n").unwrap_or(word);
        let is_mark = |byte: &u8| {
            matches!(byte, b'x' | b'X') || char::from(*byte).is_digit(size.side() as u32 + 1)
        };
        matches!(
            &word.to_ascii_lowercase()[..],
            b"null" | b"none" | b"nan" | b"e"
        ) || marks.iter().all(is_mark)
            || !String::from_utf8_lossy(word).contains(char::is_alphabetic)
    };
    !words.into_iter().all(is_cells)
}

/// A value with a hole for each of the record's boards in it, and for our reasoning or the column
/// that it is named after.
pub(super) struct Search<'a> {
    record: &'a Record,
    redone: &'a Redone<'a>,
    named: Option<Column>,
    size: Size,
    pub(super) stencil: Stencil<'static>,
    /// Whether the text outside the holes does.
    pub(super) speaks_of_cells: bool,
}

impl<'a> Search<'a> {
    /// In JSON, each string and each list is searched.
    pub(super) fn of(
        value: &[u8],
        record: &'a Record,
        redone: &'a Redone<'a>,
        named: Option<Column>,
    ) -> Result<Self> {
        let mut search = Self {
            record,
            redone,
            named,
            size: redone.puzzle.size(),
            stencil: Stencil::default(),
            speaks_of_cells: false,
        };
        match (value, str::from_utf8(value), serde_json::from_slice(value)) {
            ([b'"' | b'[' | b'{', ..], _, Ok(json)) => search.in_json(json, 0)?,
            (_, Ok(text), _) => search.in_text(text, verbatim)?,
            _ => {
                let boards = find_boards(&String::from_utf8_lossy(value), search.size);
                let has_ours = boards.iter().any(|found| search.is_ours(&found.cells));
                ensure!(!has_ours, "its text is not UTF-8");
            }
        }
        Ok(search)
    }

    fn in_json(&mut self, json: &RawValue, depth: usize) -> Result<()> {
        ensure!(
            depth < MAX_DEPTH,
            "it is nested deeper than {MAX_DEPTH} levels"
        );
        let text = json.get();
        let parts: Vec<&RawValue> = match text.as_bytes()[0] {
            b'"' => {
                self.stencil.text.push(b'"');
                let inside = unquoted(text.as_bytes());
                self.in_text(&String::from_utf8_lossy(&inside), json_escape)?;
                self.stencil.text.push(b'"');
                return Ok(());
            }
            b'[' => serde_json::from_str(text)?,
            b'{' if self.takes_whole(text, verbatim)? => return Ok(()),
            b'{' => members(text)?.into_iter().map(|(_, value)| value).collect(),
            // As a number, a grid can be transformed, but a puzzle might start with a zero.
            _ if text.len() == self.size.cells() && !text.contains('0') => {
                return self.in_text(text, verbatim);
            }
            _ => {
                self.speaks_of_cells |= speaks_of_cells(text, self.size);
                Vec::new()
            }
        };
        // No part could hold a board, but together they may be its rows or cells.
        let longest = parts.iter().map(|part| part.get().len()).max();
        let are_short = longest.is_some_and(|length| length < self.size.cells());
        if are_short && !find_boards(text, self.size).is_empty() {
            return self.in_text(text, verbatim);
        }
        let mut written = 0;
        for part in parts {
            let start = part.get().as_ptr().addr() - text.as_ptr().addr();
            self.stencil.text.extend(text[written..start].bytes());
            self.in_json(part, depth + 1)?;
            written = start + part.get().len();
        }
        self.stencil.text.extend(text[written..].bytes());
        Ok(())
    }

    /// Adds the text if it is f-puzzles' JSON or a link.
    fn takes_whole(&mut self, text: &str, escape: Escape) -> Result<bool> {
        let Some((whole, end)) = Whole::of(text, self.record)? else {
            return Ok(false);
        };
        self.stencil.push_text(Text::Whole(whole.into()), escape);
        self.stencil.text.extend(end.bytes());
        Ok(true)
    }

    fn in_text(&mut self, mut text: &str, escape: Escape) -> Result<()> {
        if self.takes_whole(text, escape)? {
            return Ok(());
        }
        // Our reasoning may follow a line with its opening tag.
        let tag = text.split_inclusive('\n').next().unwrap_or_default();
        let is_tag = tag.starts_with('<') && tag.ends_with(">\n") && !tag.contains(' ');
        let (tag, inside) = text.split_at(if is_tag { tag.len() } else { 0 });
        let reasonings = Redone::reasonings().take_while(|_| names_a_cell(text, self.size));
        let mut columns = self.named.into_iter().chain(reasonings);
        let ours = columns.find_map(|column| Some((column, self.redone.strip(column, inside)?)));
        if let Some((column, rest)) = ours {
            self.stencil.text.extend(escape(tag.as_bytes()));
            self.stencil.push_text(Text::Column(column), escape);
            text = rest;
        }
        let (mut stencil, mut outside, mut written) = (Stencil::default(), String::new(), 0);
        for found in find_boards(text, self.size) {
            let mut whole = found.spans[0].start..found.spans[self.size.cells() - 1].end;
            outside += &text[written..whole.start];
            if self.is_ours(&found.cells) {
                // With the quotes that the first and last cell may have.
                whole.start -= usize::from(text[written..whole.start].ends_with(['"', '\'']));
                whole.end += usize::from(text[whole.end..].starts_with(['"', '\'']));
                stencil.text.extend(text[written..whole.start].bytes());
                let spelling = spelling(text, whole.clone(), &found)?;
                stencil.push_board(found.cells.to_board(self.size), spelling);
            } else {
                stencil.text.extend(text[written..whole.end].bytes());
            }
            written = whole.end;
        }
        outside += &text[written..];
        stencil.text.extend(text[written..].bytes());
        self.stencil.push_escaped(stencil, escape);
        self.speaks_of_cells |= speaks_of_cells(&outside, self.size);
        Ok(())
    }

    /// Whether a board among words is transformed with the record's own. Any other may be an example.
    fn is_ours(&self, board: &Cells) -> bool {
        self.record.solution.as_ref() == Some(board)
            || is_mask(board, &self.record.puzzle)
            || (follows(self.record, board) && !self.redone.rules.are_broken_by(board))
    }
}

/// That of a board which takes up this stretch of the text.
fn spelling<'a>(text: &'a str, whole: Range<usize>, found: &FoundBoard) -> Result<Spelling<'a>> {
    let shift = |span: &Range<usize>| span.start - whole.start..span.end - whole.start;
    let spans = Vec::from_iter(found.spans.iter().map(shift));
    Spelling::around(&text.as_bytes()[whole], &spans, &found.cells)
        .context("only some of a board's cells are in quotes")
}

fn json_escape(text: &[u8]) -> Vec<u8> {
    let quoted = serde_json::Value::from(String::from_utf8_lossy(text)).to_string();
    quoted.as_bytes()[1..quoted.len() - 1].to_vec()
}

/// The rules take a few digits to state. Many more are reasoning about the board.
fn speaks_of_cells(text: &str, size: Size) -> bool {
    let most = if size.side() <= 6 {
        6 * size.side()
    } else {
        60
    };
    without_hashes(text).filter(u8::is_ascii_digit).count() > most || names_a_cell(text, size)
}

/// The bytes of a text, less those of words such as hashes and ids, whose digits mean nothing.
fn without_hashes(text: &str) -> impl Iterator<Item = u8> {
    let is_hash = |word: &[u8]| {
        word.len() >= SHORTEST_HASH
            && word.iter().any(u8::is_ascii_alphabetic)
            && !word[..3].eq_ignore_ascii_case(b"row")
    };
    let words =
        (text.as_bytes()).chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric());
    words.filter(move |word| !is_hash(word)).flatten().copied()
}

fn names_a_cell(text: &str, size: Size) -> bool {
    let marks = without_hashes(text).filter(|byte| !byte.is_ascii_whitespace());
    let outline = marks.map(|byte| match byte {
        b'0'..=b'9' => '#',
        _ => byte.to_ascii_lowercase().into(),
    });
    let mut outline: String = outline.collect();
    if size.side() > 9 {
        // As in r10c12.
        outline = outline.replace("##", "#");
    }
    CELL_NAMES.split(' ').any(|name| outline.contains(name))
}

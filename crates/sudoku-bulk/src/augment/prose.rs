//! Boards that stand among words, as in a prompt, a chat or a link.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use serde::de::IgnoredAny;
use sudoku_read::{Record, Shape, find_boards};

use super::boards::belongs_to;
use super::spelling::Spelling;
use super::stencil::Stencil;

/// The rules take a few digits to state. Many more are reasoning about the board.
const MOST_OTHER_DIGITS: usize = 60;

/// Whether a value holds more than a board, so that writing the board alone would lose something.
pub(super) fn has_words(text: &[u8]) -> bool {
    let words = text.split(|byte| !byte.is_ascii_alphabetic() && byte.is_ascii());
    let is_cells = |word: &[u8]| {
        let marks = word.strip_prefix(b"n").unwrap_or(word);
        matches!(
            &word.to_ascii_lowercase()[..],
            b"null" | b"none" | b"nan" | b"e"
        ) || marks.iter().all(|byte| matches!(byte, b'x' | b'X'))
            || !String::from_utf8_lossy(word).contains(char::is_alphabetic)
    };
    !words.into_iter().all(is_cells)
}

/// The value with a hole for each of the record's boards in it. In JSON, each string is searched.
pub(super) fn stencil(value: &[u8], record: &Record) -> Result<Stencil<'static>> {
    let text = str::from_utf8(value).context("its text is not UTF-8")?;
    let mut stencil = Stencil::default();
    if !text.starts_with(['"', '[', '{']) || serde_json::from_str::<IgnoredAny>(text).is_err() {
        stencil.push_escaped(in_text(text, record)?, <[u8]>::to_vec);
        return Ok(stencil);
    }
    let mut rest = text;
    while let Some(start) = rest.find('"') {
        let mut strings = serde_json::Deserializer::from_str(&rest[start..]).into_iter::<String>();
        let string = strings.next().transpose()?.unwrap_or_default();
        stencil.text.extend(rest[..=start].bytes());
        stencil.push_escaped(in_text(&string, record)?, json_escape);
        stencil.text.push(b'"');
        rest = &rest[start + strings.byte_offset()..];
    }
    stencil.text.extend(rest.bytes());
    Ok(stencil)
}

fn json_escape(text: &[u8]) -> Vec<u8> {
    let quoted = serde_json::Value::from(String::from_utf8_lossy(text)).to_string();
    quoted.as_bytes()[1..quoted.len() - 1].to_vec()
}

fn in_text<'a>(text: &'a str, record: &Record) -> Result<Stencil<'a>> {
    let (mut stencil, mut outside, mut written) = (Stencil::default(), String::new(), 0);
    for found in find_boards(text, Shape::default()) {
        let (start, end) = (found.spans[0].start, found.spans[80].end);
        outside += &text[written..start];
        stencil.text.extend(text[written..start].bytes());
        written = end;
        if !belongs_to(record, &found.cells) {
            stencil.text.extend(text[start..end].bytes());
            continue;
        }
        // With the quotes that the first and last cell may have.
        let before = text[..start].ends_with(['"', '\'']) as usize;
        written += text[end..].starts_with(['"', '\'']) as usize;
        stencil
            .text
            .truncate(stencil.text.len().saturating_sub(before));
        let shift = |span: &Range<usize>| span.start + before - start..span.end + before - start;
        let (board, spans) = (
            found.cells.to_puzzle(),
            Vec::from_iter(found.spans.iter().map(shift)),
        );
        let spelling = Spelling::around(&text.as_bytes()[start - before..written], &spans, &board);
        stencil.push_board(
            board,
            spelling.context("only some of a board's cells are in quotes")?,
        );
    }
    outside += &text[written..];
    stencil.text.extend(text[written..].bytes());
    ensure!(
        stencil.boards().next().is_none() || !speaks_of_cells(&outside),
        "its text speaks of single cells, which would be wrong after a transform"
    );
    Ok(stencil)
}

fn speaks_of_cells(text: &str) -> bool {
    let marks = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    let outline = marks.map(|byte| match byte {
        b'0'..=b'9' => '#',
        _ => byte.to_ascii_lowercase().into(),
    });
    let outline: String = outline.collect();
    outline.matches('#').count() > MOST_OTHER_DIGITS
        || ["r#c#", "(#,#)", "row#,col", "row#col"]
            .iter()
            .any(|cell| outline.contains(cell))
}

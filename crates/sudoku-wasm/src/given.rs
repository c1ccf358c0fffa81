//! Reading the one puzzle in a text.

use anyhow::{Context, Error, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Deserializer, Value};
use sudoku_read::{FieldValue, find_boards, fpuzzle_in, size_of};
use sudoku_sizes::game::RuledBoard;
use sudoku_sizes::{BoardRef, Size};
use sudoku_support::spelling::option_with;

const SEVERAL: &str = "the text holds several puzzles; give one";
/// How a field of CSV spells a quote, and how a string of JSON does.
const ESCAPED_QUOTES: [&str; 2] = ["\"\"", "\\\""];

/// A puzzle's text, any stored solution, and the name of its size if that is known.
#[derive(Deserialize)]
pub struct Given(String, Option<String>, Option<String>);

impl Given {
    pub fn read(self) -> Result<RuledBoard> {
        let Self(text, solution, size) = self;
        let text = whole_within(&text)?.unwrap_or(text);
        let [text, solution] = [text, solution.unwrap_or_default()].map(FieldValue::Text);
        let size = match size {
            Some(name) => (name.parse::<Size>())
                .with_context(|| format!("invalid {}", option_with("size", &name)))?,
            None => size_of(&text, &solution).map_or_else(|| meant_size(&text.text()), Ok)?,
        };
        Ok(
            match text.fpuzzle_of_size(size).transpose().map_err(Error::msg)? {
                Some(read) => BoardRef::new(&read.rules, read.clues.cells()).into(),
                None => text.board(size).map_err(Error::msg)?.to_board(size).into(),
            },
        )
    }
}

/// F-puzzles' JSON or a link within a longer text, such as a line of a dataset. The givens beside
/// it would pass for a classic puzzle.
fn whole_within(text: &str) -> Result<Option<String>> {
    if fpuzzle_in(text).is_some() {
        return Ok(None);
    }
    let words = text.split(|mark: char| mark.is_whitespace() || "\"'`<>()[],;|".contains(mark));
    let links = words.filter(|word| word.contains("fpuz") || word.contains("load="));
    let links = links.map(|link| link.trim_end_matches(['.', '!', '?']));
    let escape = ESCAPED_QUOTES
        .iter()
        .find(|quote| text.contains(&format!("grid{quote}:[[{{")));
    let unescaped = escape.map(|quote| text.replace(quote, "\""));
    let parts = links.chain(objects_in(unescaped.as_deref().unwrap_or(text)));
    let mut found = parts.filter_map(|part| Some((part, fpuzzle_in(part)?)));
    let Some((part, first)) = found.next() else {
        ensure!(escape.is_none(), "the text's JSON is damaged or cut short");
        return Ok(None);
    };
    let first = first.map_err(Error::msg)?;
    for (_, other) in found {
        let other = other.map_err(Error::msg)?;
        ensure!(
            other.rules == first.rules && other.clues == first.clues,
            SEVERAL
        );
    }
    Ok(Some(part.to_owned()))
}

/// Every object of JSON in a text, also those inside others.
fn objects_in(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices('{').filter_map(|(start, _)| {
        let mut values = Deserializer::from_str(&text[start..]).into_iter::<Value>();
        values.next()?.ok()?;
        Some(&text[start..][..values.byte_offset()])
    })
}

/// The size that a damaged board was probably meant to have, so that its error fits.
fn meant_size(text: &str) -> Result<Size> {
    let sizes = || Size::ALL.iter().copied();
    if sizes().any(|size| find_boards(text, size).len() > 1) {
        bail!(SEVERAL);
    }
    let is_cell = |mark: &char| matches!(mark, '0'..='9' | 'A'..='G' | '.' | '_');
    let cells = text.chars().filter(is_cell).count();
    // Other blanks can't be told from borders and words, so that count may be far too low.
    let highest = text.chars().filter_map(|mark| mark.to_digit(10)).max();
    let may_be = |size: &Size| size.cells() == cells || highest <= Some(size.side() as u32);
    // A grid of pencil marks has a number for each cell.
    let numbers = text.split(|mark: char| !mark.is_ascii_digit());
    let numbers = numbers.filter(|it| !it.is_empty()).count();
    let distance = |size: &Size| (size.cells() != numbers, size.cells().abs_diff(cells));
    let nearest = sizes().filter(may_be).min_by_key(distance);
    Ok(nearest.unwrap_or_default())
}

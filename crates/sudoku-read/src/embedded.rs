//! A whole puzzle within a longer text, such as a line of a dataset that was passed as one value. The
//! givens beside it would pass for a classic puzzle.

use serde::de::IgnoredAny;
use serde_json::Deserializer;
use sudoku_sizes::Fpuzzle;

use crate::fpuzzles::{fpuzzle_in, links_in};

/// How a field of CSV spells a quote, and how a string of JSON does.
const ESCAPED_QUOTES: [&str; 2] = ["\"\"", "\\\""];

/// The one puzzle of the text's links and f-puzzles' JSON, if it has any.
pub(crate) fn fpuzzle_within(text: &str) -> Option<Result<Fpuzzle, String>> {
    // JSON and links have one of these, and a plain board has none.
    memchr::memchr3(b'{', b'f', b'=', text.as_bytes())?;
    let escapes = |quote: &&str| text.contains(&format!("grid{quote}:[[{{"));
    let escape = ESCAPED_QUOTES.into_iter().find(escapes);
    let unescaped = escape.map(|quote| text.replace(quote, "\""));
    let links = links_in(text).map(|link| link.trim_end_matches(['.', '!', '?']));
    let parts = links.chain(objects_in(unescaped.as_deref().unwrap_or(text)));
    let found = parts.filter_map(fpuzzle_in).reduce(|first, other| {
        let (first, other) = (first?, other?);
        match other.rules == first.rules && other.clues == first.clues {
            true => Ok(first),
            false => Err("the text holds several puzzles; give one".to_owned()),
        }
    });
    found.or(escape.map(|_| Err("the text's JSON is damaged or cut short".to_owned())))
}

/// The objects of JSON in a text, also those inside others.
fn objects_in(text: &str) -> impl Iterator<Item = &str> {
    /// More than any row has around its puzzle. Each try may read the whole text.
    const MOST_TRIES: usize = 1024;
    let starts = text.match_indices('{').map(|(start, _)| &text[start..]);
    let has_members = |rest: &&str| rest[1..].trim_ascii_start().starts_with('"');
    starts
        .filter(has_members)
        .take(MOST_TRIES)
        .filter_map(|rest| {
            let mut values = Deserializer::from_str(rest).into_iter::<IgnoredAny>();
            values.next()?.ok()?;
            Some(&rest[..values.byte_offset()])
        })
}

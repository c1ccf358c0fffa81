//! Where JSON values start and end. It takes what Python writes, such as `NaN` and lone surrogates.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserializer, Visitor};

use crate::limits::{MAX_DEPTH, MAX_LINE};

const NULLS: [&[u8]; 6] = [b"null", b"NaN", b"nan", b"None", b"Infinity", b"-Infinity"];

/// Why a value has no end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// The text ends first.
    Short,
    /// What was expected at this place.
    Bad(usize, &'static str),
    Deep,
    Long,
}

/// An item of an array, whose key is empty, or a member of an object.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) key: Range<usize>,
    pub(super) value: Range<usize>,
}

/// A place within an array or an object.
#[derive(Clone)]
pub(super) struct Parts {
    pub(super) at: usize,
    pub(super) has_keys: bool,
    is_first: bool,
}

impl Parts {
    /// `start` is the place of the opening bracket.
    pub(super) fn new(text: &[u8], start: usize) -> Self {
        Self {
            at: start + 1,
            has_keys: text[start] == b'{',
            is_first: true,
        }
    }

    /// Goes to the start of the next value and returns its key, or goes past the closing bracket.
    #[inline]
    pub(super) fn advance(&mut self, text: &[u8]) -> Result<Option<Range<usize>>, Stop> {
        let (mut at, byte) = token(text, self.at)?;
        if byte == if self.has_keys { b'}' } else { b']' } {
            self.at = at + 1;
            return Ok(None);
        } else if !self.is_first {
            at = after(text, at, b',', "a comma or a closing bracket")?;
        }
        let mut key = at..at;
        if self.has_keys {
            (text[at] == b'"')
                .then_some(())
                .ok_or(Stop::Bad(at, "a key in double quotes"))?;
            key.end = string_end(text, at)?;
            at = after(text, token(text, key.end)?.0, b':', "a colon")?;
        }
        (self.at, self.is_first) = (at, false);
        Ok(Some(key))
    }

    /// The next part, which `depth` brackets enclose.
    #[inline]
    pub(super) fn next(&mut self, text: &[u8], depth: usize) -> Result<Option<Part>, Stop> {
        let Some(key) = self.advance(text)? else {
            return Ok(None);
        };
        let value = self.at..value_end(text, self.at, depth)?;
        self.at = value.end;
        Ok(Some(Part { key, value }))
    }
}

/// The parts of the container at `start`, up to any damage. The last may be cut off by the text's end.
pub(super) fn parts(text: &[u8], start: usize) -> impl Iterator<Item = Part> {
    let mut parts = is_container(text, start).then(|| Parts::new(text, start));
    std::iter::from_fn(move || {
        let mut rest = parts.take()?;
        let key = rest.advance(text).ok()??;
        let end = match value_end(text, rest.at, 1) {
            Err(Stop::Short) => text.len(),
            end => end.ok()?,
        };
        let value = std::mem::replace(&mut rest.at, end)..end;
        parts = Some(rest);
        Some(Part { key, value })
    })
}

pub(super) fn is_container(text: &[u8], start: usize) -> bool {
    matches!(text[start], b'[' | b'{')
}

/// The end of the value that starts at `at`.
pub(super) fn value_end(text: &[u8], at: usize, depth: usize) -> Result<usize, Stop> {
    match text[at] {
        b'"' => string_end(text, at),
        b'[' | b'{' if depth >= MAX_DEPTH => Err(Stop::Deep),
        b'[' | b'{' => {
            let mut parts = Parts::new(text, at);
            while parts.next(text, depth + 1)?.is_some() {}
            Ok(parts.at)
        }
        _ => {
            let word = word(&text[at..]);
            let is_number = || {
                word.iter()
                    .all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-' | b'+' | b'e' | b'E'))
                    && word.last().is_some_and(u8::is_ascii_digit)
            };
            match word {
                _ if at + word.len() == text.len() => Err(Stop::Short),
                b"true" | b"false" => Ok(at + word.len()),
                _ if is_number() || NULLS.contains(&word) => Ok(at + word.len()),
                _ => Err(Stop::Bad(at, "a value")),
            }
        }
    }
}

fn word(text: &[u8]) -> &[u8] {
    let is_in_word =
        |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-' | b'+');
    &text[..text.iter().take_while(is_in_word).count()]
}

#[inline]
fn string_end(text: &[u8], start: usize) -> Result<usize, Stop> {
    let mut at = start + 1;
    loop {
        let found = text
            .get(at..)
            .and_then(|rest| memchr::memchr3(b'"', b'\\', b'\n', rest));
        at = found.map_or(text.len(), |length| at + length);
        match text.get(at..) {
            _ if at - start > MAX_LINE => return Err(Stop::Long),
            Some([b'"', ..]) => return Ok(at + 1),
            Some([b'\n', ..] | [b'\\', b'\n', ..]) => return Err(Stop::Bad(at, "a closing quote")),
            Some([b'\\', ..]) => at += 2,
            _ => return Err(Stop::Short),
        }
    }
}

/// The first byte from `at` on that is no space, and its place.
#[inline]
pub(super) fn token(text: &[u8], at: usize) -> Result<(usize, u8), Stop> {
    let rest = text[at..].trim_ascii_start();
    Ok((text.len() - rest.len(), *rest.first().ok_or(Stop::Short)?))
}

#[inline]
fn after(text: &[u8], at: usize, mark: u8, name: &'static str) -> Result<usize, Stop> {
    match text[at] == mark {
        true => Ok(token(text, at + 1)?.0),
        false => Err(Stop::Bad(at, name)),
    }
}

pub(super) fn starts_with_null(text: &[u8]) -> bool {
    NULLS.contains(&word(text))
}

/// A JSON value as a field has it: a string without its quotes and escapes, nothing for a null,
/// and anything else as it is written. A lone surrogate becomes bytes that are no UTF-8.
pub fn unquoted(json: &[u8]) -> Cow<'_, [u8]> {
    match json {
        [b'"', inside @ .., b'"'] if memchr::memchr(b'\\', inside).is_none() => inside.into(),
        [b'"', ..] => (serde_json::Deserializer::from_slice(json).deserialize_bytes(Bytes))
            .map_or(json.into(), Cow::from),
        _ if NULLS.contains(&json) => Cow::default(),
        _ => json.into(),
    }
}

struct Bytes;

impl Visitor<'_> for Bytes {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
        Ok(bytes.to_vec())
    }
}

/// A whole value with `null` for Python's words, so that any program can read it.
pub(super) fn with_nulls(json: &[u8]) -> String {
    let (mut strict, mut at) = (Vec::with_capacity(json.len()), 0);
    while at < json.len() {
        let end = match json[at] {
            b'"' => string_end(json, at).unwrap_or(json.len()),
            _ => at + word(&json[at..]).len().max(1),
        };
        let token = &json[at..end];
        strict.extend_from_slice(if NULLS.contains(&token) {
            NULLS[0]
        } else {
            token
        });
        at = end;
    }
    String::from_utf8(strict)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
}

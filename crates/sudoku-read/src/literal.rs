//! The one scanner of JSON, and of lists and dicts as Python and NumPy print them.
//!
//! It finds where values start and end, and builds nothing. Even as JSON it takes `NaN` and lone
//! surrogates, which Python writes.

use std::borrow::Cow;
use std::ops::Range;

use crate::limits::{MAX_DEPTH, MAX_LINE};

const NULLS: [&[u8]; 6] = [b"null", b"NaN", b"nan", b"None", b"Infinity", b"-Infinity"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Json,
    /// Single quotes, tuples, calls and any word are values too, and commas may be left out.
    Python,
}

/// Why a value has no end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The text ends first.
    Short,
    /// What was expected at this place.
    Bad(usize, &'static str),
    Deep,
    Long,
    /// It is whole, but its reader refuses it for this cause.
    Refused(&'static str),
}

/// A place within an array or an object.
#[derive(Clone)]
pub(crate) struct Cursor {
    pub(crate) at: usize,
    pub(crate) closer: u8,
    dialect: Dialect,
    is_first: bool,
}

impl Cursor {
    /// `start` is the place of the opening bracket.
    pub(crate) fn new(text: &[u8], start: usize, dialect: Dialect) -> Self {
        let closer = match text[start] {
            b'{' => b'}',
            b'[' => b']',
            _ => b')',
        };
        Self {
            at: start + 1,
            closer,
            dialect,
            is_first: true,
        }
    }

    /// Goes to the start of the next value and returns its key, which in an array is empty. After
    /// the last value, it goes past the closing bracket.
    #[inline]
    pub(crate) fn advance(&mut self, text: &[u8]) -> Result<Option<Range<usize>>, Stop> {
        let (mut at, is_json) = (token(text, self.at)?, self.dialect == Dialect::Json);
        let has_comma = text[at] == b',' && !self.is_first;
        if has_comma {
            at = token(text, at + 1)?;
        }
        if text[at] == self.closer && !(has_comma && is_json) {
            self.at = at + 1;
            return Ok(None);
        } else if is_json && !has_comma && !self.is_first {
            return Err(Stop::Bad(at, "a comma or a closing bracket"));
        }
        let mut key = at..at;
        if self.closer == b'}' {
            if is_json && text[at] != b'"' {
                return Err(Stop::Bad(at, "a key in double quotes"));
            }
            key.end = value_end(text, at, MAX_DEPTH, self.dialect)?;
            at = token(text, key.end)?;
            if text[at] != b':' {
                return Err(Stop::Bad(at, "a colon"));
            }
            at = token(text, at + 1)?;
        }
        (self.at, self.is_first) = (at, false);
        Ok(Some(key))
    }

    /// The next key and value, which `depth` brackets enclose.
    #[inline]
    pub(crate) fn next(&mut self, text: &[u8], depth: usize) -> Result<Option<Spans>, Stop> {
        let Some(key) = self.advance(text)? else {
            return Ok(None);
        };
        let start = self.at;
        self.at = value_end(text, start, depth, self.dialect)?;
        Ok(Some((key, start..self.at)))
    }
}

pub(crate) type Spans = (Range<usize>, Range<usize>);

/// The place of the first byte from `at` on that is no space.
#[inline]
pub(crate) fn token(text: &[u8], at: usize) -> Result<usize, Stop> {
    match text[at..].trim_ascii_start() {
        [] => Err(Stop::Short),
        rest => Ok(text.len() - rest.len()),
    }
}

/// The end of the value that starts at `at`.
pub(crate) fn value_end(text: &[u8], at: usize, depth: usize, of: Dialect) -> Result<usize, Stop> {
    let word = word(&text[at..]);
    let (end, is_python) = (at + word.len(), of == Dialect::Python);
    let is_number = || {
        let is_part = |byte: &u8| byte.is_ascii_digit() || b".-+eE".contains(byte);
        word.iter().all(is_part) && word.last().is_some_and(u8::is_ascii_digit)
    };
    match (word, *text.get(end).ok_or(Stop::Short)?, is_python) {
        ([], b'"', _) | ([], b'\'', true) => string_end(text, at, of),
        ([], b'[' | b'{', _) | (_, b'(', true) if depth >= MAX_DEPTH => Err(Stop::Deep),
        ([], b'[' | b'{', _) | (_, b'(', true) => {
            let mut cursor = Cursor::new(text, end, of);
            while cursor.next(text, depth + 1)?.is_some() {}
            Ok(cursor.at)
        }
        ([_, ..], _, true) | (b"true" | b"false", ..) => Ok(end),
        _ if is_number() || NULLS.contains(&word) => Ok(end),
        _ => Err(Stop::Bad(at, "a value")),
    }
}

fn word(text: &[u8]) -> &[u8] {
    let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || b".-+_=".contains(byte);
    &text[..text.iter().take_while(is_part).count()]
}

#[inline]
fn string_end(text: &[u8], start: usize, dialect: Dialect) -> Result<usize, Stop> {
    let (quote, mut at) = (text[start], start + 1);
    loop {
        let rest = text.get(at..).unwrap_or_default();
        at += memchr::memchr3(quote, b'\\', b'\n', rest).unwrap_or(rest.len());
        match text.get(at..) {
            _ if at - start > MAX_LINE => return Err(Stop::Long),
            Some([b'\n', ..] | [b'\\', b'\n', ..]) if dialect == Dialect::Json => {
                return Err(Stop::Bad(at, "a closing quote"));
            }
            Some([b'\n', ..]) => at += 1,
            Some([b'\\', ..]) => at += 2,
            Some([_, ..]) => return Ok(at + 1),
            _ => return Err(Stop::Short),
        }
    }
}

/// The text of one value. In JSON that is still arriving, it may run to the end of what is there.
#[derive(Clone, Copy)]
pub(crate) struct Literal<'a>(pub(crate) &'a [u8], pub(crate) Dialect);

impl<'a> Literal<'a> {
    /// The list or dict that is all of `text`.
    pub(crate) fn whole(text: &'a str) -> Option<Self> {
        let value = Self(text.trim_ascii().as_bytes(), Dialect::Python);
        let is_whole = || value_end(value.0, 0, 0, value.1) == Ok(value.0.len());
        (value.is_container() && is_whole()).then_some(value)
    }

    pub(crate) fn is_list(self) -> bool {
        self.0.starts_with(b"[")
    }

    pub(crate) fn is_object(self) -> bool {
        self.0.starts_with(b"{")
    }

    pub(crate) fn is_container(self) -> bool {
        self.is_list() || self.is_object()
    }

    pub(crate) fn is_string(self) -> bool {
        matches!(self.0, [b'"' | b'\'', ..])
    }

    /// Its keys and values. One that is cut off or damaged is the last, and ends there.
    pub(crate) fn parts(self) -> impl Iterator<Item = (Self, Self)> + Clone {
        let Self(text, dialect) = self;
        let mut cursor = self.is_container().then(|| Cursor::new(text, 0, dialect));
        std::iter::from_fn(move || {
            let mut rest = cursor.take()?;
            let key = rest.advance(text).ok()??;
            let (start, end) = (rest.at, value_end(text, rest.at, 1, dialect));
            rest.at = match end {
                Ok(end) | Err(Stop::Bad(end, _)) => end,
                Err(_) => text.len(),
            };
            let value = Self(&text[start..rest.at], dialect);
            cursor = end.is_ok().then_some(rest);
            Some((Self(&text[key], dialect), value.argument().unwrap_or(value)))
        })
    }

    pub(crate) fn items(self) -> impl Iterator<Item = Self> + Clone {
        self.parts().map(|(_, value)| value)
    }

    /// The 5 of `np.int64(5)`, or the list of `array([5], dtype=int8)`.
    fn argument(self) -> Option<Self> {
        let open = word(self.0.strip_suffix(b")")?).len();
        (open > 0 && self.1 == Dialect::Python).then_some(())?;
        let (_, first) = Cursor::new(self.0, open, self.1).next(self.0, 1).ok()??;
        Some(Self(&self.0[first], self.1))
    }

    /// An object's value under the first of these words that it has as a key.
    pub(crate) fn member(self, keys: &str) -> Option<Self> {
        let members = Vec::from_iter(self.parts().take(256 * usize::from(self.is_object())));
        let find = |key: &str| {
            members
                .iter()
                .find(|it| *unquoted(it.0.0) == *key.as_bytes())
        };
        Some(keys.split(' ').find_map(find)?.1)
    }

    /// The same value as strict JSON, perhaps without the members that are null.
    pub(crate) fn to_json(self, keeps_nulls: bool) -> String {
        let quoted = |it: Self| serde_json::Value::from(it.text()).to_string();
        let is_json = || serde_json::from_slice::<serde::de::IgnoredAny>(self.0).is_ok();
        match self.0 {
            _ if (keeps_nulls || !self.is_container()) && is_json() => {
                crate::text::lossy(self.0).into_owned()
            }
            [b'{', ..] => {
                let parts = self
                    .parts()
                    .filter(|it| keeps_nulls || !NULLS.contains(&it.1.0));
                let members = parts.map(|(key, it)| quoted(key) + ":" + &it.to_json(keeps_nulls));
                format!("{{{}}}", Vec::from_iter(members).join(","))
            }
            [b'[', ..] => {
                let items = Vec::from_iter(self.items().map(|it| it.to_json(keeps_nulls)));
                format!("[{}]", items.join(","))
            }
            b"True" | b"False" => self.text().to_lowercase(),
            word if NULLS.contains(&word) => "null".to_owned(),
            _ => quoted(self),
        }
    }

    pub(crate) fn text(self) -> String {
        String::from_utf8_lossy(&unquoted(self.0)).into_owned()
    }
}

/// A value as a field has it: a string without its quotes and escapes, nothing for a null, and
/// anything else as it is written. A lone surrogate is replaced.
pub fn unquoted(value: &[u8]) -> Cow<'_, [u8]> {
    let mut rest = match value {
        [b'"', inside @ .., b'"'] | [b'\'', inside @ .., b'\''] => inside,
        _ if NULLS.contains(&value) => return Cow::default(),
        _ => return value.into(),
    };
    let mut text = Vec::new();
    while let Some(at) = memchr::memchr(b'\\', rest) {
        let (mark, length) = escaped(&rest[at + 1..]).unwrap_or(('\\', 0));
        text.extend_from_slice(&rest[..at]);
        text.extend_from_slice(mark.encode_utf8(&mut [0; 4]).as_bytes());
        rest = &rest[at + 1 + length..];
    }
    match text.is_empty() {
        true => rest.into(),
        false => [&text, rest].concat().into(),
    }
}

/// The character that these bytes spell after a backslash, and how many they are.
fn escaped(bytes: &[u8]) -> Option<(char, usize)> {
    let hex = |at: Range<usize>| u32::from_str_radix(str::from_utf8(bytes.get(at)?).ok()?, 16).ok();
    let (code, length) = match *bytes.first()? {
        b'n' => (10, 1),
        b'r' => (13, 1),
        b't' => (9, 1),
        b'b' => (8, 1),
        b'f' => (12, 1),
        b'x' => (hex(1..3)?, 3),
        b'U' => (hex(1..9)?, 9),
        b'u' => match (hex(1..5)?, bytes.get(5..7), hex(7..11)) {
            (high @ 0xd800..0xdc00, Some(b"\\u"), Some(low @ 0xdc00..0xe000)) => {
                (0x10000 + ((high - 0xd800) << 10) + low - 0xdc00, 11)
            }
            (code, ..) => (code, 5),
        },
        mark @ (b'"' | b'\'' | b'\\' | b'/') => (mark.into(), 1),
        _ => return None,
    };
    Some((char::from_u32(code).unwrap_or('\u{fffd}'), length))
}

pub(crate) fn starts_with_null(text: &[u8]) -> bool {
    NULLS.contains(&word(text))
}

/// A whole JSON value with `null` for Python's words, so that any program can read it.
pub(crate) fn with_nulls(json: &[u8]) -> String {
    let (mut strict, mut at) = (Vec::with_capacity(json.len()), 0);
    while at < json.len() {
        let end = match json[at] {
            b'"' => string_end(json, at, Dialect::Json).unwrap_or(json.len()),
            _ => at + word(&json[at..]).len().max(1),
        };
        let token = &json[std::mem::replace(&mut at, end)..end];
        let is_null = NULLS.contains(&token);
        strict.extend_from_slice(if is_null { NULLS[0] } else { token });
    }
    crate::text::lossy(&strict).into_owned()
}

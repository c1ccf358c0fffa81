//! Finds where JSON values end without parsing them, so that they may be damaged or hold NaN.

use std::ops::Range;

/// Follows brackets and strings.
#[derive(Default)]
pub(crate) struct Nesting {
    depth: u64,
    pub(crate) is_quoted: bool,
    is_escaped: bool,
}

impl Nesting {
    /// Takes the next byte within an array or object. Returns whether it ends a key or an item.
    #[inline]
    pub(crate) fn ends_at(&mut self, byte: u8) -> bool {
        match byte {
            _ if self.is_escaped => self.is_escaped = false,
            b'\\' if self.is_quoted => self.is_escaped = true,
            b'"' => self.is_quoted = !self.is_quoted,
            _ if self.is_quoted => {}
            b',' | b':' | b']' | b'}' if self.depth == 0 => return true,
            b'[' | b'{' => self.depth += 1,
            b']' | b'}' => self.depth -= 1,
            _ => {}
        }
        false
    }
}

/// The items of an array, or the keys and values of an object, in turn.
#[derive(Clone)]
pub(crate) struct Parts(Range<usize>);

impl Parts {
    /// `whole` is the container, with its brackets.
    pub(crate) fn of(whole: &Range<usize>) -> Self {
        Self(whole.start + 1..whole.end)
    }

    pub(crate) fn next(&mut self, text: &[u8]) -> Option<Range<usize>> {
        let (rest, mut nesting) = (text.get(self.0.clone())?, Nesting::default());
        let part = &rest[..rest.iter().position(|&byte| nesting.ends_at(byte))?];
        let end = self.0.start + part.trim_ascii_end().len();
        self.0.start += part.len() + 1;
        let length = part.trim_ascii().len();
        (length > 0 || !self.0.is_empty()).then_some(end - length..end)
    }

    pub(crate) fn iter(mut self, text: &[u8]) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || self.next(text))
    }
}

/// A value as a field has it: a string without its quotes, and nothing for a null.
pub(crate) fn unquoted(json: &str) -> String {
    match json.trim() {
        "null" | "NaN" => String::new(),
        text if text.starts_with('"') => serde_json::from_str(text).unwrap_or_else(|_| text.into()),
        _ => json.to_owned(),
    }
}

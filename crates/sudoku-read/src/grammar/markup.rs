//! Takes out what dresses cells up: emphasis, colours, and the types that Python prints.

use std::borrow::Cow;
use std::ops::Range;

use super::alphabet::is_among;

const INLINE_TAGS: &str = "b i u em strong mark span font code ins";
/// No tag or argument is looked at further, so that the cost stays linear.
const REACH: usize = 96;

/// A text with pieces cut out, which still knows where its bytes were.
pub(super) struct Plain<'a> {
    pub(super) text: Cow<'a, str>,
    /// Each cut's place in `text`, and the bytes lost up to and with it.
    cuts: Vec<(usize, usize)>,
}

impl<'a> Plain<'a> {
    /// Without LaTeX's and HTML's emphasis, a model's special tokens, and the `np.int64` of `np.int64(5)`.
    pub(super) fn new(text: &'a str) -> Self {
        let (bytes, mut open_braces) = (text.as_bytes(), 0);
        let has_calls = text.contains('(');
        if memchr::memchr3(b'(', b'<', b'\\', bytes).is_none() {
            let (text, cuts) = (text.into(), Vec::new());
            return Self { text, cuts };
        }
        Self::without(text, |at| match bytes[at] {
            b'\\' => command(&bytes[at..]).map_or(0, |length| {
                open_braces += usize::from(bytes[at + length - 1] == b'{');
                length
            }),
            b'}' if open_braces > 0 => {
                open_braces -= 1;
                1
            }
            b'<' if bytes[at..].starts_with(b"<|") => up_to(&bytes[at..], b'>').unwrap_or(0),
            b'<' => tag(&bytes[at..], INLINE_TAGS).unwrap_or(0),
            b'a'..=b'z' if has_calls && (at == 0 || b" \t\n,[(".contains(&bytes[at - 1])) => {
                python_type(&bytes[at..]).unwrap_or(0)
            }
            _ => 0,
        })
    }

    /// Without a `mark` wherever it touches a word. Where it stands alone, it is a blank.
    pub(super) fn without_mark(text: &'a str, mark: u8) -> Self {
        let bytes = text.as_bytes();
        let is_word = |at: usize| {
            (bytes.get(at)).is_some_and(|&byte| byte == mark || byte.is_ascii_alphanumeric())
        };
        Self::without(text, |at| {
            usize::from(bytes[at] == mark && (is_word(at.wrapping_sub(1)) || is_word(at + 1)))
        })
    }

    fn without(text: &'a str, mut length_at: impl FnMut(usize) -> usize) -> Self {
        let (mut kept, mut cuts, mut start, mut at) = (String::new(), Vec::new(), 0, 0);
        while at < text.len() {
            let length = length_at(at);
            if length > 0 {
                kept += &text[start..at];
                start = at + length;
                cuts.pop_if(|(place, _)| *place == kept.len());
                cuts.push((kept.len(), start - kept.len()));
            }
            at += length.max(1);
        }
        let text = match cuts.is_empty() {
            true => text.into(),
            false => (kept + &text[start..]).into(),
        };
        Self { text, cuts }
    }

    /// Where these bytes were before the cuts.
    pub(super) fn origin(&self, span: &Range<usize>) -> Range<usize> {
        let origin = |at: usize| {
            let cuts = &self.cuts[..self.cuts.partition_point(|&(place, _)| place <= at)];
            at + cuts.last().map_or(0, |&(_, lost)| lost)
        };
        match span.is_empty() {
            true => origin(span.start)..origin(span.start),
            false => origin(span.start)..origin(span.end - 1) + 1,
        }
    }
}

fn prefix(text: &[u8], is_part: impl Fn(&u8) -> bool) -> &[u8] {
    let parts = text.iter().take(REACH).take_while(|&it| is_part(it));
    &text[..parts.count()]
}

/// The length of `text` up to and with `last`, if that is near and on the same line.
fn up_to(text: &[u8], last: u8) -> Option<usize> {
    let length = prefix(text, |&byte| byte != last && byte != b'\n').len();
    (text.get(length) == Some(&last)).then_some(length + 1)
}

/// The length of a tag with one of these names, whether it opens or closes.
pub(super) fn tag(text: &[u8], names: &str) -> Option<usize> {
    let rest = text.strip_prefix(b"</").or(text.strip_prefix(b"<"))?;
    let name = prefix(rest, u8::is_ascii_alphanumeric);
    is_among(str::from_utf8(name).ok()?, names).then(|| up_to(text, b'>'))?
}

/// The length of `\mathbf{`, `\textcolor{red}{`, `\bf` or `\begin{array}{ccc}`.
fn command(text: &[u8]) -> Option<usize> {
    let name = prefix(&text[1..], u8::is_ascii_alphabetic);
    let mut length = 1 + name.len();
    let opens = |length: usize| text.get(length) == Some(&b'{');
    match name {
        // `\n` and `\r` end lines.
        [] | [b'n' | b'r', ..] => return None,
        b"bf" | b"it" | b"quad" | b"qquad" => return Some(length),
        _ if !opens(length) => return None,
        b"begin" | b"end" => {
            length += up_to(&text[length..], b'}')?;
            let columns = opens(length).then(|| up_to(&text[length..], b'}'));
            return Some(length + columns.flatten().unwrap_or(0));
        }
        _ if name.ends_with(b"color") => length += up_to(&text[length..], b'}')?,
        _ => {}
    }
    Some(length + usize::from(opens(length)))
}

/// The length of `np.int64` or `tensor` before a bracket, or of what follows a tensor's numbers.
fn python_type(text: &[u8]) -> Option<usize> {
    if text.starts_with(b"dtype=") || text.starts_with(b"device=") {
        return Some(up_to(text, b')')? - 1);
    }
    let path = prefix(text, |it| it.is_ascii_alphanumeric() || b"._".contains(it));
    let name = path.rsplit(|&byte| byte == b'.').next()?;
    let stem = prefix(name, u8::is_ascii_alphabetic);
    let is_type =
        || str::from_utf8(stem).is_ok_and(|it| is_among(it, "int uint float str tensor array"));
    (text.get(path.len()) == Some(&b'(') && is_type()).then_some(path.len())
}

//! Users' bytes as text.

use std::borrow::Cow;
use std::ops::Range;

/// The strict check comes first, since it is several times as fast as the lossy one.
pub(crate) fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from)
}

/// The start of a text, in quotes, with nothing in it that a terminal would obey.
pub(crate) fn excerpt(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Where `part`, which is a slice of `whole`, stands in it.
pub(crate) fn span(whole: impl AsRef<[u8]>, part: impl AsRef<[u8]>) -> Range<usize> {
    let start = part.as_ref().as_ptr().addr() - whole.as_ref().as_ptr().addr();
    start..start + part.as_ref().len()
}

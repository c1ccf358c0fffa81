//! What a field seems to hold.

use sudoku_sizes::Size;

use super::alphabet::{is_among, is_missing};
use super::chat::Chat;
use super::find::Findings;
use super::placements::Placements;
use super::{bare, traces};
use crate::board::Cells;
use crate::text::lossy;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    /// A board with blanks.
    Puzzle,
    /// A board without blanks.
    Full,
    /// What is left of a board.
    Damaged,
    /// A text with boards in it. This and the next three are told from `Other` only under a name.
    Prose,
    /// Something that could be a puzzle in a form that we can't read, such as an image.
    Opaque,
    Missing,
    /// A short number or a truth value.
    Scalar,
    Other,
}

impl Content {
    pub(crate) fn of_board(board: &Cells) -> Self {
        match board.is_full() {
            true => Self::Full,
            false => Self::Puzzle,
        }
    }

    /// Of a field without a name. Text with half a board's cells was meant as one.
    pub(crate) fn of(bytes: &[u8], size: Size) -> Self {
        let many = size.cells() / 2;
        if let Some(board) = bare::board(bytes, size) {
            return Self::of_board(&board);
        } else if bytes.len() < many && !bytes.iter().any(|byte| b"+.".contains(byte)) {
            return Self::Other;
        }
        let text = lossy(bytes);
        let text = text.trim();
        let is_hash = [40, 56, 64, 96, 128].contains(&text.len())
            && text.bytes().all(|byte| byte.is_ascii_hexdigit())
            && text.bytes().any(|byte| byte.is_ascii_alphabetic());
        let (cells, others) = traces::tally(text, size);
        let is_dated = || cells < many + 8 && text.split(' ').any(traces::is_date);
        let is_damaged = (cells >= many.max(others) && !is_hash && !is_dated())
            || traces::is_huge_float(text, size)
            || (text.matches(',').nth(many).is_some() && bare::read(text, size).is_some());
        if is_damaged {
            Self::Damaged
        } else {
            Self::Other
        }
    }

    /// Of a field under a name.
    pub(crate) fn of_named(bytes: &[u8], size: Size) -> Self {
        // Token ids and the like are no text to search.
        if bytes.len() > 1 << 20
            && bytes.starts_with(b"[")
            && memchr::memchr2(b'"', b'\'', bytes).is_none()
        {
            return Self::Opaque;
        }
        let plain = Self::of(bytes, size);
        let text = match str::from_utf8(bytes) {
            _ if plain.is_board() => return plain,
            Err(_) if bytes.contains(&0) || bytes.starts_with(b"\xff") => return Self::Opaque,
            _ => &lossy(bytes),
        };
        let has_boards = || {
            let findings = Findings::new(text, size);
            !findings.boards.is_empty()
                || (findings.damage.is_some() && traces::is_prose(text, size))
                || Placements::among_words(text, size).is_some()
        };
        match plain {
            _ if is_missing(text) => Self::Missing,
            Self::Damaged if bare::read(text, size).is_some() => plain,
            _ if text.len() >= size.cells() / 2
                && (Chat::parse(text).is_some() || has_boards()) =>
            {
                Self::Prose
            }
            Self::Other => Self::without_board(text.trim(), size),
            _ => plain,
        }
    }

    /// A text with no trace of a board could be a puzzle all the same: encoded, as a list of its
    /// clues, or as the name of an image.
    fn without_board(text: &str, size: Size) -> Self {
        let ending = text.rsplit_once('.').map_or("", |(_, ending)| ending);
        let all = |test: fn(&u8) -> bool| text.as_bytes().iter().all(test);
        let is_hash = text.len().is_multiple_of(8) && all(u8::is_ascii_hexdigit);
        let is_long = text.len() >= size.cells() * (1 + usize::from(text.contains(' ')));
        let is_listed = traces::has_many_digits(text, size)
            && (text.len() >= size.cells() / 2 || all(u8::is_ascii_alphanumeric));
        if text.parse::<f64>().is_ok() || is_among(text, "true false") {
            Self::Scalar
        } else if is_among(ending, "png jpg jpeg gif webp bmp svg tiff")
            || ((is_long || is_listed) && !is_hash && !text.contains("://"))
        {
            Self::Opaque
        } else {
            Self::Other
        }
    }

    pub(crate) fn is_board(self) -> bool {
        matches!(self, Self::Puzzle | Self::Full)
    }

    /// Whether it shows a board, or the remains of one.
    pub(crate) fn shows_board(self) -> bool {
        self.is_board() || matches!(self, Self::Damaged | Self::Prose)
    }
}

//! How a user's file spells a board, so that its transforms can be spelled alike.

use std::borrow::Cow;
use std::ops::Range;

use serde::de::IgnoredAny;
use sudoku_dataset::{push_marks, put_marks};
use sudoku_sizes::{Board, Size};

/// The blank marks that are recognised again. The later ones stand beside digits without quotes.
const BLANKS: [&str; 21] = [
    ".", "0", "null", "_", "*", "x", "X", "-", "?", "-1", "None", "NaN", "nan", "\".\"", "\"\"",
    "\"_\"", "\"0\"", "\" \"", "'.'", "''", "'_'",
];

/// How the digits above 9 are written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LargeDigits {
    Capitals,
    SmallLetters,
    Numbers,
}

/// A board's text with its cells taken out.
pub(super) struct Spelling<'a> {
    /// What stands before the first cell, and after the last.
    ends: [Cow<'a, [u8]>; 2],
    /// What stands between the cells. Empty if the board is one run of characters.
    gaps: Vec<Cow<'a, [u8]>>,
    blank: Cow<'a, [u8]>,
    large_digits: LargeDigits,
}

impl<'a> Spelling<'a> {
    /// A character for each cell, with dots.
    pub(super) const PLAIN: Self = Self {
        ends: [Cow::Borrowed(b""), Cow::Borrowed(b"")],
        gaps: Vec::new(),
        blank: Cow::Borrowed(b"."),
        large_digits: LargeDigits::Capitals,
    };

    /// A field for each cell. `large` is how the fields spell one of the digits above 9.
    pub(super) fn in_fields(
        size: Size,
        delimiter: u8,
        blank: Vec<u8>,
        large: Option<&[u8]>,
    ) -> Self {
        Self {
            gaps: vec![vec![delimiter].into(); size.cells() - 1],
            blank: blank.into(),
            large_digits: large.map_or(LargeDigits::Numbers, LargeDigits::of),
            ..Self::PLAIN
        }
    }

    /// The way in which `text` spells `board`, if its cells can be told from the rest.
    pub(super) fn of(text: &'a [u8], board: &[u8]) -> Option<Self> {
        Self::of_a_run(text, board).or_else(|| {
            let mut all = (BLANKS.iter()).filter_map(|blank| spans(text, board, blank.as_bytes()));
            all.find_map(|spans| Self::around(text, &spans, board))
        })
    }

    /// A quick way for the usual spelling: a character for each cell, perhaps in JSON's quotes.
    fn of_a_run(text: &'a [u8], cells: &[u8]) -> Option<Self> {
        let (quote, run) = match text {
            [b'"', run @ .., b'"'] => (&text[..1], run),
            _ => (&text[..0], text),
        };
        // Most solutions are passed over faster by `contains`.
        let has_blanks = cells.contains(&0);
        let first_blank = has_blanks.then(|| cells.iter().take_while(|&&digit| digit != 0).count());
        let blank = first_blank.map_or(Some(&b"."[..]), |cell| run.get(cell..=cell))?;
        let mut expected = [0; Size::Sixteen.cells()];
        put_marks(cells, blank[0], &mut expected);
        let is_known = BLANKS.iter().any(|known| known.as_bytes() == blank);
        (is_known && *run == expected[..cells.len()]).then(|| Self {
            ends: [quote.into(), quote.into()],
            blank: blank.into(),
            ..Self::PLAIN
        })
    }

    /// The spelling whose cells are at `spans`, unless digits and blanks can't trade places there.
    pub(super) fn around(text: &'a [u8], spans: &[Range<usize>], board: &[u8]) -> Option<Self> {
        let is_quote = |at: usize| matches!(text.get(at), Some(b'"' | b'\''));
        let is_quoted =
            |span: &Range<usize>| is_quote(span.start.wrapping_sub(1)) && is_quote(span.end);
        let (first, last) = (spans.first()?, spans.last()?);
        if spans.iter().any(|span| is_quoted(span) != is_quoted(first)) {
            return None;
        }
        let spelled = |is_wanted: fn(&u8) -> bool| {
            let cell = board.iter().position(is_wanted)?;
            Some(&text[spans[cell].clone()])
        };
        let gap = |pair: &[Range<usize>]| Cow::from(&text[pair[0].end..pair[1].start]);
        let gaps = Vec::from_iter(spans.windows(2).map(gap));
        let large_digits = match spelled(|&digit| digit > 9) {
            Some(large) => LargeDigits::of(large),
            None if gaps.iter().any(|gap| gap.is_empty()) => LargeDigits::Capitals,
            None => LargeDigits::Numbers,
        };
        Some(Self {
            ends: [text[..first.start].into(), text[last.end..].into()],
            gaps,
            blank: spelled(|&digit| digit == 0).unwrap_or(b".").into(),
            large_digits,
        })
    }

    /// Whether every transform of `board`, spelled this way, is a JSON value.
    pub(super) fn stays_json(&self, board: &[u8]) -> bool {
        let mut emptied = Vec::new();
        self.ends[0].starts_with(b"\"") || !board.contains(&0) || {
            self.write(&vec![0; board.len()], &mut emptied);
            serde_json::from_slice::<IgnoredAny>(&emptied).is_ok()
        }
    }

    /// The same spelling within a string or a quoted field.
    pub(super) fn escaped(self, escape: impl Fn(&[u8]) -> Vec<u8>) -> Spelling<'static> {
        Spelling {
            ends: self.ends.map(|end| escape(&end).into()),
            gaps: self.gaps.iter().map(|gap| escape(gap).into()).collect(),
            blank: escape(&self.blank).into(),
            large_digits: self.large_digits,
        }
    }

    pub(super) fn write(&self, cells: &[u8], out: &mut Vec<u8>) {
        let [before, after] = &self.ends;
        out.extend_from_slice(before);
        if self.gaps.is_empty() {
            push_marks(cells, self.blank[0], out);
            return out.extend_from_slice(after);
        }
        for (&digit, gap) in cells.iter().zip(self.gaps.iter().chain([after])) {
            match (digit, self.large_digits) {
                (0, _) => out.extend_from_slice(&self.blank),
                (10.., LargeDigits::Numbers) => out.extend([b'1', b'0' + digit - 10]),
                (10.., LargeDigits::SmallLetters) => out.push(b'a' + digit - 10),
                _ => out.push(Board::symbol(digit, 0)),
            }
            out.extend_from_slice(gap);
        }
    }
}

impl LargeDigits {
    fn of(digit: &[u8]) -> Self {
        match digit.trim_ascii().first() {
            Some(b'A'..=b'Z') => Self::Capitals,
            Some(b'a'..=b'z') => Self::SmallLetters,
            _ => Self::Numbers,
        }
    }
}

/// Where `text` has digits and blanks, if those are exactly the board's cells.
fn spans(text: &[u8], cells: &[u8], blank: &[u8]) -> Option<Vec<Range<usize>>> {
    let mut at = 0;
    let mut spans = Vec::with_capacity(cells.len());
    while at < text.len() {
        let next = cells.get(spans.len()).copied().unwrap_or(0);
        let (digit, length) = match text[at..] {
            [b'1', last @ b'0'..=b'6', ..] if next > 9 => (last - b'0' + 10, 2),
            [byte @ b'1'..=b'9', ..] => (byte - b'0', 1),
            _ if text[at..].starts_with(blank) => (0, blank.len()),
            [letter, ..] if next > 9 && letter.to_ascii_uppercase() == Board::symbol(next, 0) => {
                (next, 1)
            }
            _ => {
                at += 1;
                continue;
            }
        };
        cells.get(spans.len()).filter(|&&cell| cell == digit)?;
        spans.push(at..at + length);
        at += length;
    }
    (spans.len() == cells.len()).then_some(spans)
}

#[cfg(test)]
mod tests {
    use sudoku_sizes::Transform;

    use super::*;

    /// The cells as a list, with this for a blank.
    fn list(board: &Board, blank: &str) -> String {
        let cell = |&digit: &u8| match digit {
            0 => blank.to_owned(),
            _ => digit.to_string(),
        };
        format!(
            "[{}]",
            Vec::from_iter(board.cells().iter().map(cell)).join(", ")
        )
    }

    #[test]
    fn a_transform_is_spelled_like_its_original() {
        let spellings: [fn(&Board) -> String; 10] = [
            |board| board.to_string(),
            |board| board.to_string().to_lowercase(),
            |board| format!("\"{board}\"").replace('.', "0"),
            |board| format!("=\"{board}\"").replace('.', "_"),
            |board| {
                format!(
                    "{:?}",
                    Vec::from_iter(board.cells().chunks(board.size().side()))
                )
            },
            |board| list(board, "0"),
            |board| list(board, "null"),
            |board| list(board, "-1"),
            |board| list(board, "\".\""),
            |board| list(board, "''"),
        ];
        for (&size, spell) in Size::ALL
            .iter()
            .flat_map(|size| spellings.map(|each| (size, each)))
        {
            let cells = (0..size.cells()).map(|cell| (cell % (size.side() + 1)) as u8);
            let board = Board::new(size, &Vec::from_iter(cells)).unwrap();
            let moved = Transform::from_seed(size, 1, 1).apply(&board);
            let (text, mut out) = (spell(&board), Vec::new());
            let spelling = Spelling::of(text.as_bytes(), board.cells()).expect(&text);
            spelling.write(moved.cells(), &mut out);
            assert_eq!(String::from_utf8(out).unwrap(), spell(&moved));
            assert!(Spelling::of(spell(&moved).as_bytes(), board.cells()).is_none());
        }
    }
}

//! How a user's file spells a board, so that its transforms can be spelled alike.

use std::borrow::Cow;
use std::ops::Range;

use serde::de::IgnoredAny;
use sudoku_core::Puzzle;

/// The blank marks that are recognised again. The later ones stand beside digits without quotes.
const BLANKS: [&str; 21] = [
    ".", "0", "null", "_", "*", "x", "X", "-", "?", "-1", "None", "NaN", "nan", "\".\"", "\"\"",
    "\"_\"", "\"0\"", "\" \"", "'.'", "''", "'_'",
];

/// A board's text with its cells taken out.
pub(super) struct Spelling<'a> {
    /// What stands before each cell, and after the last. Empty if that is nothing throughout.
    gaps: Vec<Cow<'a, [u8]>>,
    blank: Cow<'a, [u8]>,
}

impl<'a> Spelling<'a> {
    /// 81 characters, with dots.
    pub(super) const PLAIN: Self = Self {
        gaps: Vec::new(),
        blank: Cow::Borrowed(b"."),
    };

    /// A field for each cell.
    pub(super) fn in_fields(delimiter: u8, blank: Vec<u8>) -> Self {
        let gap = |at| {
            Cow::Owned(if at % 81 == 0 {
                Vec::new()
            } else {
                vec![delimiter]
            })
        };
        Self {
            gaps: (0..=81).map(gap).collect(),
            blank: blank.into(),
        }
    }

    /// The way in which `text` spells `board`, if its cells can be told from the rest.
    pub(super) fn of(text: &'a [u8], board: &Puzzle) -> Option<Self> {
        BLANKS.iter().find_map(|blank| match *blank.as_bytes() {
            [mark] if text == board.to_ascii(mark) => Some(Self {
                gaps: Vec::new(),
                blank: blank.as_bytes().into(),
            }),
            _ if text.len() == 81 => None,
            _ => Self::around(text, &spans(text, board, blank.as_bytes())?, board),
        })
    }

    /// The spelling whose cells are at `spans`, unless digits and blanks can't trade places there.
    pub(super) fn around(text: &'a [u8], spans: &[Range<usize>], board: &Puzzle) -> Option<Self> {
        let is_quote = |at: usize| matches!(text.get(at), Some(b'"' | b'\''));
        let is_quoted =
            |span: &Range<usize>| is_quote(span.start.wrapping_sub(1)) && is_quote(span.end);
        let starts = spans.iter().map(|span| span.start).chain([text.len()]);
        let ends = [0].into_iter().chain(spans.iter().map(|span| span.end));
        let blank = board.digits().iter().position(|&digit| digit == 0);
        (spans
            .iter()
            .all(|span| is_quoted(span) == is_quoted(&spans[0])))
        .then(|| Self {
            gaps: ends
                .zip(starts)
                .map(|(end, start)| text[end..start].into())
                .collect(),
            blank: blank
                .map_or(&b"."[..], |cell| &text[spans[cell].clone()])
                .into(),
        })
    }

    /// Whether every transform of `board`, spelled this way, is a JSON value.
    pub(super) fn stays_json(&self, board: &Puzzle) -> bool {
        let is_string = self.gaps.first().is_some_and(|gap| gap.starts_with(b"\""));
        let mut emptied = Vec::new();
        is_string || !board.digits().contains(&0) || {
            self.write(&Puzzle::EMPTY, &mut emptied);
            serde_json::from_slice::<IgnoredAny>(&emptied).is_ok()
        }
    }

    /// The same spelling within a string or a quoted field.
    pub(super) fn escaped(self, escape: impl Fn(&[u8]) -> Vec<u8>) -> Spelling<'static> {
        Spelling {
            gaps: self.gaps.iter().map(|gap| escape(gap).into()).collect(),
            blank: escape(&self.blank).into(),
        }
    }

    pub(super) fn write(&self, board: &Puzzle, out: &mut Vec<u8>) {
        let Some((first, gaps)) = self.gaps.split_first() else {
            return out.extend_from_slice(&board.to_ascii(self.blank[0]));
        };
        out.extend_from_slice(first);
        for (&digit, gap) in board.digits().iter().zip(gaps) {
            match digit {
                0 => out.extend_from_slice(&self.blank),
                _ => out.push(b'0' + digit),
            }
            out.extend_from_slice(gap);
        }
    }
}

/// Where `text` has digits and blanks, if those are exactly the board's cells.
fn spans(text: &[u8], board: &Puzzle, blank: &[u8]) -> Option<Vec<Range<usize>>> {
    let (mut spans, mut cells, mut at) = (Vec::with_capacity(81), board.digits().iter(), 0);
    while at < text.len() {
        let (digit, length) = match text[at] {
            byte @ b'1'..=b'9' => (byte - b'0', 1),
            _ if text[at..].starts_with(blank) => (0, blank.len()),
            _ => {
                at += 1;
                continue;
            }
        };
        cells.next().filter(|&&cell| cell == digit)?;
        spans.push(at..at + length);
        at += length;
    }
    cells.next().is_none().then_some(spans)
}

#[cfg(test)]
mod tests {
    use sudoku_core::{Grid, Transform};

    use super::*;

    #[test]
    fn a_transform_is_spelled_like_its_original() {
        let board = Puzzle::new(Grid::first().digits().map(|digit| digit % 9)).unwrap();
        let moved = Transform::from_seed(1, 1).apply(&board);
        let spellings: [fn(&Puzzle) -> String; 8] = [
            |board| board.to_string(),
            |board| board.to_string().replace('.', "0"),
            |board| format!("=\"{board}\"").replace('.', "_"),
            |board| format!("{:?}", board.digits().as_chunks::<9>().0),
            |board| format!("{:?}", board.digits()).replace('0', "null"),
            |board| format!("{:?}", board.digits()).replace('0', "-1"),
            |board| format!("{:?}", board.digits()).replace('0', "\".\""),
            |board| format!("{:?}", board.digits()).replace('0', "''"),
        ];
        for spell in spellings {
            let (text, mut out) = (spell(&board), Vec::new());
            Spelling::of(text.as_bytes(), &board)
                .unwrap()
                .write(&moved, &mut out);
            assert_eq!(String::from_utf8(out).unwrap(), spell(&moved));
        }
        assert!(Spelling::of(moved.to_string().as_bytes(), &board).is_none());
    }
}

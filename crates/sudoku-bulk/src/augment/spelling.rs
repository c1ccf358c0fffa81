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

/// The character for each digit from 1, or none if they are written as numbers.
type Alphabet = Option<&'static [u8; 16]>;

const ALPHABETS: [&[u8; 16]; 6] = [
    b"123456789ABCDEFG",
    b"123456789abcdefg",
    b"123456789ABCDEF0",
    b"123456789abcdef0",
    b"ABCDEFGHIJKLMNOP",
    b"abcdefghijklmnop",
];

/// A board's text with its cells taken out.
pub(super) struct Spelling<'a> {
    /// What stands before the first cell, and after the last.
    ends: [Cow<'a, [u8]>; 2],
    /// What stands between the cells. Empty if the board is one run of characters.
    gaps: Vec<Cow<'a, [u8]>>,
    blank: Cow<'a, [u8]>,
    alphabet: Alphabet,
}

impl<'a> Spelling<'a> {
    /// A character for each cell, with dots.
    pub(super) const PLAIN: Self = Self {
        ends: [Cow::Borrowed(b""), Cow::Borrowed(b"")],
        gaps: Vec::new(),
        blank: Cow::Borrowed(b"."),
        alphabet: Some(ALPHABETS[0]),
    };

    /// A field for each cell of `board`, which `field` gives.
    pub(super) fn in_fields<'b>(
        board: &[u8],
        field: impl Fn(usize) -> &'b [u8],
        delimiter: u8,
        blank: Vec<u8>,
    ) -> Self {
        Self {
            gaps: vec![vec![delimiter].into(); board.len() - 1],
            blank: blank.into(),
            alphabet: alphabet(board, field, false),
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
        let spelled = |cell: usize| &text[spans[cell].clone()];
        let blank = board.iter().position(|&digit| digit == 0).map(spelled);
        let gap = |pair: &[Range<usize>]| Cow::from(&text[pair[0].end..pair[1].start]);
        let gaps = Vec::from_iter(spans.windows(2).map(gap));
        let alphabet = alphabet(board, spelled, gaps.iter().any(|gap| gap.is_empty()));
        Some(Self {
            ends: [text[..first.start].into(), text[last.end..].into()],
            gaps,
            blank: blank.unwrap_or(b".").into(),
            alphabet,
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
            alphabet: self.alphabet,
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
            match (digit, self.alphabet) {
                (0, _) => out.extend_from_slice(&self.blank),
                (_, Some(alphabet)) => out.push(alphabet[usize::from(digit) - 1]),
                (10.., None) => out.extend([b'1', b'0' + digit - 10]),
                (_, None) => out.push(b'0' + digit),
            }
            out.extend_from_slice(gap);
        }
    }
}

/// The first alphabet that spells the digits of `board` as they are `spelled`. Cells that stand
/// apart and have no letter are numbers.
fn alphabet<'a>(board: &[u8], spelled: impl Fn(usize) -> &'a [u8], is_run: bool) -> Alphabet {
    let clues = || (0..board.len()).filter(|&cell| board[cell] != 0);
    let is_letter = |cell| matches!(spelled(cell).trim_ascii(), [b'A'..=b'Z' | b'a'..=b'z']);
    (is_run || clues().any(is_letter)).then_some(())?;
    let fits = |alphabet: &&[u8; 16]| {
        clues().all(|cell| spelled(cell).trim_ascii() == [alphabet[usize::from(board[cell]) - 1]])
    };
    ALPHABETS.into_iter().find(fits).or(Some(ALPHABETS[0]))
}

/// Where `text` has digits and blanks, if those are exactly the board's cells.
fn spans(text: &[u8], cells: &[u8], blank: &[u8]) -> Option<Vec<Range<usize>>> {
    let is_large = cells.len() == Size::Sixteen.cells();
    let is_lettered = is_large && !text.iter().any(|byte| matches!(byte, b'1'..=b'9'));
    let mut at = 0;
    let mut spans = Vec::with_capacity(cells.len());
    while at < text.len() {
        let next = cells.get(spans.len()).copied().unwrap_or(0);
        let (digit, length) = match text[at..] {
            [b'1', last @ b'0'..=b'6', ..] if next > 9 => (last - b'0' + 10, 2),
            [byte @ b'1'..=b'9', ..] => (byte - b'0', 1),
            _ if text[at..].starts_with(blank) => (0, blank.len()),
            [b'0', ..] if is_large && next == 16 => (next, 1),
            [letter, ..] if is_lettered && letter.to_ascii_uppercase() == b'@' + next => (next, 1),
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
    fn a_large_board_keeps_its_alphabet() {
        let board = Vec::from_iter((0..256).map(|cell| (cell % 17) as u8));
        let moved = Vec::from_iter(board.iter().rev().copied());
        for alphabet in ALPHABETS {
            let marks = [b".", &alphabet[..]].concat();
            let spell =
                |cells: &[u8]| Vec::from_iter(cells.iter().map(|&it| marks[usize::from(it)]));
            let (text, mut out) = (spell(&board), Vec::new());
            Spelling::of(&text, &board).unwrap().write(&moved, &mut out);
            assert_eq!(out, spell(&moved));
        }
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

//! Boards given cell by cell: `r1c2=5`, `(1, 2): 5`, `[1, 2, 5]` or `{"row": 1, "col": 2, …}`.

use crate::board::{Cells, Shape};

const NAMES: [(&str, u8); 11] = [
    ("r", b'r'),
    ("row", b'r'),
    ("c", b'c'),
    ("col", b'c'),
    ("column", b'c'),
    ("v", b'v'),
    ("val", b'v'),
    ("value", b'v'),
    ("digit", b'v'),
    ("num", b'v'),
    ("number", b'v'),
];
/// Words that may stand between a cell and its digit.
const LINKS: [&str; 6] = ["is", "be", "must", "and", "cell", "cells"];
/// The forms of a placement, in which `R`, `C` and `V` are its numbers. [`token`] has the rest.
const FORMS: [&str; 13] = [
    "rRcCvV", "rRvVcC", "cCrRvV", "cCvVrR", "vVrRcC", "vVcCrR", "rRcC=V", "rRcC)=V", "rRcCV",
    "(RC)=V", "(R)(C)=V", "RC=V", "(RCV)",
];

pub(crate) struct Placements {
    /// Row, column and digit, as they are written.
    list: Vec<[u8; 3]>,
    /// Whether the text holds other words or numbers.
    pub(crate) has_more: bool,
    /// Whether any of those stand between placements, as they do in reasoning.
    is_scattered: bool,
    /// Whether some are bare numbers, which are as often counted from 0 as from 1.
    has_bare: bool,
    shape: Shape,
}

/// A token's kind, and its value if it is a number (`#`) or a letter that may be a digit.
fn token(bytes: &[u8], shape: Shape) -> Option<(u8, Option<u8>)> {
    let word = str::from_utf8(bytes).unwrap_or_default();
    let is = |name: &str| word.eq_ignore_ascii_case(name);
    Some(match bytes[0] {
        b'0'..=b'9' => (b'#', word.parse().ok().filter(|&it| shape.allows(&[it]))),
        b'(' | b'[' => (b'(', None),
        b')' | b']' => (b')', None),
        // The last is the middle byte of an arrow.
        b':' | b'=' | b'>' | 0x86 => (b'=', None),
        // `!=` and `≠`, whose middle byte this is, rule a digit out.
        b'!' | 0x89 => (b'?', None),
        _ if LINKS.into_iter().any(is) => (b'=', None),
        first if first.is_ascii_alphabetic() => {
            let name = NAMES.iter().find(|(name, _)| is(name));
            let digit = shape.cell(first.into()).filter(|_| word.len() == 1);
            (name.map_or(b'?', |name| name.1), digit)
        }
        _ => return None,
    })
}

impl Placements {
    /// Whether the first word may be part of a placement, which spares most prose the search.
    pub(crate) fn may_start(text: &str, shape: Shape) -> bool {
        let mut words = text.as_bytes().split(|byte| !byte.is_ascii_alphabetic());
        let first = words.find(|word| word.len() > 1);
        first
            .and_then(|word| token(word, shape))
            .is_none_or(|(kind, _)| kind != b'?')
    }

    pub(crate) fn new(text: &str, shape: Shape) -> Self {
        let is_alike = |a: &u8, b: &u8| {
            a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && (*a > b'9') == (*b > b'9')
        };
        let mut tokens: Vec<(u8, Option<u8>)> = Vec::new();
        for line in text.lines() {
            let start = tokens.len();
            for next in line.as_bytes().chunk_by(is_alike) {
                let last = tokens.last().map_or(b'=', |last| last.0);
                // A link matters only after a cell.
                tokens
                    .extend(token(next, shape).filter(|it| it.0 != b'=' || b"#)".contains(&last)));
            }
            if let [(b'#', _), (b'#', _), (b'#', _)] = tokens[start..] {
                tokens.insert(start, (b'(', None));
                tokens.push((b')', None));
            }
        }
        let (mut list, mut has_more, mut has_bare) = (Vec::new(), false, false);
        let (mut rest, mut was_interrupted, mut is_scattered) = (&tokens[..], false, false);
        while let [(kind, _), ..] = rest {
            let found = (FORMS.iter()).find_map(|form| Some((form, placement(form, rest)?)));
            list.extend(found.map(|(_, placement)| placement));
            has_bare |= found.is_some_and(|(form, _)| !form.contains('r'));
            let is_other = found.is_none() && !b"()=".contains(kind);
            has_more |= is_other;
            is_scattered |= was_interrupted && found.is_some();
            was_interrupted |= is_other && !list.is_empty();
            rest = &rest[found.map_or(1, |(form, _)| form.len())..];
        }
        Self {
            list,
            has_more,
            is_scattered,
            has_bare,
            shape,
        }
    }

    /// The digit of each cell that is named, if rows and columns count from `first`.
    fn cells(&self, first: u8) -> Option<Vec<Option<u8>>> {
        let side = self.shape.side();
        let index =
            |number: u8| Some(usize::from(number.checked_sub(first)?)).filter(|&it| it < side);
        let mut cells = vec![None; side * side];
        for &[row, column, digit] in &self.list {
            cells[index(row)? * side + index(column)?] = Some(digit);
        }
        Some(cells)
    }

    /// The puzzle with these clues, if they are enough and can be read in only one way.
    pub(crate) fn puzzle(&self) -> Option<Cells> {
        let cells = match (self.cells(1), self.cells(0)) {
            (Some(_), Some(_)) if self.has_bare => return None,
            (from_one, from_zero) => from_one.or(from_zero)?,
        };
        let count = cells.iter().flatten().count();
        // Where blanks are left out, a 0 would be a digit.
        let has_zero = cells.contains(&Some(0)) && count < cells.len();
        (count == self.list.len() && count > cells.len() / 5 && !has_zero && !self.is_scattered)
            .then(|| Cells(cells.iter().map(|cell| cell.unwrap_or(0)).collect()))
    }

    /// `puzzle` with these digits, if every blank gets one. The last word on a cell counts.
    pub(crate) fn fill(&self, puzzle: &[u8]) -> Option<Cells> {
        (!self.list.is_empty()).then_some(())?;
        [1, 0].into_iter().find_map(|first| {
            let cells = self.cells(first)?.into_iter().zip(puzzle);
            Cells::collect(cells.map(|(digit, &clue)| digit.or((clue != 0).then_some(clue))))
        })
    }
}

/// Whether the numbers of `text` are rows, columns and digits, though they could be these `symbols`
/// of a board. They then name no cell twice, and as a board would break the rules.
pub(crate) fn are_triples(text: &str, symbols: &[u8], shape: Shape) -> bool {
    let is_list = || {
        let found = Placements::new(text, shape);
        let cells = found.cells(1).or_else(|| found.cells(0));
        let count = cells.iter().flatten().flatten().count();
        !found.has_more && count == found.list.len() && 3 * count >= symbols.len()
    };
    text.contains([']', ')', '\n'])
        && !shape.settle(symbols).is_ok_and(|it| !shape.has_clash(&it))
        && is_list()
}

/// The row, column and digit at the start of `tokens`, if they have this form.
fn placement(form: &str, tokens: &[(u8, Option<u8>)]) -> Option<[u8; 3]> {
    let mut numbers = [0; 3];
    for (wanted, &(kind, number)) in form.bytes().zip(tokens.get(..form.len())?) {
        match b"RCV".iter().position(|&slot| slot == wanted) {
            Some(slot) if kind == b'#' || slot == 2 => numbers[slot] = number?,
            _ if kind == wanted => {}
            _ => return None,
        }
    }
    Some(numbers)
}

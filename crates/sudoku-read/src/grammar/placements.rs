//! Boards given cell by cell: `r1c2=5`, `(1, 2): 5`, `[1, 2, 5]` or `{"row": 1, "col": 2, …}`.

use sudoku_sizes::Size;

use super::alphabet::{is_among, settle, symbol, value, words};
use crate::board::{Cells, are_cells, has_clash, has_clash_in_lines};

/// The forms of a placement, in which `R`, `C` and `V` are its numbers. [`token`] has the rest.
const FORMS: [&str; 13] = [
    "rRcCvV", "rRvVcC", "cCrRvV", "cCvVrR", "vVrRcC", "vVcCrR", "rRcC=V", "rRcC)=V", "rRcCV",
    "(RC)=V", "(R)(C)=V", "RC=V", "(RCV)",
];

pub(crate) struct Placements {
    /// Row, column and digit, as they are written.
    pub(crate) list: Vec<[u8; 3]>,
    /// Whether the text holds other words or numbers.
    has_more: bool,
    /// Whether any of those stand between placements, as they do in reasoning.
    pub(super) is_scattered: bool,
    /// Whether some are bare numbers, which are as often counted from 0 as from 1.
    has_bare: bool,
    size: Size,
}

/// A token's kind, and its value if it is a number (`#`) or a letter that may be a digit.
fn token(bytes: &[u8], size: Size) -> Option<(u8, Option<u8>)> {
    let word = str::from_utf8(bytes).unwrap_or_default();
    let digit = || {
        symbol(bytes[0].into(), size)
            .map(value)
            .filter(|_| word.len() == 1)
    };
    Some(match bytes[0] {
        b'0'..=b'9' => (b'#', word.parse().ok().filter(|&it| are_cells(&[it], size))),
        b'(' | b'[' => (b'(', None),
        b')' | b']' => (b')', None),
        // The last is the middle byte of an arrow.
        b':' | b'=' | b'>' | 0x86 => (b'=', None),
        // `!=` and `≠`, whose middle byte this is, rule a digit out.
        b'!' | 0x89 => (b'?', None),
        first if !first.is_ascii_alphabetic() => return None,
        _ if is_among(word, "is be must and cell cells") => (b'=', None),
        _ if is_among(word, "r row") => (b'r', None),
        _ if is_among(word, "c col column") => (b'c', digit()),
        _ if is_among(word, "v val value digit num number") => (b'v', None),
        _ => (b'?', digit()),
    })
}

impl Placements {
    /// The puzzle, if `text` is nothing but a list of its clues.
    pub(super) fn alone(text: &str, size: Size) -> Option<Cells> {
        // The first word spares most prose the search.
        let mut words = text.as_bytes().split(|byte| !byte.is_ascii_alphabetic());
        let first = words.find(|word| word.len() > 1);
        let is_prose = first
            .and_then(|it| token(it, size))
            .is_some_and(|it| it.0 == b'?');
        let clues =
            (!is_prose && text.contains([']', ')', '=', ':'])).then(|| Self::new(text, size))?;
        clues.puzzle().filter(|_| !clues.has_more)
    }

    /// A puzzle whose clues are listed among other words.
    pub(super) fn among_words(text: &str, size: Size) -> Option<Cells> {
        (Self::new(text, size).puzzle()).filter(|it| !it.is_full() && !has_clash(it, size))
    }

    pub(crate) fn new(text: &str, size: Size) -> Self {
        let is_alike = |a: &u8, b: &u8| {
            a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && (*a > b'9') == (*b > b'9')
        };
        let mut tokens: Vec<(u8, Option<u8>)> = Vec::new();
        for line in text.lines() {
            let start = tokens.len();
            for next in line.as_bytes().chunk_by(is_alike) {
                let last = tokens.last().map_or(b'=', |last| last.0);
                // A link matters only after a cell.
                tokens.extend(token(next, size).filter(|it| it.0 != b'=' || b"#)".contains(&last)));
            }
            if let [(b'#', _), (b'#', _), (b'#', _)] = tokens[start..]
                && words(line).count() == 3
            {
                tokens.insert(start, (b'(', None));
                tokens.push((b')', None));
            }
        }
        // Beside placements that name their cells, three numbers are something else.
        let is_found =
            |form: &&str| (0..tokens.len()).any(|at| placement(form, &tokens[at..]).is_some());
        let named = &FORMS[..FORMS.len() - 1];
        let forms = if named.iter().any(is_found) {
            named
        } else {
            &FORMS
        };
        let (mut list, mut has_more, mut has_bare) = (Vec::new(), false, false);
        let (mut rest, mut was_interrupted, mut is_scattered) = (&tokens[..], false, false);
        while let [(kind, _), ..] = rest {
            let found = (forms.iter()).find_map(|form| Some((form, placement(form, rest)?)));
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
            size,
        }
    }

    /// The digit of each cell that is named, if rows and columns count from `first`.
    fn cells(&self, first: u8) -> Option<Vec<Option<u8>>> {
        let side = self.size.side();
        let index =
            |number: u8| Some(usize::from(number.checked_sub(first)?)).filter(|&it| it < side);
        let mut cells = vec![None; side * side];
        for &[row, column, digit] in &self.list {
            cells[index(row)? * side + index(column)?] = Some(digit);
        }
        Some(cells)
    }

    /// The puzzle with these clues, if they are enough and can be read in only one way.
    fn puzzle(&self) -> Option<Cells> {
        let cells = match (self.cells(1), self.cells(0)) {
            (Some(_), Some(_)) if self.has_bare => return None,
            (from_one, from_zero) => from_one.or(from_zero)?,
        };
        let count = cells.iter().flatten().count();
        // Where blanks are left out, a 0 would be a digit.
        let has_zero = cells.contains(&Some(0)) && count < cells.len();
        let board = Cells::from_iter(cells.iter().map(|cell| cell.unwrap_or(0)));
        let is_whole = count == self.list.len() && count > cells.len() / 5 && !self.is_scattered;
        (is_whole && !has_zero && are_cells(&board, self.size)).then_some(board)
    }

    /// `puzzle` with these digits, if every blank gets one. The last word on a cell counts.
    pub(super) fn fill(&self, puzzle: &[u8]) -> Option<Cells> {
        (!self.list.is_empty()).then_some(())?;
        // At 16×16, the digits may be A to P or 0 to F.
        let are_letters = self.list.iter().any(|placement| placement[2] > 16);
        let digit = |written: u8| match written {
            _ if are_letters => written.saturating_sub(9),
            0 if self.size.side() == 16 => 16,
            _ => written,
        };
        [1, 0].into_iter().find_map(|first| {
            let cells = self.cells(first)?.into_iter().zip(puzzle);
            (cells.map(|(it, &clue)| it.map(digit).or((clue != 0).then_some(clue)))).collect()
        })
    }
}

/// Whether the numbers of `text` are rows, columns and digits, though they could be these `symbols`
/// of a board. They then name no cell twice, and as a board would break even a jigsaw's rules.
pub(super) fn are_triples(text: &str, symbols: &[u8], size: Size) -> bool {
    let is_list = || {
        let found = Placements::new(text, size);
        let cells = found.cells(1).or_else(|| found.cells(0));
        let count = cells.iter().flatten().flatten().count();
        !found.has_more && count == found.list.len() && 3 * count >= symbols.len()
    };
    text.contains([']', ')', '\n'])
        && !settle(symbols, size).is_ok_and(|it| !has_clash_in_lines(&it, size))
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

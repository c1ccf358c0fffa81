//! What characters and words stand for. Only a whole board shows whether `0` is a blank or a digit,
//! and whether `A` is 10 or 1, so cells are read as symbols first and settled afterwards.

use sudoku_sizes::Size;

use crate::board::{Cells, are_cells};

/// The symbol of a written 0. Any other blank is 0, and any other number itself.
const ZERO: u8 = 32;
/// The symbol before that of `A`.
const LETTERS: u8 = 64;

/// What spreadsheets, data frames and our own commands write where they have no board.
const MISSING: &str = " nan na n/a <na> null none inf multiple gave-up #n/a #value! #ref! #num! \
    #div/0! #name? #null!";
/// How programs print a blank among cells that are written apart.
const BLANKS: &str = "-1 -1. -1.0 −1 none null nan";

const FROM_ZERO: &str =
    "the board has zeros beside other blanks, so its digits seem to start at 0; add 1 to each";
const MIXED: &str = "the board has both digits and letters after G";

/// Whether `word` is one of those in `list`, in either case.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    word.len() < 20 && list.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

pub(crate) fn is_missing(text: &str) -> bool {
    is_among(text.trim(), MISSING)
}

pub(super) fn is_blank_word(word: &str) -> bool {
    word.len() <= 4 && is_among(word, BLANKS)
}

/// Whether a character only sets cells apart or frames them.
pub(crate) fn is_spacer(mark: char) -> bool {
    matches!(mark, '|' | '!' | '/' | ',' | ';' | ':' | '+' | '=' | '~')
        || matches!(mark, '"' | '\'' | '[' | ']' | '(' | ')' | '─'..='╿')
        || matches!(mark, '\u{feff}' | '\u{200b}')
        || mark.is_whitespace()
}

pub(crate) fn is_empty(text: &str) -> bool {
    text.chars().all(is_spacer)
}

/// What stands between spacers.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_spacer).filter(|word| !word.is_empty())
}

/// What a symbol is in the usual alphabet, in which `A` is 10.
pub(super) fn value(symbol: u8) -> u8 {
    match symbol {
        ZERO => 0,
        LETTERS.. => symbol - LETTERS + 9,
        _ => symbol,
    }
}

#[inline]
pub(super) fn symbol(mark: char, size: Size) -> Option<u8> {
    let symbol = match mark {
        '1'..='9' => mark as u8 - b'0',
        '0' | '０' => ZERO,
        '.' | '_' | '-' | '*' | 'x' | 'X' | '?' | '·' | '•' | '□' | '–' | '—' => 0,
        '１'..='９' => (mark as u32 - '０' as u32) as u8,
        'A'..='P' | 'a'..='p' => mark.to_ascii_uppercase() as u8,
        _ => return None,
    };
    (are_cells(&[value(symbol)], size) || size.side() == 16).then_some(symbol)
}

/// A character's digit in the usual alphabet, or 0 for a blank mark.
pub(super) fn cell(mark: char, size: Size) -> Option<u8> {
    Some(value(symbol(mark, size)?)).filter(|&cell| are_cells(&[cell], size))
}

/// A field that holds one symbol. It may be empty, or a float as pandas and NumPy write them.
pub(super) fn lone_symbol(field: &str, size: Size) -> Option<u8> {
    let field = field.trim_matches(is_spacer);
    let mut marks = field.chars();
    match (marks.next(), marks.next()) {
        (None, _) => Some(0),
        (Some(mark), None) => symbol(mark, size),
        (Some('0'..='9'), Some('.' | 'e' | 'E')) | (Some('1'), Some('0'..='6')) => {
            let number: f64 = field.parse().ok()?;
            let digit = (0..=size.side() as u8).find(|&digit| f64::from(digit) == number)?;
            Some(if digit == 0 { ZERO } else { digit })
        }
        // Beside numbers of two digits, the others may be padded to their width.
        _ if size.side() > 9 && matches!(field, ".." | "__" | "--") => Some(0),
        (Some('0'), Some(last @ '0'..='9')) if size.side() > 9 && field.len() == 2 => {
            symbol(last, size)
        }
        _ => is_blank_word(field).then_some(0),
    }
}

/// The same in the usual alphabet.
pub(crate) fn lone_cell(field: &str, size: Size) -> Option<u8> {
    Some(value(lone_symbol(field, size)?)).filter(|&cell| are_cells(&[cell], size))
}

/// All the items, if they are `count` and none is missing.
pub(crate) fn exactly(count: usize, items: impl Iterator<Item = Option<u8>>) -> Option<Cells> {
    let found: Option<Cells> = items.take(count + 1).collect();
    found.filter(|found| found.len() == count)
}

/// The board that these symbols spell. In 0 to F, the 0 becomes 16 and the rest stay, so that a
/// puzzle without a 0 still fits its solution.
pub(super) fn settle(symbols: &[u8], size: Size) -> Result<Cells, String> {
    let read = |cell: fn(u8) -> u8| Cells::from_iter(symbols.iter().copied().map(cell));
    let cells = Cells::from_iter(symbols.iter().copied().map(value));
    if !are_cells(&cells, size) {
        return match symbols.iter().any(|symbol| (1..ZERO).contains(symbol)) {
            true => Err(MIXED.to_owned()),
            false => Ok(read(|symbol| symbol.saturating_sub(LETTERS))),
        };
    }
    let zeros = symbols.iter().filter(|&&symbol| symbol == ZERO).count();
    let has_letters = symbols.iter().any(|&symbol| symbol > LETTERS);
    let (has_blanks, has_top) = (symbols.contains(&0), cells.contains(&(size.side() as u8)));
    // A puzzle with so few blanks would show its largest digit.
    if size.side() == 16 && has_letters && !has_top && (has_blanks || zeros <= 32) {
        Ok(read(|it| if it == ZERO { 16 } else { value(it) }))
    } else if zeros > 0 && has_blanks && (has_letters || !has_top) {
        Err(FROM_ZERO.to_owned())
    } else {
        Ok(cells)
    }
}

/// A board in the usual alphabet, in which `!` stands for a number that is no cell.
pub(crate) fn spell(board: &[u8], blank: u8, size: Size) -> Vec<u8> {
    let digits = &b"123456789ABCDEFG"[..size.side()];
    let digit = |cell: u8| *digits.get(usize::from(cell) - 1).unwrap_or(&b'!');
    Vec::from_iter(
        board
            .iter()
            .map(|&it| if it == 0 { blank } else { digit(it) }),
    )
}

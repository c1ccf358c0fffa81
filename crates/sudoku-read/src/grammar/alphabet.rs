//! What a character stands for. Only a whole board shows whether `0` is a blank or a digit, and
//! whether `A` is 10 or 1, so cells are read as symbols first and settled afterwards.

use crate::board::{Cells, Shape};

/// The symbol of a written 0. Any other blank is 0, and any other number itself.
pub(crate) const ZERO: u8 = 32;
/// The symbol before that of `A`.
const LETTERS: u8 = 64;

const FROM_ZERO: &str =
    "the board has zeros beside other blanks, so its digits seem to start at 0; add 1 to each";
const MIXED: &str = "the board has both digits and letters after G";

/// What a symbol is in the usual alphabet, in which `A` is 10.
pub(crate) fn value(symbol: u8) -> u8 {
    match symbol {
        ZERO => 0,
        LETTERS.. => symbol - LETTERS + 9,
        _ => symbol,
    }
}

/// Whether each symbol follows the one before, as the numbers or letters above columns do.
pub(crate) fn count_up(symbols: impl Iterator<Item = u8>) -> bool {
    symbols.map(value).is_sorted_by(|a, b| a + 1 == *b)
}

impl Shape {
    #[inline]
    pub(crate) fn symbol(self, character: char) -> Option<u8> {
        match character {
            '1'..='9' => {
                Some(character as u8 - b'0').filter(|&digit| usize::from(digit) <= self.side())
            }
            '.' => Some(0),
            _ => self.rarer_symbol(character),
        }
    }

    fn rarer_symbol(self, character: char) -> Option<u8> {
        let symbol = match character {
            '0' | '０' => ZERO,
            '１'..='９' => (character as u32 - '０' as u32) as u8,
            'A'..='P' | 'a'..='p' => character.to_ascii_uppercase() as u8,
            '_' | '-' | '*' | 'x' | 'X' | '?' | '·' | '•' | '□' | '–' | '—' => 0,
            _ => return None,
        };
        (self.side() == 16 || self.allows(&[value(symbol)])).then_some(symbol)
    }

    /// A character's digit in the usual alphabet, or 0 for a blank mark.
    pub(crate) fn cell(self, character: char) -> Option<u8> {
        (self.symbol(character).map(value)).filter(|&cell| self.allows(&[cell]))
    }

    /// The board that these symbols spell. In 0 to F, the 0 becomes 16 and the rest stay, so that a
    /// puzzle without a 0 still fits its solution.
    pub(crate) fn settle(self, symbols: &[u8]) -> Result<Cells, String> {
        let read = |cell: fn(u8) -> u8| Cells(symbols.iter().map(|&symbol| cell(symbol)).collect());
        let cells = read(value);
        if !self.allows(&cells) {
            return match symbols.iter().any(|symbol| (1..ZERO).contains(symbol)) {
                true => Err(MIXED.to_owned()),
                false => Ok(read(|symbol| symbol.saturating_sub(LETTERS))),
            };
        }
        let zeros = symbols.iter().filter(|&&symbol| symbol == ZERO).count();
        let has_letters = symbols.iter().any(|&symbol| symbol > LETTERS);
        let (has_blanks, has_top) = (symbols.contains(&0), cells.contains(&(self.side() as u8)));
        // A puzzle with so few blanks would show its largest digit.
        if self.side() == 16 && has_letters && !has_top && (has_blanks || zeros <= 32) {
            Ok(read(
                |symbol| if symbol == ZERO { 16 } else { value(symbol) },
            ))
        } else if zeros > 0 && has_blanks && (has_letters || !has_top) {
            Err(FROM_ZERO.to_owned())
        } else {
            Ok(cells)
        }
    }
}

//! Cells, and what a text that is made of them seems to be.

use crate::board::{Cells, Shape};
use crate::grammar::alphabet::{ZERO, value};

/// What spreadsheets, data frames and our own commands write where they have no board.
const MISSING: &[&str] = &[
    "", "nan", "na", "n/a", "<na>", "null", "none", "inf", "multiple", "gave-up", "#n/a",
    "#value!", "#ref!", "#num!", "#div/0!", "#name?", "#null!",
];

/// How programs print a blank among cells that are written apart.
const BLANK_WORDS: [&str; 7] = ["-1", "-1.", "-1.0", "−1", "none", "null", "nan"];

/// What a field seems to hold.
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
    pub(crate) fn of_board(board: &[u8]) -> Self {
        if board.contains(&0) {
            Self::Puzzle
        } else {
            Self::Full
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

/// Whether a character only sets cells apart or frames them.
pub(crate) fn is_spacer(character: char) -> bool {
    character.is_whitespace()
        || matches!(
            character,
            '|' | '!' | '/' | ',' | ';' | ':' | '+' | '=' | '~' | '"' | '\''
        )
        || matches!(
            character,
            '[' | ']' | '(' | ')' | '─'..='╿' | '\u{feff}' | '\u{200b}'
        )
}

/// Whether spacers cut the text into groups of one length. If they don't, a short board may have
/// been made up to its length by whatever follows it, such as a rating.
pub(crate) fn is_evenly_grouped(text: &str) -> bool {
    let groups = text.split(is_spacer).filter(|group| !group.is_empty());
    let mut lengths = groups.map(|group| group.chars().count());
    let first = lengths.next();
    lengths.all(|length| Some(length) == first)
}

pub(crate) fn is_date(word: &str) -> bool {
    let parts = word.split(['-', '/', '.']);
    let lengths: Option<Vec<usize>> = parts
        .map(|part| part.parse::<u16>().ok().map(|_| part.len()))
        .collect();
    matches!(lengths.as_deref(), Some([4, 2, 2] | [2, 2, 4]))
}

fn is_blank_word(word: &str) -> bool {
    word.len() <= 4
        && BLANK_WORDS
            .iter()
            .any(|blank| word.eq_ignore_ascii_case(blank))
}

pub(crate) fn is_missing(text: &str) -> bool {
    MISSING
        .iter()
        .any(|word| text.trim().eq_ignore_ascii_case(word))
}

impl Shape {
    /// Text with this many cells was meant as a board. At 9×9 that is 40, and a rank has 22 digits.
    pub(crate) fn many_cells(self) -> usize {
        self.cells() / 2
    }

    pub(crate) fn content(self, text: &[u8]) -> Content {
        if let Some(board) = self.board(text) {
            return Content::of_board(&board);
        }
        if text.len() < self.many_cells() && !text.iter().any(|byte| matches!(byte, b'+' | b'.')) {
            return Content::Other;
        }
        let text = String::from_utf8_lossy(text);
        let text = text.trim();
        let is_hash = [40, 56, 64, 96, 128].contains(&text.len())
            && text.bytes().all(|byte| byte.is_ascii_hexdigit())
            && text.bytes().any(|byte| byte.is_ascii_alphabetic());
        let (cells, others) = self.tally(text);
        match (cells >= self.many_cells() && cells >= others && !is_hash && !is_date(text))
            || self.is_huge_float(text)
            || (text.matches(',').nth(self.many_cells()).is_some()
                && self.bare_board(text).is_some())
        {
            true => Content::Damaged,
            false => Content::Other,
        }
    }

    /// How many characters are cells, and how many are neither cells nor spacers.
    pub(crate) fn tally(self, text: &str) -> (usize, usize) {
        let marks = text.chars().filter(|&character| !is_spacer(character));
        marks.fold((0, 0), |(cells, others), character| {
            match self.cell(character) {
                Some(_) => (cells + 1, others),
                None => (cells, others + 1),
            }
        })
    }

    /// Like [`Self::tally`], but on a large board a number that stands apart is one cell.
    pub(crate) fn tally_numbers(self, text: &str) -> (usize, usize) {
        let words = || text.split(is_spacer).filter(|word| !word.is_empty());
        match self.side() > 9 && words().all(|word| self.lone_symbol(word).is_some()) {
            true => (words().count(), 0),
            false => self.tally(text),
        }
    }

    /// Whether a text has words, so that it isn't just a board or what is left of one.
    pub(crate) fn is_prose(self, text: &str) -> bool {
        let is_word = |word: &str| word.len() >= 3 && !is_blank_word(word);
        (text.split(|mark: char| !mark.is_alphabetic() || self.cell(mark).is_some())).any(is_word)
            && !self.has_unknown_blank(text)
    }

    /// Whether this is a row or a board but for its blank mark, as in `53oo7oooo`.
    pub(crate) fn has_unknown_blank(self, text: &str) -> bool {
        let (cells, others) = self.tally(text);
        let mut strays = text
            .chars()
            .filter(|&mark| self.cell(mark).is_none() && !is_spacer(mark));
        let first = strays.next();
        [self.side(), self.cells()].contains(&(cells + others))
            && others >= 2
            && text.contains(|mark| matches!(mark, '1'..='9'))
            && strays.all(|mark| Some(mark) == first)
    }

    /// A field that holds one cell, in the usual alphabet.
    pub(crate) fn lone_cell(self, field: &str) -> Option<u8> {
        (self.lone_symbol(field).map(value)).filter(|&cell| self.allows(&[cell]))
    }

    /// A field that holds one symbol. It may be empty, or a float as pandas and numpy write them.
    pub(crate) fn lone_symbol(self, field: &str) -> Option<u8> {
        let field = field.trim_matches(is_spacer);
        let mut characters = field.chars();
        match (characters.next(), characters.next()) {
            (None, _) => Some(0),
            (Some(character), None) => self.symbol(character),
            (Some('0'..='9'), Some('.' | 'e' | 'E')) | (Some('1'), Some('0'..='6')) => {
                let number: f64 = field.parse().ok()?;
                let digit = (0..=self.side() as u8).find(|&digit| f64::from(digit) == number)?;
                Some(if digit == 0 { ZERO } else { digit })
            }
            // Beside numbers of two digits, the others may be padded to their width.
            (Some('0'), Some(last @ '0'..='9'))
            | (Some('.'), Some(last @ '.'))
            | (Some('_'), Some(last @ '_'))
            | (Some('-'), Some(last @ '-'))
                if self.side() > 9 && field.len() == 2 =>
            {
                self.symbol(last)
            }
            _ => is_blank_word(field).then_some(0),
        }
    }

    /// Exactly `count` symbols of a character each, among any spacers.
    pub(crate) fn marks(self, text: &str, count: usize) -> Option<Cells> {
        let marks = text.chars().filter(|&character| !is_spacer(character));
        Cells::collect(marks.take(count + 1).map(|mark| self.symbol(mark)))
            .filter(|symbols| symbols.len() == count)
    }

    /// Exactly `count` symbols, in groups of one length or written apart. Only nulls are no board.
    pub(crate) fn symbols(self, text: &str, count: usize) -> Option<Cells> {
        let marks = self.marks(text, count);
        (marks.filter(|_| is_evenly_grouped(text) && !self.is_huge_float(text))).or_else(|| {
            let words = text.split(is_spacer).filter(|word| !word.is_empty());
            let symbols = (words.clone().take(count + 1)).map(|word| self.lone_symbol(word));
            let is_null = || count == self.cells() && words.clone().all(is_missing);
            Cells::collect(symbols).filter(|symbols| symbols.len() == count && !is_null())
        })
    }

    /// Decodes digits and dots, as nearly every large file has them. The loop has no branches, so it
    /// compiles to vector code. [`Self::bare_board`] is its plain twin.
    #[inline(always)]
    pub(crate) fn decode_compact(self, text: &[u8], cells: &mut [u8]) -> bool {
        for (cell, &byte) in cells.iter_mut().zip(text) {
            *cell = if byte == b'.' {
                0
            } else {
                byte.wrapping_sub(b'0')
            };
        }
        let largest = usize::from(cells.iter().fold(0, |largest, &cell| cell.max(largest)));
        let has = |mark: u8| text.iter().fold(false, |has, &byte| has | (byte == mark));
        // Digits and ".0" are a number, and the bytes that follow 9 are no digits.
        !text.ends_with(b".0")
            && largest <= self.side().min(9)
            && (largest == self.side() || !(has(b'0') && has(b'.')))
    }

    pub(crate) fn compact_board(self, text: &[u8]) -> Option<Cells> {
        let mut cells = Cells::from_cells(
            text.get(..self.cells())
                .filter(|_| text.len() == self.cells())?,
        );
        self.decode_compact(text, &mut cells.0).then_some(cells)
    }

    /// `8.27652E+80`, `8,27652E+80` or `8276…3729.0`.
    pub(crate) fn is_huge_float(self, text: &str) -> bool {
        let is_digits =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        match text.split_once(['e', 'E']) {
            Some((mantissa, exponent)) => {
                // Without a sign or a point it is as likely to be a short hash.
                text.contains(['+', '.'])
                    && is_digits(&mantissa.replacen(['.', ','], "", 1))
                    && exponent.parse().is_ok_and(|power: usize| {
                        (self.many_cells()..=self.cells()).contains(&power)
                    })
            }
            None => (text.strip_suffix(".0"))
                .is_some_and(|whole| whole.len() >= self.many_cells() && is_digits(whole)),
        }
    }
}

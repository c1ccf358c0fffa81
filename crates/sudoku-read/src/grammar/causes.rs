//! Why a text is no board, in words that point to the remedy.

use sudoku_sizes::Size;
use sudoku_support::spelling::{option, option_with};

use crate::board::Shape;
use crate::error::excerpt;
use crate::grammar::cells::{is_missing, is_spacer};

pub(crate) const MISSING_BOARD: &str = "the board is missing";
pub(crate) const PENCIL_MARKS: &str = "this is a grid of pencil marks, which doesn't tell clues from other cells; export the puzzle itself";
pub(crate) const SIZES: &str = "the sizes are 4, 6, 9, 12 and 16, by ";
const READ_AS_TEXT: &str = "read the column as text";

impl Shape {
    /// Names the first character that is neither a cell nor a spacer.
    pub(crate) fn stray_character(self, text: &str) -> Option<String> {
        let stray = text
            .chars()
            .find(|&mark| self.symbol(mark).is_none() && !is_spacer(mark))?;
        Some(match stray.is_ascii_digit() {
            true => format!("{stray} is too large for a {self} board"),
            false => format!("{stray:?} is neither a digit nor a blank mark"),
        })
    }

    /// What follows the cause of an error, if boards with this many rows would explain it.
    pub(crate) fn other_size(self, side: usize) -> String {
        match Size::from_side(side).filter(|&size| size != self.size()) {
            Some(size) => format!("; for {size} boards, give {}", option_with("size", side)),
            None => format!("; {SIZES}{}", option("size")),
        }
    }

    /// Why [`Self::board`] doesn't take this text.
    pub(crate) fn why_no_board(self, text: &str) -> String {
        let text = text.trim();
        let (cells, others) = self.tally_numbers(text);
        let (marks, all) = (cells + others, self.cells());
        if text.is_empty() || (marks > all && text.split(is_spacer).all(is_missing)) {
            MISSING_BOARD.to_owned()
        } else if let Some(Err(cause)) = self.bare_board(text) {
            cause
        } else if self.is_pencil_marks(text) {
            PENCIL_MARKS.to_owned()
        } else if self.is_prose(text) && text.contains(char::is_whitespace) {
            format!("{} is not a board, and holds none", excerpt(text))
        } else if self.is_huge_float(text) {
            let number = excerpt(text);
            format!(
                "a spreadsheet or data frame turned the digits into a number, {number}; {READ_AS_TEXT}"
            )
        } else if (cells < others && !self.has_unknown_blank(text)) || is_missing(text) {
            format!("{} is not a board", excerpt(text))
        } else if marks != all && [16, 36, 81, 144, 256, 625].contains(&marks) {
            format!(
                "the board has {marks} cells, not {all}{}",
                self.other_size(marks.isqrt())
            )
        } else if let Some(stray) = self.stray_character(text) {
            stray
        } else if marks == all {
            format!("the {all} cells come in uneven groups, so some may belong to another field")
        } else if self.has_lost_zeros(text) {
            format!(
                "the board has too few digits, {cells} of {all}; a spreadsheet or data frame probably \
             took it for a number and dropped its leading zeros, so {READ_AS_TEXT}"
            )
        } else {
            format!(
                "the board has {}, not {all}",
                sudoku_support::count::of(marks as u64, "cell")
            )
        }
    }

    /// Whether cells list their candidates: as rising digits, or with a place for each digit.
    pub(crate) fn is_pencil_marks(self, text: &str) -> bool {
        let is_border = |word: &&str| word.chars().all(|mark| matches!(mark, '-' | '.' | '*'));
        let words = text.split(is_spacer).filter(|word| !is_border(word));
        let words = Vec::from_iter(words.map(|word| word.trim_matches(['{', '}'])));
        let rises = |word: &&str| {
            let digits = || word.bytes().filter(|&byte| byte != b'.');
            digits().all(|byte| matches!(byte, b'1'..=b'9')) && digits().is_sorted_by(|a, b| a < b)
        };
        let is_listed = [self.side(), self.cells()].contains(&words.len())
            && words.iter().all(rises)
            && words.iter().filter(|word| word.len() > 1).count() > 1;
        let has_own_place = |(at, byte): (usize, u8)| {
            b".0".contains(&byte) || usize::from(byte) == usize::from(b'1') + at % self.side()
        };
        is_listed
            || (text.len() == self.cells() * self.side()
                && text.bytes().enumerate().all(has_own_place))
    }

    fn has_lost_zeros(self, text: &str) -> bool {
        (self.many_cells()..self.cells()).contains(&text.len())
            && text.bytes().all(|byte| byte.is_ascii_digit())
            && text.find('0').is_some_and(|first| first > 0)
    }
}

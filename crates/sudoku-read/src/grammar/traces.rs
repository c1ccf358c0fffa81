//! Signs that a text which is no board was meant as one, or is something else.

use sudoku_sizes::Size;

use super::alphabet::{cell, is_blank_word, is_spacer, lone_symbol, words};

/// How many characters are cells, and how many are neither cells nor spacers.
pub(super) fn tally(text: &str, size: Size) -> (usize, usize) {
    let marks = text.chars().filter(|&mark| !is_spacer(mark));
    marks.fold((0, 0), |(cells, others), mark| match cell(mark, size) {
        Some(_) => (cells + 1, others),
        None => (cells, others + 1),
    })
}

/// Like [`tally`], but on a large board a number that stands apart is one cell.
pub(crate) fn tally_numbers(text: &str, size: Size) -> (usize, usize) {
    match size.side() > 9 && words(text).all(|word| lone_symbol(word, size).is_some()) {
        true => (words(text).count(), 0),
        false => tally(text, size),
    }
}

/// Whether spacers cut the text into groups of one length. If they don't, a short board may have
/// been made up to its length by whatever follows it, such as a rating.
pub(super) fn is_evenly_grouped(text: &str) -> bool {
    (words(text).map(|word| word.chars().count())).is_sorted_by(|a, b| a == b)
}

/// Whether a text has words, so that it isn't just a board or what is left of one.
pub(super) fn is_prose(text: &str, size: Size) -> bool {
    let mut runs = text.split(|mark: char| !mark.is_alphabetic() || cell(mark, size).is_some());
    runs.any(|run| run.len() >= 3 && !is_blank_word(run)) && !has_unknown_blank(text, size)
}

/// Whether this is a row or a board but for its blank mark, as in `53oo7oooo`.
pub(super) fn has_unknown_blank(text: &str, size: Size) -> bool {
    let is_stray = |&mark: &char| cell(mark, size).is_none() && !is_spacer(mark);
    text.chars().filter(is_stray).is_sorted_by(|a, b| a == b) && {
        let (cells, others) = tally(text, size);
        [size.side(), size.cells()].contains(&(cells + others))
            && others >= 2
            && text.contains(|mark| matches!(mark, '1'..='9'))
    }
}

/// Whether a text has a digit for each clue of a proper puzzle.
pub(super) fn has_many_digits(text: &str, size: Size) -> bool {
    text.bytes().filter(u8::is_ascii_digit).count() > size.cells() / 5
}

/// `8.27652E+80`, `8,27652E+80` or `8276…3729.0`.
pub(super) fn is_huge_float(text: &str, size: Size) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    let is_huge = |power: usize| power >= size.cells() / 2;
    match text.split_once(['e', 'E']) {
        // Without a sign or a point it is as likely to be a short hash.
        Some((mantissa, power)) => {
            (power.parse()).is_ok_and(|power| is_huge(power) && power <= size.cells())
                && text.contains(['+', '.'])
                && is_digits(&mantissa.replacen(['.', ','], "", 1))
        }
        None => (text.strip_suffix(".0")).is_some_and(|it| is_huge(it.len()) && is_digits(it)),
    }
}

pub(super) fn is_date(word: &str) -> bool {
    let length = |part: &str| part.parse::<u16>().ok().map(|_| part.len());
    let lengths: Option<Vec<_>> = word.split(['-', '/', '.']).map(length).collect();
    matches!(lengths.as_deref(), Some([4, 2, 2] | [2, 2, 4]))
}

/// Whether cells list their candidates: as rising digits, or with a place for each digit.
pub(super) fn is_pencil_marks(text: &str, size: Size) -> bool {
    let words = words(text).filter(|word| !word.chars().all(|mark| "-.*".contains(mark)));
    let words = Vec::from_iter(words.map(|word| word.trim_matches(['{', '}'])).take(999));
    let rises = |word: &&str| {
        let digits = || word.bytes().filter(|&byte| byte != b'.');
        digits().all(|byte| matches!(byte, b'1'..=b'9')) && digits().is_sorted_by(|a, b| a < b)
    };
    let is_listed = [size.side(), size.cells()].contains(&words.len())
        && words.iter().all(rises)
        && words.iter().filter(|word| word.len() > 1).count() > 1;
    let mut places = text.bytes().zip((b'1'..).take(size.side()).cycle());
    let has_places = text.len() == size.cells() * size.side();
    is_listed || (has_places && places.all(|(byte, digit)| [b'.', b'0', digit].contains(&byte)))
}

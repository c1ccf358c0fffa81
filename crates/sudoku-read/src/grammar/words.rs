//! Cuts a line into words of cells, and whatever comes between them.

use std::ops::Range;

use smallvec::SmallVec;
use sudoku_sizes::Size;

use super::alphabet::{cell, is_spacer, lone_cell, lone_symbol, symbol, value};
use super::markup::tag;
use super::traces::is_huge_float;

/// The most cells that follow each other in a line of boards.
const LONGEST_RUN: usize = 1 << 16;

/// A cell's symbol, and the bytes that spell it.
#[derive(Clone, Debug)]
pub(super) struct Mark {
    pub(super) symbol: u8,
    pub(super) span: Range<usize>,
}

pub(super) type Marks = SmallVec<[Mark; 9]>;

impl Mark {
    pub(super) fn new(symbol: u8, span: Range<usize>) -> Self {
        Self { symbol, span }
    }

    pub(super) fn is_blank(&self) -> bool {
        value(self.symbol) == 0
    }
}

/// The marks of a line, and each word's part of them, which is empty for prose.
pub(super) fn words(line: &str, size: Size) -> (Vec<Mark>, Vec<Range<usize>>) {
    let is_in_word = |mark: char| mark.is_alphanumeric() || cell(mark, size).is_some();
    let (mut marks, mut words, mut at) = (Vec::new(), Vec::new(), 0);
    // The words and marks up to the last prose. A run too short or too long for rows is dropped.
    let (mut kept, mut is_endless) = ((0, 0), false);
    while let Some(first) = line[at..].chars().next() {
        let ((before, rest), start) = (line.split_at(at), marks.len());
        let (word, after) = rest.split_at(rest.find(|it| !is_in_word(it)).unwrap_or(rest.len()));
        let mut length = word.len().max(first.len_utf8());
        if let Some((inside, whole)) = empty_item(before, rest) {
            marks.push(Mark::new(0, at + inside.start..at + inside.end));
            length = whole;
        } else if let Some(whole) = tag(rest.as_bytes(), "td th tr br") {
            at += whole;
            continue;
        } else if word == "hline" || is_spacer(first) || "&\\{}$`".contains(first) {
            // LaTeX and Markdown set cells apart with these.
            at += length;
            continue;
        } else if !word.is_empty() && !is_punctuation(before, word) && !is_label(word, after) {
            push_word(word, at, size, &mut marks);
        }
        let is_prose = marks.len() == start;
        is_endless |= marks.len() - kept.1 > LONGEST_RUN;
        if is_endless || (is_prose && start - kept.1 < size.side()) {
            words.truncate(kept.0);
            marks.truncate(kept.1);
        }
        if !is_prose && !is_endless {
            words.push(start..marks.len());
        } else if is_prose {
            words.extend(
                words
                    .last()
                    .is_none_or(|it: &Range<_>| !it.is_empty())
                    .then_some(marks.len()..marks.len()),
            );
            (kept, is_endless) = ((words.len(), marks.len()), false);
        }
        at += length;
    }
    (marks, words)
}

fn push_word(word: &str, at: usize, size: Size, marks: &mut Vec<Mark>) {
    let is_large = |text: &str| text.len() == 2 && lone_cell(text, size) > Some(9);
    // "6.0" and "-1" are cells only among others that are written apart, and "6.0" is also a
    // box's three cells. Dots and zeros never mix in a board, so that tells them apart.
    let is_number = (word.len() == 1 || (word.len() == 2 && size.box_columns() != 2))
        || word.strip_suffix('.').is_some_and(is_large)
        || word.contains(".0")
        || word.starts_with(['n', 'N']);
    // Many short words have no letter after P.
    let is_english = (2..size.side()).contains(&word.len())
        && word.contains(|mark| matches!(mark, 'h'..='p'))
        && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    if let Some(symbol) = is_number.then(|| lone_symbol(word, size)).flatten() {
        // The point of "4." may end a sentence, so it stays when the cell is rewritten.
        let digits = word.strip_suffix('.').filter(|digits| !digits.is_empty());
        marks.push(Mark::new(symbol, at..at + digits.unwrap_or(word).len()));
    } else if word.len() <= LONGEST_RUN
        && word.chars().all(|mark| symbol(mark, size).is_some())
        && !is_english
        && !is_huge_float(word, size)
    {
        // Full stops may end the rows: `070500620.259600000.…`
        let rows = || word.split_terminator('.');
        let has_stops = rows().count() == size.side() && rows().all(|it| it.len() == size.side());
        for (offset, mark) in word.char_indices().filter(|it| !has_stops || it.1 != '.') {
            let span = at + offset..at + offset + mark.len_utf8();
            marks.push(Mark::new(symbol(mark, size).unwrap_or(0), span));
        }
    }
}

/// The inside of `""` or `' '` in a list, or of `<td></td>`, and the length of it all.
fn empty_item(before: &str, rest: &str) -> Option<(Range<usize>, usize)> {
    let (open, close) = match rest.as_bytes() {
        [b'<', ..] => ("<td>", "</td>"),
        [b'"' | b'\'', ..] if before.trim_end().ends_with(['[', ',']) => (&rest[..1], &rest[..1]),
        _ => return None,
    };
    let inside = rest.strip_prefix(open)?;
    let after = inside
        .strip_prefix(' ')
        .unwrap_or(inside)
        .strip_prefix(close)?;
    let length = rest.len() - after.len();
    let is_item = open.len() > 1 || after.trim_start().starts_with([',', ']']);
    is_item.then(|| (open.len()..length - close.len(), length))
}

/// The mark that ends a sentence after a list.
fn is_punctuation(before: &str, word: &str) -> bool {
    matches!(word, "." | "?") && before.ends_with([']', ')', '$', '`'])
}

/// The 1 of `Row 1: …` or `{"1": …`.
fn is_label(word: &str, after: &str) -> bool {
    let is_gap = |rest: &str| rest.is_empty() || rest.starts_with([' ', '\t', '*', '[', '"']);
    word.len() <= 2
        && word.starts_with(|mark: char| mark.is_ascii_digit())
        && (after.trim_start_matches(['"', '\'']).strip_prefix(':')).is_some_and(is_gap)
}

/// Takes from words the marks around them that aren't their blanks, as in `**…**`, `…?` or `….`
pub(super) fn drop_punctuation(
    line: &str,
    marks: &[Mark],
    words: &mut [Range<usize>],
    needs_one: bool,
    size: Size,
) {
    let spelling = |at: usize| &line[marks[at].span.clone()];
    let is_digit = |&at: &usize| spelling(at).starts_with(char::is_alphanumeric);
    let (is_prose, side, all) = (words.iter().any(Range::is_empty), size.side(), size.cells());
    for index in 0..words.len() {
        let word = words[index].clone();
        if word.len() > (all / 2).max(side + 1) {
            let first = word.clone().find(is_digit).unwrap_or(word.end);
            let last = word.clone().rfind(is_digit).unwrap_or(word.start);
            let blank = (first..last).find(|&at| marks[at].is_blank()).map(spelling);
            let is_kept = |at: &usize| is_digit(at) || blank == Some(spelling(*at));
            let start = word.clone().find(is_kept).unwrap_or(word.start);
            let end = word.clone().rfind(is_kept).map_or(start, |at| at + 1);
            words[index] = match end - start {
                kept if is_prose && kept == all + 1 && ".?".contains(spelling(end - 1)) => {
                    start..end - 1
                }
                // All its blanks are at its ends.
                kept if word.len() == all && (1..all - 1).contains(&kept) => word,
                _ => start..end,
            };
        }
        let Range { start, end } = words[index];
        if end - start < 2 || spelling(end - 1) != "." {
            continue;
        }
        // A sentence may end with the last word of a board.
        let row = &marks[start..end - 1];
        let previous = index.checked_sub(1).map(|before| words[before].len());
        let usual = previous.filter(|&length| length > 1 || row.len() == 1);
        let is_like_others = Some(row.len()) == usual.or(needs_one.then_some(side));
        let is_last = words.get(index + 1).is_none_or(Range::is_empty);
        // A row's only dot is a full stop among words, or where the blanks are zeros.
        let is_row = row.len() == side
            && row.iter().all(|mark| mark.symbol != 0)
            && (is_prose || !is_last || row.iter().any(Mark::is_blank));
        if is_row || (is_last && is_like_others && (is_prose || needs_one)) {
            words[index].end -= 1;
        }
    }
}

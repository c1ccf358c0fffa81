//! Cuts a line into words of cells, and whatever comes between them.

use std::ops::Range;

use crate::board::Shape;
use crate::cells::is_spacer;

/// A cell, and the bytes that spell it.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub(crate) cell: u8,
    pub(crate) span: Range<usize>,
}

/// The words of a line.
#[derive(Default)]
pub(super) struct Words {
    pub(super) marks: Vec<Mark>,
    /// Each word's part of `marks`, which is empty for prose.
    pub(super) words: Vec<Range<usize>>,
}

impl Words {
    /// Reads the part `line` of `text`.
    pub(super) fn read(&mut self, text: &str, line: Range<usize>, shape: Shape) {
        self.marks.clear();
        self.words.clear();
        let is_in_word = |mark: char| mark.is_alphanumeric() || shape.cell(mark).is_some();
        let mut at = line.start;
        while let Some(first) = text[at..line.end].chars().next() {
            let (before, rest) = (&text[line.start..at], &text[at..line.end]);
            let start = self.marks.len();
            let length = rest.find(|mark| !is_in_word(mark)).unwrap_or(rest.len());
            let (word, after) = rest.split_at(length);
            let taken = if let Some(quoted) = empty_string(before, rest) {
                let span = at + 1..at + quoted - 1;
                self.marks.push(Mark { cell: 0, span });
                quoted
            } else if is_decoration(word, first) {
                at += length.max(first.len_utf8());
                continue;
            } else {
                if !is_punctuation(before, word) && !is_label(word, after) {
                    self.push_word(word, at, shape);
                }
                length.max(first.len_utf8())
            };
            self.words.push(start..self.marks.len());
            at += taken;
        }
    }

    fn push_word(&mut self, word: &str, at: usize, shape: Shape) {
        let is_large = |text: &str| text.len() == 2 && shape.lone_cell(text) > Some(9);
        let bold = word.strip_prefix("**").and_then(|w| w.strip_suffix("**"));
        let (inner, start) = match bold {
            Some(digit) if (digit.len() == 1 && digit != "*") || is_large(digit) => (digit, at + 2),
            _ => (word, at),
        };
        // "6.0" and "-1" are cells only among others that are written apart, and "6.0" is also a
        // box's three cells. Dots and zeros never mix in a board, so that tells them apart.
        let is_number = inner.len() <= 2
            || inner.strip_suffix('.').is_some_and(is_large)
            || inner.contains(".0")
            || inner.starts_with(['n', 'N']);
        let is_marks = inner.len() == 2 && shape.side() == 2 * shape.box_rows();
        let lone = (is_number && !is_marks && !inner.is_empty()).then(|| shape.lone_cell(inner));
        if let Some(cell) = lone.flatten() {
            // The point of "4." may end a sentence, so it stays when the cell is rewritten.
            let digits = inner.strip_suffix('.').filter(|digits| !digits.is_empty());
            let span = start..start + digits.unwrap_or(inner).len();
            self.marks.push(Mark { cell, span });
        } else if inner.chars().all(|mark| shape.cell(mark).is_some())
            && !shape.is_huge_float(inner)
        {
            self.marks
                .extend(inner.char_indices().map(|(offset, mark)| Mark {
                    cell: shape.cell(mark).unwrap_or_default(),
                    span: start + offset..start + offset + mark.len_utf8(),
                }));
        }
    }
}

/// The length of `""` or `' '` as an item of a list.
fn empty_string(before: &str, rest: &str) -> Option<usize> {
    rest.starts_with(['"', '\'']).then_some(())?;
    let quoted = ["\"\"", "''", "\" \"", "' '"].into_iter();
    let length = quoted
        .into_iter()
        .find(|form| rest.starts_with(form))?
        .len();
    let is_item = before.trim_end().ends_with(['[', ',']) && rest[length..].starts_with([',', ']']);
    is_item.then_some(length)
}

/// Spacers, and what LaTeX sets cells apart with.
fn is_decoration(word: &str, first: char) -> bool {
    word == "hline" || is_spacer(first) || matches!(first, '&' | '\\' | '{' | '}')
}

/// The mark that ends a sentence after a list.
fn is_punctuation(before: &str, word: &str) -> bool {
    matches!(word, "." | "?") && before.ends_with([']', ')'])
}

/// The 1 of `Row 1: …` or `{"1": …`.
fn is_label(word: &str, after: &str) -> bool {
    let rest = after.trim_start_matches(['"', '\'']).strip_prefix(':');
    word.len() <= 2
        && word.starts_with(|mark: char| mark.is_ascii_digit())
        && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t', '*', '[', '"']))
}

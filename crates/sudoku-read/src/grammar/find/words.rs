//! Cuts a line into words of cells, and whatever comes between them.

use std::ops::Range;

use super::markup::tag;
use crate::board::Shape;
use crate::grammar::alphabet::value;
use crate::grammar::cells::is_spacer;

const TABLE_TAGS: [&str; 4] = ["td", "th", "tr", "br"];

/// A cell's symbol, and the bytes that spell it.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub(crate) symbol: u8,
    pub(crate) span: Range<usize>,
}

impl Mark {
    pub(crate) fn cell(&self) -> u8 {
        value(self.symbol)
    }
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
        let is_in_word =
            |mark: char| !is_spacer(mark) && (mark.is_alphanumeric() || shape.cell(mark).is_some());
        let mut at = line.start;
        while let Some(first) = text[at..line.end].chars().next() {
            let (before, rest) = (&text[line.start..at], &text[at..line.end]);
            let start = self.marks.len();
            let length = rest.find(|mark| !is_in_word(mark)).unwrap_or(rest.len());
            let (word, after) = rest.split_at(length);
            let taken = if let Some((inside, length)) = empty_item(before, rest) {
                let span = at + inside..at + length - inside - usize::from(first == '<');
                self.marks.push(Mark { symbol: 0, span });
                length
            } else if let Some(length) = tag(rest.as_bytes(), &TABLE_TAGS) {
                at += length;
                continue;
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
        // "6.0" and "-1" are cells only among others that are written apart, and "6.0" is also a
        // box's three cells. Dots and zeros never mix in a board, so that tells them apart.
        let is_number = word.len() <= 2
            || word.strip_suffix('.').is_some_and(is_large)
            || word.contains(".0")
            || word.starts_with(['n', 'N']);
        let is_marks = word.len() == 2 && shape.side() == 2 * shape.box_rows();
        let lone = (is_number && !is_marks && !word.is_empty()).then(|| shape.lone_symbol(word));
        // Many short words have no letter after P.
        let is_english = (2..shape.side()).contains(&word.len())
            && word.contains(|mark| matches!(mark, 'h'..='p'))
            && word.bytes().all(|byte| byte.is_ascii_alphabetic());
        if let Some(symbol) = lone.flatten() {
            // The point of "4." may end a sentence, so it stays when the cell is rewritten.
            let digits = word.strip_suffix('.').filter(|digits| !digits.is_empty());
            let span = at..at + digits.unwrap_or(word).len();
            self.marks.push(Mark { symbol, span });
        } else if word.chars().all(|mark| shape.symbol(mark).is_some())
            && !is_english
            && !shape.is_huge_float(word)
        {
            let has_stops = shape.rows_between_stops(word).is_some();
            let marks = word.char_indices().filter(|it| !has_stops || it.1 != '.');
            self.marks.extend(marks.map(|(offset, mark)| Mark {
                symbol: shape.symbol(mark).unwrap_or_default(),
                span: at + offset..at + offset + mark.len_utf8(),
            }));
        }
    }
}

/// Where the inside of `""` or `' '` in a list or of `<td></td>` starts, and the length of it all.
fn empty_item(before: &str, rest: &str) -> Option<(usize, usize)> {
    rest.starts_with(['"', '\'', '<']).then_some(())?;
    let forms = ["\"\"", "''", "\" \"", "' '", "<td></td>", "<td> </td>"];
    let length = forms.iter().find(|&form| rest.starts_with(form))?.len();
    if rest.starts_with('<') {
        return Some(("<td>".len(), length));
    }
    let is_item = before.trim_end().ends_with(['[', ','])
        && rest[length..].trim_start().starts_with([',', ']']);
    is_item.then_some((1, length))
}

/// Spacers, and what LaTeX and Markdown set cells apart with.
fn is_decoration(word: &str, first: char) -> bool {
    word == "hline" || is_spacer(first) || matches!(first, '&' | '\\' | '{' | '}' | '$' | '`')
}

/// The mark that ends a sentence after a list.
fn is_punctuation(before: &str, word: &str) -> bool {
    matches!(word, "." | "?") && before.ends_with([']', ')', '$', '`'])
}

/// The 1 of `Row 1: …` or `{"1": …`.
fn is_label(word: &str, after: &str) -> bool {
    let rest = after.trim_start_matches(['"', '\'']).strip_prefix(':');
    word.len() <= 2
        && word.starts_with(|mark: char| mark.is_ascii_digit())
        && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t', '*', '[', '"']))
}

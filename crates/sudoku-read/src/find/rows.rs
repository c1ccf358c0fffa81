//! The rows that one line holds.
//!
//! Words of one length that follow each other are a stretch, and a stretch holds whole rows or
//! none. So a label, a rating or `9x9` beside a board can never make up its length.

use std::ops::Range;

use super::drawn;
pub(crate) use super::words::Mark;
use super::words::Words;
use crate::board::Shape;

/// One or more rows that are written together.
pub(crate) struct Stretch {
    pub(crate) marks: Vec<Mark>,
    /// The cells in each of its words.
    pub(crate) word_length: usize,
    /// A number before the row, or 0 for a bullet. Only the rows around it can show that it is one.
    pub(crate) label: Option<u8>,
}

#[derive(Default)]
pub(crate) struct RowFinder {
    words: Words,
    pub(crate) found: Vec<Stretch>,
    /// The length of a stretch that was probably meant as a whole board.
    pub(crate) remains: Option<usize>,
}

impl RowFinder {
    /// Reads the part `line` of `text`. `needs_one` tells that one more row would end a board.
    pub(crate) fn read(&mut self, text: &str, line: Range<usize>, needs_one: bool, shape: Shape) {
        self.words.read(text, line.clone(), shape);
        self.found.clear();
        let Words { marks, words } = &mut self.words;
        let is_prose = words.iter().any(Range::is_empty);
        let is_bare = !text[line.clone()].contains(char::is_alphanumeric);
        for index in 0..words.len() {
            let word = &mut words[index];
            if word.len() > shape.many_cells().max(shape.side() + 1) {
                *word = without_punctuation(text, marks, word.clone(), is_prose, shape);
            }
            // A sentence may end with the last word of a board.
            let previous = index.checked_sub(1).map(|before| words[before].len());
            let usual = previous.filter(|&length| length > 1 || words[index].len() == 2);
            if Some(words[index].len())
                == usual.or(needs_one.then_some(shape.side())).map(|n| n + 1)
                && words.get(index + 1).is_none_or(Range::is_empty)
                && (is_prose || needs_one)
                && words[index].len() > 1
                && &text[marks[words[index].end - 1].span.clone()] == "."
            {
                words[index].end -= 1;
            }
        }
        let is_alike = |a: &Range<usize>, b: &Range<usize>| {
            a.len() == b.len() && a.end == b.start && a.len() < shape.cells()
        };
        for stretch in words.chunk_by(is_alike) {
            let cells = &marks[stretch[0].start..stretch[stretch.len() - 1].end];
            match as_rows(cells, stretch[0].len(), shape) {
                // A line without digits is at most one empty row, and else a border.
                Some(rows) if is_bare && rows.marks.len() > shape.side() => {}
                Some(_) if is_bare && text[line.clone()].contains('+') => {}
                Some(rows) => self.found.push(rows),
                None if cells.len() > shape.many_cells() && !is_bare => {
                    self.remains = Some(cells.len());
                }
                None => {}
            }
        }
        if self.found.is_empty()
            && let Some(marks) = drawn::row(text, line, shape)
        {
            self.found.push(Stretch {
                marks,
                word_length: 1,
                label: None,
            });
        }
    }
}

fn as_rows(cells: &[Mark], word_length: usize, shape: Shape) -> Option<Stretch> {
    let side = shape.side();
    let is_labelled = word_length == 1
        && (cells.len() == side + 1
            || (cells.len() == side + 2 && cells[0].cell == cells[side + 1].cell));
    let is_whole = cells.len().is_multiple_of(side) && word_length <= shape.cells();
    // A word of many rows that is no board is a damaged one.
    let is_rows = is_whole && word_length > 0 && shape.cells().is_multiple_of(word_length);
    let marks = match (is_labelled, is_rows) {
        (true, _) => &cells[1..=side],
        (_, true) => cells,
        _ => return None,
    };
    Some(Stretch {
        marks: marks.to_vec(),
        word_length,
        label: is_labelled.then(|| cells[0].cell),
    })
}

/// A long word without the marks around it that aren't its blanks, as in `**…**` or `…?`.
fn without_punctuation(
    text: &str,
    marks: &[Mark],
    word: Range<usize>,
    is_prose: bool,
    shape: Shape,
) -> Range<usize> {
    let spelling = |index: usize| &text[marks[index].span.clone()];
    let is_digit = |&index: &usize| spelling(index).starts_with(char::is_alphanumeric);
    let (Some(first), Some(last)) = (word.clone().find(is_digit), word.clone().rfind(is_digit))
    else {
        return word.start..word.start;
    };
    let blank = (first..=last).find(|&index| marks[index].cell == 0);
    let is_kept = |index: &usize| is_digit(index) || blank.map(spelling) == Some(spelling(*index));
    let start = word.clone().find(is_kept).unwrap_or(first);
    let end = word.clone().rfind(is_kept).unwrap_or(last) + 1;
    if is_prose && end - start == shape.cells() + 1 && matches!(spelling(end - 1), "." | "?") {
        start..end - 1
    } else if word.len() == shape.cells() && end - start + 1 < word.len() {
        // All its blanks are at its ends.
        word
    } else {
        start..end
    }
}

//! The rows that one line holds.
//!
//! Words of one length that follow each other are a stretch, and a stretch holds whole rows or
//! none. So a label, a rating or `9x9` beside a board can never make up its length.

use std::ops::Range;

use super::drawn;
use super::markup::Plain;
use super::placements::are_triples;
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
    /// What is wrong with a stretch that was probably meant as a whole board.
    pub(crate) damage: Option<String>,
}

impl RowFinder {
    /// Reads the part `line` of `text`. `needs_one` tells that one more row would end a board.
    pub(crate) fn read(&mut self, text: &str, line: Range<usize>, needs_one: bool, shape: Shape) {
        let known_damage = self.damage.take();
        self.read_marks(text, line.clone(), needs_one, shape);
        // `*` and `_` are emphasis if a row or a board is left without them, and else blanks.
        for mark in [b'*', b'_'] {
            if (text[line.clone()].matches(char::from(mark)).nth(1)).is_none() {
                continue;
            }
            let (plain, mut other) = (
                Plain::without_mark(&text[line.clone()], mark),
                Self::default(),
            );
            other.read_marks(&plain.text, 0..plain.text.len(), needs_one, shape);
            for mark in other.found.iter_mut().flat_map(|rows| &mut rows.marks) {
                let span = plain.origin(&mark.span);
                mark.span = line.start + span.start..line.start + span.end;
            }
            if other.longest(shape) >= self.longest(shape).max(1) {
                *self = other;
            }
        }
        self.damage = self.damage.take().or(known_damage);
    }

    /// The cells in the board that was found, or else in the row.
    fn longest(&self, shape: Shape) -> usize {
        let lengths = self.found.iter().map(|rows| rows.marks.len());
        let fits = |length: &usize| [shape.side(), shape.cells()].contains(length);
        lengths.filter(fits).max().unwrap_or(0)
    }

    fn read_marks(&mut self, text: &str, line: Range<usize>, needs_one: bool, shape: Shape) {
        self.words.read(text, line.clone(), shape);
        self.found.clear();
        let Words { marks, words } = &mut self.words;
        let is_prose = words.iter().any(Range::is_empty);
        let is_bare = !text[line.clone()].contains(char::is_alphanumeric);
        let is_border = is_bare && text[line.clone()].contains('+');
        for index in 0..words.len() {
            let word = &mut words[index];
            if word.len() > shape.many_cells().max(shape.side() + 1) {
                *word = without_punctuation(text, marks, word.clone(), is_prose, shape);
            }
            // A sentence may end with the last word of a board.
            let previous = index.checked_sub(1).map(|before| words[before].len());
            let usual = previous.filter(|&length| length > 1 || words[index].len() == 2);
            let Range { start, end } = words[index];
            if end - start < 2 || &text[marks[end - 1].span.clone()] != "." {
                continue;
            }
            let is_last = words.get(index + 1).is_none_or(Range::is_empty);
            let is_like_others =
                Some(end - start - 1) == usual.or(needs_one.then_some(shape.side()));
            // A row's only dot is a full stop among words, or where the blanks are zeros.
            let row = &marks[start..end - 1];
            let is_row = row.len() == shape.side()
                && row.iter().all(|mark| mark.symbol != 0)
                && (is_prose || !is_last || row.iter().any(|mark| mark.cell() == 0));
            if is_row || (is_last && is_like_others && (is_prose || needs_one)) {
                words[index].end -= 1;
            }
        }
        let is_alike = |a: &Range<usize>, b: &Range<usize>| {
            a.len() == b.len()
                && b.start - a.end <= usize::from(a.len() == shape.side())
                && a.len() < shape.cells()
        };
        for stretch in words.chunk_by(is_alike) {
            let cells = stretch.iter().flat_map(|word| &marks[word.clone()]);
            let cells = Vec::from_iter(cells.cloned());
            let count = cells.len();
            let mut fault = None;
            if count >= shape.cells() && stretch.len() > 1 {
                // With the quote or bracket at either end.
                let (start, end) = (cells[0].span.start, cells[count - 1].span.end);
                let start = start - usize::from(text[..start].ends_with(['"', '[', '(']));
                let end = end + usize::from(text[end..].starts_with(['"', ']', ')']));
                let symbols = Vec::from_iter(cells[..shape.cells()].iter().map(|it| it.symbol));
                if are_triples(&text[start..end], &symbols, shape) {
                    continue;
                }
                fault = shape.array_fault(&text[start..end]);
            }
            match (as_rows(cells, stretch[0].len(), shape), fault) {
                // A line without digits is at most one empty row, and else a border.
                _ if is_border || (is_bare && count > shape.side() + 2) => {}
                (_, Some(fault)) => self.damage = Some(fault),
                (Some(rows), _) => self.found.push(rows),
                _ if count > shape.many_cells() && !is_bare => {
                    self.damage = Some(format!("a board has {count} cells, not {}", shape.cells()));
                }
                _ => {}
            }
        }
        if self.found.is_empty()
            && let Some(marks) = drawn::row(text, line, shape).filter(|_| !is_border)
        {
            self.found.push(Stretch {
                marks,
                word_length: 1,
                label: None,
            });
        }
    }
}

/// Whether a label such as `Column 3:` or `Top left box:` shows that the cells after it are no row.
pub(crate) fn names_other_unit(label: &str) -> bool {
    const UNITS: [&str; 8] = [
        "col", "column", "box", "block", "square", "subgrid", "region", "row",
    ];
    let words = label.split(|mark: char| !mark.is_alphabetic());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()).take(4));
    let unit = |word: &str| UNITS.iter().find(|unit| word.eq_ignore_ascii_case(unit));
    let considered = if words.len() > 3 { 1 } else { 3 };
    let first = words.iter().take(considered).find_map(|word| unit(word));
    first.is_some_and(|&unit| unit != "row")
}

fn as_rows(mut cells: Vec<Mark>, word_length: usize, shape: Shape) -> Option<Stretch> {
    let side = shape.side();
    let is_labelled = word_length == 1
        && (cells.len() == side + 1
            || (cells.len() == side + 2 && cells[0].symbol == cells[side + 1].symbol));
    let is_whole = cells.len().is_multiple_of(side) && word_length <= shape.cells();
    // A word of many rows that is no board is a damaged one.
    let is_rows = is_whole && word_length > 0 && shape.cells().is_multiple_of(word_length);
    let label = is_labelled.then(|| cells.remove(0).cell());
    if is_labelled {
        cells.truncate(side);
    }
    (is_labelled || is_rows).then_some(Stretch {
        marks: cells,
        word_length,
        label,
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
    let blank = (first..=last).find(|&index| marks[index].cell() == 0);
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

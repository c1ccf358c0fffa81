//! The rows that one line holds.
//!
//! Words of one length that follow each other are a stretch, and a stretch holds whole rows or
//! none. So a label, a rating or `9x9` beside a board can never make up its length.

use std::ops::Range;

use sudoku_sizes::Size;

use super::alphabet::{is_among, is_empty, is_spacer, symbol, value};
use super::drawn;
use super::markup::Plain;
use super::placements::are_triples;
use super::shapes::array_fault;
use super::words::{Mark, Marks, drop_punctuation, words};

/// A blank that can also draw the space between boards or bands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WeakBlank {
    Dash,
    Empty,
}

/// One or more rows that are written together.
#[derive(Clone, Default)]
pub(crate) struct Stretch {
    pub(super) marks: Marks,
    /// The cells in each of its words.
    pub(super) word_length: usize,
    /// A number before the row, or 0 for a bullet. Only the rows around it can show that it is one.
    pub(super) label: Option<u8>,
    pub(super) weak_blank: Option<WeakBlank>,
    /// In a sheet, the fields at which it could start. Its marks begin with the first.
    pub(super) starts: Option<Range<usize>>,
}

impl Stretch {
    fn new(line: &str, marks: Marks, word_length: usize) -> Self {
        let blank = marks.iter().find(|mark| mark.symbol == 0);
        let weak_blank = blank.and_then(|mark| match &line[mark.span.clone()] {
            "-" | "--" | "–" | "—" => Some(WeakBlank::Dash),
            spelling => is_empty(spelling).then_some(WeakBlank::Empty),
        });
        Self {
            marks,
            word_length,
            weak_blank,
            ..Self::default()
        }
    }

    /// `---------` and `,,,,,,,,` are rows only in a board that writes its blanks that way.
    pub(crate) fn may_be_gap(&self) -> bool {
        self.weak_blank.is_some() && self.label <= Some(0) && self.marks.iter().all(Mark::is_blank)
    }

    pub(super) fn has_empty_fields(&self) -> bool {
        self.weak_blank == Some(WeakBlank::Empty) && self.starts.is_some()
    }

    /// Whether its cells follow each other, as the numbers or letters above columns do.
    pub(super) fn counts_up(&self) -> bool {
        (self.marks).is_sorted_by(|a, b| value(a.symbol) + 1 == value(b.symbol))
    }
}

#[derive(Default)]
pub(super) struct Rows {
    pub(super) found: Vec<Stretch>,
    /// What is wrong with a stretch that was probably meant as a whole board.
    pub(super) damage: Option<String>,
}

impl Rows {
    /// `needs_one` tells that one more row would end a board.
    pub(super) fn in_line(line: &str, needs_one: bool, size: Size) -> Self {
        let usual = usual_row(line, size);
        if usual.is_some() || is_only_prose(line, size) {
            let (found, damage) = (Vec::from_iter(usual), None);
            return Self { found, damage };
        }
        let mut rows = Self::read(line, needs_one, size);
        // `*` and `_` are emphasis if a row or a board is left without them, and else blanks.
        for mark in [b'*', b'_'] {
            if line.matches(char::from(mark)).nth(1).is_some() {
                let plain = Plain::without_mark(line, mark);
                let mut other = Self::read(&plain.text, needs_one, size);
                for mark in other.found.iter_mut().flat_map(|rows| &mut rows.marks) {
                    mark.span = plain.origin(&mark.span);
                }
                let is_paired = (line.len() - plain.text.len()).is_multiple_of(2);
                if is_paired && other.longest(size) >= rows.longest(size).max(1) {
                    rows = other;
                }
            }
        }
        let mut label_start = 0;
        rows.found.retain(|Stretch { marks, .. }| {
            let label = &line[label_start..marks[0].span.start];
            label_start = marks[marks.len() - 1].span.end;
            marks.len() > size.side() || !names_other_unit(label)
        });
        rows
    }

    fn read(line: &str, needs_one: bool, size: Size) -> Self {
        let mut rows = Self::default();
        if line.contains(['+', '─', '━', '═']) && !line.bytes().any(|it| it.is_ascii_alphanumeric())
        {
            return rows;
        } else if let Some((marks, starts)) = drawn::in_fields(line, size) {
            rows.found.push(Stretch::new(line, marks, 1));
            rows.found[0].starts = Some(starts);
            return rows;
        }
        rows.add_stretches(line, needs_one, size);
        if rows.found.is_empty() {
            let marks = drawn::in_frame(line, size).or_else(|| uneven_row(line, size));
            rows.found.extend(marks.map(|it| Stretch::new(line, it, 1)));
        }
        rows
    }

    /// The cells in the board that was found, or else in the row.
    fn longest(&self, size: Size) -> usize {
        let lengths = self.found.iter().map(|rows| rows.marks.len());
        let fits = |length: &usize| [size.side(), size.cells()].contains(length);
        lengths.filter(fits).max().unwrap_or(0)
    }

    fn add_stretches(&mut self, line: &str, needs_one: bool, size: Size) {
        let (marks, mut words) = words(line, size);
        let (side, all) = (size.side(), size.cells());
        drop_punctuation(line, &marks, &mut words, needs_one, size);
        let is_alike = |a: &Range<usize>, b: &Range<usize>| {
            a.len() == b.len() && b.start - a.end <= usize::from(a.len() == side) && a.len() < all
        };
        let is_bare = !line.contains(char::is_alphanumeric);
        for stretch in words.chunk_by(is_alike) {
            let mut cells =
                Marks::from_iter(stretch.iter().flat_map(|it| &marks[it.clone()]).cloned());
            let (count, length) = (cells.len(), stretch[0].len());
            // More blanks than a row are a border, and more zeros than a board are some other array.
            let most_blanks = if is_bare { side + 2 } else { all };
            if count < side || (count > most_blanks && cells.iter().all(Mark::is_blank)) {
                continue;
            } else if count >= all && stretch.len() > 1 {
                // With the quote or bracket at either end.
                let (start, end) = (cells[0].span.start, cells[count - 1].span.end);
                let start = start - usize::from(line[..start].ends_with(['"', '[', '(']));
                let end = end + usize::from(line[end..].starts_with(['"', ']', ')']));
                let symbols = Vec::from_iter(cells[..all].iter().map(|mark| mark.symbol));
                if are_triples(&line[start..end], &symbols, size) {
                    continue;
                } else if let Some(fault) = array_fault(&line[start..end], size) {
                    self.damage = Some(fault);
                    continue;
                }
            }
            let is_labelled_twice = count == side + 2 && cells[0].symbol == cells[side + 1].symbol;
            if length == 1 && (count == side + 1 || is_labelled_twice) {
                let label = Some(value(cells.remove(0).symbol));
                cells.truncate(side);
                let row = Stretch::new(line, cells, 1);
                self.found.push(Stretch { label, ..row });
            } else if count.is_multiple_of(side) && all.is_multiple_of(length) {
                self.found.push(Stretch::new(line, cells, length));
            } else if count > all / 2 && !is_bare {
                self.damage = Some(format!("a board has {count} cells, not {all}"));
            }
        }
    }
}

/// A quick way for digits and dots that stand alone or all together. [`Rows::read`] is its plain twin.
fn usual_row(line: &str, size: Size) -> Option<Stretch> {
    let (mut row, mut touching, mut commas) = (Stretch::default(), 0, 0);
    for (at, mark) in line.char_indices() {
        match mark {
            '.' | '0'..='9' if row.marks.len() < size.side() => {
                touching += usize::from(row.marks.last().is_some_and(|it| it.span.end == at));
                row.marks.push(Mark::new(symbol(mark, size)?, at..at + 1));
            }
            ',' => commas += 1,
            ' ' | '|' | '│' => {}
            _ => return None,
        }
    }
    let is_even =
        [0, size.side() - 1].contains(&touching) && (commas == 0 || commas + 1 == size.side());
    row.word_length = touching + 1;
    (row.marks.len() == size.side() && is_even).then_some(row)
}

/// A quick test that no row fits between the letters that spell neither a cell nor a tag or a null.
fn is_only_prose(line: &str, size: Size) -> bool {
    let mut run = 0;
    line.bytes().all(|byte| {
        match byte | 0x20 {
            b' ' => {}
            b'a'..=b'p' if size.side() > 9 => run += 1,
            b'c' | b'f' | b'g' | b'k' | b'm' | b'p' | b's' | b'v' | b'w' | b'y' => run = 0,
            b'a'..=b'm' | b'o'..=b'w' => {}
            // A frame needs only a bar for each box.
            b'|' | 0x80.. => run += size.side(),
            _ => run += 1,
        }
        run + 1 < size.side()
    })
}

/// A row in groups of any lengths, unless they could be other data or numbers of two digits.
fn uneven_row(line: &str, size: Size) -> Option<Marks> {
    let has_stop = (line.strip_suffix('.')).is_some_and(|it| it.ends_with(char::is_numeric));
    (size.side() <= 9 && !has_stop && !line.contains([',', ';', ':', '/', ')'])).then_some(())?;
    let marks = line.char_indices().filter(|&(_, mark)| !is_spacer(mark));
    let mark =
        |(at, mark): (_, char)| Some(Mark::new(symbol(mark, size)?, at..at + mark.len_utf8()));
    let marks: Marks = marks.take(10).map(mark).collect::<Option<_>>()?;
    (marks.len() == size.side()).then_some(marks)
}

/// Whether a label such as `Column 3:` or `Top left box:` shows that the cells after it are no row.
pub(super) fn names_other_unit(label: &str) -> bool {
    let words = label.split(|mark: char| !mark.is_alphabetic());
    let mut words = Vec::from_iter(words.filter(|word| !word.is_empty()).take(4));
    words.truncate(if words.len() > 3 { 1 } else { 3 });
    let is_unit = |word: &&str| is_among(word, "col column box block square subgrid region row");
    (words.into_iter().find(is_unit)).is_some_and(|unit| !is_among(unit, "row"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_only_prose_has_no_row_for_its_twin() {
        let spellings = [
            "5",
            "x",
            "None",
            "nan",
            "null",
            "''",
            "<td></td>",
            "-1",
            "·",
            "is",
        ];
        for (&size, cell) in Size::ALL
            .iter()
            .flat_map(|it| spellings.map(|cell| (it, cell)))
        {
            for between in [" ", ",", "|", " & ", " so "] {
                let line = format!("Say [{}]", vec![cell; size.side()].join(between));
                let has_row = !Rows::read(&line, false, size).found.is_empty();
                assert!(!has_row || !is_only_prose(&line, size), "{line}");
            }
        }
        assert!(is_only_prose("So r1c2 is 5, as row 1 has 3.", Size::Nine));
    }

    #[test]
    fn the_usual_row_is_the_one_that_its_twin_reads() {
        let show = |row: &Stretch| format!("{:?} {}", row.marks, row.word_length);
        for row in ["530.7..19", ".........", "123456789", "8.......0"] {
            for between in ["", " ", ",", ", ", "|", " │ "] {
                let line = Vec::from_iter(row.matches(|_| true)).join(between);
                let plain = Rows::read(&line, false, Size::Nine).found;
                let quick = usual_row(&line, Size::Nine).unwrap();
                assert_eq!(Vec::from_iter(plain.iter().map(show)), [show(&quick)]);
            }
        }
    }
}

//! The rows that one line holds.
//!
//! Words of one length that follow each other are a stretch, and a stretch holds whole rows or
//! none. So a label, a rating or `9x9` beside a board can never make up its length.

use std::ops::Range;

use sudoku_sizes::Size;
use sudoku_support::count;
use sudoku_support::spelling::{option, option_with};

use super::alphabet::{self, is_among, is_empty, is_spacer, symbol, value};
use super::drawn;
use super::markup::Plain;
use super::placements::are_triples;
use super::words::{Mark, Marks, words};

const ONE_HOT: &str =
    "the array seems to be one-hot, which is read only from NumPy and Parquet files";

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
        // A line without digits is at most one empty row, and else a border. Zeros may be a board.
        let is_bare = !line.contains(char::is_alphanumeric);
        for stretch in words.chunk_by(is_alike) {
            let mut cells =
                Marks::from_iter(stretch.iter().flat_map(|it| &marks[it.clone()]).cloned());
            let (count, length) = (cells.len(), stretch[0].len());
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

/// Takes from words the marks around them that aren't their blanks, as in `**…**`, `…?` or `….`
fn drop_punctuation(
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

/// Whether a label such as `Column 3:` or `Top left box:` shows that the cells after it are no row.
pub(super) fn names_other_unit(label: &str) -> bool {
    let words = label.split(|mark: char| !mark.is_alphabetic());
    let mut words = Vec::from_iter(words.filter(|word| !word.is_empty()).take(4));
    words.truncate(if words.len() > 3 { 1 } else { 3 });
    let is_unit = |word: &&str| is_among(word, "col column box block square subgrid region row");
    (words.into_iter().find(is_unit)).is_some_and(|unit| !is_among(unit, "row"))
}

/// What follows the cause of an error, if boards with this many rows would explain it.
pub(crate) fn other_size(side: usize) -> String {
    match Size::from_side(side) {
        Some(size) => format!("; for {size} boards, give {}", option_with("size", side)),
        None => format!("; the sizes are 4, 6, 9, 12 and 16, by {}", option("size")),
    }
}

/// What is wrong with the shape of an array whose items are in `text`.
pub(super) fn array_fault(text: &str, size: Size) -> Option<String> {
    let (side, all) = (size.side(), size.cells());
    let length = |row: &str| {
        let row = row.rsplit('[').next()?.trim().trim_matches(',');
        let (words, items) = (alphabet::words(row).count(), row.split(',').count());
        (words > 0 || items > 1).then_some(words.max(items))
    };
    let mut rows = Vec::from_iter(text.split(']').filter_map(length));
    if rows.len() == 1 {
        rows = Vec::from_iter(text.split('"').skip(1).step_by(2).filter_map(length));
    }
    let (total, count) = (rows.iter().sum::<usize>(), rows.len());
    let has_digits = || text.contains(|mark| matches!(mark, '2'..='9')) && !text.contains('.');
    if [side * all, (side + 1) * all].contains(&total) && !has_digits() {
        Some(ONE_HOT.to_owned())
    } else if count < 2 || rows.iter().all(|&row| row <= side / 2 || row == all) {
        None
    } else if let Some(odd) = rows.iter().position(|&row| row != side) {
        let remedy = (total == count * count && count != side).then(|| other_size(count));
        let (cells, remedy) = (
            count::of(rows[odd] as u64, "cell"),
            remedy.unwrap_or_default(),
        );
        Some(format!("row {} has {cells}, not {side}{remedy}", odd + 1))
    } else {
        (!count.is_multiple_of(side)).then(|| format!("the board has {count} rows, not {side}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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

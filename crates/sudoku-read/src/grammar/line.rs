//! What a line of a file is, taken by itself.

use sudoku_sizes::Size;

use super::alphabet::{cell, is_empty, is_missing, is_spacer, symbol, words};
use super::content::Content;
use super::drawn;
use super::rows::{Rows, Stretch};
use super::traces::{self, has_unknown_blank, tally};

const DELIMITERS: [char; 3] = [',', ';', '\t'];

pub(crate) enum Line {
    /// An empty line, a border or a row of bare delimiters.
    Gap,
    Comment,
    Row(Box<Stretch>),
    /// A record, a header, a heading or something damaged.
    Other,
}

pub(crate) fn classify(line: &str, size: Size) -> Line {
    if is_comment(line, size) {
        return Line::Comment;
    }
    match lone_row(line, size) {
        Some(row) => Line::Row(row.into()),
        None if is_gap(line, size) => Line::Gap,
        None => Line::Other,
    }
}

/// The row that is all of a line, but for a label such as `Row 3:`, `C` or `3 |`.
fn lone_row(line: &str, size: Size) -> Option<Stretch> {
    (line.len() < 4096).then_some(())?;
    let mut found = Rows::in_line(line, false, size).found;
    let mut row = found.pop().filter(|_| found.is_empty())?;
    let before = line[..row.marks[0].span.start].trim_matches(is_spacer);
    let after = line[row.marks.last()?.span.end..].trim_matches(is_spacer);
    let name = before.trim_matches(|mark: char| !mark.is_alphanumeric());
    row.label = row.label.or_else(|| match name.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(letter.to_ascii_lowercase() - b'a' + 10),
        _ => name
            .trim_start_matches(|it: char| it.is_alphabetic() || it == ' ')
            .parse()
            .ok(),
    });
    let is_alone = match row.label {
        Some(_) => after.matches(char::is_alphanumeric).count() <= 2,
        None => before.is_empty() && matches!(after, "" | "."),
    };
    let is_one = row.starts.is_some() || row.marks.len() == size.side();
    let has_blanks = row.marks.iter().any(|mark| mark.is_blank());
    (is_alone && is_one && (has_blanks || !is_board_with_empty_blanks(line, size))).then_some(row)
}

/// Whether a line has a field for each cell of some board, perhaps with an id or two, so that what
/// seemed a row is only its clues. A sheet may be as wide by chance, but then has its gaps at
/// regular steps.
fn is_board_with_empty_blanks(line: &str, size: Size) -> bool {
    let count = line.split(DELIMITERS).count();
    let fits = |size: &Size| (size.cells()..size.cells() + 4).contains(&count);
    let is_regular = || {
        let fields = line.trim_matches(is_spacer).split(DELIMITERS);
        let fields = Vec::from_iter(fields.map(is_empty));
        let runs = Vec::from_iter(fields.chunk_by(|a, b| a == b));
        runs.windows(3).all(|three| three[0] == three[2])
    };
    fits(&size) || (Size::ALL.iter().any(fits) && !is_regular())
}

pub(crate) fn is_comment(line: &str, size: Size) -> bool {
    let line = line.trim_start_matches([' ', '\t', '\u{feff}']);
    let Some(rest) = line.strip_prefix('#') else {
        return line.starts_with("//") || line.starts_with("```");
    };
    // "#12" may be the label of a board on the same line, whole or not.
    let is_remains = |word: &str| {
        Content::of(word.as_bytes(), size) == Content::Damaged && word.contains(char::is_numeric)
    };
    let is_label = rest.split_once(is_spacer).is_some_and(|(label, rest)| {
        matches!(label.trim_end_matches('.').parse(), Ok(0..1_000_000))
            && (tally(rest, size).0 >= size.cells() || words(rest).any(is_remains))
    });
    let is_cells = !line.trim_end().contains(' ') && has_unknown_blank(line, size);
    // "#" may name a table's first column, and "#N/A" is a spreadsheet's value.
    let is_field = rest.starts_with([',', ';']) || line.split(DELIMITERS).take(1).all(is_missing);
    !is_label && !is_cells && !is_field
}

fn is_gap(line: &str, size: Size) -> bool {
    if is_empty(line) || line.contains(char::is_alphanumeric) {
        return is_empty(line);
    }
    let ((cells, others), side, all) = (tally(line, size), size.side(), size.cells());
    let is_drawn_with = |mark| line.chars().all(|it| it == mark || is_spacer(it));
    let has_dashes = line.contains(['-', '–', '—']);
    let is_markdown_rule = || {
        let is_aligned = line.contains(":-") || line.contains("-:");
        let is_uneven = !traces::is_evenly_grouped(line);
        line.contains('|') && is_drawn_with('-') && (is_aligned || is_uneven)
    };
    match cells {
        _ if others > 0 => false,
        // A small board is no longer than the rules that people draw.
        _ if cells == all && side < 9 && has_dashes => true,
        _ if cells == side || cells == all => {
            (has_dashes && line.contains('+')) || is_markdown_rule()
        }
        // This could be an empty row that has lost or gained a cell.
        _ if (side - 2..=side + 1).contains(&cells) => has_dashes,
        _ => has_dashes || is_drawn_with('_') || is_drawn_with('*'),
    }
}

/// A number alone, which may count the boards or label the next one.
pub(crate) fn lone_number(line: &str, last_label: Option<u64>, size: Size) -> Option<u64> {
    let line = line.trim();
    let digits = line.strip_suffix(['.', ')', ':']).unwrap_or(line);
    let number: u64 = digits.parse().ok().filter(|_| digits.len() <= 8)?;
    // A small board's rows are no longer than counts.
    let (most_digits, is_round) = match size.side() {
        ..9 => (3, digits.trim_end_matches('0').len() <= 2),
        side => (side - 3, digits.ends_with("00000")),
    };
    // Longer ones are rows that have lost a cell or two.
    let is_meant = is_round || last_label.is_some_and(|last| last + 1 == number);
    (digits.len() <= most_digits || (is_meant && !digits.starts_with('0'))).then_some(number)
}

/// Whether a line is words or a date, as opposed to the remains of a row or a board.
pub(crate) fn is_heading(line: &str, size: Size) -> bool {
    let is_cell = |mark| cell(mark, size).is_some();
    let mut runs = line.split(|mark| symbol(mark, size).is_none());
    // What is left of a row starts with groups of one length, of which none is like `800x600`.
    let is_number = |text: &str| text.parse::<u16>().is_ok() && !text.starts_with('0');
    let is_measure = |word: &str| {
        (word.split_once(['x', '×'])).is_some_and(|(a, b)| is_number(a) && is_number(b))
    };
    let first = words(line).next().unwrap_or_default();
    let groups = words(line).take_while(|word| word.len() == first.len() && !is_measure(word));
    let leading_cells = groups.flat_map(str::chars).take_while(|&it| is_cell(it));
    let (cells, others) = tally(line, size);
    let is_word = |word: &str| {
        word.len() >= 3 && word.chars().all(char::is_alphabetic) && !word.chars().all(is_cell)
    };
    let is_size = words(line)
        .map(str::parse)
        .eq([Ok(size.side()), Ok(size.side())]);
    let has_words = others >= 3
        || is_size
        || words(line).any(is_word)
        || (is_measure(first) && words(line).count() == 1)
        || (others == 2 && !first.starts_with(is_cell))
        || (others > 0 && cells <= size.side() / 2);
    let is_words = has_words
        && leading_cells.count() < size.side().max(9)
        && runs.all(|run| run.chars().count() < 16);
    let digits = words(line).filter(|word| matches!(word.as_bytes(), [b'0'..=b'9']));
    let is_data = is_missing(line)
        || has_unknown_blank(line, size)
        || (line.split_once(DELIMITERS)).is_some_and(|(id, _)| id.parse::<u64>().is_ok())
        || digits.count() > size.cells().max(81) / 5
        || drawn::bad_field(line, size).is_some();
    !is_data && (is_words || line.split([' ', 'T', ',', ';']).any(traces::is_date))
}

//! What a line of text is, taken by itself.

use super::cells::{self, Look, ONLY_NINE};
use super::error::excerpt;

/// A blank mark that can also draw the space between boards or bands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WeakMark {
    Dash,
    EmptyField,
}

/// One of a board's nine rows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row {
    pub(super) cells: [u8; 9],
    pub(super) weak_mark: Option<WeakMark>,
}

impl Row {
    /// `---------` and `,,,,,,,,` are rows only in a board that writes its blanks that way.
    pub(super) fn may_be_gap(&self) -> bool {
        self.weak_mark.is_some() && self.cells == [0; 9]
    }
}

pub(super) enum Kind {
    /// An empty line, a border or a row of bare delimiters.
    Gap,
    Comment,
    Row(Row),
    /// A record, a header, a heading or something damaged.
    Other,
}

pub(super) fn classify(line: &str) -> Kind {
    if is_comment(line) {
        Kind::Comment
    } else if let Some(row) =
        row_of_fields(line).filter(|row| !row.may_be_gap() || !line.contains('+'))
    {
        Kind::Row(row)
    } else if is_gap(line) {
        Kind::Gap
    } else {
        row_of_marks(line).map_or(Kind::Other, Kind::Row)
    }
}

pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '\u{feff}']);
    let Some(rest) = line.strip_prefix('#') else {
        return line.starts_with("//") || line.starts_with("```");
    };
    // "#12" may be the label of a board on the same line, whole or not.
    let is_board = |text: &str| {
        let is_remains = |word: &str| {
            Look::of_text(word.as_bytes()) == Look::Damaged && word.contains(char::is_numeric)
        };
        cells::tally(text).0 >= 81 || text.split(cells::is_spacer).any(is_remains)
    };
    let is_label = rest
        .split_once(cells::is_spacer)
        .is_some_and(|(label, rest)| {
            let number = label.strip_suffix('.').unwrap_or(label);
            number.len() <= 6 && number.parse::<u32>().is_ok() && is_board(rest)
        });
    let is_cells = !line.trim_end().contains(' ') && cells::has_unknown_blank(line);
    // "#" may name a table's first column.
    let is_name = rest.starts_with([',', ';']);
    !is_label
        && !is_name
        && !is_cells
        && !line
            .split([',', ';', '\t'])
            .next()
            .is_some_and(cells::is_missing)
}

fn is_gap(line: &str) -> bool {
    let (cells, others) = cells::tally(line);
    let is_drawn_with = |mark| line.chars().all(|c| c == mark || cells::is_spacer(c));
    if others > 0 || line.contains(char::is_alphanumeric) {
        return false;
    }
    let has_dashes = line.contains(['-', '–', '—']);
    match cells {
        0 => true,
        9 | 81 => has_dashes && line.contains('+'),
        // This could be an empty row that has lost or gained a cell.
        7..=10 => has_dashes,
        _ => has_dashes || is_drawn_with('_') || is_drawn_with('*'),
    }
}

/// The fields of a row as a spreadsheet, numpy or a Markdown table has them, if there are nine.
fn nine_fields(line: &str) -> Option<[&str; 9]> {
    fn nine<'a>(mut fields: impl Iterator<Item = &'a str>) -> Option<[&'a str; 9]> {
        let mut nine = [""; 9];
        for field in &mut nine {
            *field = fields.next()?;
        }
        fields.all(is_empty).then_some(nine)
    }
    let line = line.trim_matches(' ');
    let inside = line
        .strip_prefix('|')
        .and_then(|line| line.strip_suffix('|'));
    match [',', ';', '\t', '|']
        .into_iter()
        .find(|&delimiter| line.contains(delimiter))
    {
        Some(delimiter) => nine(inside.unwrap_or(line).split(delimiter)),
        None => nine(line.split_whitespace().filter(|field| !is_empty(field))),
    }
}

fn is_empty(field: &str) -> bool {
    field.chars().all(cells::is_spacer)
}

fn row_of_fields(line: &str) -> Option<Row> {
    let mut row = Row::default();
    for (cell, field) in row.cells.iter_mut().zip(nine_fields(line)?) {
        *cell = cells::lone_cell(field)?;
        if is_empty(field) {
            row.weak_mark = Some(WeakMark::EmptyField);
        } else if field.contains('-') {
            row.weak_mark = Some(WeakMark::Dash);
        }
    }
    Some(row)
}

/// The first field that is no cell, in nine of which most are.
fn bad_field(line: &str) -> Option<&str> {
    let fields = nine_fields(line)?;
    let is_cell = |field: &&str| cells::lone_cell(field).is_some();
    let written = fields
        .into_iter()
        .filter(is_cell)
        .filter(|field| !is_empty(field));
    fields
        .into_iter()
        .find(|field| !is_cell(field))
        .filter(|_| written.count() >= 5)
}

fn row_of_marks(line: &str) -> Option<Row> {
    let cells = cells::exactly(line)?;
    let is_other_data = line.contains([',', ';', ':', '/']) && !cells::is_evenly_grouped(line);
    (!is_other_data).then(|| Row {
        cells,
        weak_mark: line.contains('-').then_some(WeakMark::Dash),
    })
}

/// A number alone, which may count the boards or label the next one.
pub(super) fn lone_number(line: &str) -> Option<u64> {
    let line = line.trim();
    let digits = line.strip_suffix(['.', ')', ':']).unwrap_or(line);
    // Longer ones are rows that have lost a cell or two, unless they are round.
    let is_short = digits.len() <= 6 || (digits.ends_with("00000") && !digits.starts_with('0'));
    digits
        .parse()
        .ok()
        .filter(|_| is_short && digits.len() <= 8)
}

/// Whether a line is words or a date, as opposed to the remains of a row or a board.
pub(super) fn is_heading(line: &str) -> bool {
    let is_cell = |character| cells::cell(character).is_some();
    let longest_run = line
        .split(|c| !is_cell(c))
        .map(|run| run.chars().count())
        .max();
    let marks = line.chars().filter(|&c| !cells::is_spacer(c));
    let leading_cells = marks.take_while(|&c| is_cell(c)).count();
    let (cells, others) = cells::tally(line);
    let has_words =
        others >= 3 || (others == 2 && leading_cells == 0) || (others > 0 && cells <= 4);
    let is_words = has_words && leading_cells < 9 && longest_run < Some(16);
    let starts_with_id = line
        .split_once([',', ';', '\t'])
        .is_some_and(|(id, _)| id.parse::<u64>().is_ok());
    let is_data = cells::is_missing(line)
        || cells::has_unknown_blank(line)
        || starts_with_id
        || bad_field(line).is_some();
    !is_data && (is_words || line.split([' ', 'T', ',', ';']).any(is_date))
}

fn is_date(word: &str) -> bool {
    let parts = word.split(['-', '/', '.']);
    let lengths: Option<Vec<usize>> = parts
        .map(|part| part.parse::<u16>().ok().map(|_| part.len()))
        .collect();
    matches!(lengths.as_deref(), Some([4, 2, 2] | [2, 2, 4]))
}

/// Why a line that is no heading isn't a row.
pub(super) fn why_no_row(line: &str) -> String {
    let (cells, others) = cells::tally(line);
    let marks = cells + others;
    if let Some(field) = bad_field(line) {
        format!("{} is not a cell", excerpt(field))
    } else if cells < others || cells::is_missing(line) {
        cells::why_no_board(line)
    } else if [4, 6, 12, 16, 25].contains(&marks) {
        format!("the row has {marks} cells; {ONLY_NINE}")
    } else {
        cells::stray_character(line).unwrap_or_else(|| {
            let cells = sudoku_support::count::of(cells as u64, "cell");
            format!("the line has {cells}; a row has 9 and a board 81, with a mark such as . for each blank")
        })
    }
}

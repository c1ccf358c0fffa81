//! What a line of text is, taken by itself.

use std::ops::Range;

use sudoku_sizes::Size;

use crate::board::{Cells, Shape};
use crate::error::excerpt;
use crate::grammar::alphabet::value;
use crate::grammar::causes::PENCIL_MARKS;
use crate::grammar::cells::{self, Content};
use crate::grammar::find::drawn;
use crate::grammar::find::rows::{Mark, RowFinder, Stretch, names_other_unit};

/// A blank mark that can also draw the space between boards or bands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WeakMark {
    Dash,
    EmptyField,
    Space,
}

/// One of a board's rows.
#[derive(Clone, Debug, Default)]
pub(crate) struct BoardRow {
    /// Its symbols, which only the whole board settles.
    pub(crate) cells: Cells,
    pub(crate) weak_mark: Option<WeakMark>,
    /// The number or letter before it, which is a label if the board's other rows count on from it.
    pub(crate) label: Option<u8>,
    /// In a sheet, the fields at which it could start. `cells` are those from the first.
    pub(crate) starts: Range<usize>,
}

impl BoardRow {
    /// `---------` and `,,,,,,,,` are rows only in a board that writes its blanks that way.
    pub(crate) fn may_be_gap(&self) -> bool {
        self.weak_mark.is_some() && self.label.is_none() && self.cells.iter().all(|&cell| cell == 0)
    }
}

pub(crate) enum LineKind {
    /// An empty line, a border or a row of bare delimiters.
    Gap,
    Comment,
    Row(BoardRow),
    /// A record, a header, a heading or something damaged.
    Other,
}

pub(crate) fn classify(line: &str, shape: Shape) -> LineKind {
    if let Some(row) = usual_row(line.trim_end_matches(' ').as_bytes(), shape) {
        LineKind::Row(row)
    } else if is_comment(line, shape) {
        LineKind::Comment
    } else if let Some(row) =
        row_of_fields(line, shape).filter(|row| !row.may_be_gap() || !line.contains('+'))
    {
        LineKind::Row(row)
    } else if let Some(row) = row_of_marks(line, shape)
        .filter(|_| !is_gap(line, shape) && !is_label(line))
        .or_else(|| row_in_text(line, shape))
        .filter(|row| !is_board_with_empty_blanks(line, row, shape))
    {
        LineKind::Row(row)
    } else if is_gap(line, shape) {
        LineKind::Gap
    } else {
        LineKind::Other
    }
}

/// A quick way for the usual row: digits and dots, as a run or with one delimiter between them.
fn usual_row(line: &[u8], shape: Shape) -> Option<BoardRow> {
    let mut row = BoardRow::default();
    let delimiter = *line
        .iter()
        .find(|byte| b" ,;\t".contains(byte))
        .unwrap_or(&0);
    let fields = line.chunks(1).filter(|_| delimiter == 0);
    for field in fields.chain(line.split(|&it| it == delimiter).filter(|_| delimiter != 0)) {
        (row.cells.len() < shape.side()).then_some(())?;
        row.cells.0.push(match *field {
            [mark @ (b'.' | b'0'..=b'9')] => shape.symbol(mark.into())?,
            [] if delimiter != b' ' => {
                row.weak_mark = Some(WeakMark::EmptyField);
                0
            }
            _ => return None,
        });
    }
    (row.cells.len() == shape.side()).then_some(row)
}

pub(crate) fn is_comment(line: &str, shape: Shape) -> bool {
    let line = line.trim_start_matches([' ', '\t', '\u{feff}']);
    let Some(rest) = line.strip_prefix('#') else {
        return line.starts_with("//") || line.starts_with("```");
    };
    // "#12" may be the label of a board on the same line, whole or not.
    let is_board = |text: &str| {
        let is_remains = |word: &str| {
            shape.content(word.as_bytes()) == Content::Damaged && word.contains(char::is_numeric)
        };
        shape.tally(text).0 >= shape.cells() || text.split(cells::is_spacer).any(is_remains)
    };
    let is_label = rest
        .split_once(cells::is_spacer)
        .is_some_and(|(label, rest)| {
            let number = label.strip_suffix('.').unwrap_or(label);
            number.len() <= 6 && number.parse::<u32>().is_ok() && is_board(rest)
        });
    let is_cells = !line.trim_end().contains(' ') && shape.has_unknown_blank(line);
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

/// Whether a line has a field for each cell of some board, perhaps with an id or two, and what
/// seemed a `row` is only its clues. A sheet may be as wide by chance, but then has its gaps at
/// regular steps.
fn is_board_with_empty_blanks(line: &str, row: &BoardRow, shape: Shape) -> bool {
    let fields = Vec::from_iter(line.split([',', ';', '\t']).map(is_empty));
    let fits = |size: &Size| (size.cells()..size.cells() + 4).contains(&fields.len());
    let is_regular = || {
        let first = fields.iter().position(|is_empty| !is_empty).unwrap_or(0);
        let last = fields.iter().rposition(|is_empty| !is_empty).unwrap_or(0);
        let runs = Vec::from_iter(fields[first..=last].chunk_by(|a, b| a == b));
        runs.windows(3).all(|three| three[0] == three[2])
    };
    row.cells.iter().all(|&symbol| value(symbol) != 0)
        && (fits(&shape.size()) || (Size::ALL.iter().any(fits) && !is_regular()))
}

fn is_gap(line: &str, shape: Shape) -> bool {
    let (cells, others) = shape.tally(line);
    let is_drawn_with = |mark| line.chars().all(|c| c == mark || cells::is_spacer(c));
    if others > 0 || (cells > 0 && line.contains(char::is_alphanumeric)) {
        return false;
    }
    let has_dashes = line.contains(['-', '–', '—']);
    let is_markdown_rule = || {
        let is_aligned = line.contains(":-") || line.contains("-:");
        let is_uneven = cells == shape.cells() && !cells::is_evenly_grouped(line);
        line.contains('|') && is_drawn_with('-') && (is_aligned || is_uneven)
    };
    match cells {
        0 => true,
        // A small board is no longer than the rules that people draw.
        _ if cells == shape.cells() && shape.side() < 9 && has_dashes => true,
        _ if cells == shape.side() || cells == shape.cells() => {
            (has_dashes && line.contains('+')) || is_markdown_rule()
        }
        // This could be an empty row that has lost or gained a cell.
        _ if (shape.side() - 2..=shape.side() + 1).contains(&cells) => has_dashes,
        _ => has_dashes || is_drawn_with('_') || is_drawn_with('*'),
    }
}

fn is_empty(field: &str) -> bool {
    field.chars().all(cells::is_spacer)
}

/// The fields of a line as a spreadsheet, numpy or a Markdown table has them.
fn fields(line: &str) -> Vec<Range<usize>> {
    let (mut fields, is_framed) = drawn::fields(line, 0..line.len());
    if is_framed && line.trim().starts_with('|') && line.trim().ends_with('|') {
        fields.pop();
        fields.remove(0);
    } else if fields.len() == 1 {
        let start = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
        let words = line.split_whitespace().filter(|word| !is_empty(word));
        fields = words.map(|it| start(it)..start(it) + it.len()).collect();
    }
    fields
}

fn row_of_fields(line: &str, shape: Shape) -> Option<BoardRow> {
    let cuts = line
        .bytes()
        .filter(|byte| matches!(byte, b',' | b';' | b'\t' | b'|'));
    (cuts.count() + 1 >= shape.side() || line.contains('+')).then_some(())?;
    let (marks, starts) = drawn::in_sheet(line, &fields(line), shape)?;
    let has = |test: fn(&str) -> bool| marks.iter().any(|mark| test(&line[mark.span.clone()]));
    let dash = has(|field| field.contains('-')).then_some(WeakMark::Dash);
    Some(BoardRow {
        cells: Cells(marks.iter().map(|mark| mark.symbol).collect()),
        weak_mark: has(is_empty).then_some(WeakMark::EmptyField).or(dash),
        label: None,
        starts,
    })
}

/// The first field that is no cell, in a row of which most are.
fn bad_field(line: &str, shape: Shape) -> Option<&str> {
    let fields = Vec::from_iter(fields(line).into_iter().map(|field| &line[field]));
    let (row, rest) = fields.split_at_checked(shape.side())?;
    let is_cell = |field: &&str| shape.lone_symbol(field).is_some();
    let written = row.iter().filter(|it| is_cell(it) && !is_empty(it)).count();
    let is_row = written > shape.side() / 2 && rest.iter().copied().all(is_empty);
    row.iter().copied().find(|it| is_row && !is_cell(it))
}

fn row_of_marks(line: &str, shape: Shape) -> Option<BoardRow> {
    // Groups may be uneven, unless they could be other data, or numbers of two digits.
    let may_be_uneven = || shape.side() <= 9 && !line.contains([',', ';', ':', '/']);
    let side = shape.side();
    let cells = shape.marks(line, side).filter(|_| may_be_uneven());
    Some(BoardRow {
        cells: cells.or_else(|| shape.symbols(line, side))?,
        weak_mark: line.contains('-').then_some(WeakMark::Dash),
        ..BoardRow::default()
    })
}

/// Whether a line starts as `3: ` does, so that the number can't make up for a lost cell.
fn is_label(line: &str) -> bool {
    matches!(
        line.trim_start().as_bytes(),
        [b'0'..=b'9', b':' | b')', b' ', ..]
    )
}

/// A row after a label such as `Row 3:`, `C` or `3 |`, or one with spaces for its blanks.
fn row_in_text(line: &str, shape: Shape) -> Option<BoardRow> {
    (line.len() < 16 * shape.side()).then_some(())?;
    let mut finder = RowFinder::default();
    finder.read(line, 0..line.len(), false, shape);
    let [Stretch { marks, label, .. }] = &finder.found[..] else {
        return None;
    };
    let spelling = |mark: &Mark| line[mark.span.clone()].trim();
    let (before, after) = (
        &line[..marks[0].span.start],
        &line[marks.last()?.span.end..],
    );
    let name = before.trim_matches(|mark: char| !mark.is_alphanumeric());
    // The first letters are digits of a large board too, but count on as letters.
    let label = label
        .filter(|&label| label <= 9)
        .or_else(|| match name.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => Some(letter.to_ascii_lowercase()),
            _ => name
                .trim_start_matches(|mark: char| mark.is_alphabetic() || mark == ' ')
                .parse()
                .ok(),
        });
    let has_spaces = marks.iter().any(|mark| spelling(mark).is_empty());
    let has_dashes = marks.iter().any(|mark| spelling(mark) == "-");
    let is_row = marks.len() == shape.side()
        && !names_other_unit(before)
        && after.matches(char::is_alphanumeric).count() <= 2 * usize::from(label.is_some())
        && (label.is_some()
            || (name.is_empty() && after.trim() == ".")
            || (has_spaces && name.is_empty() && !line.contains(',')))
        && line.contains(|mark: char| has_spaces || mark.is_alphanumeric());
    is_row.then(|| BoardRow {
        cells: Cells(marks.iter().map(|mark| mark.symbol).collect()),
        weak_mark: (has_spaces.then_some(WeakMark::Space)).or(has_dashes.then_some(WeakMark::Dash)),
        label,
        ..BoardRow::default()
    })
}

/// A number alone, which may count the boards or label the next one.
pub(crate) fn lone_number(line: &str, last_label: Option<u64>, shape: Shape) -> Option<u64> {
    let line = line.trim();
    let digits = line.strip_suffix(['.', ')', ':']).unwrap_or(line);
    let number: u64 = digits.parse().ok().filter(|_| digits.len() <= 8)?;
    // A small board's rows are no longer than counts.
    let (most_digits, is_round) = match shape.side() {
        ..9 => (3, digits.trim_end_matches('0').len() <= 2),
        side => (side - 3, digits.ends_with("00000")),
    };
    // Longer ones are rows that have lost a cell or two.
    let is_meant =
        !digits.starts_with('0') && (is_round || last_label.map(|last| last + 1) == Some(number));
    (digits.len() <= most_digits || is_meant).then_some(number)
}

/// Whether a line is words or a date, as opposed to the remains of a row or a board.
pub(crate) fn is_heading(line: &str, shape: Shape) -> bool {
    let is_cell = |character| shape.cell(character).is_some();
    let longest_run = line
        .split(|c| shape.symbol(c).is_none())
        .map(|run| run.chars().count())
        .max();
    // What is left of a row starts with groups of one length, of which none is like `800x600`.
    let is_measure = |word: &str| {
        let is_number = |text: &str| text.parse::<u16>().is_ok() && !text.starts_with('0');
        (word.split_once(['x', '×'])).is_some_and(|(a, b)| is_number(a) && is_number(b))
    };
    let words = || line.split(cells::is_spacer).filter(|word| !word.is_empty());
    let first = words().next().unwrap_or_default();
    let groups = words().take_while(|word| word.len() == first.len() && !is_measure(word));
    let leading_cells = groups
        .flat_map(str::chars)
        .take_while(|&c| is_cell(c))
        .count();
    let (cells, others) = shape.tally(line);
    let is_word = |word: &str| {
        word.len() >= 3 && word.chars().all(char::is_alphabetic) && !word.chars().all(is_cell)
    };
    let has_words = others >= 3
        || words().any(is_word)
        || (is_measure(first) && words().count() == 1)
        || (others == 2 && !first.starts_with(is_cell))
        || (others > 0 && cells <= shape.side() / 2);
    let is_words = has_words && leading_cells < shape.side().max(9) && longest_run < Some(16);
    let starts_with_id = line
        .split_once([',', ';', '\t'])
        .is_some_and(|(id, _)| id.parse::<u64>().is_ok());
    let is_digit = |word: &&str| matches!(word.as_bytes(), [b'0'..=b'9']);
    let is_data = cells::is_missing(line)
        || shape.has_unknown_blank(line)
        || starts_with_id
        || (line.split(cells::is_spacer).filter(is_digit)).count() > shape.cells().max(81) / 5
        || bad_field(line, shape).is_some();
    !is_data && (is_words || line.split([' ', 'T', ',', ';']).any(cells::is_date))
}

/// Why a line that is no heading isn't a row.
pub(crate) fn why_no_row(line: &str, shape: Shape) -> String {
    let (cells, others) = shape.tally_numbers(line);
    let (marks, side, all) = (cells + others, shape.side(), shape.cells());
    if shape.is_pencil_marks(line) {
        PENCIL_MARKS.to_owned()
    } else if let Some(field) = bad_field(line, shape) {
        format!("{} is not a cell", excerpt(field))
    } else if cells < others || cells::is_missing(line) {
        shape.why_no_board(line)
    } else if marks != side && [4, 6, 9, 12, 16, 25].contains(&marks) {
        format!(
            "the row has {marks} cells, not {side}{}",
            shape.other_size(marks)
        )
    } else {
        shape.stray_character(line).unwrap_or_else(|| {
            let cells = sudoku_support::count::of(cells as u64, "cell");
            format!("the line has {cells}; a row has {side} and a board {all}, with a mark such as . for each blank")
        })
    }
}

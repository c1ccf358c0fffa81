//! Joins rows that follow each other into boards.

use std::ops::Range;

use sudoku_support::count;

use super::markup::Plain;
use super::rows::{Mark, RowFinder, names_other_unit};
use crate::board::{Cells, Shape};
use crate::grammar::alphabet::count_up;

/// A board within a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundBoard {
    /// Its cells.
    pub cells: Cells,
    /// The bytes that spell each cell, in rising order. A blank may be `None`, `-1`, a space or,
    /// between two commas or quotes, nothing.
    pub spans: Vec<Range<usize>>,
}

/// Every whole board in a text, in order.
///
/// A board is a run of cells, a list, or rows with or without labels, borders and spaces. What has
/// a cell or a row too few or too many is no board, and is never padded or cut.
///
/// ```
/// use sudoku_read::find_boards;
///
/// let text = "Solve this 4x4:\nA | 1 . | . 4\nB | . 4 | . .\nC | . . | 2 .\nD | 2 . | . 3";
/// let boards = find_boards(text, sudoku_sizes::Size::Four);
/// assert_eq!(boards[0].cells[..4], [1, 0, 0, 4]);
/// assert_eq!(&text[boards[0].spans[3].clone()], "4");
/// ```
pub fn find_boards(text: &str, size: impl Into<Shape>) -> Vec<FoundBoard> {
    let shape = size.into();
    Findings::new(text, shape).boards
}

struct Row {
    marks: Vec<Mark>,
    word_length: usize,
    label: Option<u8>,
    starts_paragraph: bool,
}

pub(crate) struct Findings {
    pub(crate) boards: Vec<FoundBoard>,
    /// What is wrong with something that was probably meant as a board.
    pub(crate) damage: Option<String>,
}

impl Findings {
    pub(crate) fn new(text: &str, shape: Shape) -> Self {
        let plain = Plain::new(text);
        let Joiner {
            mut boards, damage, ..
        } = Joiner::new(&plain.text, shape);
        for span in boards.iter_mut().flat_map(|board| &mut board.spans) {
            *span = plain.origin(span);
        }
        Self { boards, damage }
    }
}

struct Joiner<'a> {
    boards: Vec<FoundBoard>,
    damage: Option<String>,
    text: &'a str,
    shape: Shape,
    rows: Vec<Row>,
}

impl<'a> Joiner<'a> {
    fn new(text: &'a str, shape: Shape) -> Self {
        let mut findings = Self {
            boards: Vec::new(),
            damage: None,
            text,
            shape,
            rows: Vec::new(),
        };
        let (side, mut finder, mut follows_gap) = (shape.side(), RowFinder::default(), false);
        for line in lines(text) {
            let needs_one = findings.rows.len() + 1 == side;
            finder.read(text, line.clone(), needs_one, shape);
            let mut label_start = line.start;
            finder.found.retain(|rows| {
                let label = &text[label_start..rows.marks[0].span.start];
                label_start = rows.marks[rows.marks.len() - 1].span.end;
                rows.marks.len() > side || !names_other_unit(label)
            });
            let line = text[line].trim();
            let is_border = line == "\\hline" || !line.contains(char::is_alphanumeric);
            follows_gap |= line.is_empty();
            if (finder.found.is_empty() && !is_border)
                || (follows_gap && findings.rows.len() >= side)
            {
                findings.end_block();
            }
            for stretch in finder.found.drain(..) {
                let is_whole = stretch.marks.len() >= shape.cells();
                let last = findings.rows.last();
                let differs = last.is_some_and(|row| row.word_length != stretch.word_length);
                if differs && is_border && !is_whole && line.contains(['-', '–', '—']) {
                    continue;
                } else if is_whole || differs {
                    findings.end_block();
                }
                findings
                    .rows
                    .extend(stretch.marks.chunks(side).map(|marks| Row {
                        marks: marks.to_vec(),
                        word_length: stretch.word_length,
                        label: stretch.label,
                        starts_paragraph: std::mem::take(&mut follows_gap),
                    }));
                if is_whole {
                    findings.end_block();
                }
            }
        }
        findings.end_block();
        findings.damage = finder.damage.or(findings.damage);
        findings
    }

    fn end_block(&mut self) {
        let (mut rows, side) = (std::mem::take(&mut self.rows), self.shape.side());
        if rows.len() > side {
            self.drop_borders(&mut rows);
        }
        let start = rows.iter().rposition(|row| row.starts_paragraph);
        let (before, paragraph) = rows.split_at(start.unwrap_or(0));
        if paragraph.len() >= side && before.len() < side {
            self.add_boards(before);
            self.add_boards(paragraph);
        } else {
            self.add_boards(&rows);
        }
    }

    /// An empty row is a border unless other rows write their blanks as it does.
    fn drop_borders(&self, rows: &mut Vec<Row>) {
        let spelling = |mark: &Mark| self.text[mark.span.clone()].trim();
        let written = rows.iter().filter(|row| !row.is_empty());
        let blank = written
            .flat_map(|row| &row.marks)
            .find(|mark| mark.cell() == 0);
        let blank = blank.map(spelling);
        rows.retain(|row| !row.is_empty() || Some(spelling(&row.marks[0])) == blank);
    }

    fn add_boards(&mut self, mut rows: &[Row]) {
        let side = self.shape.side();
        // Column numbers, a table's empty heading, or the digits as the rules list them.
        let is_space = |mark: &Mark| self.text[mark.span.clone()].trim().is_empty();
        if rows.len() == side + 1 && (rows[0].counts_up() || rows[0].marks.iter().all(is_space)) {
            rows = &rows[1..];
        } else if rows.len() == side + 1 && rows[side].counts_up() {
            rows = &rows[..side];
        }
        if !rows.len().is_multiple_of(side) {
            if rows.len() > side / 2 {
                let rows = count::of(rows.len() as u64, "row");
                self.damage = Some(format!("a board has {rows}, not {side}"));
            }
            return;
        }
        for rows in rows.chunks(side) {
            let marks = || rows.iter().flat_map(|row| &row.marks);
            let cells = match self
                .shape
                .settle(&Vec::from_iter(marks().map(|mark| mark.symbol)))
            {
                Ok(cells) => cells,
                Err(cause) => {
                    self.damage = Some(cause);
                    continue;
                }
            };
            let is_headed = rows[0].counts_up() && rows[0].word_length == 1 && side > 4;
            if !have_labels_or_none(rows) {
                self.damage = Some(format!("a row has more than {side} cells"));
            } else if is_headed && cells.contains(&0) && self.shape.has_clash(&cells) {
                self.damage = Some(format!("a board has {} rows, not {side}", side - 1));
            } else {
                let spans = marks().map(|mark| mark.span.clone()).collect();
                self.boards.push(FoundBoard { cells, spans });
            }
        }
    }
}

impl Row {
    fn is_empty(&self) -> bool {
        self.marks.iter().all(|mark| mark.cell() == 0)
    }

    fn counts_up(&self) -> bool {
        count_up(self.marks.iter().map(|mark| mark.symbol))
    }
}

fn have_labels_or_none(rows: &[Row]) -> bool {
    let step_by = |step: u8| {
        (rows.windows(2)).all(|pair| pair[0].label.map(|label| label + step) == pair[1].label)
    };
    // Of lettered rows on a large board, those whose letters are digits too seem to have a label.
    let is_lettered = |(row, digit): (&Row, u8)| {
        row.label == Some(digit).filter(|&digit| usize::from(digit) <= rows.len())
    };
    step_by(1) || rows.iter().zip(10..).all(is_lettered) || (rows[0].label == Some(0) && step_by(0))
}

/// Lines also end at `\n` written out, as in a string that was printed with its escapes. A list of
/// cells is one line, however it is wrapped.
fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let mut start = 0;
    std::iter::from_fn(move || {
        let mut at = start;
        let width = loop {
            let is_special = |byte: &u8| matches!(byte, b'\n' | b'\r' | b'\\' | b'[');
            let rest = bytes.get(at..)?;
            at += rest.iter().position(is_special).unwrap_or(rest.len());
            match &bytes[at..] {
                [b'\\', b'r', b'\\', b'n', ..] => break 4,
                [b'\r', b'\n', ..] | [b'\\', b'n', ..] => break 2,
                [b'\\', ..] => at += 1,
                [b'[', list @ ..] => {
                    let end = list.iter().position(|byte| b"[]{|+:\\".contains(byte));
                    at += 1 + end.filter(|&end| list[end] == b']').unwrap_or(0);
                }
                _ => break 1,
            }
        };
        Some(std::mem::replace(&mut start, at + width)..at)
    })
}

//! The boards in free text: prompts, replies, links, markup and drawings.

use std::ops::Range;

use sudoku_sizes::Size;

use super::alphabet::is_empty;
use super::join::{Joined, Joiner};
use super::markup::Plain;
use super::rows::{Rows, Stretch};
use crate::board::Cells;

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
pub fn find_boards(text: &str, size: Size) -> Vec<FoundBoard> {
    Findings::new(text, size).boards
}

#[derive(Default)]
pub(super) struct Findings {
    pub(super) boards: Vec<FoundBoard>,
    /// What is wrong with something that was probably meant as a board.
    pub(super) damage: Option<String>,
}

impl Findings {
    pub(super) fn new(text: &str, size: Size) -> Self {
        let (plain, side) = (Plain::new(text), size.side());
        let (mut findings, mut joiner) = (Self::default(), Joiner::new(size));
        let (mut word_length, mut touching) = (0, 0);
        joiner.is_patient = true;
        for span in lines(&plain.text) {
            let line = &plain.text[span.clone()];
            let rows = Rows::in_line(line, joiner.count() + 1 == side, size);
            let is_border = || {
                line.trim() == "\\hline" || is_empty(line) || !line.contains(char::is_alphanumeric)
            };
            if line.trim().is_empty() {
                joiner.gap();
            } else if rows.found.is_empty() && !is_border() {
                joiner.finish();
            }
            findings.damage = rows.damage.or(findings.damage);
            for mut stretch in rows.found {
                for mark in &mut stretch.marks {
                    mark.span =
                        plain.origin(&(span.start + mark.span.start..span.start + mark.span.end));
                }
                // Rows that are written in another way belong to another board.
                let is_whole = stretch.marks.len() >= size.cells();
                if !stretch.may_be_gap() {
                    let last = std::mem::replace(&mut word_length, stretch.word_length);
                    if is_whole || (last != word_length && joiner.count() > 0) {
                        joiner.finish();
                    }
                }
                let marks = std::mem::take(&mut stretch.marks);
                for row in marks.chunks(if stretch.starts.is_some() { 99 } else { side }) {
                    let marks = row.into();
                    joiner.push(
                        Stretch {
                            marks,
                            ..stretch.clone()
                        },
                        0,
                    );
                }
                if is_whole {
                    joiner.finish();
                }
            }
            findings.add(&mut joiner, &mut touching, side);
        }
        joiner.finish();
        findings.add(&mut joiner, &mut touching, side);
        findings
    }

    /// `touching` counts the last boards that have no gap between them. Rows that are left over
    /// beside those spoil them, unless they list the digits, as the rules do.
    fn add(&mut self, joiner: &mut Joiner, touching: &mut usize, side: usize) {
        for Joined { rows, board, .. } in joiner.joined.drain(..) {
            *touching *= usize::from(rows.first().is_some_and(|row| !row.follows_gap));
            match board {
                Ok(cells) => {
                    let marks = rows.iter().flat_map(|row| &row.cells.marks);
                    let spans = marks.map(|mark| mark.span.clone()).collect();
                    self.boards.push(FoundBoard { cells, spans });
                    *touching += 1;
                }
                Err(_) if rows.len() == 1 && rows[0].cells.counts_up() => {}
                Err(_) if rows.len() < side && *touching > 0 => {
                    let count = *touching * side + rows.len();
                    self.damage = Some(format!("a board has {count} rows, not {side}"));
                    self.boards
                        .truncate(self.boards.len() - std::mem::take(touching));
                }
                Err(error) if rows.len() > side / 2 => self.damage = Some(error.cause().into()),
                Err(_) => {}
            }
        }
    }
}

/// Lines also end at `\n` written out, as in a string that was printed with its escapes. A list of
/// cells is one line, however it is wrapped.
fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut start) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        let mut at = start;
        let width = loop {
            let rest = bytes.get(at..)?;
            let is_special = |byte: &u8| matches!(byte, b'\n' | b'\r' | b'\\' | b'[');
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

//! Why a text is no board, in words that point to the remedy.

use sudoku_sizes::Size;
use sudoku_support::count;
use sudoku_support::spelling::option;

use super::alphabet::{is_missing, is_spacer, symbol, words};
use super::shapes::other_size;
use super::traces::{self, has_unknown_blank, is_pencil_marks, tally_numbers};
use super::{bare, drawn};
use crate::text::excerpt;

pub(crate) const MISSING_BOARD: &str = "the board is missing";
pub(crate) const IF_MIXED: &str = "; if the sizes are mixed, take each size apart";
const PENCIL_MARKS: &str = "this is a grid of pencil marks, which doesn't tell clues from other \
    cells; export the puzzle itself";
const READ_AS_TEXT: &str = "read the column as text";

/// The sides that people's boards have, whether or not we read them.
const SIDES: [usize; 6] = [4, 6, 9, 12, 16, 25];

fn is_a_size(cells: usize) -> bool {
    SIDES.iter().any(|side| side * side == cells)
}

pub(crate) fn no_board_column(size: Size) -> String {
    format!(
        "no column holds a {size} board; if it has another size, give {}",
        option("size")
    )
}

pub(crate) fn wrong_length(cells: usize, size: Size) -> String {
    let remedy = is_a_size(cells).then(|| other_size(cells.isqrt()) + IF_MIXED);
    let (cells, remedy) = (count::of(cells as u64, "cell"), remedy.unwrap_or_default());
    format!("the board has {cells}, not {}{remedy}", size.cells())
}

/// Names the first character that is neither a cell nor a spacer.
fn stray_character(text: &str, size: Size) -> Option<String> {
    let is_stray = |&mark: &char| symbol(mark, size).is_none() && !is_spacer(mark);
    Some(match text.chars().find(is_stray)? {
        digit @ '0'..='9' => format!("{digit} is too large for a {size} board"),
        stray => format!("{stray:?} is neither a digit nor a blank mark"),
    })
}

/// Why [`bare::board`] doesn't take this text.
pub(crate) fn why_no_board(text: &str, size: Size) -> String {
    let text = text.trim();
    let (cells, others) = tally_numbers(text, size);
    let (marks, all, shown) = (cells + others, size.cells(), excerpt(text));
    let has_lost_zeros = (all / 2..all).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_digit())
        && text.find('0').is_some_and(|first| first > 0);
    if text.is_empty() || (marks > all && words(text).all(is_missing)) {
        MISSING_BOARD.to_owned()
    } else if let Some(Err(cause)) = bare::read(text, size) {
        cause
    } else if is_pencil_marks(text, size) {
        PENCIL_MARKS.to_owned()
    } else if traces::is_prose(text, size) && text.contains(char::is_whitespace) {
        format!("{shown} is not a board, and holds none")
    } else if traces::is_huge_float(text, size) {
        format!(
            "a spreadsheet or data frame turned the digits into a number, {shown}; {READ_AS_TEXT}"
        )
    } else if (cells < others && !has_unknown_blank(text, size)) || is_missing(text) {
        format!("{shown} is not a board")
    } else if marks != all && is_a_size(marks) {
        wrong_length(marks, size)
    } else if let Some(stray) = stray_character(text, size) {
        stray
    } else if marks == all {
        format!("the {all} cells come in uneven groups, so some may belong to another field")
    } else if has_lost_zeros {
        format!(
            "the board has too few digits, {cells} of {all}; a spreadsheet or data frame probably \
             took it for a number and dropped its leading zeros, so {READ_AS_TEXT}"
        )
    } else {
        wrong_length(marks, size)
    }
}

/// Why a line that is no heading isn't a row.
pub(crate) fn why_no_row(line: &str, size: Size) -> String {
    let (cells, others) = tally_numbers(line, size);
    let (marks, side, all) = (cells + others, size.side(), size.cells());
    if is_pencil_marks(line, size) {
        PENCIL_MARKS.to_owned()
    } else if let Some(field) = drawn::bad_field(line, size) {
        format!("{} is not a cell", excerpt(field))
    } else if cells < others || is_missing(line) {
        why_no_board(line, size)
    } else if marks != side && SIDES.contains(&marks) {
        format!("the row has {marks} cells, not {side}{}", other_size(marks))
    } else if let Some(stray) = stray_character(line, size) {
        stray
    } else {
        format!(
            "the line has {}; a row has {side} and a board {all}, with a mark such as . for each blank",
            count::of(cells as u64, "cell")
        )
    }
}

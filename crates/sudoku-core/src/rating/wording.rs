//! Cells, digits and lists as the reasons name them.

use alloc::string::String;
use core::fmt::{Display, Write};

use super::cells::{Bits, Cells, Nine};
use crate::{Cell, Digit};

pub fn cell(index: usize) -> Cell {
    Cell::from_index(index)
}

pub fn digit(index: usize) -> Digit {
    Digit::from_index(index)
}

/// The pieces as one text. For the commonest reasons, `format!` would take longer than the logic.
#[inline(always)]
pub fn join<const N: usize>(pieces: [&str; N]) -> String {
    let mut text = String::with_capacity(64);
    for piece in pieces {
        text.push_str(piece);
    }
    text
}

/// `r1c1, r1c2 and r1c3`, with `last` as the word before the last.
pub fn cells(cells: Cells, last: &str) -> String {
    list(cells.ones().map(cell), last)
}

pub fn digits(digits: Nine, last: &str) -> String {
    list(digits.ones().map(digit), last)
}

pub fn list(items: impl Iterator<Item = impl Display>, last: &str) -> String {
    let (mut items, mut text) = (items.peekable(), String::with_capacity(32));
    while let Some(item) = items.next() {
        match items.peek() {
            _ if text.is_empty() => {}
            Some(_) => text.push_str(", "),
            None => text.extend([" ", last, " "]),
        }
        write!(text, "{item}").expect("a string takes any text");
    }
    text
}

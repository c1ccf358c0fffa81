//! A file for each rule, and the two lists of them.

mod arrow;
mod chess;
mod diagonal;
mod disjoint;
mod extra_region;
mod jigsaw;
mod killer;
mod kropki;
mod little_killer;
mod palindrome;
mod parity;
mod region_sum;
mod renban;
mod sandwich;
mod thermo;
mod whispers;
mod xv;

use alloc::vec::Vec;

use super::canvas::Canvas;
use super::mark::{Kind, Mark};
use crate::Size;

/// What can be read, solved and judged.
pub(crate) static KINDS: &[&Kind] = &[
    &arrow::ARROW,
    &chess::KING,
    &chess::KNIGHT,
    &diagonal::DIAGONAL,
    &disjoint::GROUPS,
    &extra_region::REGION,
    &jigsaw::REGION,
    &killer::CAGE,
    &kropki::BLACK,
    &kropki::NO_BLACK,
    &kropki::NO_WHITE,
    &kropki::WHITE,
    &little_killer::SUM,
    &palindrome::LINE,
    &parity::EVEN,
    &parity::ODD,
    &region_sum::LINE,
    &renban::LINE,
    &sandwich::SUM,
    &thermo::THERMOMETER,
    &whispers::LINE,
    &xv::LETTER,
    &xv::NO_LETTER,
];

/// What can be made. Rows depend on this order, so a new rule goes last.
pub(crate) static RULES: &[&Rule] = &[
    &killer::RULE,
    &thermo::RULE,
    &arrow::RULE,
    &kropki::RULE,
    &xv::RULE,
    &whispers::RULE,
    &renban::RULE,
    &parity::RULE,
    &diagonal::RULE,
    &chess::ANTIKNIGHT,
    &chess::ANTIKING,
    &jigsaw::RULE,
];

/// A variant that puzzles can be made with.
pub(crate) struct Rule {
    /// Its name in `--rules`.
    pub(crate) name: &'static str,
    /// The kinds of its marks.
    pub(crate) kinds: &'static [&'static Kind],
    pub(crate) makes: Makes,
}

#[derive(Clone, Copy)]
pub(crate) enum Makes {
    /// Marks that are laid to fit a grid. The function tries one at a cell.
    Marks {
        lay: fn(&mut Canvas<'_>, u8) -> Option<Mark>,
        /// The usual percentage of the cells that they cover. With 100, they tile the board.
        density: u8,
    },
    /// Marks that every board has, and that the grid is made to fit.
    Law {
        marks: fn(Size) -> Vec<Mark>,
        /// How rare it makes 9×9 grids, from 1 for the diagonals. It decides how they are found.
        strictness: u8,
    },
    /// Regions, which are drawn before the grid.
    Regions,
}

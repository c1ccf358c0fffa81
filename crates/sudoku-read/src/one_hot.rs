//! Boards with a 1 in the place of each cell's class.
//!
//! The sizes don't tell whether classes come first or last in 9×9×9, nor whether the blank is the
//! first of ten classes or the last. The boards do: read the wrong way, they break the rules.

use sudoku_sizes::Size;

use crate::board::{Cells, are_cells, has_clash};
use crate::value::NO_CELL;

pub(crate) const UNCLEAR: &str =
    "the boards don't show whether the one-hot classes come first or last";

pub(crate) const LOGITS: &str = "it holds scores for each class, such as logits, and no digits; \
                                 take their argmax along the classes first";

/// One way to read such a board.
#[derive(Clone, Copy)]
pub struct OneHot {
    cells: usize,
    classes: usize,
    are_classes_first: bool,
    is_blank_first: bool,
}

impl OneHot {
    /// Every way to read a board whose array has these sizes.
    pub(crate) fn candidates(sizes: &[usize], size: Size) -> Vec<Self> {
        let (side, cells) = (size.side(), size.cells());
        let mut all = Vec::new();
        for (classes, is_blank_first) in [(side, false), (side + 1, true), (side + 1, false)] {
            let is_flat = sizes == [cells * classes];
            let are_last = sizes == [side, side, classes] || sizes == [cells, classes];
            let are_first = sizes == [classes, side, side] || sizes == [classes, cells];
            for (are_classes_first, fits) in [(false, are_last), (true, are_first)] {
                all.extend((fits || is_flat).then_some(Self {
                    cells,
                    classes,
                    are_classes_first,
                    is_blank_first,
                }));
            }
        }
        all
    }

    /// The way that spoils the fewest of these boards, and then leaves the fewest blanks.
    pub(crate) fn choose(sizes: &[usize], boards: &[u8], size: Size) -> Result<Self, &'static str> {
        let score = |way: Self| {
            let rows = boards.chunks_exact(way.cells * way.classes);
            let read = Vec::from_iter(rows.map(|row| way.cells(row)));
            let unread = read.iter().filter(|it| !are_cells(it, size)).count();
            let is_spoilt = |it: &&Cells| !are_cells(it, size) || has_clash(it, size);
            let spoilt = read.iter().filter(is_spoilt).count();
            let blanks: usize = read.iter().map(|it| it.len() - it.clues()).sum();
            ((unread, spoilt, blanks), read, way)
        };
        let mut ways = Vec::from_iter(Self::candidates(sizes, size).into_iter().map(score));
        ways.sort_by_key(|way| way.0);
        match &ways[..] {
            [] => Err("it is not one-hot"),
            [best, ..] if best.0.0 == best.1.len() && best.0.0 > 0 => Err("it is not one-hot"),
            [best, next, ..] if best.0 == next.0 && best.1 != next.1 => Err(UNCLEAR),
            [best, ..] => Ok(best.2),
        }
    }

    /// A cell without a 1 is a blank.
    pub(crate) fn cells(self, row: &[u8]) -> Cells {
        Cells::from_iter((0..self.cells).map(|cell| {
            let value = |class: usize| match self.are_classes_first {
                true => row[class * self.cells + cell],
                false => row[cell * self.classes + class],
            };
            let mut set = (0..self.classes).filter(|&class| value(class) != 0);
            match (set.next(), set.next()) {
                (None, _) => 0,
                (Some(class), None) if value(class) == 1 => {
                    let digit = class + usize::from(!self.is_blank_first);
                    (digit % (self.cells.isqrt() + 1)) as u8
                }
                _ => NO_CELL,
            }
        }))
    }
}

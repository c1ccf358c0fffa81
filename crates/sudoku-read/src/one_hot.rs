//! Boards with a 1 in the place of each cell's class.
//!
//! The sizes don't tell whether classes come first or last in 9×9×9, nor whether the blank is the
//! first of ten classes or the last. The boards do: read the wrong way, they break the rules.

use crate::board::Shape;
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
    pub(crate) fn candidates(sizes: &[usize], shape: Shape) -> Vec<Self> {
        let (side, cells) = (shape.side(), shape.cells());
        let mut all = Vec::new();
        for (classes, is_blank_first) in [(side, false), (side + 1, true), (side + 1, false)] {
            let last = [
                &[side, side, classes][..],
                &[cells, classes],
                &[cells * classes],
            ];
            let first = [
                &[classes, side, side][..],
                &[classes, cells],
                &[cells * classes],
            ];
            for (are_classes_first, forms) in [(false, last), (true, first)] {
                all.extend(forms.contains(&sizes).then_some(Self {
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
    pub(crate) fn choose(
        sizes: &[usize],
        boards: &[u8],
        shape: Shape,
    ) -> Result<Self, &'static str> {
        let score = |way: Self| {
            let rows = boards.chunks_exact(way.cells * way.classes);
            let read = Vec::from_iter(rows.map(|row| Vec::from_iter(way.cells(row))));
            let is_spoilt = |board: &&Vec<u8>| !shape.allows(board) || shape.has_clash(board);
            let spoilt = read.iter().filter(is_spoilt).count();
            let blanks = read.iter().flatten().filter(|&&cell| cell == 0).count();
            let unread = read.iter().filter(|board| !shape.allows(board)).count();
            ((unread, spoilt, blanks), read, way)
        };
        let mut ways = Vec::from_iter(Self::candidates(sizes, shape).into_iter().map(score));
        ways.sort_by_key(|way| way.0);
        match &ways[..] {
            [] => Err("it is not one-hot"),
            [best, ..] if best.0.0 == best.1.len() && best.0.0 > 0 => Err("it is not one-hot"),
            [best, next, ..] if best.0 == next.0 && best.1 != next.1 => Err(UNCLEAR),
            [best, ..] => Ok(best.2),
        }
    }

    /// A cell without a 1 is a blank.
    pub(crate) fn cells(self, row: &[u8]) -> impl Iterator<Item = u8> {
        (0..self.cells).map(move |cell| {
            let value = |class: usize| match self.are_classes_first {
                true => row[class * self.cells + cell],
                false => row[cell * self.classes + class],
            };
            let mut set = (0..self.classes).filter(|&class| value(class) != 0);
            match (set.next(), set.next()) {
                (None, _) => 0,
                (Some(class), None) if value(class) == 1 && self.is_blank_first => class as u8,
                (Some(class), None) if value(class) == 1 => {
                    let digit = class + 1;
                    if digit * digit > self.cells {
                        0
                    } else {
                        digit as u8
                    }
                }
                _ => NO_CELL,
            }
        })
    }
}

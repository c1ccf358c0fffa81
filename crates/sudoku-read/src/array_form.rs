//! How the rows of an array of numbers hold boards, in a file or in Python.

use sudoku_sizes::Size;

use crate::board::Cells;
use crate::limits::MAX_LINE;
use crate::one_hot::{LOGITS, OneHot};
use crate::value::{FieldValue, NO_CELL};

/// What each row of an array is.
#[derive(Clone, Copy)]
pub enum ArrayForm {
    /// A board's cells.
    Board,
    /// Several boards of this many cells, such as a model's samples.
    Samples(usize),
    /// A board with a 1 in the place of each cell's class.
    OneHot(OneHot),
}

impl ArrayForm {
    /// How many rows show the form.
    pub const SAMPLE: usize = 64;

    /// Whether rows of these sizes could have any form.
    pub(crate) fn may_fit(axes: &[usize], size: Size) -> bool {
        Self::plain(axes, size).is_some() || !OneHot::candidates(axes, size).is_empty()
    }

    fn plain(axes: &[usize], size: Size) -> Option<Self> {
        let is_board = |axes: &[usize]| axes == [size.cells()] || axes == [size.side(); 2];
        match axes {
            _ if is_board(axes) => Some(Self::Board),
            [count, board @ ..]
                if is_board(board) && (1..MAX_LINE / 8 / size.cells()).contains(count) =>
            {
                Some(Self::Samples(size.cells()))
            }
            _ => None,
        }
    }

    /// The form of an array whose rows have these sizes and start with these cells, or why it has none.
    pub fn of(sizes: &[usize], first_rows: &[u8], size: Size) -> Result<Self, String> {
        let axes = Vec::from_iter(sizes.iter().copied().filter(|&axis| axis != 1));
        let plain = Self::plain(&axes, size);
        let are_most = |test: fn(u8) -> bool| {
            2 * first_rows.iter().filter(|&&cell| test(cell)).count() > first_rows.len()
        };
        let is_binary = first_rows.iter().all(|&cell| cell <= 1);
        match plain {
            _ if OneHot::candidates(&axes, size).is_empty() => plain.ok_or_else(|| {
                let sizes = Vec::from_iter(sizes.iter().map(usize::to_string)).join("×");
                format!("its rows have the shape {sizes}")
            }),
            _ if are_most(|cell| cell == NO_CELL) => Err(LOGITS.to_owned()),
            Some(plain) if !is_binary => Ok(plain),
            _ => Ok(Self::OneHot(OneHot::choose(&axes, first_rows, size)?)),
        }
    }

    /// A row of cells as a field, in which samples are a list.
    pub fn value(self, row: &[u8]) -> FieldValue {
        match self {
            Self::Board => FieldValue::Numbers(Cells::from_cells(row)),
            Self::OneHot(way) => FieldValue::Numbers(way.cells(row)),
            Self::Samples(cells) => {
                FieldValue::Text(format!("{:?}", Vec::from_iter(row.chunks(cells))))
            }
        }
    }
}

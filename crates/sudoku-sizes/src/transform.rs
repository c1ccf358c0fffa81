//! The changes that turn every valid grid into a valid grid.

use sudoku_core::{Rearrangement, Symmetry};

use crate::error::{Error, refuse};
use crate::lines::{any_lines, balanced_lines, lines_for_both};
use crate::order::{Order, UNMOVED};
use crate::random::{Generator, Purpose};
use crate::{Board, Size};

const SAME_DIGITS: Order = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16];

/// Any mix of reordering bands, stacks and the lines within them, relabelling digits and, if the
/// boxes are square, transposing. It keeps a puzzle's number of solutions and its depth.
///
/// ```
/// use sudoku_sizes::{Board, Size, Transform};
///
/// let swap = Transform::new(Size::Four, false, &[1, 0, 2, 3], &[0, 1, 2, 3], &[4, 2, 3, 1])?;
/// let board = Board::parse(Size::Four, "12.. 3... .... ....")?;
/// assert_eq!(swap.apply(&board).to_string(), "3...42..........");
/// # Ok::<(), sudoku_sizes::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    size: Size,
    pub(crate) transposed: bool,
    pub(crate) rows: Order,
    pub(crate) columns: Order,
    /// The new digit for each old one, which counts from 0.
    pub(crate) digits: Order,
}

impl Transform {
    /// The transform that changes nothing.
    pub const fn identity(size: Size) -> Self {
        Self {
            size,
            transposed: false,
            rows: UNMOVED,
            columns: UNMOVED,
            digits: SAME_DIGITS,
        }
    }

    /// The transform with these parts, each as the method of its name returns it.
    pub fn new(
        size: Size,
        transposes: bool,
        rows: &[u8],
        columns: &[u8],
        digits: &[u8],
    ) -> Result<Self, Error> {
        let (side, mut transform) = (size.side(), Self::identity(size));
        if transposes && !size.has_square_boxes() {
            refuse!("a {size} board can't be transposed, since its boxes aren't square");
        }
        transform.transposed = transposes;
        let (height, width) = (size.box_rows(), size.box_columns());
        for (name, given, order, together) in [
            ("rows", rows, &mut transform.rows, height),
            ("columns", columns, &mut transform.columns, width),
            ("digits", digits, &mut transform.digits, 1),
        ] {
            let block = |line: &u8| usize::from(*line) / together;
            let is_block = |lines: &[u8]| lines.iter().all(|line| block(line) == block(&lines[0]));
            if given.len() != side || !order[..side].iter().all(|each| given.contains(each)) {
                refuse!("an order of {name} must have each of the {side} once");
            } else if !given.chunks(together).all(is_block) {
                refuse!("the {together} {name} of a box must stay together");
            }
            order[..side].copy_from_slice(given);
        }
        Ok(transform)
    }

    /// The `index`th of a seed's independent, uniformly random transforms, the same in every
    /// release.
    pub fn from_seed(size: Size, seed: u64, index: u64) -> Self {
        if size == Size::Nine {
            return sudoku_core::Transform::from_seed(seed, index).into();
        }
        let mut generator = Generator::new(Purpose::Transform, &[seed, index]);
        let mut transform = Self::moves(size, Symmetry::None, &mut generator);
        generator.shuffle(&mut transform.digits[..size.side()]);
        transform
    }

    /// A random transform that keeps the digits, and the symmetry of any pattern that has it.
    pub(crate) fn moves(size: Size, symmetry: Symmetry, generator: &mut Generator) -> Self {
        let (side, height, width) = (size.side(), size.box_rows(), size.box_columns());
        let coin = generator.below(2) == 1;
        let mut lines = |block, is_balanced| match is_balanced {
            true => balanced_lines(side, block, generator),
            false => any_lines(side, block, generator),
        };
        let (rows, columns) = match symmetry {
            Symmetry::None => (lines(height, false), lines(width, false)),
            Symmetry::HalfTurn => (lines(height, true), lines(width, true)),
            Symmetry::Mirror => (lines(height, false), lines(width, true)),
            _ => {
                let is_balanced = symmetry != Symmetry::Diagonal;
                let both = match size.has_square_boxes() {
                    true => lines(height, is_balanced),
                    false => lines_for_both(size, is_balanced, generator),
                };
                (both, both)
            }
        };
        Self {
            transposed: coin && size.has_square_boxes() && symmetry != Symmetry::Mirror,
            rows,
            columns,
            ..Self::identity(size)
        }
    }

    /// The same moves, with the relabelling after which the digits first appear on `board` in the
    /// order `wanted`, which counts from 0. Those that it lacks come last, ascending.
    pub(crate) fn showing(mut self, board: &Board, wanted: &Order) -> Self {
        for (old, new) in self.appearances(board).into_iter().zip(wanted) {
            self.digits[usize::from(old)] = new + 1;
        }
        self
    }

    /// The old digits, from 0, in the order in which they first appear once the cells have moved.
    pub(crate) fn appearances(&self, board: &Board) -> Order {
        let side = self.size.side();
        let lines = (0..side).flat_map(|row| (0..side).map(move |column| (row, column)));
        let moved = lines.map(|(row, column)| board.cells[self.source(row, column)]);
        let mut seen = 1u32;
        let is_new = |digit: &u8| {
            let before = seen;
            seen = before | 1 << digit;
            seen != before
        };
        let mut order = UNMOVED;
        let appearing = moved.chain(1..).filter(is_new);
        for (place, digit) in order[..side].iter_mut().zip(appearing) {
            *place = digit - 1;
        }
        order
    }

    /// The cell that a cell of the result is taken from.
    #[inline]
    fn source(&self, row: usize, column: usize) -> usize {
        let row = usize::from(self.rows[row]);
        let column = usize::from(self.columns[column]);
        match self.transposed {
            true => column * self.size.side() + row,
            false => row * self.size.side() + column,
        }
    }

    /// Transforms a board. Blanks stay blank.
    ///
    /// # Panics
    ///
    /// If the board has another size.
    pub fn apply(&self, board: &Board) -> Board {
        assert_eq!(self.size, board.size(), "a transform is for one size");
        let parts = Rearrangement {
            transposed: self.transposed,
            rows: &self.rows,
            columns: &self.columns,
            digits: &self.digits,
            digit_offset: 0,
        };
        let apply = match self.size {
            Size::Four => Rearrangement::apply::<4>,
            Size::Six | Size::SixTall => Rearrangement::apply::<6>,
            Size::Nine => Rearrangement::apply::<9>,
            Size::Twelve | Size::TwelveTall => Rearrangement::apply::<12>,
            Size::Sixteen => Rearrangement::apply::<16>,
        };
        let mut moved = Board::empty(self.size);
        apply(parts, &board.cells, &mut moved.cells);
        moved
    }

    /// The transform that applies `self` and then `next`.
    ///
    /// # Panics
    ///
    /// If they are for different sizes.
    #[must_use]
    pub fn then(&self, next: &Self) -> Self {
        assert_eq!(self.size, next.size, "a transform is for one size");
        let (rows, columns) = match next.transposed {
            true => (self.columns, self.rows),
            false => (self.rows, self.columns),
        };
        Self {
            size: self.size,
            transposed: self.transposed != next.transposed,
            rows: next.rows.map(|row| rows[usize::from(row)]),
            columns: next.columns.map(|column| columns[usize::from(column)]),
            digits: self.digits.map(|digit| next.digits[usize::from(digit - 1)]),
        }
    }

    /// The transform that puts the cells back, and keeps the digits.
    pub(crate) fn moves_undone(&self) -> Self {
        let [rows, columns] = [self.rows, self.columns].map(|order| {
            let mut undone = UNMOVED;
            (0..)
                .zip(order)
                .for_each(|(new, old)| undone[usize::from(old)] = new);
            undone
        });
        Self {
            transposed: self.transposed,
            rows: if self.transposed { columns } else { rows },
            columns: if self.transposed { rows } else { columns },
            ..Self::identity(self.size)
        }
    }

    /// Whether the board is transposed, before its rows and columns are reordered.
    pub const fn transposes(&self) -> bool {
        self.transposed
    }

    /// The row, from 0, that each row of the result is taken from, after any transposition.
    pub fn rows(&self) -> &[u8] {
        &self.rows[..self.size.side()]
    }

    /// The column, from 0, that each column of the result is taken from, after any transposition.
    pub fn columns(&self) -> &[u8] {
        &self.columns[..self.size.side()]
    }

    /// The digits, from 1, that 1, 2, 3 and so on turn into.
    pub fn digits(&self) -> &[u8] {
        &self.digits[..self.size.side()]
    }
}

impl From<sudoku_core::Transform> for Transform {
    fn from(transform: sudoku_core::Transform) -> Self {
        let padded = |nine: [u8; 9], mut order: Order| {
            order[..9].copy_from_slice(&nine);
            order
        };
        Self {
            size: Size::Nine,
            transposed: transform.transposes(),
            rows: padded(transform.rows(), UNMOVED),
            columns: padded(transform.columns(), UNMOVED),
            digits: padded(transform.digits(), SAME_DIGITS),
        }
    }
}

//! The minlex form of a 4×4 or 6×6 board. For each order of the columns, it chooses one row after
//! another, and stops as soon as they come out larger than the smallest form so far.

use alloc::{boxed::Box, vec::Vec};

use once_cell::race::OnceBox;

use crate::order::{self, Order};
use crate::{Board, Size, Transform};

const MAX_SIDE: usize = 6;

/// A board's minlex form, from [`Board::canonical`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Canonical {
    /// The smallest equivalent board in reading order, blanks lowest.
    pub form: Board,
    /// A transform that turns the board into `form`.
    pub transform: Transform,
    /// How many transforms leave the board as it is, the identity and swaps of digits that it
    /// lacks included.
    pub automorphisms: u64,
}

/// The new digit of each old one that has appeared.
#[derive(Clone, Copy, Default)]
struct Labels {
    new: [u8; 8],
    count: u8,
}

struct Search {
    side: usize,
    /// For each row, the rows of its band.
    bands: [u32; MAX_SIDE],
    /// The board, perhaps transposed.
    cells: [[u8; MAX_SIDE]; MAX_SIDE],
    moves: Transform,
    /// The smallest rows so far, as numbers.
    least: [u32; MAX_SIDE],
    best: Transform,
    ties: u64,
}

pub(super) fn canonical(board: &Board) -> Canonical {
    let (size, side) = (board.size(), board.size().side());
    let height = size.box_rows();
    let mut search = Search {
        side,
        bands: core::array::from_fn(|row| ((1 << height) - 1) << (row / height * height)),
        cells: Default::default(),
        moves: Transform::identity(size),
        least: [u32::MAX; MAX_SIDE],
        best: Transform::identity(size),
        ties: 0,
    };
    for transposed in [false, true] {
        if transposed && !size.has_square_boxes() {
            break;
        }
        for (cell, &digit) in board.cells().iter().enumerate() {
            let (row, column) = (cell / side, cell % side);
            match transposed {
                true => search.cells[column][row] = digit,
                false => search.cells[row][column] = digit,
            }
        }
        for &columns in column_orders(size) {
            (search.moves.transposed, search.moves.columns) = (transposed, columns);
            search.choose_row(0, (1 << side) - 1, Labels::default());
        }
    }
    let transform = search.best.showing(board, &order::UNMOVED);
    let form = transform.apply(board);
    let present = form.cells().iter().max().map_or(0, |&digit| digit.into());
    Canonical {
        form,
        transform,
        automorphisms: search.ties * order::count(side - present),
    }
}

/// Those that keep each stack together, ascending.
fn column_orders(size: Size) -> &'static [Order] {
    static SMALL: [OnceBox<Vec<Order>>; Size::SMALL] = [const { OnceBox::new() }; Size::SMALL];
    SMALL[size.place()].get_or_init(|| {
        let (side, width) = (size.side(), size.box_columns());
        let stack = |column: &u8| usize::from(*column) / width;
        let is_stack = |columns: &[u8]| columns.iter().all(|at| stack(at) == stack(&columns[0]));
        let keeps = |order: &Order| order[..side].chunks(width).all(is_stack);
        let all = (0..order::count(side)).map(|nth| order::numbered(side, nth));
        Box::new(all.filter(keeps).collect())
    })
}

impl Search {
    /// The rows before `place` equal the least. A band that is begun has to be finished.
    fn choose_row(&mut self, place: usize, unused: u32, labels: Labels) {
        if place == self.side {
            self.ties += 1;
            if self.ties == 1 {
                self.best = self.moves;
            }
            return;
        }
        let last = usize::from(self.moves.rows[place.saturating_sub(1)]);
        let mut choices = match unused & self.bands[last] {
            rest if place > 0 && rest != 0 => rest,
            _ => unused,
        };
        while choices != 0 {
            let row = choices.trailing_zeros() as usize;
            choices &= choices - 1;
            let (mut labels, mut value) = (labels, 0);
            for &column in &self.moves.columns[..self.side] {
                let digit = usize::from(self.cells[row][usize::from(column)] & 7);
                let is_new = u8::from(digit != 0) & u8::from(labels.new[digit] == 0);
                labels.count += is_new;
                labels.new[digit] += is_new * labels.count;
                value = value << 4 | u32::from(labels.new[digit]);
            }
            if value < self.least[place] {
                self.least[place..].fill(u32::MAX);
                (self.least[place], self.ties) = (value, 0);
            }
            if value == self.least[place] {
                self.moves.rows[place] = row as u8;
                self.choose_row(place + 1, unused & !(1 << row), labels);
            }
        }
    }
}

//! The changes that turn every valid grid into a valid grid.

use rand_core::Rng;

use crate::{
    Board, Digit, Error,
    board::sealed::Trusted,
    error::refuse,
    order::{self, Order, UNMOVED, inverse, look_up},
    random::{Purpose, SeededRng, below},
    rearrange::Rearrangement,
};

/// Any sequence of row, column, band, stack and digit swaps and transpositions, as one value.
///
/// A transform keeps a grid valid, and keeps a puzzle's number of solutions and its difficulty.
///
/// ```
/// use sudoku_core::{Digit, Grid, Transform};
///
/// let rows = Transform::swap_rows(0, 1)?;
/// let digits = Transform::swap_digits(Digit::new(4)?, Digit::new(9)?);
/// let grid = rows.then(&digits).apply(&Grid::first());
/// assert!(grid.to_string().starts_with("956784123"));
///
/// assert!(Transform::swap_rows(2, 3).is_err());
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    /// Whether the board is transposed before its rows and columns are reordered.
    pub(crate) transposed: bool,
    /// The old row that each new row is taken from.
    pub(crate) rows: Order,
    /// The old column that each new column is taken from.
    pub(crate) columns: Order,
    /// The new digit for each old digit, both counted from 0.
    pub(crate) digits: Order,
}

impl Transform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self {
        transposed: false,
        rows: UNMOVED,
        columns: UNMOVED,
        digits: UNMOVED,
    };

    /// How many transforms there are: 2 × 6⁸ × 9!.
    pub const COUNT: u64 = 2 * (order::OF_TRIPLES as u64).pow(2) * order::OF_NINE as u64;

    /// Swaps two rows, counted from 0, which must lie in one band.
    pub fn swap_rows(a: usize, b: usize) -> Result<Self, Error> {
        swap_lines(a, b, ["row", "band"]).map(|rows| Self::moving(rows, UNMOVED))
    }

    /// Swaps two columns, counted from 0, which must lie in one stack.
    pub fn swap_columns(a: usize, b: usize) -> Result<Self, Error> {
        swap_lines(a, b, ["column", "stack"]).map(|columns| Self::moving(UNMOVED, columns))
    }

    /// Swaps two bands, counted from 0.
    pub fn swap_bands(a: usize, b: usize) -> Result<Self, Error> {
        swap_triples(a, b, "band").map(|rows| Self::moving(rows, UNMOVED))
    }

    /// Swaps two stacks, counted from 0.
    pub fn swap_stacks(a: usize, b: usize) -> Result<Self, Error> {
        swap_triples(a, b, "stack").map(|columns| Self::moving(UNMOVED, columns))
    }

    fn moving(rows: Order, columns: Order) -> Self {
        Self {
            rows,
            columns,
            ..Self::IDENTITY
        }
    }

    /// Swaps two digits everywhere.
    pub fn swap_digits(a: Digit, b: Digit) -> Self {
        let mut digits = UNMOVED;
        digits.swap(usize::from(a.get() - 1), usize::from(b.get() - 1));
        Self {
            digits,
            ..Self::IDENTITY
        }
    }

    /// Turns rows into columns.
    pub const fn transpose() -> Self {
        Self {
            transposed: true,
            ..Self::IDENTITY
        }
    }

    /// One of all [`COUNT`](Self::COUNT) transforms, each equally likely.
    pub fn random<R: Rng + ?Sized>(rng: &mut R) -> Self {
        Self::numbered(below(rng, Self::COUNT))
    }

    /// The `index`th of a seed's independent random transforms, the same in every release.
    pub fn from_seed(seed: u64, index: u64) -> Self {
        Self::random(&mut SeededRng::new(Purpose::Transform, &[seed, index]))
    }

    /// The transform with this number, below [`COUNT`](Self::COUNT).
    pub(crate) fn numbered(number: u64) -> Self {
        let moves = (number / u64::from(order::OF_NINE)) as usize;
        Self {
            transposed: moves >= order::OF_TRIPLES * order::OF_TRIPLES,
            rows: order::of_triples(moves / order::OF_TRIPLES % order::OF_TRIPLES),
            columns: order::of_triples(moves % order::OF_TRIPLES),
            digits: order::of_nine((number % u64::from(order::OF_NINE)) as u32),
        }
    }

    /// The transform that applies `self` and then `next`.
    #[must_use]
    pub fn then(&self, next: &Self) -> Self {
        let (rows, columns) = self.lines(next.transposed);
        Self {
            transposed: self.transposed != next.transposed,
            rows: look_up(rows, &next.rows),
            columns: look_up(columns, &next.columns),
            digits: look_up(&next.digits, &self.digits),
        }
    }

    /// The transform that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let (rows, columns) = self.lines(self.transposed);
        Self {
            transposed: self.transposed,
            rows: inverse(rows),
            columns: inverse(columns),
            digits: inverse(&self.digits),
        }
    }

    /// Transforms a [`Grid`](crate::Grid) or a [`Puzzle`](crate::Puzzle). Blanks stay blank.
    pub fn apply<B: Board>(&self, board: &B) -> B {
        B::from_cells(self.move_cells(board.cells(Trusted(()))), Trusted(()))
    }

    /// Whether the board is transposed, before its rows and columns are reordered.
    pub const fn transposes(&self) -> bool {
        self.transposed
    }

    /// The row, from 0, that each row of the result is taken from, after any transposition.
    pub const fn rows(&self) -> [u8; 9] {
        self.rows
    }

    /// The column, from 0, that each column of the result is taken from, after any transposition.
    pub const fn columns(&self) -> [u8; 9] {
        self.columns
    }

    /// The digits, from 1, that 1 to 9 turn into.
    pub fn digits(&self) -> [u8; 9] {
        self.digits.map(|digit| digit + 1)
    }

    fn move_cells(&self, cells: &[u8; 81]) -> [u8; 81] {
        let mut moved = [0; 81];
        let parts = Rearrangement {
            transposed: self.transposed,
            rows: &self.rows,
            columns: &self.columns,
            digits: &self.digits,
            digit_offset: 1,
        };
        parts.apply::<9>(cells, &mut moved);
        moved
    }

    fn lines(&self, exchanged: bool) -> (&Order, &Order) {
        if exchanged {
            (&self.columns, &self.rows)
        } else {
            (&self.rows, &self.columns)
        }
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

fn swap_lines(a: usize, b: usize, [line, triple]: [&str; 2]) -> Result<Order, Error> {
    check_below(9, a.max(b), line)?;
    if a / 3 != b / 3 {
        let (a, b) = (a + 1, b + 1);
        refuse!(
            "{line}s {a} and {b} lie in different {triple}s (1-3, 4-6, 7-9), \
             so swapping them could put a digit twice in a box"
        );
    }
    let mut lines = UNMOVED;
    lines.swap(a, b);
    Ok(lines)
}

fn swap_triples(a: usize, b: usize, triple: &str) -> Result<Order, Error> {
    check_below(3, a.max(b), triple)?;
    let mut lines = UNMOVED;
    lines.as_chunks_mut::<3>().0.swap(a, b);
    Ok(lines)
}

fn check_below(count: usize, index: usize, name: &str) -> Result<(), Error> {
    match index as u128 + 1 {
        _ if index < count => Ok(()),
        nth => refuse!("there is no {name} {nth}: a board has {count}"),
    }
}

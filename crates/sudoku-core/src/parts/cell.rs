use core::fmt;

use crate::table::table;

/// The cells of each row, then of each column, then of each box.
pub(crate) static HOUSES: [[u8; 9]; 27] = table!([0; 9], |house| table!(0, |spot| match house {
    0..9 => 9 * house + spot,
    9..18 => 9 * spot + house % 9,
    _ => house % 9 / 3 * 27 + house % 3 * 3 + spot / 3 * 9 + spot % 3,
} as u8));

/// The places of a cell's row, column and box in [`HOUSES`].
#[inline(always)]
pub(crate) const fn houses_of(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

/// One of the 81 cells, ordered as they are read. Its text is `r1c1` to `r9c9`.
///
/// ```
/// use sudoku_core::Cell;
///
/// let cell = Cell::at(4, 7)?;
/// assert_eq!((cell.index(), cell.block()), (43, 5));
/// assert_eq!(cell.to_string(), "r5c8");
/// assert_eq!("r5c8".parse(), Ok(cell));
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// [`Cell::new`] for an index known to be below 81.
    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < 81);
        Self(index as u8)
    }

    /// Every cell, in reading order.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..81).map(Self)
    }

    /// The place in reading order, from 0 to 80.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The row, from 0 to 8.
    #[inline]
    pub const fn row(self) -> usize {
        self.index() / 9
    }

    /// The column, from 0 to 8.
    #[inline]
    pub const fn column(self) -> usize {
        self.index() % 9
    }

    /// The box, from 0 to 8 in reading order.
    #[inline]
    pub const fn block(self) -> usize {
        self.row() / 3 * 3 + self.column() / 3
    }

    /// Its text, which is quicker to copy than to format.
    #[inline]
    pub(crate) fn name(self) -> &'static str {
        const BYTES: [[u8; 4]; 81] = table!([0; 4], |cell| {
            [b'r', b'1' + cell as u8 / 9, b'c', b'1' + cell as u8 % 9]
        });
        const NAMES: &str = match str::from_utf8(BYTES.as_flattened()) {
            Ok(names) => names,
            Err(_) => unreachable!(),
        };
        &NAMES[4 * self.index()..][..4]
    }

    /// Whether `other` is another cell of the same row, column or box.
    #[inline]
    pub const fn sees(self, other: Self) -> bool {
        self.0 != other.0
            && (self.row() == other.row()
                || self.column() == other.column()
                || self.block() == other.block())
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

//! Sets of cells as bitboards, and the houses.

use core::fmt;

pub use crate::bits::Bits;
use crate::{Digit, parts::HOUSES, table::table};

/// A set of cells. Bit `9 × row + column` stands for a cell:
///
/// ```text
///  0  1  2 |  3  4  5 |  6  7  8
///  9 10 11 | 12 13 14 | 15 16 17
/// 18 19 20 | 21 22 23 | 24 25 26
/// ---------+----------+---------
/// 27 28 29 | …              … 80
/// ```
pub type Cells = u128;

/// A set of digits, or of spots within a house, in bits 0 to 8. Digits count from 0 here.
pub type Nine = u16;

pub const ALL_CELLS: Cells = (1 << 81) - 1;
pub const ALL_NINE: Nine = (1 << 9) - 1;

const FIRST_BOX: Cells = 0o007_007_007;
const FIRST_ROW: Cells = 0o777;
const FIRST_COLUMN: Cells = 0o001_001_001_001_001_001_001_001_001;
const BOX_CORNERS: Cells = 0o111_000_000_111_000_000_111;

static HOUSE_CELLS: [Cells; 27] = table!(0, |house| match house {
    0..9 => FIRST_BOX << (house / 3 * 27 + house % 3 * 3),
    9..18 => FIRST_ROW << ((house - 9) * 9),
    _ => FIRST_COLUMN << (house - 18),
});

static MEMBERS: [[u8; 9]; 27] = table!([0; 9], |house| HOUSES[(house + 18) % 27]);

/// Each cell's box, row and column, with its spot in each.
static SEATS: [[(House, u8); 3]; 81] = table!([(House(0), 0); 3], |cell| {
    let (row, column) = (cell as u8 / 9, cell as u8 % 9);
    [
        (House(row / 3 * 3 + column / 3), row % 3 * 3 + column % 3),
        (House(9 + row), column),
        (House(18 + column), row),
    ]
});

static PEERS: [Cells; 81] = table!(0, |cell| {
    let [(block, _), (row, _), (column, _)] = SEATS[cell];
    (block.cells() | row.cells() | column.cells()) & !(1 << cell)
});

/// The cells that `cell` sees.
#[inline]
pub fn peers(cell: usize) -> Cells {
    PEERS[cell]
}

/// The cells that see every one of `cells`.
#[inline]
pub fn common_peers(cells: Cells) -> Cells {
    cells
        .ones()
        .fold(ALL_CELLS, |seen, cell| seen & peers(cell))
}

/// The cell's box, row and column, with its spot in each as a set of one.
#[inline]
pub fn seats(cell: usize) -> [(House, Nine); 3] {
    let seat = |kind: usize| (SEATS[cell][kind].0, 1 << SEATS[cell][kind].1);
    [seat(0), seat(1), seat(2)]
}

/// A box (0 to 8), row (9 to 17) or column (18 to 26). Its nine spots are in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct House(u8);

/// A set of houses, by index.
pub type Houses = u32;

pub const BOXES: Houses = 0o777;
pub const LINES: Houses = 0o777_777_000;

impl House {
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline]
    pub fn among(houses: Houses) -> impl Iterator<Item = Self> + Clone {
        houses.ones().map(Self::new)
    }

    /// The houses that hold every one of `cells`, which must not be empty.
    #[inline]
    pub fn holding(cells: Cells) -> impl Iterator<Item = Self> {
        let houses = seats(cells.lowest()).into_iter().map(|(house, _)| house);
        houses.filter(move |house| cells & !house.cells() == 0)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub const fn cells(self) -> Cells {
        HOUSE_CELLS[self.index()]
    }

    #[inline]
    pub fn cell(self, spot: usize) -> usize {
        MEMBERS[self.index()][spot].into()
    }

    #[inline]
    pub fn cells_at(self, spots: Nine) -> Cells {
        spots
            .ones()
            .fold(0, |cells, spot| cells | 1 << self.cell(spot))
    }

    /// Its name in two parts, such as `row ` and `4`.
    #[inline]
    pub fn words(self) -> [&'static str; 2] {
        let kind = ["box ", "row ", "column "][self.index() / 9];
        [kind, Digit::from_index(self.index() % 9).name()]
    }

    /// The spots of those of `cells` that lie in this house.
    #[inline]
    pub fn spots_of(self, cells: Cells) -> Nine {
        let kind = self.index() / 9;
        (cells & self.cells())
            .ones()
            .fold(0, |spots, cell| spots | seats(cell)[kind].1)
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.words().iter().try_for_each(|word| f.write_str(word))
    }
}

/// The houses of one kind, for looking at all nine at once.
#[derive(Clone, Copy)]
pub enum Kind {
    Box,
    Row,
    Column,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Box, Self::Row, Self::Column];

    #[inline]
    pub fn house_of(self, cell: usize) -> House {
        SEATS[cell][self as usize].0
    }

    /// Those of `cells` that are the only one in their house of this kind.
    ///
    /// A house is three groups of three cells. Two folds bring "at least one" and "at least
    /// two" to its first cell, and a product spreads the verdict over the house again.
    #[inline(always)]
    pub fn alone(self, cells: Cells) -> Cells {
        let (near, far, firsts, shape) = self.folds();
        let crowded = any(two(cells, near), far) | two(any(cells, near), far);
        cells & !(crowded & firsts).wrapping_mul(shape)
    }

    /// The first cell of each house of this kind that has any of `cells`.
    #[inline(always)]
    pub fn having(self, cells: Cells) -> Cells {
        let (near, far, firsts, _) = self.folds();
        any(any(cells, near), far) & firsts
    }

    /// The steps within and between a house's groups of three, the houses' first cells, and the
    /// first house.
    #[inline(always)]
    fn folds(self) -> (u32, u32, Cells, Cells) {
        match self {
            Self::Box => (1, 9, BOX_CORNERS, FIRST_BOX),
            Self::Row => (1, 3, FIRST_COLUMN, FIRST_ROW),
            Self::Column => (9, 27, FIRST_ROW, FIRST_COLUMN),
        }
    }
}

/// Those of `cells` that are the only one in their box, row or column.
#[inline(always)]
pub fn hidden_singles(cells: Cells) -> Cells {
    Kind::Box.alone(cells) | Kind::Row.alone(cells) | Kind::Column.alone(cells)
}

/// Marks each cell where the set has it, or the cell `step` or twice `step` further on.
#[inline(always)]
pub fn any(set: Cells, step: u32) -> Cells {
    set | set >> step | set >> (2 * step)
}

/// Like [`any`], where the set has at least two of the three.
#[inline(always)]
pub fn two(set: Cells, step: u32) -> Cells {
    let (second, third) = (set >> step, set >> (2 * step));
    set & (second | third) | second & third
}

/// The cells that see at least one of `cells`, and those that see at least two.
#[inline]
pub fn seeing(cells: Cells) -> (Cells, Cells) {
    cells.ones().map(peers).fold((0, 0), |(once, twice), more| {
        (once | more, twice | once & more)
    })
}

#[cfg(test)]
mod tests {
    use rand_core::{Rng, SeedableRng};

    use super::*;
    use crate::Cell;

    #[test]
    fn peers_are_the_cells_seen() {
        for (a, b) in Cell::all().flat_map(|a| Cell::all().map(move |b| (a, b))) {
            assert_eq!(peers(a.index()).has(b.index()), a.sees(b));
        }
    }

    #[test]
    fn folding_matches_counting() {
        let mut rng = rand_xoshiro::SplitMix64::seed_from_u64(1);
        let mut draw = || Cells::from(rng.next_u64()) << 64 | Cells::from(rng.next_u64());
        for _ in 0..1000 {
            let cells = draw() & draw() & draw() & ALL_CELLS;
            for kind in Kind::ALL {
                let is_alone = |&cell: &usize| (cells & kind.house_of(cell).cells()).size() == 1;
                assert!(kind.alone(cells).ones().eq(cells.ones().filter(is_alone)));
                let first = |cell| 1 << kind.house_of(cell).cell(0);
                let firsts = cells.ones().fold(0, |all, cell| all | first(cell));
                assert_eq!(kind.having(cells), firsts);
            }
        }
    }
}

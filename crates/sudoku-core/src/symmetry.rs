//! Symmetries of a puzzle's pattern of clues.

use crate::{Cell, Puzzle, names::names, table::table};

/// A symmetry of the pattern of clues. It says where the clues stand, not which digits they are.
///
/// An **orbit** is a set of cells that the symmetry maps onto each other. In a symmetric puzzle,
/// each orbit is all clues or all blanks.
///
/// ```
/// use sudoku_core::{Cell, Symmetry};
///
/// let orbit = Symmetry::QuarterTurn.orbit(Cell::at(0, 1)?);
/// let names: Vec<String> = orbit.map(|cell| cell.to_string()).collect();
/// assert_eq!(names, ["r1c2", "r2c9", "r8c1", "r9c8"]);
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// The same when turned by 180°, as in most newspapers.
    HalfTurn,
    /// The same when turned by 90°.
    QuarterTurn,
    /// The left half mirrors the right.
    Mirror,
    /// Mirrored in the diagonal from the top left to the bottom right.
    Diagonal,
    /// The same under every turn and reflection of the square.
    Dihedral,
}

names!(Symmetry: None "none", HalfTurn "half-turn", QuarterTurn "quarter-turn", Mirror "mirror",
    Diagonal "diagonal", Dihedral "dihedral");

/// For each symmetry and cell, the cell's orbit. Bit `i` stands for cell `i`.
static ORBITS: [[u128; 81]; Symmetry::ALL.len()] = table!([0; 81], |symmetry| table!(0, |cell| {
    let [a, b, c, d, e, f, g, h] = Symmetry::ALL[symmetry].images(9, cell);
    1 << a | 1 << b | 1 << c | 1 << d | 1 << e | 1 << f | 1 << g | 1 << h
}));

/// For each symmetry, the first cell of each orbit.
static LEADERS: [u128; Symmetry::ALL.len()] = table!(0, |symmetry| {
    let (mut leaders, mut cell) = (0, 0);
    while cell < 81 {
        leaders |= 1 << ORBITS[symmetry][cell].trailing_zeros();
        cell += 1;
    }
    leaders
});

impl Symmetry {
    /// The orbit that `cell` lies in, in reading order.
    pub fn orbit(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let orbit = self.orbit_of(cell.index() as u8);
        Cell::all().filter(move |other| orbit >> other.index() & 1 == 1)
    }

    /// Whether the puzzle's pattern of clues has this symmetry.
    pub fn holds(self, puzzle: &Puzzle) -> bool {
        let is_clue = |cell| puzzle.get(cell).is_some();
        Cell::all().all(|cell| self.orbit(cell).all(|it| is_clue(it) == is_clue(cell)))
    }

    /// The orbit of the cell with this index, a bit for each cell.
    #[inline]
    pub(crate) fn orbit_of(self, cell: u8) -> u128 {
        ORBITS[self as usize][usize::from(cell)]
    }

    /// The first cell of each orbit, a bit for each cell.
    #[inline]
    pub(crate) fn leaders(self) -> u128 {
        LEADERS[self as usize]
    }

    /// The cells of a cell's orbit on a board of any side, some of them several times. Cells count
    /// from 0 in reading order, and `cell` must be on the board.
    pub const fn images(self, side: usize, cell: usize) -> [usize; 8] {
        let (row, column, last) = (cell / side, cell % side, side * side - 1);
        let mirrored = side * row + (side - 1 - column);
        let flipped = side * column + row;
        let turned = side * column + (side - 1 - row);
        let ([a, b, c, d], is_turned_over) = match self {
            Self::None => ([cell; 4], false),
            Self::HalfTurn => ([cell; 4], true),
            Self::QuarterTurn => ([cell, turned, cell, cell], true),
            Self::Mirror => ([cell, mirrored, cell, cell], false),
            Self::Diagonal => ([cell, flipped, cell, cell], false),
            Self::Dihedral => ([cell, turned, mirrored, flipped], true),
        };
        match is_turned_over {
            true => [a, b, c, d, last - a, last - b, last - c, last - d],
            false => [a, b, c, d, a, b, c, d],
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeSet;

    use super::*;

    #[test]
    fn orbits_partition_the_board() {
        for (&symmetry, count) in Symmetry::ALL.iter().zip([81, 41, 21, 45, 45, 15]) {
            let orbits: BTreeSet<u128> = (0..81).map(|cell| symmetry.orbit_of(cell)).collect();
            assert_eq!(orbits.len(), count, "{symmetry}");
            assert_eq!(orbits.iter().sum::<u128>(), (1 << 81) - 1, "{symmetry}");
            assert_eq!(symmetry.name().parse(), Ok(symmetry));
        }
    }
}

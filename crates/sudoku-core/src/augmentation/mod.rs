//! Seeded transforms of one board that differ by construction. `docs/spec/splits.md` defines them.

mod batch;

use crate::{
    Puzzle, Symmetry, Transform,
    order::{self, OF_NINE, OF_TRIPLES, Order, UNMOVED},
    random::{Purpose, SeededRng, below},
    table::table,
};

/// Numbered copies of one row of a dataset, each in another disguise, the same in every release.
///
/// A copy's rows and columns are reordered at random, and its digits are relabelled so that they
/// first appear in an order that no other copy has. So all copies differ, if the board has eight
/// digits or nine, as every grid and every puzzle with one solution has.
///
/// ```
/// use sudoku_core::{Augmentation, Grid, Symmetry};
///
/// let grid = Grid::first();
/// let copies = Augmentation::new(grid.into(), Symmetry::None, 42, 0);
/// let copy = |number| copies.transform(number).map(|transform| transform.apply(&grid));
/// assert_eq!(copy(0), Some(grid));
/// assert_ne!(copy(1), Some(grid));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Augmentation {
    board: Puzzle,
    symmetry: Symmetry,
    seed: u64,
    row: u64,
    /// Copy `k` shows its digits in the order numbered `first + k × step`, modulo 9!.
    first: u64,
    step: u64,
}

impl Augmentation {
    /// The number of the last copy: 9! − 1.
    pub const LAST_COPY: u32 = OF_NINE - 1;

    /// The copies of `board`, which is row `row` of a dataset with this seed. Their transforms
    /// keep `symmetry` in any pattern of clues that has it.
    pub fn new(board: Puzzle, symmetry: Symmetry, seed: u64, row: u64) -> Self {
        let mut rng = SeededRng::new(Purpose::Augmentation, &[seed, row, 0]);
        let step = loop {
            let step = below(&mut rng, OF_NINE.into());
            let shares_a_factor = [2, 3, 5, 7].iter().any(|&it| step.is_multiple_of(it));
            if !shares_a_factor {
                break step;
            }
        };
        Self {
            board,
            symmetry,
            seed,
            row,
            first: number_of_appearances(&board),
            step,
        }
    }

    /// The transform that makes a copy, or `None` past the [last](Self::LAST_COPY). Copy 0 is the
    /// board itself.
    pub fn transform(&self, copy: u32) -> Option<Transform> {
        if copy == 0 || copy > Self::LAST_COPY {
            return (copy == 0).then_some(Transform::IDENTITY);
        }
        let mut moves = moves(self.symmetry, &mut self.generator(copy));
        let wanted = order::of_nine(self.appearances(copy));
        moves.digits = order::look_up(&wanted, &places(&self.board, &moves));
        Some(moves)
    }

    #[inline(always)]
    fn generator(&self, copy: u32) -> SeededRng {
        SeededRng::new(Purpose::Augmentation, &[self.seed, self.row, copy.into()])
    }

    /// The number of the order in which a copy's digits first appear.
    #[inline(always)]
    fn appearances(&self, copy: u32) -> u32 {
        ((self.first + u64::from(copy) * self.step) % u64::from(OF_NINE)) as u32
    }
}

static ANY: [Order; OF_TRIPLES] = table!(UNMOVED, |number| order::of_triples(number));

/// The orders that move lines `i` and `8 − i` alike, ascending.
const BALANCED: [Order; 24] = {
    let (mut orders, mut found, mut number) = ([UNMOVED; 24], 0, 0);
    while number < OF_TRIPLES {
        let order @ [a, b, c, d, _, f, g, h, i] = order::of_triples(number);
        if a + i == 8 && b + h == 8 && c + g == 8 && d + f == 8 {
            orders[found] = order;
            found += 1;
        }
        number += 1;
    }
    orders
};

/// A random transform that keeps the symmetry and the digits.
#[inline(always)]
fn moves(symmetry: Symmetry, rng: &mut SeededRng) -> Transform {
    let coin = below(rng, 2);
    let (rows, columns) = (below(rng, OF_TRIPLES as u64), below(rng, OF_TRIPLES as u64));
    let any = |number: u64| ANY[number as usize];
    let balanced = |number: u64| BALANCED[number as usize % BALANCED.len()];
    let (rows, columns) = match symmetry {
        Symmetry::None => (any(rows), any(columns)),
        Symmetry::HalfTurn => (balanced(rows), balanced(columns)),
        Symmetry::Mirror => (any(rows), balanced(columns)),
        Symmetry::Diagonal => (any(rows), any(rows)),
        Symmetry::QuarterTurn | Symmetry::Dihedral => (balanced(rows), balanced(rows)),
    };
    Transform {
        transposed: coin == 1 && symmetry != Symmetry::Mirror,
        rows,
        columns,
        digits: UNMOVED,
    }
}

/// For each digit, how many others first appear before it once the cells have moved. Those that the
/// board lacks come last, ascending.
#[inline(always)]
fn places(board: &Puzzle, moves: &Transform) -> Order {
    let (row_step, column_step) = if moves.transposed { (1, 9) } else { (9, 1) };
    let columns = moves
        .columns
        .map(|column| usize::from(column) * column_step);
    let row = |row: usize| {
        let start = usize::from(moves.rows[row]) * row_step;
        (0..9).map(move |column| usize::from(board.0[start + columns[column]] & 15))
    };
    // Where each digit first stands. Going backwards, that is the last place written.
    let mut first: [u8; 16] = core::array::from_fn(|digit| 81 + digit as u8);
    let mut seen = 0;
    for (column, digit) in row(0).enumerate() {
        first[digit] = column as u8;
        seen |= 1 << digit;
    }
    if seen != 0b11_1111_1110 {
        for number in (0..9).rev() {
            for (column, digit) in row(number).enumerate().rev() {
                first[digit] = (9 * number + column) as u8;
            }
        }
        let mut earlier = [0; 16];
        for other in &first[1..10] {
            for (count, own) in earlier.iter_mut().zip(&first) {
                *count += u8::from(other < own);
            }
        }
        first = earlier;
    }
    core::array::from_fn(|digit| first[digit + 1])
}

/// The number that [`order::of_nine`] gives the order in which the board's digits first appear.
fn number_of_appearances(board: &Puzzle) -> u64 {
    order::number(&order::inverse(&places(board, &Transform::IDENTITY)))
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::{Cell, Grid};

    #[test]
    fn all_copies_show_their_digits_in_different_orders() {
        let grid = Transform::from_seed(1, 2).apply(&Grid::first());
        let puzzle = Puzzle(grid.0.map(|digit| digit % 9));
        let copies = Augmentation::new(puzzle, Symmetry::None, 3, 4);
        let mut orders: Vec<u64> = (0..OF_NINE)
            .map(|copy| copies.transform(copy).unwrap().apply(&puzzle))
            .map(|copy| number_of_appearances(&copy))
            .collect();
        orders.sort_unstable();
        assert!(orders.into_iter().eq(0..OF_NINE.into()));
        assert_eq!(copies.transform(OF_NINE), None);
    }

    #[test]
    fn copies_keep_the_symmetry_and_move_the_clues() {
        for &symmetry in Symmetry::ALL {
            let mut puzzle = Puzzle::EMPTY;
            let leaders = Cell::all().filter(|cell| [1, 5, 12, 20, 33].contains(&cell.index()));
            for cell in leaders.flat_map(|cell| symmetry.orbit(cell)) {
                puzzle.set(cell, Some(Grid::first().get(cell)));
            }
            let copies = Augmentation::new(puzzle, symmetry, 1, 0);
            let mut patterns = alloc::collections::BTreeSet::new();
            for copy in 0..200 {
                let copy = copies.transform(copy).unwrap().apply(&puzzle);
                assert!(symmetry.holds(&copy), "{symmetry}");
                patterns.insert(copy.0.map(|digit| digit == 0));
            }
            assert!(patterns.len() > 1, "{symmetry}");
        }
    }
}

//! A hash of a puzzle that no transform changes, at a fraction of the cost of its minlex form.

use sudoku_sizes::BoardRef;

use crate::keys;

/// A value for each row, column, box and digit.
type Colours = [[u64; 16]; 4];
/// A clue's row, column, box and digit, each from 0.
type Clue = [u8; 4];

/// What a puzzle shares with its transforms, and with no others.
pub(super) fn class_of(board: BoardRef<'_>) -> u64 {
    match sketch(board) {
        (hash, true) => hash,
        (_, false) => keys::class_hash(board),
    }
}

/// What it shares with its transforms, and seldom with others. It is quick on nearly full boards too.
pub(super) fn likeness(board: BoardRef<'_>) -> u64 {
    match sketch(board) {
        (hash, true) => hash,
        (hash, false) => hash ^ board.first_solution().map_or(0, |grid| grid.class_hash()),
    }
}

/// Each house and digit is described by how many clues it has, then each clue by its houses and its
/// digit, and so once more. Also returns whether that tells all digits apart, and so has seen the
/// puzzle's whole pattern. A variant has so few transforms that all are tried instead.
fn sketch(board: BoardRef<'_>) -> (u64, bool) {
    if !board.rules().is_classic() {
        return (board.class_hash(), true);
    }
    let (size, puzzle) = (board.rules().size(), board.cells());
    let side = size.side();
    let mut stacks = [0; 16];
    for (stack, columns) in (0..).zip(stacks.chunks_mut(size.box_columns())) {
        columns.fill(stack);
    }
    let (mut clues, mut count) = ([[0; 4]; 256], 0);
    for (row, cells) in (0..).zip(puzzle.chunks_exact(side)) {
        let first_box = row - row % size.box_rows() as u8;
        for (column, (&cell, stack)) in cells.iter().zip(&stacks).enumerate() {
            // A blank's is overwritten, which is faster than a branch.
            clues[count] = [row, column as u8, first_box + stack, cell.wrapping_sub(1)];
            count += usize::from(cell != 0);
        }
    }
    let clues = &clues[..count];

    let counts = summed(clues, |_| 1);
    let colours = summed(clues, |clue| describe(clue, &counts));
    let digits = &colours[3][..side];
    let are_apart = (1..side).all(|digit| !digits[..digit].contains(&digits[digit]));
    let described = clues.iter().map(|&clue| describe(clue, &colours));
    (described.fold(0, u64::wrapping_add), are_apart)
}

#[inline(always)]
fn summed(clues: &[Clue], value: impl Fn(Clue) -> u64) -> Colours {
    let mut sums = Colours::default();
    for &clue in clues {
        let value = value(clue);
        for (sums, place) in sums.iter_mut().zip(clue) {
            let sum = &mut sums[usize::from(place % 16)];
            *sum = sum.wrapping_add(value);
        }
    }
    sums
}

/// Rows and columns count alike, since a transform may exchange them.
#[inline(always)]
fn describe(clue: Clue, colours: &Colours) -> u64 {
    // Not `map`, which is left as a call.
    let colour = |kind: usize| colours[kind][usize::from(clue[kind] % 16)];
    let [row, column, own_box, digit] = [colour(0), colour(1), colour(2), colour(3)];
    let mix = |a: u64, b: u64| {
        let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd1b5_4a32_d192_ed03);
        (product >> 64) as u64 ^ product as u64
    };
    mix(mix(row.min(column), own_box), mix(row.max(column), digit))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use sudoku_core::{Method, Puzzle, Stream, Transform};
    use sudoku_sizes::Board;

    use super::*;

    #[test]
    fn puzzles_share_a_sketch_exactly_if_they_share_a_class() {
        let sketch = |board: Board| class_of(sudoku_sizes::Boards::from(board).board(0));
        let (mut classes, mut sketches, mut pairs) =
            <(HashSet<_>, HashSet<_>, HashSet<_>)>::default();
        for row in 0..20_000 {
            // Few grids, so that puzzles with few blanks are alike.
            let grid = Stream::new(Method::Uniform, 1).get(row % 7).unwrap();
            let clues = 17 + row % 65;
            let mut cells = *Transform::from_seed(2, row).apply(&grid).digits();
            let mut order = Vec::from_iter(0..81);
            order.sort_by_cached_key(|&cell| {
                keys::hash([row, cell as u64].map(u64::to_le_bytes).concat())
            });
            order[clues as usize..]
                .iter()
                .for_each(|&cell: &usize| cells[cell] = 0);
            let puzzle = Puzzle::new(cells[..].try_into().unwrap()).unwrap();
            let (class, own) = (Board::from(puzzle).class_hash(), sketch(puzzle.into()));
            assert_eq!(
                sketch(Transform::from_seed(3, row).apply(&puzzle).into()),
                own
            );
            classes.insert(class);
            sketches.insert(own);
            pairs.insert((class, own));
        }
        assert_eq!([classes.len(), sketches.len()], [pairs.len(); 2]);
    }
}

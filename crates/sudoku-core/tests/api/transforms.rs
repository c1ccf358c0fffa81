use rand_xoshiro::{Xoshiro256PlusPlus, rand_core::SeedableRng};
use sudoku_core::{Cell, Digit, Grid, Puzzle, Transform};

#[test]
fn named_swaps_move_the_cells_they_name() {
    type Source = fn(usize, usize) -> (usize, usize);
    let grid = Grid::random(&mut Xoshiro256PlusPlus::seed_from_u64(1));
    let cases: [(Transform, Source); 5] = [
        (Transform::swap_rows(3, 5).unwrap(), |r, c| {
            ([0, 1, 2, 5, 4, 3, 6, 7, 8][r], c)
        }),
        (Transform::swap_columns(7, 6).unwrap(), |r, c| {
            (r, [0, 1, 2, 3, 4, 5, 7, 6, 8][c])
        }),
        (Transform::swap_bands(0, 2).unwrap(), |r, c| {
            ([6, 7, 8, 3, 4, 5, 0, 1, 2][r], c)
        }),
        (Transform::swap_stacks(0, 1).unwrap(), |r, c| {
            (r, [3, 4, 5, 0, 1, 2, 6, 7, 8][c])
        }),
        (Transform::transpose(), |r, c| (c, r)),
    ];
    for (transform, source) in cases {
        let moved = transform.apply(&grid);
        for cell in Cell::all() {
            let (row, column) = source(cell.row(), cell.column());
            assert_eq!(moved.get(cell), grid.get(Cell::at(row, column).unwrap()));
        }
    }
    let digits = Transform::swap_digits(Digit::new(1).unwrap(), Digit::new(9).unwrap());
    let expected = grid
        .to_string()
        .replace('1', "x")
        .replace('9', "1")
        .replace('x', "9");
    assert_eq!(digits.apply(&grid).to_string(), expected);
}

#[test]
fn impossible_swaps_say_why() {
    for (swap, cause) in [
        (
            Transform::swap_rows(2, 3),
            "rows 3 and 4 lie in different bands",
        ),
        (
            Transform::swap_columns(0, 8),
            "columns 1 and 9 lie in different stacks",
        ),
        (Transform::swap_rows(9, 9), "there is no row 10"),
        (Transform::swap_stacks(0, 3), "there is no stack 4"),
        (Transform::swap_bands(usize::MAX, 0), "there is no band"),
    ] {
        assert!(crate::refusal(swap).starts_with(cause), "{cause}");
    }
}

#[test]
fn transforms_compose_invert_and_keep_boards_valid() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for _ in 0..500 {
        let (first, second) = (Transform::random(&mut rng), Transform::random(&mut rng));
        let grid = Grid::random(&mut rng);
        let moved = first.apply(&grid);
        assert_eq!(Grid::new(*moved.digits()), Ok(moved));
        assert_eq!(first.then(&second).apply(&grid), second.apply(&moved));
        assert_eq!(first.then(&first.inverse()), Transform::IDENTITY);
        assert_eq!(first.inverse().then(&first), Transform::IDENTITY);

        let mut puzzle = Puzzle::from(grid);
        Cell::all()
            .step_by(3)
            .for_each(|cell| puzzle.set(cell, None));
        assert_eq!(first.apply(&puzzle).clue_count(), 54);
        assert!(moved.solves(&first.apply(&puzzle)));
        assert!(!grid.solves(&first.apply(&puzzle)));
    }
}

#[test]
fn random_transforms_send_a_clue_anywhere_alike() {
    let mut puzzle = Puzzle::EMPTY;
    puzzle.set(Cell::at(0, 0).unwrap(), Digit::new(1).ok());
    puzzle.set(Cell::at(0, 4).unwrap(), Digit::new(1).ok());
    puzzle.set(Cell::at(8, 8).unwrap(), Digit::new(2).ok());
    // The lone digit's cell and label, and whether the pair was turned into a column.
    let mut counts = vec![0; 81 * 9 * 2];
    for index in 0..50_000 {
        let moved = Transform::from_seed(5, index).apply(&puzzle);
        let clues: Vec<Cell> = Cell::all()
            .filter(|&cell| moved.get(cell).is_some())
            .collect();
        let (lone, pair): (Vec<Cell>, Vec<Cell>) = clues
            .iter()
            .partition(|&&cell| !clues.iter().any(|&other| other.sees(cell)));
        let digit = usize::from(moved.get(lone[0]).unwrap().get() - 1);
        counts[(lone[0].index() * 9 + digit) * 2 + usize::from(pair[0].row() == pair[1].row())] +=
            1;
    }
    assert!(crate::uniformity::looks_even(&counts));
}

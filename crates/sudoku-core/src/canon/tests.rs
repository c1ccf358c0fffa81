use alloc::{collections::BTreeSet, vec::Vec};
use core::cmp::Ordering;

use super::{
    bands::{Bands, rows_under},
    *,
};
use crate::{
    Method, Stream,
    order::{self, OF_TRIPLES, Order, UNMOVED},
    random::below,
};

/// The definition: every order of rows and columns, with digits labelled as they appear.
fn brute_force(puzzle: &Puzzle) -> (Puzzle, u64) {
    let orders: Vec<Order> = (0..OF_TRIPLES).map(order::of_triples).collect();
    let (mut best, mut ties) = ([10; 81], 0);
    for board in [*puzzle, Transform::transpose().apply(puzzle)] {
        for rows in &orders {
            'orders: for columns in &orders {
                let (mut labels, mut next_label) = ([0; 10], 1);
                let mut verdict = Ordering::Equal;
                for (cell, best) in best.iter_mut().enumerate() {
                    let digit = board.0[usize::from(rows[cell / 9] * 9 + columns[cell % 9])];
                    let label = &mut labels[usize::from(digit)];
                    if digit != 0 && *label == 0 {
                        (*label, next_label) = (next_label, next_label + 1);
                    }
                    verdict = verdict.then((*label).cmp(best));
                    if verdict.is_gt() {
                        continue 'orders;
                    }
                    *best = *label;
                }
                ties = if verdict.is_lt() { 1 } else { ties + 1 };
            }
        }
    }
    let unused_digits = 9 - u64::from(best.into_iter().max().unwrap());
    (Puzzle(best), ties * (1..=unused_digits).product::<u64>())
}

fn assert_matches_brute_force(puzzle: Puzzle) {
    let found = puzzle.canonical();
    assert_eq!(found.transform.apply(&puzzle), found.form);
    assert_eq!((found.form, found.automorphisms), brute_force(&puzzle));
}

fn grid(row: u64) -> Grid {
    Stream::new(Method::Uniform, 5).get(row).unwrap()
}

/// Keeps each cell with a chance of `clues` in 81.
fn thinned(cells: [u8; 81], clues: u64, seed: u64) -> Puzzle {
    let mut rng = SeededRng::new(Purpose::Transform, &[seed]);
    Puzzle(cells.map(|digit| digit * u8::from(below(&mut rng, 81) < clues)))
}

/// The grid with the most automorphisms.
fn most_symmetric() -> Grid {
    let digit = |row: usize, column: usize| (row + column / 3) % 3 * 3 + (row / 3 + column) % 3;
    Grid::new(core::array::from_fn(|cell| {
        digit(cell / 9, cell % 9) as u8 + 1
    }))
    .unwrap()
}

#[test]
fn there_are_416_minlex_bands() {
    let bands = Bands::get();
    assert_eq!(rows_under(&[UNMOVED]).len(), 12_096);
    assert_eq!(bands.classes.len(), 15 * 216);
    let classes: BTreeSet<u16> = bands.classes.iter().copied().collect();
    assert!(classes.iter().copied().eq(0..416));

    // A class has as many bands as there are orders of rows and columns, over its automorphisms.
    let first_entry = |class| bands.classes.iter().position(|&of| of == class).unwrap();
    let sizes = (0..416).map(|class| 6 * OF_TRIPLES / bands.ways(first_entry(class)).len());
    assert_eq!(sizes.sum::<usize>(), 12_096 * 216);
}

#[test]
fn grids_match_brute_force() {
    assert_eq!(most_symmetric().canonical().automorphisms, 648);
    for grid in [grid(0), grid(1), Grid::first(), most_symmetric()] {
        assert_matches_brute_force(grid.into());
    }
}

#[test]
fn the_tables_match_the_search_on_every_back_end() {
    let grids = (0..60).map(grid).chain([Grid::first(), most_symmetric()]);
    for grid in grids {
        let searched = puzzle::canonical(&grid.into());
        for backend in Backend::available() {
            let found = grid::canonical(backend, &grid);
            assert_eq!(Puzzle::from(found.form), searched.form, "{backend:?}");
            assert_eq!(found.automorphisms, searched.automorphisms);
        }
    }
}

#[test]
fn puzzles_match_brute_force() {
    for (seed, clues) in (0..).zip([2, 6, 12, 20, 26, 40, 72]) {
        assert_matches_brute_force(thinned(grid(seed).0, clues, seed));
    }
    let few_digits = most_symmetric().0.map(|digit| digit * u8::from(digit < 4));
    assert_matches_brute_force(Puzzle(few_digits));
}

#[test]
fn clashing_boards_match_brute_force() {
    for (seed, (clues, digits)) in (0..).zip([(9, 2), (25, 3), (30, 9), (81, 2), (81, 9)]) {
        let mut rng = SeededRng::new(Purpose::ClassHash, &[seed]);
        let cells = core::array::from_fn(|_| below(&mut rng, digits) as u8 + 1);
        assert_matches_brute_force(thinned(cells, clues, seed));
    }
}

#[test]
fn boards_that_every_order_keeps() {
    let (empty, ones) = (Puzzle::EMPTY.canonical(), Puzzle([7; 81]).canonical());
    assert_eq!(empty.form, Puzzle::EMPTY);
    assert_eq!(empty.automorphisms, Transform::COUNT);
    assert_eq!(ones.form, Puzzle([1; 81]));
    assert_eq!(ones.automorphisms, Transform::COUNT / 9);

    let stripes = Puzzle(core::array::from_fn(|cell| cell as u8 / 9 + 1));
    let found = Transform::from_seed(1, 1).apply(&stripes).canonical();
    assert_eq!((found.form, found.automorphisms), (stripes, 1296 * 1296));
}

#[test]
fn equivalent_boards_share_their_form() {
    for seed in 0..3000 {
        let (grid, disguise) = (grid(seed), Transform::from_seed(8, seed));
        assert_eq!(disguise.apply(&grid).class_hash(), grid.class_hash());

        let puzzle = thinned(grid.0, seed % 70, seed);
        let (plain, disguised) = (puzzle.canonical(), disguise.apply(&puzzle).canonical());
        assert_eq!(plain.form, disguised.form);
        assert_eq!(plain.automorphisms, disguised.automorphisms);
        assert!(plain.form.0 <= puzzle.0);
    }
}

#[test]
fn the_top_band_need_not_have_the_fewest_clues() {
    let mut puzzles = (0..).map(|seed| thinned(grid(seed).0, 17, seed));
    let fuller_top = puzzles.find(|puzzle| {
        let clues = |band: &[u8]| band.iter().filter(|&&digit| digit != 0).count();
        let form = puzzle.canonical().form.0;
        clues(&form[..27]) > clues(&form[27..54])
    });
    assert_matches_brute_force(fuller_top.unwrap());
}

#[test]
fn class_hashes_side_by_side_match_those_one_by_one() {
    let mut grids = alloc::vec![Grid::first(); 40_003];
    Stream::new(Method::Uniform, 5).fill(0, &mut grids).unwrap();
    // Grids with automorphisms have many ways to their form, and these tie.
    for (seed, grid) in (0..).zip(grids.iter_mut().step_by(400)) {
        let symmetric = [Grid::first(), most_symmetric()][seed as usize % 2];
        *grid = Transform::from_seed(seed, 0).apply(&symmetric);
    }
    let plain = Vec::from_iter(grids.iter().map(Grid::class_hash));
    let both = Vec::from_iter(
        plain
            .iter()
            .copied()
            .zip(grids.iter().map(Grid::band_classes)),
    );
    for backend in Backend::available() {
        assert!(
            super::hashes::classify(backend, &grids) == both,
            "{backend:?}"
        );
        for count in [0, 1, 5, 31, 50, grids.len()] {
            let mut hashes = alloc::vec![0; count];
            class_hashes(backend, &grids[..count], &mut hashes);
            assert!(hashes == plain[..count], "{count} on {backend:?}");
        }
    }
}

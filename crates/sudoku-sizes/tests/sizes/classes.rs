use std::collections::{BTreeMap, HashSet};

use sudoku_core::Grid;
use sudoku_sizes::{Augmentation, Board, Size, SplitBy, Symmetry, Transform};

use crate::{NOT_NINE, Request, rows, usual, with_clues};

#[test]
fn small_boards_have_their_known_numbers_of_classes() {
    // Each class has all transforms divided by its automorphisms, which must add up to all boards.
    for (request, classes, transforms, boards) in [
        (Request::grids(Size::Four), 2, 3072, 288),
        (with_clues(Size::Four, 4), 13, 3072, 25_728),
        (Request::grids(Size::Six), 49, 48 * 72 * 720, 28_200_960),
        (Request::grids(Size::SixTall), 49, 48 * 72 * 720, 28_200_960),
    ] {
        let mut sizes = BTreeMap::new();
        for row in rows(&request, 12_000) {
            let found = row.puzzle.canonical().unwrap();
            assert_eq!(found.transform.apply(&row.puzzle), found.form);
            assert!(found.form <= row.puzzle);
            sizes.insert(found.form, transforms / found.automorphisms);
        }
        assert_eq!((sizes.len(), sizes.values().sum()), (classes, boards));
    }
    assert_eq!(
        Board::empty(Size::Six).canonical().unwrap().automorphisms,
        48 * 72 * 720
    );
}

#[test]
fn hashes_tell_classes_apart_but_not_disguises() {
    for size in NOT_NINE {
        let (mut hashes, mut forms) = (HashSet::new(), HashSet::new());
        for (index, row) in (0..).zip(rows(&usual(size), 100)) {
            let transform = Transform::from_seed(size, 2, index);
            assert_eq!(
                transform.apply(&row.puzzle).solve(),
                Ok(transform.apply(&row.solution))
            );
            for board in [row.puzzle, row.solution] {
                assert_eq!(transform.apply(&board).class_hash(), board.class_hash());
                hashes.insert(board.class_hash());
                forms.insert(board.canonical().map_or(board, |found| found.form));
            }
        }
        assert_eq!(hashes.len(), forms.len(), "{size}");
    }
}

#[test]
fn transforms_compose_and_keep_boxes() {
    for &size in Size::ALL {
        let side = size.side() as u8;
        let cells = (0..size.cells()).map(|cell| (cell * cell / 3 % size.side()) as u8);
        let board = Board::new(size, &Vec::from_iter(cells)).unwrap();
        for index in 0..50 {
            let [a, b] = [1, 2].map(|seed| Transform::from_seed(size, seed, index));
            assert_eq!(a.then(&b).apply(&board), b.apply(&a.apply(&board)));
            assert_eq!(
                Transform::new(size, a.transposes(), a.rows(), a.columns(), a.digits()),
                Ok(a)
            );
        }
        let (lines, digits) = (Vec::from_iter(0..side), Vec::from_iter(1..=side));
        let rotated = Vec::from_iter((1..side).chain([0]));
        assert!(Transform::new(size, false, &rotated, &lines, &digits).is_err());
        assert!(Transform::new(size, false, &lines, &lines, &lines).is_err());
        let transposed = Transform::new(size, true, &lines, &lines, &digits);
        assert_eq!(transposed.is_ok(), size.box_rows() == size.box_columns());
    }
    let all = HashSet::<_>::from_iter(
        (0..50_000).map(|index| Transform::from_seed(Size::Four, 1, index)),
    );
    assert_eq!(all.len(), 3072);
}

#[test]
fn copies_differ_and_keep_the_symmetry() {
    for size in NOT_NINE {
        for &symmetry in Symmetry::ALL {
            let mut request = usual(size);
            request.symmetry = symmetry;
            let row = rows(&request, 1)[0];
            let (copies, last) = (
                Augmentation::new(row.puzzle, symmetry, 1, 2),
                Augmentation::last_copy(size),
            );
            let mut all = HashSet::new();
            for transform in (0..=last.min(719)).map(|copy| copies.transform(copy).unwrap()) {
                assert!(
                    transform.apply(&row.solution).is_grid(),
                    "{size} {symmetry}"
                );
                assert!(
                    crate::has_symmetry(&transform.apply(&row.puzzle), symmetry),
                    "{size} {symmetry}"
                );
                assert!(all.insert(transform.apply(&row.puzzle)));
            }
            assert!(all.contains(&row.puzzle));
            assert!(copies.transform(last).is_some() && copies.transform(last + 1).is_none());
        }
    }
}

#[test]
fn nine_by_nine_boards_have_the_values_of_core() {
    let grid = sudoku_core::Transform::from_seed(3, 4).apply(&Grid::first());
    let board = Transform::from_seed(Size::Nine, 3, 4).apply(&Grid::first().into());
    assert_eq!(board, grid.into());
    assert_eq!(
        SplitBy::Solution.key(None, Some(&board)),
        Some(grid.class_hash())
    );
    assert_eq!(board.canonical().unwrap().form, Grid::first().into());
    let theirs = sudoku_core::Augmentation::new(grid.into(), Symmetry::Mirror, 5, 6).transform(7);
    assert_eq!(
        Augmentation::new(board, Symmetry::Mirror, 5, 6).transform(7),
        theirs.map(Into::into)
    );
}

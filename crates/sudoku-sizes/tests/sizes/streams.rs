use std::collections::HashSet;
use std::sync::Arc;

use sudoku_sizes::{Board, Row, Size, SplitBy, Symmetry};

use crate::{OTHER_SIZES, Request, open, rows, usual, with_clues};

const KEYS: u64 = 1 << 63;

fn count(request: &Request) -> u64 {
    open(request, 1).map_or(0, |stream| stream.rows())
}

fn key(request: &Request, row: &Row) -> u64 {
    let puzzle = request.puzzles.then_some(&row.puzzle);
    request.split_by.key(puzzle, Some(&row.solution)).unwrap()
}

fn assert_distinct(rows: &[Row]) {
    assert_eq!(
        HashSet::<_>::from_iter(rows.iter().map(|row| row.puzzle)).len(),
        rows.len()
    );
}

/// Grids, and puzzles under each rule.
fn keyed_requests(size: Size) -> [Request; 3] {
    let by = |rule| {
        let mut request = usual(size);
        request.split_by = rule;
        request
    };
    [
        Request::grids(size),
        by(SplitBy::Class),
        by(SplitBy::Solution),
    ]
}

#[test]
fn the_small_boards_have_their_known_counts() {
    let puzzles = [
        25_728, 284_160, 1_041_408, 2_141_184, 2_961_024, 2_958_336, 2_204_928, 1_239_552, 522_624,
        161_280, 34_560, 4_608, 288,
    ];
    assert_eq!(
        Vec::from_iter((4..=16).map(|clues| count(&with_clues(Size::Four, clues)))),
        puzzles
    );
    let mut all = Request::puzzles(Size::Four);
    let minimal = rows(&all, u64::MAX);
    let with = |clues| {
        minimal
            .iter()
            .filter(|row| row.puzzle.clue_count() == clues)
            .count()
    };
    assert_eq!(
        (minimal.len(), [4, 5, 6].map(with)),
        (85_632, [25_728, 58_368, 1_536])
    );
    assert_distinct(&minimal);
    assert!(
        minimal
            .iter()
            .all(|row| row.puzzle.solve() == Ok(row.solution))
    );
    all.clues = vec![4..=16, 5..=5];
    assert_eq!(count(&all), 13_579_680);

    let grids = rows(&Request::grids(Size::Four), u64::MAX);
    assert_distinct(&grids);
    assert!(grids.len() == 288 && grids.iter().all(|row| row.solution.is_grid()));
    assert_eq!(count(&Request::grids(Size::Six)), 28_200_960);
}

#[test]
fn every_grid_and_every_step_between_rows_is_equally_likely() {
    let all = rows(&Request::grids(Size::Four), 288);
    let (mut firsts, mut steps) = ([0.0; 288], [0.0; 287]);
    for seed in 0..287 * 40 {
        let stream = open(&Request::grids(Size::Four), seed).unwrap();
        let [a, b] = [0, 1].map(|row| {
            stream
                .get(row)
                .map(|row| all.iter().position(|each| *each == row))
        });
        let [a, b] = [a, b].map(|place| place.unwrap().unwrap());
        firsts[a] += 1.0;
        steps[(a + 287 - b) % 288] += 1.0;
    }
    for counts in [&firsts[..], &steps] {
        let chi_square: f64 = counts
            .iter()
            .map(|count| (count - 40.0) * (count - 40.0) / 40.0)
            .sum();
        assert!((190.0..400.0).contains(&chi_square), "{chi_square}");
    }
}

#[test]
fn rows_fit_their_request() {
    for (size, first) in OTHER_SIZES.into_iter().zip([8, 16, 60, 124]) {
        for &symmetry in Symmetry::ALL {
            let mut request = Request::puzzles(size);
            (request.clues, request.symmetry) =
                (vec![first..=first, first + 4..=first + 4], symmetry);
            let made = rows(&request, 10);
            assert_distinct(&made);
            for (row, clues) in made.iter().zip([first, first + 4].into_iter().cycle()) {
                assert_eq!(row.puzzle.solve(), Ok(row.solution));
                assert!(crate::has_symmetry(&row.puzzle, symmetry));
                let own = row.puzzle.clue_count() as u8;
                assert!(own == clues || size == Size::Four && [8, 12].contains(&own));
            }
            let stream = open(&request, 1).unwrap();
            let carved = stream.carve(0, &made[0].solution).unwrap();
            assert_eq!(carved.solve(), Ok(made[0].solution));
            assert_eq!(stream.carve(0, &made[0].puzzle), None);
        }
    }
    for size in [Size::Six, Size::Twelve, Size::Sixteen] {
        let mut request = usual(size);
        request.depth = Some(1);
        assert!(
            rows(&request, 10)
                .iter()
                .all(|row| row.puzzle.depth().unwrap() >= 1)
        );
    }
}

#[test]
fn without_a_count_puzzles_are_minimal() {
    for size in [Size::Four, Size::Six, Size::Twelve] {
        for Row { puzzle, .. } in rows(&Request::puzzles(size), 10) {
            for cell in (0..size.cells()).filter(|&cell| puzzle.cells()[cell] != 0) {
                let mut cells = puzzle.cells().to_vec();
                cells[cell] = 0;
                assert_eq!(Board::new(size, &cells).unwrap().count_solutions(2), Ok(2));
            }
        }
    }
}

#[test]
fn puzzles_of_six_differ_where_rows_share_a_grid() {
    assert!(count(&Request::puzzles(Size::Six)) > 100_000_000);
    // A narrow range of solutions, and so few blanks that chance would repeat a puzzle in 160.
    let mut request = with_clues(Size::Six, 34);
    (request.split_by, request.keys) = (SplitBy::Solution, 0..KEYS >> 10);
    let all = rows(&request, u64::MAX);
    let solutions = HashSet::<_>::from_iter(all.iter().map(|row| row.solution));
    assert!(all.len() >= solutions.len() && solutions.len() > 27_000);
    assert_distinct(&all);
    request.clues = vec![33..=33];
    let all = rows(&request, u64::MAX);
    assert!(all.len() > 100_000);
    assert_distinct(&all);
}

#[test]
fn splits_share_no_key_and_at_four_miss_nothing() {
    for size in OTHER_SIZES {
        for whole in keyed_requests(size) {
            let mut total = 0;
            for keys in [0..KEYS / 3, KEYS / 3..KEYS] {
                let mut split = whole.clone();
                split.keys = keys.clone();
                let made = rows(&split, if size.side() <= 6 { 2000 } else { 8 });
                assert!(made.iter().all(|row| keys.contains(&key(&split, row))));
                assert_distinct(&made);
                total += count(&split);
            }
            assert!(
                total == count(&whole) || size > Size::Six || size == Size::Six && whole.puzzles
            );
        }
    }
}

#[test]
fn exclusion_moves_only_the_rows_that_clash() {
    for size in OTHER_SIZES {
        for mut request in keyed_requests(size) {
            let wanted = [(Size::Four, u64::MAX), (Size::Six, 200)]
                .into_iter()
                .find(|each| each.0 == size);
            let wanted = wanted.map_or(10, |each| each.1);
            let before = rows(&request, wanted);
            let mut keys = Vec::from_iter(before[..5].iter().map(|row| key(&request, row)));
            keys.sort_unstable();
            request.excluded = Arc::new(keys.clone());
            let (after, stays) = (rows(&request, wanted), |row: &Row| {
                !keys.contains(&key(&request, row))
            });
            assert_distinct(&after);
            assert!(after.iter().all(stays));
            assert!(
                before
                    .iter()
                    .zip(&after)
                    .all(|(old, new)| old == new || !stays(old))
            );
            if size == Size::Four {
                assert_eq!(after.len(), before.iter().filter(|row| stays(row)).count());
            }
        }
    }
}

#[test]
fn all_copies_of_all_rows_differ() {
    let mut mirrored = with_clues(Size::Four, 8);
    mirrored.symmetry = Symmetry::Mirror;
    for (mut request, copies, originals) in [
        (Request::grids(Size::Four), 3, 72),
        (with_clues(Size::Four, 4), 11, 25_728 / 12),
        (with_clues(Size::Four, 4), 4, 25_728 / 24 * 4),
        (mirrored, 23, 500),
        (Request::grids(Size::Six), 719, 60),
        (usual(Size::Six), 9, 100),
        (usual(Size::Twelve), 9, 5),
    ] {
        request.copies = copies;
        let (stream, mut all) = (open(&request, 1).unwrap(), Vec::new());
        assert!(stream.rows() >= originals);
        for (row, original) in (0..).zip(rows(&request, originals)) {
            all.extend((0..=copies).map(|copy| stream.copy(row, &original, copy)));
            let last = all.last().unwrap();
            assert_eq!(last.puzzle.solve(), Ok(last.solution));
            assert_eq!(last.puzzle.class_hash(), original.puzzle.class_hash());
            assert!(crate::has_symmetry(&last.puzzle, request.symmetry));
        }
        assert_distinct(&all);
    }
}

#[test]
fn copies_keep_to_their_split_and_out_of_the_excluded_grids() {
    let mut mirrored = with_clues(Size::Four, 8);
    mirrored.symmetry = Symmetry::Mirror;
    for (mut request, copies, originals) in [
        (Request::grids(Size::Four), 3, u64::MAX),
        (Request::puzzles(Size::Four), 23, u64::MAX),
        (mirrored, 4, 500),
        (usual(Size::Six), 719, 10),
    ] {
        (request.keys, request.copies) = (KEYS / 2..KEYS / 4 * 3, copies);
        let grid_key = |row: &Row| SplitBy::Solution.key(None, Some(&row.solution)).unwrap();
        let excluded = grid_key(&rows(&request, 1)[0]);
        request.excluded = Arc::new(vec![excluded]);
        let (stream, mut all) = (open(&request, 1).unwrap(), Vec::new());
        for row in 0..originals.min(stream.rows()) {
            let original = stream.get(row).unwrap();
            all.extend((0..=copies).map(|copy| stream.copy(row, &original, copy)));
        }
        assert!(all.len() >= 64);
        assert_distinct(&all);
        for row in all {
            assert!(request.keys.contains(&grid_key(&row)) && grid_key(&row) != excluded);
            assert!(!request.puzzles || request.keys.contains(&row.puzzle.class_hash()));
            assert_eq!(row.puzzle.solve(), Ok(row.solution));
            assert!(crate::has_symmetry(&row.puzzle, request.symmetry));
        }
    }
}

#[test]
fn depth_zero_means_that_singles_are_enough() {
    for (mut request, count) in [
        (Request::puzzles(Size::Six), 200),
        (with_clues(Size::Twelve, 60), 8),
    ] {
        let deepest = |request: &Request| {
            let rows = rows(request, count).into_iter();
            rows.map(|row| row.puzzle.depth().unwrap()).max()
        };
        assert_eq!(deepest(&request), Some(1));
        request.depth = Some(0);
        assert_eq!(deepest(&request), Some(0));
    }
}

#[test]
fn refusals_say_what_can_be_had() {
    let refusal = |mut request: Request, change: fn(&mut Request)| {
        change(&mut request);
        open(&request, 1).unwrap_err().to_string()
    };
    let [four, sixteen] = [Size::Four, Size::Sixteen].map(Request::puzzles);
    for (message, expected) in [
        (
            refusal(with_clues(Size::Four, 3), |_| {}),
            "never have one solution; ask for 4 or more",
        ),
        (refusal(with_clues(Size::Six, 37), |_| {}), "only 36 cells"),
        (
            refusal(with_clues(Size::Sixteen, 60), |_| {}),
            "out of reach; ask for 92 or more",
        ),
        (
            refusal(with_clues(Size::Six, 13), |it| {
                it.symmetry = Symmetry::Mirror
            }),
            "12 or 14",
        ),
        (
            refusal(four.clone(), |it| it.depth = Some(1)),
            "don't exist; try a smaller depth",
        ),
        (
            refusal(with_clues(Size::Six, 30), |it| it.depth = Some(1)),
            "too rare",
        ),
        (
            refusal(with_clues(Size::Twelve, 120), |it| it.depth = Some(1)),
            "too rare",
        ),
        (
            refusal(four.clone(), |it| it.copies = 24),
            "23 transforms at most",
        ),
        (refusal(four, |it| it.keys = 5..5), "1/65,536"),
        (
            refusal(with_clues(Size::Sixteen, 100), |it| it.depth = Some(0)),
            "of depth 0 that fit this request are too rare to find; try more clues",
        ),
        (refusal(sixteen, |it| it.size = Size::Nine), "sudoku-core"),
    ] {
        assert!(message.contains(expected), "{message}");
    }
}

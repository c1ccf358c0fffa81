//! The values that `docs/spec/sizes.md` defines. If one of these fails, mend the code.

use std::sync::Arc;

use sudoku_sizes::{Augmentation, Size, SplitBy, Symmetry, Transform};

use crate::{OTHER_SIZES, Request, open, usual, with_clues};

/// FNV-1a, to pin many values in one.
fn digest(texts: impl IntoIterator<Item = String>) -> u64 {
    let bytes = texts.into_iter().flat_map(String::into_bytes);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// The number of rows, the first and last of them, and each one's last copy.
fn summary(request: &Request) -> String {
    let stream = open(request, 42).unwrap();
    let describe = |row| {
        let copy = stream.copy(row, &stream.get(row).unwrap(), request.copies);
        format!(" {}", copy.puzzle)
    };
    stream.rows().to_string() + &[0, 1, stream.rows() - 1].map(describe).concat()
}

#[test]
fn the_first_rows_of_seed_42() {
    let first = |request| {
        open(&request, 42)
            .unwrap()
            .get(0)
            .unwrap()
            .puzzle
            .to_string()
    };
    let puzzles = [Size::Four, Size::Six].map(|size| first(Request::puzzles(size)));
    assert_eq!(
        puzzles,
        [".......14...2..3", "4...1.5....4.....5....6...41..35.6.."]
    );
    let plain =
        OTHER_SIZES.map(|size| digest([Request::grids(size), usual(size)].iter().map(summary)));
    assert_eq!(
        plain,
        [
            9599306910782941086,
            1535661965739455177,
            16981846241605867486,
            8436245631640965258
        ]
    );
    let sparse = [
        Request::puzzles(Size::Twelve),
        with_clues(Size::Sixteen, 100),
        with_clues(Size::Six, 9),
    ];
    assert_eq!(digest(sparse.iter().map(summary)), 8587631187380249421);
}

#[test]
fn rows_with_symmetries_and_copies() {
    let of_size = |size| {
        digest(Symmetry::ALL.iter().map(|&symmetry| {
            let mut request = usual(size);
            (request.symmetry, request.copies) = (symmetry, 4);
            summary(&request)
        }))
    };
    assert_eq!(
        OTHER_SIZES.map(of_size),
        [
            17995604434042811589,
            6078837310259299075,
            13762653705307261093,
            4259547736395681406
        ]
    );
}

#[test]
fn rows_of_splits_with_exclusion_or_depth() {
    let of_size = |size| {
        digest(
            [SplitBy::Class, SplitBy::Solution]
                .iter()
                .flat_map(|&rule| {
                    let mut request = usual(size);
                    (request.split_by, request.keys) = (rule, 1 << 62..1 << 63);
                    let (whole, row) = (
                        summary(&request),
                        open(&request, 42).unwrap().get(0).unwrap(),
                    );
                    let key = rule.key(Some(&row.puzzle), Some(&row.solution)).unwrap();
                    (request.excluded, request.depth) =
                        (Arc::new(vec![key]), (size != Size::Four).then_some(1));
                    [whole, key.to_string(), summary(&request)]
                }),
        )
    };
    assert_eq!(
        OTHER_SIZES.map(of_size),
        [
            5900032371307994005,
            6027697768169374805,
            17715390937521833377,
            6644300260742307549
        ]
    );
}

#[test]
fn small_splits_by_both_rules_and_their_copies() {
    let of_size = |size| {
        digest([0, 5].map(|copies| {
            let mut request = usual(size);
            (request.keys, request.copies) = (1 << 62..1 << 63, copies);
            summary(&request)
        }))
    };
    assert_eq!(
        [Size::Four, Size::Six].map(of_size),
        [14272746688802261285, 14868385235773809625]
    );
}

#[test]
fn hashes_transforms_and_carvings_of_given_boards() {
    let of_size = |size| {
        let stream = open(&usual(size), 42).unwrap();
        let row = stream.get(0).unwrap();
        let copy = Augmentation::new(row.puzzle, Symmetry::None, 7, 8)
            .transform(9)
            .unwrap();
        let boards = [
            Transform::from_seed(size, 5, 6).apply(&row.puzzle),
            copy.apply(&row.puzzle),
            stream.carve(3, &row.solution).unwrap(),
        ];
        let hashes = [row.puzzle, row.solution].map(|board| board.class_hash().to_string());
        digest(
            boards
                .map(|board| board.to_string())
                .into_iter()
                .chain(hashes),
        )
    };
    assert_eq!(
        OTHER_SIZES.map(of_size),
        [
            7086177463245020963,
            4681914376851380962,
            9096913436324474942,
            8517202094352560703
        ]
    );
}

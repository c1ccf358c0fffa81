//! Rows from the search for the hardest puzzles. If a checksum fails, mend the code.

use std::collections::HashSet;

use sudoku_core::rating::{Rating, Technique};
use sudoku_core::{Carved, Carver, Grid, Method, PuzzleStream, Request, Stream, Symmetry};

use super::pinned::sum;
use super::{assert_sound, grids, make};

fn rated(first: u8, last: u8) -> Request {
    Request::new().rating(Rating::from_tenths(first)..=Rating::from_tenths(last))
}

fn tenths(row: &Carved) -> u8 {
    row.puzzle.rate().unwrap().rating.tenths().unwrap()
}

fn classes(rows: &[Carved]) -> HashSet<u64> {
    rows.iter().map(|row| row.solution.class_hash()).collect()
}

#[test]
fn a_family_is_deep_minimal_and_of_distinct_classes() {
    let rows = make(&Request::new().depth(2), 0..30);
    assert_sound(&rows, Symmetry::None);
    assert_eq!(classes(&rows).len(), 30);
    for row in &rows {
        assert_eq!(row.puzzle.depth(), Ok(2));
        assert!(row.puzzle.is_minimal());
    }
    assert_eq!(sum(&rows), 0x629264523f4fb472);
}

#[test]
fn ratings_from_ten_take_the_thorough_search() {
    let grids = Stream::new(Method::Uniform, 4);
    let stream = PuzzleStream::new(grids, &rated(100, 119)).unwrap();
    let rows = stream.get_many(0..3).unwrap();
    assert!(rows.iter().all(|row| tenths(row) >= 100));
    assert_eq!(sum(&rows), 0x183c7c36c95bf1ac);
}

#[test]
fn rows_take_their_turns_and_can_be_had_in_any_order() {
    let ranges = [(91, 93), (20, 30)].map(|(a, b)| Rating::from_tenths(a)..=Rating::from_tenths(b));
    let request = Request::new().clues(23..=24).ratings_in_turn(ranges);
    let stream = PuzzleStream::new(grids(), &request.per_family(2)).unwrap();
    let rows = stream.get_many(0..10).unwrap();
    assert_sound(&rows, Symmetry::None);
    let families = Vec::from_iter((0..10).map(|row| stream.family(row)));
    assert_eq!(families, [0, 1, 2, 3, 0, 1, 2, 3, 4, 5]);
    for (row, carved) in rows.iter().enumerate() {
        assert_eq!(carved.puzzle.clue_count(), 23 + row % 2);
        let wanted = [91..=93, 20..=30, 20..=30, 91..=93];
        assert!(wanted[row % 4].contains(&tenths(carved)), "row {row}");
    }
    let some = stream.get_where([7, 2, 7], |_| true).unwrap();
    assert_eq!(some, [rows[7], rows[2], rows[7]]);
    assert_eq!(sum(&rows), 0x049e675a9cd35b41);
}

#[test]
fn an_excluded_row_is_replaced_and_the_others_stay() {
    let stream = PuzzleStream::new(grids(), &rated(91, 93).per_family(4)).unwrap();
    let rows: Vec<_> = stream.iter().take(4).collect();
    let banned = classes(&[rows[0], rows[2]]);
    let admits = |grid: &Grid| !banned.contains(&grid.class_hash());
    let after = stream.get_where(0..4, admits).unwrap();
    assert_eq!([after[1], after[3]], [rows[1], rows[3]]);
    assert_eq!(classes(&[rows, after].concat()).len(), 6);
}

#[test]
fn depths_zero_and_one_are_carved() {
    for request in [Request::new(), Request::new().clues(30..=30), rated(23, 30)] {
        let any = make(&request, 0..50);
        for depth in [0, 1] {
            let rows = make(&request.clone().depth(depth), 0..50);
            for (row, any) in rows.iter().zip(&any) {
                assert_eq!(row.puzzle.depth(), Ok(depth));
                assert_eq!(row == any, any.puzzle.depth() == Ok(depth));
            }
            assert_ne!(rows, any);
        }
    }
}

#[test]
fn what_no_search_gives_is_refused_with_what_can_be_had() {
    let deep = || Request::new().depth(2);
    let cases = [
        (deep().depth(3), "the most that can be had is 2"),
        (deep().symmetry(Symmetry::Mirror), "can't keep a symmetry"),
        (deep().clues(22..=30), "22 to 25 clues"),
        (rated(91, 93).clues(30..=30), "22 to 25 clues"),
        (deep().techniques_in_turn([Technique::XWing]), "technique"),
        (deep().per_family(0), "1 to 100,000 rows"),
        (rated(70, 90).depth(2), "that can be had is 9.4"),
        (rated(100, 119).clues(24..=24), "that can be had is 9.9"),
        (rated(116, 119), "that can be had is 11.2"),
        (rated(10, 15).depth(1), "ratings from 2.6"),
        (rated(25, 30).depth(0), "ratings up to 2.3"),
        (rated(100, 119).depth(0), "ratings up to 2.3"),
        (
            deep().depth(0).techniques_in_turn([Technique::XWing]),
            "singles are enough",
        ),
        (
            deep().depth(0).clues(16..=16),
            "the fewest that can be had are 17",
        ),
    ];
    for (request, cause) in cases {
        let error = PuzzleStream::new(grids(), &request).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert!(Carver::new(1, &deep()).is_err());
    assert!(PuzzleStream::new(Stream::new(Method::Shuffle, 1), &deep()).is_err());
}

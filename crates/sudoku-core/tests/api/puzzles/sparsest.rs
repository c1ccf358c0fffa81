//! Rows from the search for 17 and 18 clues. If a checksum fails, mend the code.

use std::collections::HashSet;

use sudoku_core::rating::{Technique, Tier};
use sudoku_core::{Carver, Grid, Method, PuzzleStream, Request, Stream, Symmetry};

use super::pinned::sum;
use super::{assert_sound, grids, make};

fn clues(count: u8) -> Request {
    Request::new().clues(count..=count)
}

fn a_fiftieth() -> Stream {
    grids().within(0..Grid::CLASS_HASHES / 50 + 1).unwrap()
}

#[test]
fn families_have_the_clues_asked_for_and_distinct_classes() {
    for (count, rows, pinned) in [(18, 60, 0x4ccb084bf02aa791), (17, 1, 0xa1bbaef6249488af)] {
        let rows = make(&clues(count).per_family(30), 0..rows);
        assert_sound(&rows, Symmetry::None);
        assert!(
            rows.iter()
                .all(|row| row.puzzle.clue_count() == usize::from(count))
        );
        let classes = HashSet::<_>::from_iter(rows.iter().map(|row| row.solution.class_hash()));
        assert_eq!(classes.len(), rows.len());
        assert_eq!(sum(&rows), pinned);
    }
}

#[test]
fn they_take_turns_with_carved_rows_and_keep_a_split_and_a_difficulty() {
    let request = Request::new().clues_in_turn([18..=18, 24..=24]);
    let request = request.rating(Tier::Easy.ratings()).per_family(2);
    assert!(request.needs_search() && !request.needs_only_search());
    let stream = PuzzleStream::new(a_fiftieth(), &request).unwrap();
    let rows = stream.get_many(0..4).unwrap();
    assert_sound(&rows, Symmetry::None);
    assert_eq!(
        [0, 1, 2, 3, 4].map(|row| stream.family(row)),
        [0, 1, 0, 1, 2]
    );
    for (row, count) in rows.iter().zip([18, 24, 18, 24]) {
        assert_eq!(row.puzzle.clue_count(), count);
        assert!(
            Tier::Easy
                .ratings()
                .contains(&row.puzzle.rate().unwrap().rating)
        );
        assert!(row.solution.class_hash() <= Grid::CLASS_HASHES / 50);
    }
    let carved = PuzzleStream::new(a_fiftieth(), &request.clues(24..=24)).unwrap();
    assert_eq!(carved.get(3).unwrap(), rows[3]);
}

#[test]
fn what_the_search_cannot_give_is_refused() {
    let sliver = grids().within(0..Grid::CLASS_HASHES >> 12).unwrap();
    let fish = clues(18).techniques_in_turn([Technique::XWing]);
    for (grids, request, cause) in [
        (Stream::new(Method::Shuffle, 1), clues(18), "uniform method"),
        (grids(), clues(18).symmetry(Symmetry::Mirror), "are 21"),
        (grids(), clues(18).depth(2), "22 to 25 clues"),
        (grids(), clues(18).rating(Tier::Extreme.ratings()), "6.6"),
        (grids(), fish, "technique"),
        (grids(), clues(17).per_family(2001), "at most 2000"),
        (a_fiftieth(), clues(17), "at most 40"),
        (
            grids(),
            clues(17).rating(Tier::Expert.ratings()),
            "at most 50",
        ),
        (sliver, clues(17), "larger split"),
    ] {
        let error = PuzzleStream::new(grids, &request).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let error = Carver::new(1, &clues(18)).unwrap_err().to_string();
    assert!(error.contains("given grid"), "{error}");
}

use alloc::vec::Vec;

use super::*;
use crate::{Carved, Method, PuzzleStream, Request, Stream};

/// Minimal puzzles and some with clues to spare, each with its plain rating.
fn rated(count: u64) -> Vec<(Carved, Rating)> {
    let rows = |request: Request, count| {
        let stream = PuzzleStream::new(Stream::new(Method::Uniform, 7), &request);
        stream.unwrap().get_many(0..count).unwrap()
    };
    let all = [
        rows(Request::new(), count),
        rows(Request::new().clues(21..=81), 61),
    ];
    let with_rating = |row: Carved| (row, row.puzzle.rate().unwrap().rating);
    all.into_iter().flatten().map(with_rating).collect()
}

#[test]
fn what_is_proved_holds_on_every_back_end_and_is_most_of_the_truth() {
    let rows = rated(1500);
    for tenths in [22, 23, 26, 28, 44, 69, 70, 71, 72, 73, 74, 75, 90] {
        let ceiling = Rating::from_tenths(tenths);
        let proofs = |backend| {
            let proves =
                |row: &Carved| proves_at_most(backend, &row.puzzle, &row.solution, ceiling);
            Vec::from_iter(rows.iter().map(|(row, _)| proves(row)))
        };
        let proved = proofs(Backend::best());
        for backend in Backend::available() {
            assert!(proofs(backend) == proved, "{backend:?} at {ceiling}");
        }
        let (mut found, mut below) = (0, 0);
        for (&(row, rating), is_proved) in rows.iter().zip(proved) {
            assert!(
                !is_proved || rating <= ceiling,
                "{} at {ceiling}",
                row.puzzle
            );
            found += u32::from(is_proved);
            below += u32::from(rating <= ceiling);
        }
        let least_percent = match tenths {
            ..23 => 0,
            23..73 => 65,
            _ => 95,
        };
        assert!(
            100 * found >= least_percent * below,
            "{found} of {below} at {ceiling}"
        );
    }
}

#[test]
fn the_filter_agrees_with_the_plain_rating() {
    let ends = [0, 15, 25, 26, 45, 66, 70, 71, 72, 74, 75, 84].map(Rating::from_tenths);
    let ends = || ends.into_iter().chain([Rating::BEYOND]);
    let ranges = Vec::from_iter(ends().flat_map(|floor| ends().map(move |top| floor..=top)));
    for (nth, (row, rating)) in rated(1000).into_iter().enumerate() {
        for range in ranges.iter().skip(nth % 11).step_by(11) {
            let passes = row.puzzle.is_unnested_within(&row.solution, range.clone());
            assert_eq!(
                passes,
                range.contains(&rating),
                "{} in {range:?}",
                row.puzzle
            );
        }
    }
}

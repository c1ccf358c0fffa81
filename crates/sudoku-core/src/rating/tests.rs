//! Each short cut against the plain way.

use alloc::vec::Vec;

use super::cells::{ALL_NINE, BOXES, Bits, House, Houses, LINES, Nine};
use super::locks::Arrows;
use super::marks::{Lock, Marks};
use super::position::Position;
use super::round::Grade;
use super::techniques::{fish, intersection, locked_set};
use super::truth::Truth;
use super::*;
use crate::{Backend, Carved, Method, PuzzleStream, Request, Stream};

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
    let with_rating = |row: Carved| (row, row.puzzle.trace().unwrap().difficulty.rating);
    all.into_iter().flatten().map(with_rating).collect()
}

fn start(row: &Carved) -> (Position, Truth) {
    let truth = Truth::new(&row.puzzle, &row.solution);
    (Position::new(&row.puzzle).unwrap(), truth)
}

/// Visits the positions without singles that the steps of some puzzles pass.
pub fn each_stuck(count: u64, mut visit: impl FnMut(&Position, &Truth)) {
    for (row, _) in rated(count) {
        let (mut position, truth) = start(&row);
        let marks = |it: &Candidate| Marks::of(1 << (it.digit.get() - 1), 1 << it.cell.index());
        for step in row.puzzle.steps().unwrap() {
            if singles_of(&position, true).is_empty() {
                position.refresh(|_, _| ());
                visit(&position, &truth);
            }
            for removal in step.removals() {
                position.marks = position.marks.without(marks(removal));
            }
            position.place(&step.placement().as_ref().map_or(Marks::NONE, marks));
        }
    }
}

fn singles_of(position: &Position, with_naked: bool) -> Marks {
    let naked = if with_naked {
        position.cells_with(1)
    } else {
        0
    };
    let of_digit = |places| cells::hidden_singles(places) | places & naked;
    Marks(position.marks.0.map(of_digit))
}

#[test]
fn singles_in_bulk_are_singles_round_by_round() {
    for (row, _) in rated(200) {
        for with_naked in [false, true] {
            let (mut plain, truth) = start(&row);
            while !singles_of(&plain, with_naked).is_empty() {
                plain.place(&singles_of(&plain, with_naked));
            }
            for backend in Backend::available() {
                let mut bulk = start(&row).0;
                singles::fill(backend, &mut bulk, &truth, with_naked);
                let is_same = (bulk.blanks, bulk.marks) == (plain.blanks, plain.marks);
                assert!(is_same, "{} on {backend:?}", row.puzzle);
            }
        }
    }
}

#[test]
fn leads_are_just_where_patterns_remove_something() {
    let mut seen = [0; 3];
    each_stuck(200, |position, truth| {
        let removes = |lock: Lock| !(lock.excluded() & position.marks).is_empty();
        let (mut sets, mut fishes, mut intersections): (Houses, Nine, Nine) = (0, 0, 0);
        for house in House::among(BOXES | LINES) {
            for size in 2..8 {
                subsets::tight(position.spots_in(house), size, |digits, spots| {
                    let set = locked_set::LockedSet::<true>::new(house, digits, spots);
                    sets |= Houses::from(removes(set.lock())) << house.index();
                });
            }
        }
        for digit in ALL_NINE.ones() {
            let mut note = |it: fish::Fish| fishes |= Nine::from(removes(it.lock())) << digit;
            fish::each::<2>(position, 1 << digit, &mut note);
            fish::each::<3>(position, 1 << digit, &mut note);
            fish::each::<4>(position, 1 << digit, &mut note);
        }
        intersection::each(position, ALL_NINE, |it| intersections |= 1 << it.digit);
        assert_eq!(intersection::digits(position), intersections);
        let mut arrows = Arrows::NONE;
        (position.marks.iter()).for_each(|(cell, digit)| arrows.toggle(truth, cell, digit));
        for backend in Backend::available() {
            assert_eq!(arrows.one_way(backend), (sets, fishes), "{backend:?}");
        }
        for (seen, found) in seen
            .iter_mut()
            .zip([sets, fishes.into(), intersections.into()])
        {
            *seen += u32::from(found != 0);
        }
    });
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

#[test]
fn what_is_proved_holds_on_every_back_end_and_is_most_of_the_truth() {
    let rows = rated(1500);
    for tenths in [69, 70, 71, 72, 73, 74, 75, 90] {
        let ceiling = Rating::from_tenths(tenths);
        let proofs = |backend| {
            let proves = |row: &Carved| {
                let (position, truth) = start(row);
                bound::proves_at_most(backend, &position, &truth, Grade::top(ceiling))
            };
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
            ..70 => 0,
            70..73 => 65,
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

//! Puzzles are made on the vector kernels, and checked here by dancing links.

mod definition;
mod hardest;
mod lists;
mod pinned;
mod refusals;
mod sparsest;

use std::collections::HashSet;
use std::ops::Range;

use sudoku_core::rating::Tier;
use sudoku_core::solver::{Outcome, Variant};
use sudoku_core::{
    Carved, Carver, Cell, Grid, Method, PuzzleStream, Request, Stream, Symmetry, Transform,
};

const SEED: u64 = 42;

fn grids() -> Stream {
    Stream::new(Method::Uniform, SEED)
}

fn make(request: &Request, rows: Range<u64>) -> Vec<Carved> {
    let stream = PuzzleStream::new(grids(), request).unwrap();
    stream.get_many(rows).unwrap()
}

#[track_caller]
fn assert_sound(rows: &[Carved], symmetry: Symmetry) {
    let mut solver = Variant::Dlx.solver();
    for row in rows {
        let outcome = solver.solve(&row.puzzle).answer;
        assert_eq!(outcome, Ok(Outcome::Unique(row.solution)));
        assert!(symmetry.holds(&row.puzzle), "{symmetry} {}", row.puzzle);
    }
    let solutions: HashSet<_> = rows.iter().map(|row| row.solution).collect();
    assert_eq!(solutions.len(), rows.len());
}

#[test]
fn puzzles_are_minimal_by_default() {
    let mut solver = Variant::Dlx.solver();
    for &symmetry in Symmetry::ALL {
        let rows = make(&Request::new().symmetry(symmetry), 0..12);
        assert_sound(&rows, symmetry);
        for (
            row,
            Carved {
                puzzle, solution, ..
            },
        ) in (0..).zip(rows)
        {
            assert_eq!(grids().get(row), Ok(solution));
            for clue in Cell::all().filter(|&cell| puzzle.get(cell).is_some()) {
                let mut fewer = puzzle;
                symmetry.orbit(clue).for_each(|cell| fewer.set(cell, None));
                assert_eq!(solver.count(&fewer, 2).answer, Ok(2), "{puzzle} {clue}");
            }
        }
    }
}

#[test]
fn minimal_puzzles_have_the_published_mean_and_favour_no_cell() {
    let rows = make(&Request::new(), 0..5000);
    let clues: usize = rows.iter().map(|row| row.puzzle.clue_count()).sum();
    // Both bounds are about four standard errors.
    assert!((clues as f64 / 5000.0 - 24.38).abs() < 0.065, "{clues}");
    for cell in Cell::all() {
        let given = rows.iter().filter(|row| row.puzzle.get(cell).is_some());
        assert!(given.count().abs_diff(clues / 81) < 130, "{cell}");
    }
}

#[test]
fn every_count_of_a_range_is_met_in_turn() {
    for &symmetry in Symmetry::ALL {
        let in_fours = [Symmetry::QuarterTurn, Symmetry::Dihedral].contains(&symmetry);
        let counts: Vec<_> = (22..=81).filter(|n| !in_fours || n % 4 < 2).collect();
        let request = Request::new().clues(22..=81).symmetry(symmetry);
        let rows = make(&request, 0..2 * counts.len() as u64);
        assert_sound(&rows, symmetry);
        let found: Vec<_> = rows.iter().map(|row| row.puzzle.clue_count()).collect();
        assert_eq!(found, counts.repeat(2), "{symmetry}");
    }
}

#[test]
fn each_tier_is_met_together_with_clues_and_symmetry() {
    for tier in Tier::ALL {
        let request = Request::new().clues(26..=27).symmetry(Symmetry::HalfTurn);
        let rows = make(&request.rating(tier.ratings()), 0..4);
        assert_sound(&rows, Symmetry::HalfTurn);
        for (row, clues) in rows.iter().zip([26, 27, 26, 27]) {
            assert_eq!(row.puzzle.rate().unwrap().rating.tier(), tier);
            assert_eq!(row.puzzle.clue_count(), clues);
        }
    }
}

#[test]
fn a_row_is_the_same_alone_and_among_others() {
    let requests = [
        (Request::new(), 600),
        (Request::new().clues(21..=30), 60),
        (Request::new().rating(Tier::Hard.ratings()), 60),
    ];
    for (request, count) in requests {
        let stream = PuzzleStream::new(grids(), &request).unwrap();
        let together = stream.get_many(900_000..900_000 + count).unwrap();
        for (row, carved) in (900_000..).zip(together).step_by(count as usize / 12) {
            assert_eq!(stream.get(row), Ok(carved));
        }
    }
}

#[test]
fn a_stream_ends_where_it_says() {
    let stream = PuzzleStream::new(grids(), &Request::new()).unwrap();
    assert!(stream.get(Stream::FILTERED_ROWS - 1).is_ok());
    assert!(stream.get(Stream::FILTERED_ROWS).is_err() && stream.get(u64::MAX).is_err());
    assert!(stream.get_many(0..u64::MAX).is_err());
    assert_eq!(stream.get_many(7..7), Ok(vec![]));
}

#[test]
fn a_carver_agrees_with_the_stream_on_its_grids() {
    let request = Request::new().clues(22..=30);
    let rows = make(&request, 5..25);
    let given: Vec<_> = rows.iter().map(|row| row.solution).collect();
    let expected: Vec<_> = rows.iter().map(|row| Some(row.puzzle)).collect();
    let carver = Carver::new(SEED, &request).unwrap();
    assert_eq!(carver.carve_many(5, &given), expected);
    assert_eq!(carver.carve(6, &given[1]), expected[1]);
}

#[test]
fn a_carver_keeps_the_grid_or_gives_up() {
    let grid = Grid::first();
    let hard = Carver::new(SEED, &Request::new().rating(Tier::Hard.ratings())).unwrap();
    for puzzle in hard.carve_many(u64::MAX - 2, &[grid; 6]) {
        assert_eq!(puzzle.unwrap().solve(), Outcome::Unique(grid));
        assert_eq!(puzzle.unwrap().rate().unwrap().rating.tier(), Tier::Hard);
    }
    let rare = Request::new().clues(24..=24).symmetry(Symmetry::Dihedral);
    assert_eq!(Carver::new(SEED, &rare).unwrap().carve(0, &grid), None);
}

/// A shuffled row never gets another grid, so what is accepted must exist in every one of them.
/// Relabelling changes no pattern, which leaves 6⁶ to try. More clues can always be added.
#[test]
#[ignore = "takes half a minute"]
fn every_shuffled_grid_gives_the_fewest_clues_accepted() {
    let mut shuffled = vec![Grid::first()];
    for swap in [Transform::swap_rows, Transform::swap_columns] {
        for first in [0, 3, 6] {
            for last in [first + 1, first + 2] {
                let swaps = (first..last).map(|other| swap(other, last).unwrap());
                let swapped = swaps.flat_map(|swap| shuffled.iter().map(move |g| swap.apply(g)));
                shuffled.extend(swapped.collect::<Vec<_>>());
            }
        }
    }
    assert_eq!(shuffled.iter().collect::<HashSet<_>>().len(), 46_656);
    for &symmetry in &Symmetry::ALL[1..] {
        let mut requests = (17..=81).map(|n| Request::new().clues(n..=n).symmetry(symmetry));
        let accepted = |r: &Request| PuzzleStream::new(Stream::new(Method::Shuffle, 0), r).is_ok();
        let carver = Carver::new(SEED, &requests.find(accepted).unwrap()).unwrap();
        let missed = carver
            .carve_many(0, &shuffled)
            .into_iter()
            .filter(Option::is_none);
        assert_eq!(missed.count(), 0, "{symmetry}");
    }
}

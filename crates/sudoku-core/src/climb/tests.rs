use alloc::vec::Vec;

use super::neighbours::neighbours;
use super::*;
use crate::solver::{Outcome, Solutions};
use crate::{Backend, Carved, Method, PuzzleStream, Request, Stream};

fn starts(rows: u64) -> Vec<Carved> {
    let request = Request::new().clues(23..=23);
    let stream = PuzzleStream::new(Stream::new(Method::Uniform, 3), &request).unwrap();
    stream.get_many(0..rows).unwrap()
}

#[test]
fn neighbours_are_the_unique_puzzles_with_a_moved_clue_and_few_links() {
    let links = |puzzle: &_| crate::assume::Pencil::new(puzzle).singles_and_links();
    let links = |puzzle: &_| links(puzzle).iter().sum::<u32>();
    for Carved { puzzle, solution } in starts(2) {
        let fixed = puzzle.0.iter().position(|&digit| digit != 0);
        let mut expected = Vec::new();
        for clue in (0..81).filter(|&cell| puzzle.0[cell] != 0 && Some(cell) != fixed) {
            let mut fewer = puzzle;
            fewer.0[clue] = 0;
            let marks = (0..729).filter(|mark| fewer.0[mark / 9] == 0);
            for mark in marks.take(if fewer.count_solutions(51) > 50 {
                0
            } else {
                729
            }) {
                let mut next = fewer;
                next.0[mark / 9] = (mark % 9 + 1) as u8;
                if let Outcome::Unique(grid) = next.solve()
                    && next != puzzle
                    && links(&next) <= links(&puzzle) + 4
                {
                    expected.push((next, grid));
                }
            }
        }
        expected.sort_by_key(|(next, _)| links(next));
        let solutions = &mut Solutions::new(Backend::best());
        let found = neighbours(solutions, (&puzzle, &solution), fixed, 50);
        assert!(!found.is_empty());
        assert!(found.iter().map(|it| (it.puzzle, it.solution)).eq(expected));
    }
}

#[test]
fn every_back_end_climbs_alike() {
    let finds = |backend| {
        let starts = starts(100).into_iter();
        let starts = starts.map(|row| (row.puzzle, row.solution));
        let mut climb = Climb::new(backend, Effort::for_ratings(91, 92), starts);
        Vec::from_iter(core::iter::from_fn(|| climb.advance()).flatten().take(40))
    };
    let expected = finds(Backend::best());
    assert_eq!(expected.len(), 40);
    for backend in Backend::available() {
        assert_eq!(finds(backend), expected, "{backend:?}");
    }
}

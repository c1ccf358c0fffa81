//! The lanes against plain rules that handle one candidate at a time.

use alloc::vec::Vec;

use super::*;
use crate::parts::HOUSES;
use crate::{Backend, Carved, Grid, Method, Puzzle, PuzzleStream, Request, Stream, bits::Bits};

/// From the forum's lists of hardest puzzles: Arto Inkala's of 2012, and mith's "Loki".
const DEPTH_2: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const DEPTH_3: &str =
    "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6..";

fn carved(clues: u8, rows: u64) -> Vec<Carved> {
    let request = Request::new().clues(clues..=clues);
    let stream = PuzzleStream::new(Stream::new(Method::Uniform, 7), &request).unwrap();
    stream.get_many(0..rows).unwrap()
}

fn digits_in(position: &Pencil, cells: impl IntoIterator<Item = usize>) -> u16 {
    (cells.into_iter()).fold(0, |digits, cell| digits | position.0[cell])
}

/// Singles and the three rules of triads, as they are worded.
fn close_with_triads(mut position: Pencil) -> Option<Pencil> {
    loop {
        let before = position;
        position.fill_singles().then_some(())?;
        for (chute, triad) in (0..6).flat_map(|chute| (0..9).map(move |triad| (chute, triad))) {
            let (line, block) = (triad / 3, triad % 3);
            let own = triad_cells(chute, line, block);
            let in_line = [1, 2].map(|step| triad_cells(chute, line, (block + step) % 3));
            let in_box = [1, 2].map(|step| triad_cells(chute, (line + step) % 3, block));
            let [in_line, in_box] = [in_line.concat(), in_box.concat()];
            let possible = digits_in(&position, own);
            let shared =
                digits_in(&position, in_line.clone()) & digits_in(&position, in_box.clone());
            let certain = if possible.size() == 3 { possible } else { 0 } | 0o777 & !shared;
            (possible.size() >= 3 && certain.size() <= 3).then_some(())?;
            for cell in in_line.into_iter().chain(in_box) {
                position.0[cell] &= !certain;
            }
            for cell in own.into_iter().filter(|_| certain.size() == 3) {
                position.0[cell] &= certain;
            }
        }
        if position == before {
            return Some(position);
        }
    }
}

/// Those, with naked pairs, hidden pairs and X-wings.
fn close_with_pairs(mut position: Pencil) -> Option<Pencil> {
    let in_house = |table: usize, spot: usize, digit| mark(HOUSES[table][spot].into(), digit);
    let entry = |table: usize, row, column| match table {
        ..27 => in_house(table, row, column),
        27..54 => in_house(table - 27, column, row),
        54..63 => mark(9 * row + column, table - 54),
        _ => mark(9 * column + row, table - 63),
    };
    loop {
        let before = position;
        for table in 0..72 {
            let rows: [u16; 9] = core::array::from_fn(|row| {
                let present = (0..9).filter(|&column| position.has(entry(table, row, column)));
                present.map(|column| 1 << column).sum()
            });
            for pair in rows {
                if pair.size() == 2 && rows.iter().filter(|&&row| row == pair).count() == 2 {
                    for row in (0..9).filter(|&row| rows[row] != pair) {
                        pair.ones()
                            .for_each(|column| position.remove(entry(table, row, column)));
                    }
                }
            }
        }
        position = close_with_triads(position)?;
        if position == before {
            return Some(position);
        }
    }
}

/// Trial and error as it is defined. `None` is a contradiction.
fn try_to_depth(mut position: Pencil, depth: u8) -> Option<Pencil> {
    position.fill_singles().then_some(())?;
    loop {
        let before = position;
        for mark in before.suspects(None).filter(|_| depth > 0) {
            let assumed = position.assuming(mark);
            if assumed.and_then(|it| try_to_depth(it, depth - 1)).is_none() {
                position.remove(mark);
                position.fill_singles().then_some(())?;
            }
        }
        if position == before {
            return Some(position);
        }
    }
}

/// Whether the nodes from `first` on can each have another of `free`.
fn has_matching(choices: &[u16; 9], first: usize, free: u16) -> bool {
    let fits = |choice: usize| has_matching(choices, first + 1, free & !(1 << choice));
    first == 9 || (choices[first] & free).ones().any(fits)
}

fn reduce_plainly(mut position: Pencil) -> Pencil {
    loop {
        let before = position;
        for mark in before.suspects(None) {
            let (cell, digit) = (usize::from(mark / 9), mark % 9);
            let mut trial = position;
            trial.0[cell] &= 1 << digit;
            let in_house = |house: &[u8; 9]| house.map(|cell| trial.0[usize::from(cell)]);
            // For the digit, what each row or column reaches of another kind of house.
            let across = |from: usize, to: usize| {
                let mut choices = [0; 9];
                for other in (0..81).filter(|&other| trial.0[other].has(digit.into())) {
                    let [own, houses] = [cell, other].map(crate::parts::houses_of);
                    if other == cell || houses[from] != own[from] {
                        choices[houses[from] % 9] |= 1 << (houses[to] % 9);
                    }
                }
                choices
            };
            let graphs = [across(0, 1), across(0, 2), across(1, 2)];
            let mut graphs = HOUSES.iter().map(in_house).chain(graphs);
            if !graphs.all(|choices| has_matching(&choices, 0, 0o777)) {
                position.remove(mark);
            }
        }
        if position == before {
            return position;
        }
    }
}

fn stuck_positions() -> Vec<(Pencil, Grid)> {
    let position = |row: Carved| {
        let mut position = Pencil::new(&row.puzzle);
        assert!(position.fill_singles());
        (!position.is_solved()).then_some((position, row.solution))
    };
    carved(23, 24).into_iter().filter_map(position).collect()
}

#[test]
fn each_lane_ends_as_its_assumption_does_alone() {
    for (position, _) in stuck_positions() {
        let marks = Vec::from_iter(position.suspects(None).take(LANES));
        let mut ends = Vec::from_iter(marks.iter().filter_map(|&mark| position.assuming(mark)));
        let mut sweeps = Vec::from_iter(Backend::available().into_iter().map(Sweep::new));
        for sweep in &mut sweeps {
            sweep.load(&position);
            sweep.assume_each(marks.iter().copied());
        }
        for rules in [Rules::Singles, Rules::Triads, Rules::Pairs] {
            ends = Vec::from_iter(ends.into_iter().filter_map(|end| match rules {
                Rules::Singles => Some(end),
                Rules::Triads => close_with_triads(end),
                Rules::Pairs => close_with_pairs(end),
            }));
            let left = |end: &Pencil| marks.iter().filter(|&&mark| end.has(mark)).count() as u32;
            let expected = (ends.len() as u32, ends.iter().map(left).sum());
            for sweep in &mut sweeps {
                let left = sweep.left_after(rules, 0);
                assert_eq!((sweep.lanes_alive(), left), expected);
            }
        }
    }
}

#[test]
fn reducing_keeps_the_candidates_that_are_on_matchings() {
    let mut beyond_box_lines = 0;
    for (position, solution) in stuck_positions() {
        let mut reduced = position;
        reduced.reduce(&solution);
        assert_eq!(reduced, reduce_plainly(position));
        beyond_box_lines += usize::from(Some(reduced) != close_with_triads(position));
    }
    assert!(beyond_box_lines > 1);
}

#[test]
fn depth_is_the_least_that_solves() {
    let mut puzzles = Vec::from_iter(carved(23, 60).iter().map(|row| row.puzzle));
    puzzles.extend([Grid::first().into(), DEPTH_2.parse::<Puzzle>().unwrap()]);
    let mut seen = [0; 3];
    for puzzle in puzzles {
        let solves = |&depth: &u8| {
            try_to_depth(Pencil::new(&puzzle), depth)
                .unwrap()
                .is_solved()
        };
        let depth = (0..3).find(solves).unwrap();
        assert_eq!(puzzle.depth(), Ok(depth), "{puzzle}");
        seen[usize::from(depth)] += 1;
    }
    assert!(seen[0] > 5 && seen[1] > 5 && seen[2] == 1);
    assert_eq!(DEPTH_3.parse::<Puzzle>().unwrap().depth(), Ok(3));
}

#[test]
fn more_candidates_than_lanes_are_tried_in_shifts() {
    let mut large = 0;
    for row in carved(22, 12) {
        // Fewer clues leave more candidates, and a wrong one something to refute.
        let wrong = Pencil::new(&row.puzzle).suspects(Some(&row.solution));
        let wrong = wrong.last().unwrap();
        let mut puzzle = row.puzzle;
        let clues = puzzle.0.iter_mut().filter(|digit| **digit != 0);
        clues.take(4).for_each(|digit| *digit = 0);
        if let Some(mut position) = Pencil::new(&puzzle).assuming(wrong)
            && position.suspects(None).count() > LANES
        {
            let expected = try_to_depth(position, 1);
            let is_sound = Sweep::new(Backend::best()).refute_all(&mut position, None);
            assert_eq!(is_sound.then_some(position), expected);
            large += 1;
        }
    }
    assert!(large > 3);
}

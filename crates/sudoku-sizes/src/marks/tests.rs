use alloc::vec::Vec;

use sudoku_core::Backend;

use super::*;
use crate::chain;
use crate::random::{Generator, Purpose};

/// Singles, one at a time.
fn settle_plainly(size: Size, cells: &mut [Digits]) -> Status {
    let members = |house| (0..size.cells()).filter(move |&at| size.houses_of(at).contains(&house));
    let houses = Vec::from_iter((0..3 * size.side()).map(|house| Vec::from_iter(members(house))));
    loop {
        let before = cells.to_vec();
        for house in &houses {
            for digit in (0..size.side()).map(|digit| 1 << digit) {
                if let Some(&filled) = house.iter().find(|&&cell| cells[cell] == digit) {
                    let others = house.iter().filter(|&&cell| cell != filled);
                    others.for_each(|&cell| cells[cell] &= !digit);
                }
                let mut places = house.iter().filter(|&&cell| cells[cell] & digit != 0);
                match (places.next(), places.next()) {
                    (None, _) => return Status::Dead,
                    (Some(&only), None) => cells[only] = digit,
                    _ => {}
                }
            }
        }
        if cells.contains(&0) {
            return Status::Dead;
        } else if before == cells {
            let is_full = cells.iter().all(|digits| digits.is_power_of_two());
            return if is_full {
                Status::Solved
            } else {
                Status::Stuck
            };
        }
    }
}

/// Part of a grid, and every other time with one cell overwritten.
fn board(size: Size, seed: u64) -> Board {
    let mut generator = Generator::new(Purpose::Chain, &[seed]);
    let mut board = chain::walk(size, 100, &mut generator);
    for _ in 0..generator.index(2 * size.cells()) {
        board.cells[generator.index(size.cells())] = 0;
    }
    if seed % 2 == 1 {
        board.cells[generator.index(size.cells())] = generator.index(size.side()) as u8 + 1;
    }
    board
}

fn check<const N: usize, const H: usize>(
    start: Marks<N, H>,
    weights: &mut Weights<N, H>,
) -> Status {
    let listed = |marks: &Marks<N, H>| Vec::from_iter((0..N * N).map(|cell| marks.get(cell)));
    let mut cells = listed(&start);
    let status = settle_plainly(Marks::<N, H>::SIZE, &mut cells);
    let blanks = || (0..N * N).filter(|&cell| cells[cell].count_ones() > 1);
    let mut best = start;
    best.settle();
    for backend in Backend::available() {
        let mut marks = start;
        assert_eq!((marks.settle_on(backend), marks), (status, best));
        if status == Status::Dead {
            assert_ne!(marks, Marks::NONE);
            weights.blame(&marks);
            continue;
        }
        assert_eq!(listed(&marks), cells);
        if let Some(tightest) = blanks().min_by_key(|&cell| cells[cell].count_ones()) {
            assert_eq!(marks.tightest_on(backend), tightest);
            let weight = |cell: usize| weights.0.get(cell) >> (cells[cell].count_ones() - 2);
            let heaviest = weights.heaviest_on(backend, &marks);
            assert_eq!(Some(weight(heaviest)), blanks().map(weight).max());
        }
    }
    status
}

#[test]
fn every_back_end_agrees_with_plain_singles() {
    for &size in Size::ALL {
        let seen = with_marks!(size, Shaped => {
            let mut weights = Weights::EVEN;
            Vec::from_iter((0..60).map(|seed| check(Shaped::of(&board(size, seed)), &mut weights)))
        });
        for status in [Status::Dead, Status::Stuck, Status::Solved] {
            assert!(seen.contains(&status), "{size} {status:?}");
        }
    }
}

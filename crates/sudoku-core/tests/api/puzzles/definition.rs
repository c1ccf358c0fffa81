//! The stream exactly as `docs/spec/puzzles.md` words it, one question at a time.

use sudoku_core::rating::Tier;
use sudoku_core::{Cell, Grid, Puzzle, Request, Symmetry};

use super::{SEED, grids, make};

struct Generator(u64);

impl Generator {
    fn new(purpose: u64, words: &[u64]) -> Self {
        let mut generator = Self(purpose);
        for word in words {
            generator.0 = generator.next() ^ word;
        }
        Self(generator.next())
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E3779B97F4A7C15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58476D1CE4E5B9);
        let z = (z ^ z >> 27).wrapping_mul(0x94D049BB133111EB);
        z ^ z >> 31
    }

    fn below(&mut self, n: usize) -> usize {
        loop {
            let product = u128::from(self.next()) * n as u128;
            if u128::from(product as u64) >= (1 << 64) % n as u128 {
                return (product >> 64) as usize;
            }
        }
    }

    fn shuffle(&mut self, mut list: Vec<Cell>) -> Vec<Cell> {
        for i in 0..list.len() {
            list.swap(i, self.below(i + 1));
        }
        list
    }
}

fn carve(mut puzzle: Puzzle, order: &[Cell], symmetry: Symmetry, floor: usize) -> Puzzle {
    for &leader in order {
        let mut fewer = puzzle;
        symmetry
            .orbit(leader)
            .for_each(|cell| fewer.set(cell, None));
        if fewer.clue_count() >= floor && fewer.count_solutions(2) == 1 {
            puzzle = fewer;
        }
    }
    puzzle
}

fn attempt(grid: Grid, key: [u64; 3], symmetry: Symmetry, target: Option<usize>) -> Option<Puzzle> {
    let (trades, has_lone_centre) = match symmetry {
        Symmetry::None => (4096, false),
        Symmetry::HalfTurn => (256, true),
        Symmetry::Mirror | Symmetry::Diagonal => (256, false),
        _ => (8, true),
    };
    let mut puzzle = Puzzle::from(grid);
    let is_leader = |&cell: &Cell| symmetry.orbit(cell).next() == Some(cell);
    let mut movable: Vec<_> = Cell::all().filter(is_leader).collect();
    if let (Some(target), true) = (target, has_lone_centre) {
        let centre = Cell::new(40).unwrap();
        movable.retain(|&cell| cell != centre);
        puzzle.set(centre, (target % 2 == 1).then(|| grid.get(centre)));
    }
    let mut generator = Generator::new(4, &key);
    let order = generator.shuffle(movable.clone());
    puzzle = carve(puzzle, &order, symmetry, target.unwrap_or(0));
    let Some(target) = target else {
        return Some(puzzle);
    };

    let key = generator.next();
    for trade in 0..trades {
        if puzzle.clue_count() == target {
            break;
        }
        let mut generator = Generator::new(5, &[key, trade]);
        let given = movable.iter().filter(|&&cell| puzzle.get(cell).is_some());
        let mut order = generator.shuffle(given.copied().collect());
        let (mut more, wanted) = (puzzle, movable.len().min(order.len() + 3));
        while order.len() < wanted {
            let leader = Cell::new(generator.below(81)).unwrap();
            if movable.contains(&leader) && more.get(leader).is_none() {
                symmetry
                    .orbit(leader)
                    .for_each(|cell| more.set(cell, Some(grid.get(cell))));
                order.push(leader);
            }
        }
        let traded = carve(more, &order, symmetry, target);
        if traded.clue_count() <= puzzle.clue_count() {
            puzzle = traded;
        }
    }
    (puzzle.clue_count() == target).then_some(puzzle)
}

#[test]
fn the_stream_is_as_documented() {
    let cases = [
        (Symmetry::None, None, None),
        (Symmetry::None, Some(21), None),
        (Symmetry::None, Some(24), Some(Tier::Hard)),
        (Symmetry::HalfTurn, None, None),
        (Symmetry::HalfTurn, Some(23), None),
        (Symmetry::Mirror, Some(24), None),
        (Symmetry::Diagonal, Some(78), None),
        (Symmetry::QuarterTurn, Some(25), None),
        (Symmetry::Dihedral, Some(28), None),
    ];
    for (symmetry, clues, tier) in cases {
        let mut request = Request::new().symmetry(symmetry);
        if let Some(clues) = clues {
            request = request.clues(clues..=clues);
        }
        if let Some(tier) = tier {
            request = request.rating(tier.ratings());
        }
        let is_rated_well =
            |puzzle: &Puzzle| tier.is_none_or(|tier| puzzle.rate().unwrap().rating.tier() == tier);
        for (row, carved) in (0..).zip(make(&request, 0..5)) {
            let expected = (0..).find_map(|number| {
                let grid = grids().candidate(row, number).unwrap();
                let key = [SEED, row, number.into()];
                attempt(grid, key, symmetry, clues.map(usize::from)).filter(is_rated_well)
            });
            assert_eq!(Some(carved.puzzle), expected, "{request:?}, row {row}");
        }
    }
}

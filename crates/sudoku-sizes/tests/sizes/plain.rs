//! Slow, obvious twins of the solvers, which share no code with them.

use sudoku_sizes::Board;

/// The candidates of each cell, a bit for each digit from 1.
#[derive(Clone)]
pub struct Plain<'a> {
    houses: &'a [Vec<usize>],
    cells: Vec<u32>,
}

pub fn with_plain<T>(board: &Board, work: impl FnOnce(Plain) -> T) -> T {
    let size = board.size();
    let (side, height, width) = (size.side(), size.box_rows(), size.box_columns());
    let mut houses = vec![Vec::new(); 3 * side];
    for cell in 0..size.cells() {
        let (row, column) = (cell / side, cell % side);
        houses[row].push(cell);
        houses[side + column].push(cell);
        houses[2 * side + row / height * (side / width) + column / width].push(cell);
    }
    let candidates = |&digit: &u8| {
        if digit == 0 {
            (2 << side) - 2
        } else {
            1 << digit
        }
    };
    let cells = board.cells().iter().map(candidates).collect();
    work(Plain {
        houses: &houses,
        cells,
    })
}

impl Plain<'_> {
    /// Fills singles, and returns whether the board is still alive.
    fn settle(&mut self) -> bool {
        loop {
            let before = self.cells.clone();
            for house in self.houses {
                let (mut filled, mut once, mut twice) = (0, 0, 0);
                for &cell in house {
                    let digits = self.cells[cell];
                    if digits.count_ones() == 1 && filled & digits != 0 || digits == 0 {
                        return false;
                    } else if digits.count_ones() == 1 {
                        filled |= digits;
                    }
                    twice |= once & digits;
                    once |= digits;
                }
                for &cell in house {
                    let digits = &mut self.cells[cell];
                    match (*digits & !twice).count_ones() {
                        0 if digits.count_ones() > 1 => *digits &= !filled,
                        0 => {}
                        1 => *digits &= !twice,
                        _ => return false,
                    }
                }
                if once.count_ones() as usize != house.len() {
                    return false;
                }
            }
            if before == self.cells {
                return true;
            }
        }
    }

    fn assumptions(&self, cell: usize) -> Vec<Self> {
        let digits = (1..=16).filter(|digit| self.cells[cell] >> digit & 1 == 1);
        let assume = |digit: u32| {
            let mut next = self.clone();
            next.cells[cell] = 1 << digit;
            next
        };
        digits.map(assume).collect()
    }

    fn tightest(&self) -> Option<usize> {
        let blanks = (0..self.cells.len()).filter(|&cell| self.cells[cell].count_ones() > 1);
        blanks.min_by_key(|&cell| self.cells[cell].count_ones())
    }

    /// The number of solutions, and the guesses of the reference search.
    pub fn search(mut self) -> (u64, u64) {
        if !self.settle() {
            return (0, 0);
        }
        let Some(branches) = self.tightest().map(|cell| self.assumptions(cell)) else {
            return (1, 0);
        };
        let own = (0, branches.len() as u64 - 1);
        let answers = branches.into_iter().map(Self::search);
        answers.fold(own, |sum, each| (sum.0 + each.0, sum.1 + each.1))
    }

    fn reduce(&mut self, depth: u8) -> bool {
        while self.settle() {
            let before = self.cells.clone();
            for cell in (0..before.len()).filter(|&cell| depth > 0 && before[cell].count_ones() > 1)
            {
                for mut trial in self.assumptions(cell) {
                    let digit = trial.cells[cell];
                    if !trial.reduce(depth - 1) {
                        self.cells[cell] &= !digit;
                    }
                }
            }
            if before == self.cells {
                return true;
            }
        }
        false
    }

    pub fn depth(mut self) -> u8 {
        (0..3)
            .find(|&depth| self.reduce(depth) && self.tightest().is_none())
            .unwrap_or(3)
    }
}

impl Plain<'_> {
    /// Lists the moves of the reference search from these digits, and says whether they solve it.
    pub fn trace(&self, digits: &[u8], moves: &mut Vec<String>) -> bool {
        let side = self.houses[0].len();
        let mut fits = vec![(2u32 << side) - 2; digits.len()];
        for house in self.houses {
            let taken = (house.iter()).fold(0, |taken, &cell| taken | 1 << digits[cell]);
            house.iter().for_each(|&cell| fits[cell] &= !taken);
        }
        let blanks = (0..digits.len()).filter(|&cell| digits[cell] == 0);
        let Some(tightest) = blanks.min_by_key(|&cell| fits[cell].count_ones()) else {
            return true;
        };
        let may_hold = |cell: usize, digit: u8| digits[cell] == 0 && fits[cell] >> digit & 1 == 1;
        let mut hidden = None;
        for house in self.houses {
            let lacks = |&digit: &u8| house.iter().all(|&cell| digits[cell] != digit);
            for digit in (1..=side as u8).filter(lacks) {
                let mut places = house.iter().filter(|&&cell| may_hold(cell, digit));
                match (places.next(), places.next()) {
                    (None, _) => return false,
                    (Some(&cell), None) => hidden = hidden.or(Some((cell, digit))),
                    _ => {}
                }
            }
        }
        let own = (1..=side as u8).filter(|&digit| may_hold(tightest, digit));
        let own = Vec::from_iter(own.map(|digit| (tightest, digit)));
        let (kind, tries) = match hidden {
            _ if own.len() <= 1 => ("naked-single", own),
            Some(single) => ("hidden-single", vec![single]),
            None => ("guess", own),
        };
        tries.into_iter().any(|(cell, digit)| {
            let (row, column, mut next) = (cell / side + 1, cell % side + 1, digits.to_vec());
            let symbol = char::from(Board::symbol(digit, b'.'));
            moves.push(format!("r{row}c{column}={symbol}:{kind}"));
            next[cell] = digit;
            let is_solved = self.trace(&next, moves);
            moves.extend((!is_solved && kind == "guess").then(|| "backtrack".to_owned()));
            is_solved
        })
    }
}

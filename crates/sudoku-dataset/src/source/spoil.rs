//! Turns a puzzle into a board with no solution or with several, and with as many clues.
//! `docs/spec/sources.md` defines it.

use sudoku_core::seeded::{SeededRng, below};
use sudoku_sizes::{Board, Boards, Engine, Row, Rules, Size};

const PURPOSE: u64 = 193;
const MOST_HOUSES: usize = 3 * 16;
/// The moves in which the reference search has to refute a board that is larger than 9×9.
const MOST_MOVES: usize = 2000;

/// How many solutions a dataset's boards have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Solutions {
    None,
    #[default]
    One,
    Several,
}

impl Solutions {
    pub(crate) const ALL: &[Self] = &[Self::None, Self::One, Self::Several];

    pub(crate) fn name(self) -> &'static str {
        ["0", "1", "2.."][self as usize]
    }

    /// A fuller board hardly has room to hide anything.
    pub(crate) fn most_clues(self, rules: &Rules) -> usize {
        match self {
            Self::One => rules.size().cells(),
            _ => rules.size().cells() * 2 / 3,
        }
    }

    /// Such a board from the puzzle with this number, unless a bounded search finds none. Each
    /// round of attempts lets one more clue move, and lets singles show the fault a step sooner.
    pub(super) fn spoil(
        self,
        row: &Row,
        [seed, number]: [u64; 2],
        engine: &mut Engine,
    ) -> Option<Board> {
        if self == Self::One {
            return Some(row.puzzle);
        }
        let (size, puzzle, grid) = (row.puzzle.size(), row.puzzle.cells(), row.solution.cells());
        let (clues, blanks): (Vec<_>, Vec<_>) = (0..size.cells()).partition(|&at| puzzle[at] != 0);
        let (side, places) = (size.side(), Places::new(size, grid));
        let mut rng = SeededRng::numbered(PURPOSE, &[seed, number]);
        let mut draw = |count: usize| below(&mut rng, count as u64) as usize;
        // A small puzzle that fails is passed over.
        let rounds = if Rules::new(size).has_few_grids() {
            4
        } else {
            32
        };
        (0..rounds * side.pow(3)).find_map(|attempt| {
            let (round, cell) = (attempt / side.pow(3), clues[draw(clues.len())]);
            let digit = ((usize::from(grid[cell]) + draw(side - 1)) % side + 1) as u8;
            let (barred, may_move) = match (self, draw(3)) {
                (Self::None, _) => (places.around(cell, digit), round),
                (_, 2) => (places.of_two_digits(cell, digit), round + 1),
                (_, way) => (places.of_two_lines(cell, way, &mut draw), round + 1),
            };
            let moved = barred.iter().filter(|&&at| puzzle[at] != 0).count();
            (moved <= may_move).then_some(())?;
            let mut spare = Vec::from_iter(blanks.iter().filter(|at| !barred.contains(at)));
            (moved <= spare.len()).then_some(())?;
            let mut cells = puzzle.to_vec();
            cells[cell] = digit;
            barred.iter().for_each(|&at| cells[at] = 0);
            for _ in 0..moved {
                let at = *spare.remove(draw(spare.len()));
                cells[at] = grid[at];
            }
            // No puzzle lacks two digits.
            let digits = cells.iter().fold(1u32, |all, digit| all | 1 << digit);
            (digits.count_ones() as usize >= side).then_some(())?;
            let board = Board::new(size, &cells).ok()?;
            let mut hides = || (round.min(2)..=2).all(|_| fill_singles(size, &mut cells));
            (self == Self::Several || (hides() && is_refuted(board, engine))).then_some(board)
        })
    }
}

/// The numbers of a cell's row, column and box.
fn houses_of(size: Size, cell: usize) -> [usize; 3] {
    let (side, height) = (size.side(), size.box_rows());
    let (row, column) = (cell / side, cell % side);
    let own_box = row / height * height + column / size.box_columns();
    [row, side + column, 2 * side + own_box]
}

/// Where a grid has each digit in each house.
struct Places<'a> {
    size: Size,
    grid: &'a [u8],
    cells: Vec<usize>,
}

impl<'a> Places<'a> {
    fn new(size: Size, grid: &'a [u8]) -> Self {
        let mut cells = vec![0; 3 * size.cells()];
        for (cell, &digit) in grid.iter().enumerate() {
            for house in houses_of(size, cell) {
                cells[house * size.side() + usize::from(digit - 1)] = cell;
            }
        }
        Self { size, grid, cells }
    }

    fn in_houses_of(&self, cell: usize, digit: u8) -> [usize; 3] {
        let place = |house| self.cells[house * self.size.side() + usize::from(digit - 1)];
        houses_of(self.size, cell).map(place)
    }

    /// The cells that would clash with this digit in that cell.
    fn around(&self, cell: usize, digit: u8) -> Vec<usize> {
        let mut cells = self.in_houses_of(cell, digit).to_vec();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The fewest cells, this one among them, in which its digit and another can change places.
    fn of_two_digits(&self, cell: usize, digit: u8) -> Vec<usize> {
        let (mut cells, mut done, both) = (vec![cell], 0, self.grid[cell] + digit);
        while let Some(&next) = cells.get(done) {
            for other in self.in_houses_of(next, both - self.grid[next]) {
                if !cells.contains(&other) {
                    cells.push(other);
                }
            }
            done += 1;
        }
        cells
    }

    /// Likewise for its row (`way` 0) or its column (1), and another that crosses the same boxes.
    fn of_two_lines(
        &self,
        cell: usize,
        way: usize,
        draw: impl FnOnce(usize) -> usize,
    ) -> Vec<usize> {
        let (side, size) = (self.size.side(), self.size);
        let (step, together) = [(side, size.box_rows()), (1, size.box_columns())][way];
        let own = cell / step % side % together;
        let other = (own + 1 + draw(together - 1)) % together;
        let (mut cells, mut at) = (Vec::new(), cell);
        while cells.is_empty() || at != cell {
            let across = at + other * step - own * step;
            cells.extend([at, across]);
            at = self.in_houses_of(at, self.grid[across])[way];
        }
        cells
    }
}

/// Writes in all singles at once, unless a fault shows before that: a clash, a blank without a
/// candidate, or a house without a place for some digit. Of a cell's singles, it takes the smallest.
fn fill_singles(size: Size, cells: &mut [u8]) -> bool {
    let all = (2u32 << size.side()) - 2;
    let [mut placed, mut once, mut twice] = [[0; MOST_HOUSES]; 3];
    for (cell, digit) in cells.iter().enumerate().filter(|(_, digit)| **digit != 0) {
        for house in houses_of(size, cell) {
            if placed[house] >> digit & 1 == 1 {
                return false;
            }
            placed[house] |= 1 << digit;
        }
    }
    let free = |houses: [usize; 3]| houses.iter().fold(all, |free, &it| free & !placed[it]);
    let blanks = Vec::from_iter((0..cells.len()).filter(|&cell| cells[cell] == 0));
    for houses in blanks.iter().map(|&cell| houses_of(size, cell)) {
        for house in houses {
            twice[house] |= once[house] & free(houses);
            once[house] |= free(houses);
        }
    }
    for cell in blanks {
        let (houses, candidates) = (houses_of(size, cell), free(houses_of(size, cell)));
        let singles = match candidates.count_ones() {
            0 => return false,
            1 => candidates,
            _ => houses
                .iter()
                .fold(0, |hidden, &it| hidden | candidates & !twice[it]),
        };
        cells[cell] = (singles.trailing_zeros() % u32::BITS) as u8;
    }
    (0..3 * size.side()).all(|house| placed[house] | once[house] == all)
}

/// Where a solver might give up, the fixed search decides, so that no row depends on the solver.
fn is_refuted(board: Board, engine: &mut Engine) -> bool {
    let (boards, mut counts) = (Boards::from(board), Vec::new());
    if boards.rules().may_give_up() && board.search_trace().nth(MOST_MOVES).is_some() {
        return false;
    }
    engine.count(&boards, 1, &mut counts);
    counts == [Ok(0)]
}

//! One position's candidates.

use core::array;

use crate::parts::{HOUSES, houses_of};
use crate::{Grid, Puzzle, bits::Bits};

/// A candidate's number: `9 × cell + digit`, with digits from 0.
pub(crate) type Mark = u16;

#[inline(always)]
pub(crate) const fn mark(cell: usize, digit: usize) -> Mark {
    (9 * cell + digit) as Mark
}

/// The cells that a line shares with a box. Chutes 0 to 2 are the bands, and 3 to 5 the stacks;
/// `line` and `block` count within the chute.
#[inline(always)]
pub(crate) fn triad_cells(chute: usize, line: usize, block: usize) -> [usize; 3] {
    let (first, step) = match chute {
        ..3 => (9 * (3 * chute + line) + 3 * block, 1),
        _ => (3 * (chute - 3) + line + 27 * block, 9),
    };
    [first, first + step, first + 2 * step]
}

/// For each cell, a bit for each digit that it may hold. A solved cell has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pencil(pub(crate) [u16; 81]);

impl Pencil {
    /// The clues, and in each blank the digits that it sees no clue of.
    #[inline(always)]
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let mut cells = puzzle.0.map(|digit| 1u16 << digit >> 1);
        let mut placed = [0; 27];
        for (cell, digit) in cells.iter().enumerate() {
            for house in houses_of(cell) {
                placed[house] |= digit;
            }
        }
        for (cell, digits) in cells.iter_mut().enumerate() {
            let [row, column, block] = houses_of(cell);
            let free = 0o777 & !(placed[row] | placed[column] | placed[block]);
            *digits = if *digits == 0 { free } else { *digits };
        }
        Self(cells)
    }

    /// What [`Self::new`] gives with one more clue, a digit from 0 that the cell may hold.
    #[inline(always)]
    pub(crate) fn with_clue(mut self, cell: usize, digit: usize) -> Self {
        for house in houses_of(cell) {
            for &seen in &HOUSES[house] {
                self.0[usize::from(seen)] &= !(1 << digit);
            }
        }
        self.0[cell] = 1 << digit;
        self
    }

    #[inline(always)]
    pub(crate) fn has(&self, mark: Mark) -> bool {
        self.0[usize::from(mark / 9)].has(usize::from(mark % 9))
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, mark: Mark) {
        self.0[usize::from(mark / 9)] &= !(1 << (mark % 9));
    }

    /// The position after this candidate and the singles that follow, unless they contradict.
    pub(crate) fn assuming(mut self, mark: Mark) -> Option<Self> {
        self.0[usize::from(mark / 9)] &= 1 << (mark % 9);
        self.fill_singles().then_some(self)
    }

    pub(crate) fn is_solved(&self) -> bool {
        !self.0.iter().any(|digits| digits.has_several())
    }

    /// The candidates of the unsolved cells, in order, but for those of a known solution.
    #[inline(always)]
    pub(crate) fn suspects(self, solution: Option<&Grid>) -> impl Iterator<Item = Mark> {
        let open = (0..81).filter(move |&cell| self.0[cell].has_several());
        open.flat_map(move |cell| {
            let right = solution.map_or(0, |grid| 1 << (grid.0[cell] - 1));
            let digits = (self.0[cell] & !right).ones();
            digits.map(move |digit| mark(cell, digit))
        })
    }

    /// Applies naked and hidden singles until nothing changes. `false` is a contradiction.
    pub(crate) fn fill_singles(&mut self) -> bool {
        loop {
            let before = *self;
            for house in &HOUSES {
                let (mut once, mut twice, mut placed) = (0, 0, 0);
                for digits in house.map(|cell| self.0[usize::from(cell)]) {
                    let own = if digits.has_several() { 0 } else { digits };
                    if digits == 0 || placed & own != 0 {
                        return false;
                    }
                    (twice, once, placed) = (twice | once & digits, once | digits, placed | own);
                }
                if once != 0o777 {
                    return false;
                }
                for &cell in house {
                    let digits = &mut self.0[usize::from(cell)];
                    let hidden = *digits & !twice;
                    if hidden.has_several() {
                        return false;
                    } else if digits.has_several() {
                        *digits = if hidden == 0 {
                            *digits & !placed
                        } else {
                            hidden
                        };
                    }
                }
            }
            if *self == before {
                return true;
            }
        }
    }

    /// How many cells have one candidate or two, and how many digits have one place or two in a
    /// house.
    #[inline(always)]
    pub(crate) fn singles_and_links(&self) -> [u32; 2] {
        let [mut once, mut twice, mut thrice] = [[0u16; 32]; 3];
        for spot in 0..9 {
            let mut digits = [0; 32];
            for (digits, house) in digits.iter_mut().zip(&HOUSES) {
                *digits = self.0[usize::from(house[spot])];
            }
            for house in 0..32 {
                thrice[house] |= twice[house] & digits[house];
                twice[house] |= once[house] & digits[house];
                once[house] |= digits[house];
            }
        }
        let (mut singles, mut links) = (0, 0);
        for house in 0..32 {
            singles += (once[house] ^ twice[house]).count_ones();
            links += (twice[house] ^ thrice[house]).count_ones();
        }
        for digits in self.0 {
            let but_lowest = digits & digits.wrapping_sub(1);
            singles += u32::from(but_lowest == 0);
            links += u32::from(but_lowest != 0 && !but_lowest.has_several());
        }
        [singles, links]
    }

    /// The digits that each triad of a chute has candidates of, by line and box.
    #[inline(always)]
    pub(crate) fn triads(&self, chute: usize) -> [[u16; 3]; 3] {
        array::from_fn(|line| {
            array::from_fn(|block| {
                let [a, b, c] = triad_cells(chute, line, block);
                self.0[a] | self.0[b] | self.0[c]
            })
        })
    }
}

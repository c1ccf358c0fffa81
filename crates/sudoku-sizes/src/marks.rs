//! A board's candidates as bits, and the deductions of singles on all of them at once.
//!
//! A row is `W` words. A word holds several digits side by side, each in a *lane* of `N` bits, one
//! for each column. At 6×6, where a row is one word:
//!
//! ```text
//! bit    35 … 30   …   11 … 6    5 4 3   2 1 0
//! digit     6             2      1 1 1   1 1 1
//! box                            right   left
//! ```
//!
//! So a column is tallied by combining rows, a row or a box by testing a field, and a cell by
//! folding the lanes of a row onto each other. A filled cell keeps its digit as its one candidate.

use core::array;

use crate::words::{Fields, Tally};
use crate::{Board, Size};

/// Evaluates `$body` with `$marks` as the type of [`Marks`] for a size.
macro_rules! with_marks {
    ($size:expr, $marks:ident => $body:expr) => {
        $crate::marks::with_marks!($size, $marks, $body, Four 1, Six 1, SixTall 1, Nine 3, Twelve 3, TwelveTall 3, Sixteen 4)
    };
    ($size:expr, $marks:ident, $body:expr, $($name:ident $words:literal),*) => {
        match $size {
            $($crate::Size::$name => {
                type $marks = $crate::marks::Marks<{ $crate::Size::$name.side() }, $words, { $crate::Size::$name.box_rows() }>;
                $body
            })*
        }
    };
}
pub(crate) use with_marks;

/// A digit in a cell. All three count from 0.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Candidate {
    pub(crate) row: usize,
    pub(crate) column: usize,
    pub(crate) digit: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Dead,
    Stuck,
    Solved,
}

/// A set of candidates on a board of side `N`, whose boxes have `H` rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Marks<const N: usize, const W: usize, const H: usize>([[u64; W]; N]);

impl<const N: usize, const W: usize, const H: usize> Marks<N, W, H> {
    const SIZE: Size = {
        let mut place = 0;
        while Size::ALL[place].side() != N || Size::ALL[place].box_rows() != H {
            place += 1;
        }
        Size::ALL[place]
    };
    const DIGITS_A_WORD: usize = N / W;
    const BITS: usize = Self::DIGITS_A_WORD * N;
    const WORD: u64 = u64::MAX >> (64 - Self::BITS);
    const LANE: u64 = (1 << N) - 1;
    const LANES: Fields = Fields::new(N, Self::BITS);
    const BOXES: Fields = Fields::new(Self::SIZE.box_columns(), Self::BITS);

    pub(crate) const NONE: Self = Self([[0; W]; N]);

    /// Only the clues of a board.
    pub(crate) fn clues(board: &Board) -> Self {
        let mut clues = Self::NONE;
        let filled = (0..N * N).filter(|&cell| board.cells[cell] != 0);
        filled.for_each(|cell| clues.toggle(Self::candidate_at(board, cell)));
        clues
    }

    /// The digit in a filled cell.
    pub(crate) fn candidate_at(board: &Board, cell: usize) -> Candidate {
        Candidate {
            row: cell / N,
            column: cell % N,
            digit: usize::from(board.cells[cell] - 1),
        }
    }

    /// These clues and the candidates that they leave. If they clash, there are none.
    #[inline]
    pub(crate) fn opened(&self) -> Self {
        let mut marks = Self([[Self::WORD; W]; N]);
        if marks.place(self) { marks } else { Self::NONE }
    }

    /// The grid of a solved board.
    pub(crate) fn grid(&self) -> Board {
        let mut grid = Board::empty(Self::SIZE);
        for (row, digit) in (0..N).flat_map(|row| (0..N).map(move |digit| (row, digit))) {
            let column = self.columns(row, digit).trailing_zeros() as usize;
            grid.cells[row * N + column] = digit as u8 + 1;
        }
        grid
    }

    /// The places of a digit in a row.
    #[inline(always)]
    pub(crate) fn columns(&self, row: usize, digit: usize) -> u64 {
        self.0[row][digit / Self::DIGITS_A_WORD] >> (digit % Self::DIGITS_A_WORD * N) & Self::LANE
    }

    pub(crate) fn has(&self, at: Candidate) -> bool {
        self.columns(at.row, at.digit) >> at.column & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn toggle(&mut self, at: Candidate) {
        let bit = at.digit % Self::DIGITS_A_WORD * N + at.column;
        self.0[at.row][at.digit / Self::DIGITS_A_WORD] ^= 1 << bit;
    }

    /// The board on which a cell has only this candidate left.
    #[inline(always)]
    pub(crate) fn assuming(mut self, at: Candidate) -> Self {
        for word in &mut self.0[at.row] {
            *word &= !(Self::LANES.low << at.column);
        }
        self.toggle(at);
        self
    }

    /// Adds the cells of `other` that have one candidate.
    pub(crate) fn add_filled(&mut self, other: &Self) {
        for (own, row) in self.0.iter_mut().zip(&other.0) {
            let filled = (!Self::cells(row).twice & Self::LANE) * Self::LANES.low;
            *own = array::from_fn(|word| own[word] | row[word] & filled);
        }
    }

    /// The columns of a row that have candidates.
    #[inline(always)]
    fn cells(row: &[u64; W]) -> Tally {
        let mut words = Tally::default();
        row.iter().for_each(|&word| words.add(word, 0));
        if Self::DIGITS_A_WORD.is_multiple_of(2) {
            words.add(
                words.once >> (Self::BITS / 2),
                words.twice >> (Self::BITS / 2),
            );
        }
        let mut cells = Tally::default();
        for lane in 0..Self::DIGITS_A_WORD / (2 - Self::DIGITS_A_WORD % 2) {
            cells.add(words.once >> (lane * N), words.twice >> (lane * N));
        }
        Tally {
            once: cells.once & Self::LANE,
            twice: cells.twice & Self::LANE,
        }
    }

    /// Fills naked and hidden singles until none is left. Their order changes neither the board
    /// that they lead to nor whether it is dead, so each round fills all that it sees.
    pub(crate) fn settle(&mut self) -> Status {
        loop {
            let before = *self;
            match self.singles() {
                Some(singles) if !self.place(&singles) => return Status::Dead,
                Some(singles) if singles == before => return Status::Solved,
                Some(_) if before == *self => return Status::Stuck,
                Some(_) => {}
                None => return Status::Dead,
            }
        }
    }

    /// The candidates that are alone in their cell or, for their digit, in a house. `None` if a
    /// cell has no candidate or a house no place for a digit.
    #[inline(always)]
    fn singles(&self) -> Option<Self> {
        let (lanes, boxes) = (Self::LANES, Self::BOXES);
        let (mut alone, mut lacking) = ([[0; W]; N], 0);
        let mut columns = [Tally::default(); W];
        for top in (0..N / H).map(|band| band * H) {
            let mut band = [Tally::default(); W];
            for (row, alone) in self.0[top..top + H].iter().zip(&mut alone[top..]) {
                let cells = Self::cells(row);
                lacking |= cells.once ^ Self::LANE;
                let naked = (cells.once ^ cells.twice) * lanes.low;
                for (word, &marks) in row.iter().enumerate() {
                    band[word].add(marks, 0);
                    lacking |= lanes.any(marks) ^ lanes.high();
                    alone[word] = naked | !lanes.filled(lanes.beyond_first(marks));
                }
            }
            for (word, Tally { once, twice }) in band.into_iter().enumerate() {
                columns[word].add(once, twice);
                lacking |= boxes.any(once) ^ boxes.high();
                let in_box = !boxes.filled(boxes.beyond_first(once) | twice);
                (top..top + H).for_each(|row| alone[row][word] |= in_box);
            }
        }
        for (word, column) in columns.into_iter().enumerate() {
            lacking |= column.once ^ Self::WORD;
            (0..N).for_each(|row| {
                alone[row][word] = (alone[row][word] | !column.twice) & self.0[row][word];
            });
        }
        (lacking == 0).then_some(Self(alone))
    }

    /// Removes all that these candidates rule out, and returns whether they go together.
    #[inline(always)]
    fn place(&mut self, placed: &Self) -> bool {
        let (lanes, boxes) = (Self::LANES, Self::BOXES);
        let (mut columns, mut clashes) = ([Tally::default(); W], 0);
        for top in (0..N / H).map(|band| band * H) {
            let mut band = [Tally::default(); W];
            for row in top..top + H {
                let cells = Self::cells(&placed.0[row]);
                clashes |= cells.twice;
                for (word, digits) in placed.0[row].into_iter().enumerate() {
                    band[word].add(digits, 0);
                    clashes |= lanes.beyond_first(digits);
                    self.0[row][word] &= !((cells.once * lanes.low) | lanes.filled(digits));
                }
            }
            for (word, Tally { once, twice }) in band.into_iter().enumerate() {
                columns[word].add(once, twice);
                clashes |= boxes.beyond_first(once);
                (top..top + H).for_each(|row| self.0[row][word] &= !boxes.filled(once));
            }
        }
        for (word, column) in columns.into_iter().enumerate() {
            clashes |= column.twice;
            (0..N).for_each(|row| {
                self.0[row][word] = self.0[row][word] & !column.once | placed.0[row][word];
            });
        }
        clashes == 0
    }
}

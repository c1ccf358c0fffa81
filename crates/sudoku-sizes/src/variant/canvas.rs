//! A grid with the marks that have been laid on it, and the room that they leave.

use alloc::vec::Vec;

use smallvec::SmallVec;
use sudoku_core::kernel::Bits;

use crate::Size;
use crate::random::Generator;
use crate::variant::geometry::{Cells, step};
use crate::variant::mark::{Demand, Form, Kind, Mark};

/// Clockwise from the top, so that the even ones cross an edge.
const DIRECTIONS: [(i8, i8); 8] = [
    (-1, 0),
    (-1, 1),
    (0, 1),
    (1, 1),
    (1, 0),
    (1, -1),
    (0, -1),
    (-1, -1),
];
/// What lies beside a cell at the board's border.
const OFF: u8 = 127;

/// Each cell's neighbours, in the order of `DIRECTIONS`.
#[derive(Clone, Debug)]
pub(crate) struct Neighbours(Vec<[u8; 8]>);

impl Neighbours {
    pub(crate) fn new(size: Size) -> Self {
        let around = |cell| DIRECTIONS.map(|by| step(size, cell, by).unwrap_or(OFF));
        Self((0..size.cells() as u8).map(around).collect())
    }

    /// Those that touch a cell, even at a corner.
    pub(crate) fn around(&self, cell: u8) -> impl Iterator<Item = u8> {
        self.0[usize::from(cell)]
            .into_iter()
            .filter(|&next| next != OFF)
    }

    /// Those that share an edge with it.
    pub(crate) fn beside(&self, cell: u8) -> impl Iterator<Item = u8> {
        let [up, _, right, _, down, _, left, _] = self.0[usize::from(cell)];
        [up, right, down, left]
            .into_iter()
            .filter(|&next| next != OFF)
    }
}

/// What marks have taken. Cages lie over the rest, and nothing else may hide or cross another mark.
#[derive(Clone, Copy, Default)]
struct Taken {
    caged: u128,
    lined: u128,
    /// By the cell above or to the left: edges to the right, edges below, and corners below right.
    crossings: [u128; 3],
}

/// Which of `Taken::crossings` a step between neighbours takes, and its bit there.
fn crossing(a: u8, b: u8, side: u8) -> (usize, u8) {
    match a.abs_diff(b) {
        1 => (0, a.min(b)),
        gap if gap == side => (1, a.min(b)),
        gap => (2, a.min(b) - u8::from(gap < side)),
    }
}

/// A turn by over a right angle hides the line, and one between two diagonal steps looks scribbled.
fn is_sharp(from: usize, to: usize) -> bool {
    let eighths = from.abs_diff(to).min(8 - from.abs_diff(to));
    eighths + from % 2 > 2
}

impl Taken {
    fn toggle(&mut self, mark: &Mark, side: u8) {
        match mark.kind.form {
            Form::Area => return self.caged ^= mark.mask(),
            Form::Cell | Form::Line { .. } | Form::Arrow => self.lined ^= mark.mask(),
            Form::Edge(_) | Form::Diagonal => {}
            _ => return,
        }
        self.cross(&mark.cells, side, mark.kind.form == Form::Diagonal);
    }

    /// The two diagonals may share a corner, and stay for good.
    fn cross(&mut self, cells: &[u8], side: u8, stays: bool) {
        for (which, bit) in cells
            .windows(2)
            .map(|step| crossing(step[0], step[1], side))
        {
            self.crossings[which] ^= 1 << bit;
            self.crossings[which] |= u128::from(stays) << bit;
        }
    }

    fn is_crossed(&self, a: u8, b: u8, side: u8) -> bool {
        let (which, bit) = crossing(a, b, side);
        self.crossings[which].has(bit.into())
    }
}

pub(crate) struct Canvas<'a> {
    pub(crate) size: Size,
    pub(crate) grid: &'a [u8],
    pub(crate) random: &'a mut Generator,
    /// No line may have fewer cells.
    pub(crate) shortest: usize,
    pub(crate) neighbours: &'a Neighbours,
    laid: Vec<Mark>,
    taken: Taken,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(
        size: Size,
        grid: &'a [u8],
        laws: &[Mark],
        neighbours: &'a Neighbours,
        random: &'a mut Generator,
    ) -> Self {
        let mut taken = Taken::default();
        laws.iter()
            .for_each(|law| taken.toggle(law, size.side() as u8));
        Self {
            size,
            grid,
            random,
            shortest: 0,
            neighbours,
            laid: Vec::with_capacity(40),
            taken,
        }
    }

    /// The marks, oldest first.
    pub(crate) fn laid(&self) -> &[Mark] {
        &self.laid
    }

    pub(crate) fn add(&mut self, mark: Mark) {
        self.taken.toggle(&mark, self.size.side() as u8);
        self.laid.push(mark);
    }

    pub(crate) fn remove(&mut self, index: usize) -> Mark {
        let mark = self.laid.remove(index);
        self.taken.toggle(&mark, self.size.side() as u8);
        mark
    }

    fn digit(&self, cell: u8) -> u8 {
        self.grid[usize::from(cell)]
    }

    /// Whether no line or spot is in a cell.
    pub(crate) fn is_bare(&self, cell: u8) -> bool {
        !self.taken.lined.has(cell.into())
    }

    /// A connected area without repeats, grown from a cell until it has the `wanted` size or no room.
    /// A cell that stays alone joins the smallest area beside it, which is taken up for that, if the
    /// two have at `most` so many cells.
    pub(crate) fn area(&mut self, start: u8, wanted: usize, most: usize) -> Option<Cells> {
        if self.taken.caged.has(start.into()) {
            return None;
        }
        let (mut cells, mut digits, mut border) = (Cells::new(), 0u16, 1u128 << start);
        while cells.len() < wanted && border != 0 {
            let cell = border.ones().nth(self.random.index(border.size()))? as u8;
            cells.push(cell);
            digits |= 1 << self.digit(cell);
            let beside = self
                .neighbours
                .beside(cell)
                .fold(border, |all, next| all | 1 << next);
            let fitting = (beside & !self.taken.caged)
                .ones()
                .filter(|&next| digits >> self.grid[next] & 1 == 0);
            border = fitting.fold(0, |all, next| all | 1 << next);
        }
        if cells.len() == 1 {
            let can_join = |mark: &Mark| {
                mark.kind.form == Form::Area
                    && self
                        .neighbours
                        .beside(start)
                        .any(|next| mark.cells.contains(&next))
                    && mark.cells.len() < most
                    && mark
                        .cells
                        .iter()
                        .all(|&cell| self.digit(cell) != self.digit(start))
            };
            let joinable = (0..self.laid.len()).filter(|&index| can_join(&self.laid[index]));
            let smallest = joinable.min_by_key(|&index| self.laid[index].cells.len())?;
            cells.extend(self.remove(smallest).cells);
        }
        Some(cells)
    }

    /// The longest line from a cell, of `least` to `most` cells, on which each next digit `fits`
    /// those before it and all make a `whole`. It has no sharp turn.
    pub(crate) fn line(
        &mut self,
        start: u8,
        least: usize,
        most: usize,
        fits: impl Fn(&[u8], u8) -> bool,
        whole: impl Fn(&[u8]) -> bool,
    ) -> Option<Cells> {
        if !self.is_bare(start) {
            return None;
        }
        let (side, mut directions) = (self.size.side() as u8, [0, 1, 2, 3, 4, 5, 6, 7]);
        self.random.shuffle(&mut directions);
        // The path so far, and for each of its cells the directions that have been tried.
        let (mut cells, mut digits, mut tried) = ([start; 9], [self.digit(start); 9], [0; 9]);
        let (mut best, mut length, mut taken) = (Cells::new(), 1, self.taken);
        taken.lined |= 1 << start;
        while length > 0 && best.len() < most {
            let last = cells[length - 1];
            let Some(&direction) = directions.get(tried[length - 1]).filter(|_| length < most)
            else {
                length -= 1;
                taken.lined &= !(1 << last);
                taken.cross(&cells[length.max(1) - 1..=length], side, false);
                continue;
            };
            tried[length - 1] += 1;
            let next = self.neighbours.0[usize::from(last)][direction];
            let is_sharp = || length > 1 && is_sharp(directions[tried[length - 2] - 1], direction);
            if next == OFF
                || taken.lined.has(next.into())
                || !fits(&digits[..length], self.digit(next))
                || is_sharp()
                || taken.is_crossed(last, next, side)
            {
                continue;
            }
            (cells[length], digits[length], tried[length]) = (next, self.digit(next), 0);
            length += 1;
            taken.lined |= 1 << next;
            taken.cross(&[last, next], side, false);
            if length > best.len() && whole(&digits[..length]) {
                best = cells[..length].into();
            }
        }
        (best.len() >= least.max(self.shortest.min(most))).then_some(best)
    }

    /// A mark on one of a cell's free edges, of one of these kinds and values that the digits allow.
    pub(crate) fn edge(&mut self, cell: u8, choices: &[(&'static Kind, u16)]) -> Option<Mark> {
        let mut fitting = SmallVec::<[_; 8]>::new();
        for next in self.neighbours.beside(cell) {
            let is_free = !self.taken.is_crossed(cell, next, self.size.side() as u8);
            let (a, b) = (self.digit(cell), self.digit(next));
            let fits = |(kind, value): &&(&Kind, u16)| matches!(kind.demand, Demand::Steps(passes) if is_free && passes(a, b, *value));
            fitting.extend(choices.iter().filter(fits).map(|&choice| (next, choice)));
        }
        let drawn = (!fitting.is_empty()).then(|| self.random.index(fitting.len()))?;
        let (next, (kind, value)) = fitting[drawn];
        Some(kind.on(&[cell, next], Some(value)))
    }
}

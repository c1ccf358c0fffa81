//! One mark, and what its kind has to say about it.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};

use smallvec::SmallVec;

use super::CELLS;
use super::shape::Shape;
use super::solver::Builder;
use crate::Size;

pub(super) type Cells = SmallVec<[u8; 16]>;

/// A cage, a line, a dot or a region; or, without cells, a rule for the whole board.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Mark {
    pub(super) kind: &'static Kind,
    pub(super) cells: Cells,
    pub(super) value: Option<u16>,
}

/// All that is known of one kind of mark.
pub(super) struct Kind {
    /// Its field in f-puzzles' JSON. No other kind has the same.
    pub(super) key: &'static str,
    pub(super) form: Form,
    /// The value of a mark that states none, by the board's side.
    pub(super) usual_value: fn(u16) -> Option<u16>,
    /// The rule in words, in which `{side}` stands for the largest digit and `{value}` for a mark's.
    pub(super) words: &'static str,
    /// What one mark demands, in a few characters.
    pub(super) says: fn(&Mark, Size) -> String,
    pub(super) draw: fn(&Mark, Size) -> Vec<Shape>,
    /// The parts of a mark that the next two fields apply to, if that isn't the mark itself. It is
    /// given all marks of the board.
    pub(super) parts: Option<Parts>,
    pub(super) has_no_repeats: bool,
    pub(super) demand: Demand,
}

type Parts = fn(&Mark, &[Mark], Size) -> Vec<Mark>;

/// How f-puzzles' JSON holds a kind, which also says what room its marks take on a board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// `true`.
    Flag,
    /// An entry of the list `negative`.
    Negative(&'static str),
    /// `true`, under the key followed by `+` or `-`.
    Diagonal,
    /// The `region` of each cell. They take the place of the boxes.
    Region,
    /// `{cell}`.
    Cell,
    /// `{cells, value}`, in no order.
    Area,
    /// `{cells, value}` for two neighbours. Some values have letters.
    Edge(&'static [(&'static str, u16)]),
    /// `{lines, value}`.
    Line {
        is_directed: bool,
        needs_drawing: bool,
    },
    /// `{cells, lines}`. A mark has the bulb's cells and then a line's, and its value counts the former.
    Arrow,
    /// `{cell, value}` outside the board. A mark has the cells that it points at.
    Outside { is_diagonal: bool },
}

/// What the digits on a mark must do, besides not repeating.
#[derive(Clone, Copy)]
pub(super) enum Demand {
    Nothing,
    /// Each digit and the next must pass this test, which is also given the mark's value.
    Steps(fn(u8, u8, u16) -> bool),
    Other {
        /// The definition, on a board that has a digit in each of the mark's cells.
        holds: fn(&Mark, &[u8], &Setting) -> bool,
        /// Tells the solver.
        tie: fn(&Mark, &mut Builder),
        /// What a relabelling must keep of two digits to keep such marks.
        tells: fn(u8, u8) -> u8,
    },
}

/// The board that marks lie on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Setting {
    pub(super) size: Size,
    /// Each cell's box or region.
    pub(super) regions: [u8; CELLS],
}

impl Setting {
    pub(super) fn new(size: Size, marks: &[Mark]) -> Self {
        let (side, mut regions) = (size.side(), [0; CELLS]);
        for (cell, region) in regions[..size.cells()].iter_mut().enumerate() {
            *region = (size.houses_of(cell)[2] - 2 * side) as u8;
        }
        for (number, region) in (0..).zip(marks.iter().filter(|mark| mark.is_region())) {
            region.each().for_each(|cell| regions[cell] = number);
        }
        Self { size, regions }
    }

    /// A Latin square, whose regions are just its rows.
    pub(super) fn without_boxes(size: Size) -> Self {
        let regions = core::array::from_fn(|cell| (cell / size.side()) as u8);
        Self { size, regions }
    }
}

impl Kind {
    /// What an entry leaves unsaid.
    pub(super) const PLAIN: Self = Self {
        key: "",
        form: Form::Flag,
        usual_value: |_| None,
        words: "",
        says: |mark, size| names(&mark.cells, ", ", size),
        draw: |_, _| Vec::new(),
        parts: None,
        has_no_repeats: false,
        demand: Demand::Nothing,
    };

    /// A mark of this kind. Where the order of its cells means nothing, it is made the smallest.
    pub(super) fn on(&'static self, cells: &[u8], value: Option<u16>) -> Mark {
        let mut cells = Cells::from_slice(cells);
        match self.form {
            Form::Diagonal | Form::Region | Form::Area | Form::Edge(_) => cells.sort_unstable(),
            Form::Line { is_directed, .. } if !is_directed && cells.iter().rev().lt(&cells) => {
                cells.reverse();
            }
            _ => {}
        }
        let kind = self;
        Mark { kind, cells, value }
    }

    /// What a relabelling must keep of two digits to keep the marks that have this value.
    pub(super) fn tells(&self, value: Option<u16>, a: u8, b: u8) -> u8 {
        match self.demand {
            Demand::Nothing => 0,
            Demand::Steps(passes) => passes(a, b, value.unwrap_or(0)).into(),
            Demand::Other { tells, .. } => tells(a, b),
        }
    }
}

impl Mark {
    pub(super) fn each(&self) -> impl Iterator<Item = usize> + Clone {
        self.cells.iter().map(|&cell| cell.into())
    }

    pub(super) fn mask(&self) -> u128 {
        mask_of(&self.cells)
    }

    pub(super) fn is_region(&self) -> bool {
        self.kind.form == Form::Region
    }

    /// Its value, or else 0.
    pub(super) fn number(&self) -> u16 {
        self.value.unwrap_or(0)
    }

    pub(super) fn diagonal(kind: &'static Kind, size: Size, rises: bool) -> Self {
        let last = size.side() as u8 - 1;
        let cell = |row| row * (last + 1) + if rises { last - row } else { row };
        kind.on(&Cells::from_iter((0..=last).map(cell)), None)
    }

    /// An arrow's line, from the cell of the bulb that is nearest.
    pub(super) fn shaft_from_bulb(&self, size: Size) -> Cells {
        let ((bulb, shaft), side) = (self.cells.split_at(self.number().into()), size.side() as u8);
        let distance = |&&cell: &&u8| {
            (cell / side).abs_diff(shaft[0] / side) + (cell % side).abs_diff(shaft[0] % side)
        };
        bulb.iter()
            .min_by_key(distance)
            .into_iter()
            .chain(shaft)
            .copied()
            .collect()
    }

    /// The direction in which a mark from outside points. One in a corner may have a single cell.
    pub(super) fn direction(&self, size: Size) -> (i8, i8) {
        let (first, side) = (self.cells[0] as i8, size.side() as i8);
        match self.cells.get(1).map(|&next| next as i8) {
            Some(next) => (next / side - first / side, next % side - first % side),
            None => (1, if first / side == first % side { -1 } else { 1 }),
        }
    }

    pub(super) fn outside_shape(&self, size: Size) -> Shape {
        Shape::Outside {
            cell: self.cells[0],
            step: self.direction(size),
            text: self.number().to_string(),
        }
    }

    /// Whether the digits so far break it. Blanks might be anything.
    pub(super) fn is_broken_by(&self, board: &[u8], setting: &Setting) -> bool {
        let digit = |cell: u8| board[usize::from(cell)];
        if self.kind.has_no_repeats {
            // A line that closes a loop has a cell twice.
            let is_loop = self.cells.first() == self.cells.last();
            let (mut seen, mut twice) = (0u16, 0);
            for &cell in &self.cells[usize::from(is_loop)..] {
                twice |= seen & 1 << digit(cell);
                seen |= 1 << digit(cell);
            }
            if twice > 1 {
                return true;
            }
        }
        match self.kind.demand {
            Demand::Nothing => false,
            Demand::Steps(passes) => self.cells.windows(2).any(|step| {
                let (a, b) = (digit(step[0]), digit(step[1]));
                a != 0 && b != 0 && !passes(a, b, self.number())
            }),
            Demand::Other { holds, .. } => {
                self.each().all(|cell| board[cell] != 0) && !holds(self, board, setting)
            }
        }
    }
}

pub(super) fn mask_of(cells: &[u8]) -> u128 {
    cells.iter().fold(0, |mask, cell| mask | 1 << cell)
}

pub(super) fn sum_of(cells: &[u8], board: &[u8]) -> u16 {
    let digits = cells.iter().map(|&cell| board[usize::from(cell)]);
    digits.map(u16::from).sum()
}

/// Such as `r1c1 + r1c2`.
pub(super) fn names(cells: &[u8], between: &str, size: Size) -> String {
    Vec::from_iter(cells.iter().map(|&cell| size.name_of(cell.into()))).join(between)
}

/// The cell that lies so many rows down and columns right of another, unless it is off the board.
pub(super) fn step(size: Size, cell: u8, (down, right): (i8, i8)) -> Option<u8> {
    let side = size.side() as i8;
    let (row, column) = (cell as i8 / side + down, cell as i8 % side + right);
    ((0..side).contains(&row) && (0..side).contains(&column)).then(|| (row * side + column) as u8)
}

/// Every two cells that one of these steps joins.
pub(super) fn pairs(size: Size, steps: &[(i8, i8)]) -> impl Iterator<Item = [u8; 2]> {
    let from = move |a| (steps.iter()).filter_map(move |&by| Some([a, step(size, a, by)?]));
    (0..size.cells() as u8).flat_map(from)
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self, other)
    }
}

impl Eq for Kind {}

impl PartialOrd for Kind {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Kind {
    fn cmp(&self, other: &Self) -> Ordering {
        match self == other {
            true => Ordering::Equal,
            false => self.key.cmp(other.key),
        }
    }
}

impl Hash for Kind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.key)
    }
}

//! One mark, and what its kind has to say about it.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::geometry::{Cells, Setting, mask_of, names};
use super::shape::Shape;
use super::solver::Builder;
use crate::Size;

/// A cage, a line, a dot or a region; or, without cells, a rule for the whole board.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Mark {
    pub(crate) kind: &'static Kind,
    pub(crate) cells: Cells,
    pub(crate) value: Option<u16>,
}

/// All that is known of one kind of mark.
pub(crate) struct Kind {
    /// Its field in f-puzzles' JSON. No other kind has the same.
    pub(crate) key: &'static str,
    pub(crate) form: Form,
    /// The value of a mark that states none, by the board's side.
    pub(crate) usual_value: fn(u16) -> Option<u16>,
    /// The rule in words, in which `{side}` stands for the largest digit and `{value}` for a mark's.
    pub(crate) words: &'static str,
    /// What one mark demands, in a few characters.
    pub(crate) says: fn(&Mark, Size) -> String,
    pub(crate) draw: fn(&Mark, Size) -> Vec<Shape>,
    /// The parts of a mark that the next two fields apply to, if that isn't the mark itself. It is
    /// given all marks of the board.
    pub(crate) parts: Option<Parts>,
    pub(crate) has_no_repeats: bool,
    pub(crate) demand: Demand,
}

type Parts = fn(&Mark, &[Mark], Size) -> Vec<Mark>;

/// How f-puzzles' JSON holds a kind, which also says what room its marks take on a board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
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
pub(crate) enum Demand {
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

impl Setting {
    /// That of a board whose marks may have regions.
    pub(crate) fn new(size: Size, marks: &[Mark]) -> Self {
        let mut setting = Self::with_boxes(size);
        for (number, region) in (0..).zip(marks.iter().filter(|mark| mark.is_region())) {
            region
                .each()
                .for_each(|cell| setting.regions[cell] = number);
        }
        setting
    }
}

impl Kind {
    /// What an entry leaves unsaid.
    pub(crate) const PLAIN: Self = Self {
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
    pub(crate) fn on(&'static self, cells: &[u8], value: Option<u16>) -> Mark {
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
    pub(crate) fn tells(&self, value: Option<u16>, a: u8, b: u8) -> u8 {
        match self.demand {
            Demand::Nothing => 0,
            Demand::Steps(passes) => passes(a, b, value.unwrap_or(0)).into(),
            Demand::Other { tells, .. } => tells(a, b),
        }
    }
}

impl Mark {
    pub(crate) fn each(&self) -> impl Iterator<Item = usize> + Clone {
        self.cells.iter().map(|&cell| cell.into())
    }

    pub(crate) fn mask(&self) -> u128 {
        mask_of(&self.cells)
    }

    pub(crate) fn is_region(&self) -> bool {
        self.kind.form == Form::Region
    }

    /// Its value, or else 0.
    pub(crate) fn number(&self) -> u16 {
        self.value.unwrap_or(0)
    }

    pub(crate) fn diagonal(kind: &'static Kind, size: Size, rises: bool) -> Self {
        let last = size.side() as u8 - 1;
        let cell = |row| row * (last + 1) + if rises { last - row } else { row };
        kind.on(&Cells::from_iter((0..=last).map(cell)), None)
    }

    /// An arrow's line, from the cell of the bulb that is nearest.
    pub(crate) fn shaft_from_bulb(&self, size: Size) -> Cells {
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
    pub(crate) fn direction(&self, size: Size) -> (i8, i8) {
        let (first, side) = (self.cells[0] as i8, size.side() as i8);
        match self.cells.get(1).map(|&next| next as i8) {
            Some(next) => (next / side - first / side, next % side - first % side),
            None => (1, if first / side == first % side { -1 } else { 1 }),
        }
    }

    pub(crate) fn outside_shape(&self, size: Size) -> Shape {
        Shape::Outside {
            cell: self.cells[0],
            step: self.direction(size),
            text: self.number().to_string(),
        }
    }

    /// Whether the digits so far break it. Blanks might be anything.
    pub(crate) fn is_broken_by(&self, board: &[u8], setting: &Setting) -> bool {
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

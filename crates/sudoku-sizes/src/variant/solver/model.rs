//! A board's rules as houses, cells that must differ, and filters.

use alloc::{boxed::Box, vec::Vec};

use smallvec::SmallVec;
use sudoku_core::Backend;
use sudoku_core::kernel::Bits;

use super::filter::{Filter, Relation, Test, sets_of};
use super::position::{LANES, Position, SPARE};
use super::sum::Sum;
use crate::Size;
use crate::variant::geometry::CELLS;
use crate::variant::geometry::{Cells, Setting, mask_of};

/// Cells that hold each digit once.
#[derive(Clone, Copy)]
pub(super) struct House {
    /// Small boards fill it up with a spare lane.
    pub(super) cells: [u8; 9],
    pub(super) mask: u128,
}

pub(crate) struct Model {
    pub(super) setting: Setting,
    pub(super) backend: Backend,
    /// The rows, the columns, the boxes or regions, and then any others.
    pub(super) houses: Vec<House>,
    /// For each cell, those that it *sees*: the ones that must differ from it.
    pub(super) peers: [u128; CELLS],
    pub(super) filters: Vec<Filter>,
    /// For each cell, the filters that look at it. Filter `k` has the bit `k % 128`.
    pub(super) watchers: [u128; LANES],
    pub(super) relations: Vec<Relation>,
    /// The candidates of the board without clues, before any deduction.
    pub(super) start: Position,
    /// Sets of cells whose digits have a known sum.
    pub(super) totals: Vec<(u128, i32)>,
    pub(super) is_sharpened: bool,
    /// Whether digits are taken from the cells that see all their places in a house. With the
    /// classic peers, that costs more than it saves.
    pub(super) points: bool,
}

/// What a kind of mark can tell the solver.
pub(crate) struct Builder {
    pub(super) model: Model,
    /// What each of the model's relations is for.
    related: Vec<(&'static str, u16, bool)>,
}

impl Model {
    /// The rules of rows, columns and regions, and of some more cells that must differ.
    pub(crate) fn apart<'a>(setting: Setting, groups: impl Iterator<Item = &'a [u8]>) -> Self {
        let (size, side) = (setting.size, setting.size.side());
        let mut model = Self {
            setting,
            backend: Backend::best(),
            houses: Vec::with_capacity(3 * side + 2),
            peers: [0; CELLS],
            filters: Vec::new(),
            watchers: [0; LANES],
            relations: Vec::new(),
            start: Position::open(size),
            totals: Vec::new(),
            is_sharpened: false,
            points: false,
        };
        let (mut lists, mut lengths) = ([[0; 9]; 27], [0; 27]);
        for (row, regions) in setting.regions[..size.cells()].chunks(side).enumerate() {
            for (column, &region) in regions.iter().enumerate() {
                for house in [row, side + column, 2 * side + usize::from(region)] {
                    lists[house][lengths[house]] = (row * side + column) as u8;
                    lengths[house] += 1;
                }
            }
        }
        (lists[..3 * side].iter()).for_each(|house| model.keep_apart(&house[..side]));
        groups.for_each(|cells| model.keep_apart(cells));
        for (cell, peers) in model.peers.iter_mut().enumerate() {
            *peers &= !(1 << cell);
        }
        model
    }

    /// The same model with all that `tell` says.
    pub(crate) fn told(self, tell: impl FnOnce(&mut Builder)) -> Self {
        let (model, related) = (self, Vec::new());
        let mut builder = Builder { model, related };
        tell(&mut builder);
        builder.model
    }

    /// The same model with deductions that no value may depend on.
    pub(crate) fn sharpened(self) -> Self {
        let mut model = self.told(|builder| {
            builder.group_sums();
            builder.join_sums();
            builder.derive_sums();
        });
        (model.is_sharpened, model.points) = (true, model.has_odd_peers());
        model
    }

    /// Whether it has no boxes, or its cells see over two more than those of a classic board.
    fn has_odd_peers(&self) -> bool {
        let size = self.size();
        let classic = 3 * size.side() - size.box_rows() - size.box_columns() - 1;
        let peers = self.peers.iter().map(|peers| peers.size()).sum::<usize>();
        peers > (classic + 2) * size.cells()
            || self.setting.regions != Setting::with_boxes(size).regions
    }

    #[cfg(test)]
    pub(crate) fn on(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    pub(super) fn size(&self) -> Size {
        self.setting.size
    }

    pub(crate) fn peers_of(&self, cell: usize) -> u128 {
        self.peers[cell]
    }

    fn keep_apart(&mut self, cells: &[u8]) {
        let mask = mask_of(cells);
        for &cell in cells {
            self.peers[usize::from(cell)] |= mask;
        }
        if mask.size() == self.size().side() {
            let mut cells = [SPARE; 9];
            (cells.iter_mut().zip(mask.ones())).for_each(|(place, cell)| *place = cell as u8);
            self.houses.push(House { cells, mask });
        }
    }

    pub(crate) fn see_each_other(&self, cells: u128) -> bool {
        (cells.ones()).all(|cell| cells & !self.peers[cell] == 1 << cell)
    }
}

impl Builder {
    pub(crate) fn side(&self) -> usize {
        self.model.size().side()
    }

    pub(crate) fn setting(&self) -> &Setting {
        &self.model.setting
    }

    /// A cell has one of these digits. Bit 0 stands for 1.
    pub(crate) fn only(&mut self, cell: u8, digits: u16) {
        self.model.start.cells[usize::from(cell)] &= digits;
    }

    /// Cells that see each other have this sum.
    pub(crate) fn cage(&mut self, cells: &[u8], total: u16) {
        self.model.totals.push((mask_of(cells), total.into()));
        let sum = Sum::new(
            cells.iter().map(|&cell| (cell, 1)),
            total.into(),
            &self.model.peers,
        );
        let sets = sets_of(cells.len(), total, self.side()).collect();
        self.add(sum.0, Test::Sets(sets, Some(sum.1)));
    }

    /// Cells that see each other hold one of these sets of digits.
    pub(crate) fn sets(&mut self, cells: &[u8], sets: impl Iterator<Item = u16>) {
        self.add(cells.into(), Test::Sets(SmallVec::from_iter(sets), None));
    }

    /// The digits of some cells, each times a weight, have this sum. With `is_always_exact`, every
    /// filling is tried however many cells are open.
    pub(crate) fn sum(
        &mut self,
        terms: impl Iterator<Item = (u8, i32)>,
        total: i32,
        is_always_exact: bool,
    ) {
        let (cells, mut sum) = Sum::new(terms, total, &self.model.peers);
        if sum.weights.iter().all(|&weight| weight == 1) {
            self.model.totals.push((mask_of(&cells), total));
        }
        sum.is_always_exact = is_always_exact;
        self.add(cells, Test::Sum(sum));
    }

    /// Any other deduction, which takes candidates from the cells' sets. With fewer candidates it
    /// must leave no more, and on a full board it must empty a set unless the mark holds.
    pub(crate) fn filter(&mut self, cells: &[u8], narrow: impl Fn(&mut [u16]) + 'static) {
        self.add(cells.into(), Test::Other(Box::new(narrow)));
    }

    /// Each cell's digit and the next one's pass a test, which is given a `value` too. Tests that
    /// have one name are the same.
    pub(crate) fn steps(
        &mut self,
        cells: &[u8],
        name: &'static str,
        passes: fn(u8, u8, u16) -> bool,
        value: u16,
    ) {
        let sees = |step: &[u8]| self.model.peers[usize::from(step[0])].has(step[1].into());
        let wanted = (name, value, cells.windows(2).all(sees));
        let known = self.related.iter().position(|related| *related == wanted);
        let relation = known.unwrap_or_else(|| {
            let passes = |a, b| passes(a, b, value) && !(wanted.2 && a == b);
            self.model.relations.push(Relation::new(passes));
            self.related.push(wanted);
            self.related.len() - 1
        });
        self.add(cells.into(), Test::Steps(relation));
    }

    fn add(&mut self, cells: Cells, test: Test) {
        let bit = 1 << (self.model.filters.len() % 128);
        for &cell in &cells {
            self.model.watchers[usize::from(cell)] |= bit;
        }
        let mask = mask_of(&cells);
        self.model.filters.push(Filter { cells, mask, test });
    }
}

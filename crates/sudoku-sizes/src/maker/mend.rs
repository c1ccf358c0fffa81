//! Laying marks, and laying them again where they are weak until a few clues or none are enough.

use alloc::vec::Vec;

use smallvec::SmallVec;
use sudoku_core::kernel::Bits;

use super::plan::{Layer, Plan};
use super::rivals::Rivals;
use crate::Board;
use crate::variant::canvas::Canvas;
use crate::variant::geometry::{Cells, Setting};
use crate::variant::mark::Mark;
use crate::variant::solver::{Model, Search};

/// The most steps of mending, for a tiling and for other marks.
const TILING_STEPS: usize = 30;
const MOST_STEPS: usize = 1000;
/// After so many steps without gain, it asks whether the solution is unique, and gives up.
const STALE_TO_CHECK: usize = 10;
const STALE_TO_FAIL: usize = 100;
/// Every so many steps, each rule's marks may cover another cell.
const STEPS_A_CELL: usize = 6;

/// Lays the plan's marks all over a canvas.
pub(super) fn lay_all(plan: &Plan, canvas: &mut Canvas<'_>) {
    let mut starts = Vec::from_iter(0..plan.size.cells() as u8);
    canvas.random.shuffle(&mut starts);
    lay(plan, canvas, &starts, 0, 3);
}

/// The rules take turns, each with the next start at which it fits, until they cover their share
/// and `more` cells. Long lines come first.
fn lay(plan: &Plan, canvas: &mut Canvas<'_>, starts: &[u8], more: usize, shortest: usize) {
    let mut covered = SmallVec::<[u128; 8]>::from_iter(
        plan.layers.iter().map(|layer| layer.covered(canvas.laid())),
    );
    for shortest in (shortest..=(plan.size.side() / 2).max(3)).rev() {
        canvas.shortest = shortest;
        let mut left = SmallVec::<[_; 8]>::from_elem(starts.iter(), plan.layers.len());
        let mut has_laid = true;
        while core::mem::take(&mut has_laid) {
            for ((layer, covered), starts) in plan.layers.iter().zip(&mut covered).zip(&mut left) {
                if covered.size() < layer.cells + more
                    && let Some(mark) = starts.find_map(|&start| (layer.lay)(canvas, start))
                {
                    (*covered, has_laid) = (*covered | mark.mask(), true);
                    canvas.add(mark);
                }
            }
        }
    }
}

/// How far some marks are from a puzzle. Less is better.
#[derive(Clone, Copy)]
struct Weakness {
    flaws: usize,
    candidates: usize,
    /// Where to lay marks again.
    cells: u128,
}

pub(super) struct Mender<'a> {
    plan: &'a Plan,
    setting: Setting,
    laws: &'a [Mark],
    clues: &'a Board,
    rivals: Rivals,
    unhit: u128,
}

impl<'a> Mender<'a> {
    pub(super) fn new(plan: &'a Plan, laws: &'a [Mark], grid: &[u8], clues: &'a Board) -> Self {
        let setting = Setting::new(plan.size, laws);
        let rivals = Rivals::new(grid, &Model::of(setting, laws), plan.size.side());
        let given = (0..grid.len()).filter(|&cell| clues.cells[cell] != 0);
        let unhit = rivals.outside(given.fold(0, |all, cell| all | 1 << cell));
        Self {
            plan,
            setting,
            laws,
            clues,
            rivals,
            unhit,
        }
    }

    /// Tells whether the marks and clues end with one solution. Each step adds one to `steps`.
    pub(super) fn mend(&self, canvas: &mut Canvas<'_>, steps: &mut u64) -> bool {
        let (mut weakness, mut checked) = (self.weakness(canvas.laid(), usize::MAX), usize::MAX);
        let is_tiled = self.plan.is_tiled();
        let mut stale = 0;
        for step in 0..if is_tiled { TILING_STEPS } else { MOST_STEPS } {
            let is_ripe = weakness.candidates == 0
                || (stale >= STALE_TO_CHECK && weakness.candidates < checked);
            if weakness.flaws == 0 && is_ripe {
                if self.is_unique(canvas) {
                    return true;
                }
                checked = weakness.candidates;
            }
            // Tilings have no candidates to show where a second solution lies.
            if stale == STALE_TO_FAIL || checked == 0 {
                break;
            }
            *steps += 1;
            let more = if is_tiled { 0 } else { 1 + step / STEPS_A_CELL };
            let before = canvas.laid().to_vec();
            self.lay_again(canvas, weakness.cells, more);
            let now = self.weakness(canvas.laid(), weakness.flaws);
            stale = if (now.flaws, now.candidates) < (weakness.flaws, weakness.candidates) {
                0
            } else {
                stale + 1
            };
            if (now.flaws, now.candidates) <= (weakness.flaws, weakness.candidates) {
                weakness = now;
            } else {
                (0..canvas.laid().len())
                    .rev()
                    .for_each(|last| drop(canvas.remove(last)));
                before.into_iter().for_each(|mark| canvas.add(mark));
            }
        }
        false
    }

    fn model(&self, marks: &[Mark]) -> Model {
        match self.laws {
            [] => Model::of(self.setting, marks),
            laws => Model::of(self.setting, &[laws, marks].concat()),
        }
    }

    fn is_unique(&self, canvas: &Canvas<'_>) -> bool {
        let model = self.model(canvas.laid()).sharpened();
        let start = model.opened(self.clues.cells()).expect("the grid fits");
        !Search::new(&model).near(canvas.grid).has_over(&start, 1)
    }

    /// Candidates aren't counted where there are more flaws than `most`.
    fn weakness(&self, marks: &[Mark], most: usize) -> Weakness {
        let rivals = self.rivals.keeping(self.unhit, marks, &self.setting);
        let (mut flaws, all) = (rivals.size(), (1 << self.plan.size.cells()) - 1);
        let mut cells = rivals
            .ones()
            .fold(0, |cells, rival| cells | self.rivals.change(rival));
        for layer in &self.plan.layers {
            let (more, wrong) = layer.flaws(marks, all);
            (flaws, cells) = (flaws + more, cells | wrong);
        }
        let mut candidates = 0;
        if flaws <= most && !self.plan.is_tiled() {
            let settled = self
                .model(marks)
                .opened(self.clues.cells())
                .expect("the grid fits");
            let open = settled.open_cells();
            candidates = open
                .ones()
                .map(|cell| settled.candidates(cell).size())
                .sum();
            cells = if flaws == 0 { open } else { cells };
        }
        Weakness {
            flaws,
            candidates,
            cells,
        }
    }

    /// Takes up the marks on one of some cells and on a neighbour, and lays others around there.
    fn lay_again(&self, canvas: &mut Canvas<'_>, among: u128, more: usize) {
        let cell = among
            .ones()
            .nth(canvas.random.index(among.size()))
            .expect("some cell is weak") as u8;
        let mut starts = Cells::from_iter(canvas.neighbours.around(cell));
        let neighbour = starts[canvas.random.index(starts.len())];
        starts.push(cell);
        canvas.random.shuffle(&mut starts);
        let (near, count) = (starts.len(), canvas.laid().len());
        for index in (0..count).rev() {
            if canvas.laid()[index]
                .cells
                .iter()
                .any(|&own| own == cell || own == neighbour)
            {
                starts.extend(canvas.remove(index).cells);
            }
        }
        if canvas.laid().len() == count && count > 0 && canvas.random.below(2) == 1 {
            let index = canvas.random.index(count);
            starts.extend(canvas.remove(index).cells);
        }
        canvas.random.shuffle(&mut starts[near..]);
        lay(self.plan, canvas, &starts, more, 2);
    }
}

impl Layer {
    fn own<'a>(&self, marks: &'a [Mark]) -> impl Iterator<Item = &'a Mark> {
        marks.iter().filter(|mark| self.kinds.contains(&mark.kind))
    }

    fn covered(&self, marks: &[Mark]) -> u128 {
        self.own(marks).fold(0, |cells, mark| cells | mark.mask())
    }

    /// How many flaws it has, and where among `all` cells. Every rule needs a mark. A tiling has no
    /// gaps, and at most 10 marks for 27 cells.
    pub(super) fn flaws(&self, marks: &[Mark], all: u128) -> (usize, u128) {
        let count = self.own(marks).count();
        if !self.is_tiling {
            return if count == 0 { (1, all) } else { (0, 0) };
        }
        let (gaps, excess) = (
            all & !self.covered(marks),
            count.saturating_sub(self.most_marks),
        );
        (gaps.size() + excess, if excess > 0 { all } else { gaps })
    }
}

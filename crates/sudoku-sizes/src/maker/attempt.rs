//! One attempt at a puzzle on a grid.

use sudoku_core::kernel::Bits;

use super::carve::carve;
use super::mend::{Mender, lay_all};
use super::plan::{Layer, Plan};
use crate::Board;
use crate::random::Generator;
use crate::variant::canvas::Canvas;
use crate::variant::geometry::Setting;
use crate::variant::mark::Mark;
use crate::variant::marked::Marked;
use crate::variant::solver::{Model, Search};

impl Plan {
    /// The marks and clues of one attempt on a grid that keeps the `laws`, if they fit the request.
    /// It adds its steps of mending to `steps`.
    pub(super) fn attempt(
        &self,
        (grid, laws): (&Board, &[Mark]),
        target: Option<usize>,
        random: &mut Generator,
        steps: &mut u64,
    ) -> Option<(Marked, Board)> {
        let (setting, all) = (Setting::new(self.size, laws), (1 << self.size.cells()) - 1);
        let mut orbits = self.orbits.clone();
        random.shuffle(&mut orbits);
        let mut canvas = Canvas::new(self.size, grid.cells(), laws, &self.neighbours, random);
        lay_all(self, &mut canvas);
        // A clue would make a mark on its cell alone useless, so such cells are the first to go.
        let spots = canvas.laid().iter().filter(|mark| mark.cells.len() == 1);
        let spots = spots.fold(0, |cells, mark| cells | mark.mask());
        orbits.sort_by_key(|orbit| orbit & spots == 0);
        let wanted = target.or(self.is_tiled().then_some(0));
        let mut puzzle = *grid;
        if wanted != Some(0) && !self.is_tiled() {
            let is_sound = |layer: &Layer| layer.flaws(canvas.laid(), all).0 == 0;
            self.layers.iter().all(is_sound).then_some(())?;
            let model = Model::of(setting, &[laws, canvas.laid()].concat()).sharpened();
            puzzle = carve(&model, grid, &orbits, wanted.unwrap_or(0));
        }
        if let Some(wanted) =
            wanted.filter(|&wanted| self.is_tiled() || puzzle.clue_count() != wanted)
        {
            puzzle = first_clues(&puzzle, &orbits, wanted).filter(|_| !self.layers.is_empty())?;
            let mender = Mender::new(self, laws, grid.cells(), &puzzle);
            mender.mend(&mut canvas, steps).then_some(())?;
        }
        let marked = Marked::new([laws, canvas.laid()].concat());
        let fits = (target.is_some() || self.needs_rules(&puzzle, &marked))
            && self.depth.is_none_or(|depth| {
                let model = Model::of(setting, &marked.0);
                model.depth(puzzle.cells(), grid.cells(), depth.max(1)) == depth
            });
        fits.then_some((marked, puzzle))
    }

    /// Whether the clues alone fall short, both with boxes and, for a jigsaw, without.
    fn needs_rules(&self, puzzle: &Board, marked: &Marked) -> bool {
        // No classic puzzle has fewer.
        let fewest = match self.size.side() {
            4 => 4,
            6 => 8,
            _ => 17,
        };
        let is_ambiguous = || {
            let lines = Model::of(Setting::without_boxes(self.size), &[]);
            (lines.opened(puzzle.cells()))
                .is_some_and(|start| Search::new(&lines).has_over(&start, 1))
        };
        (puzzle.clue_count() < fewest || puzzle.count_solutions(2) != Ok(1))
            && (!marked.has_regions() || is_ambiguous())
    }
}

/// From the last on, keeps each orbit of clues that there is still room for, if that gives the `wanted` number.
fn first_clues(puzzle: &Board, orbits: &[u128], mut wanted: usize) -> Option<Board> {
    let mut fewer = *puzzle;
    for orbit in orbits
        .iter()
        .rev()
        .filter(|orbit| puzzle.cells[orbit.lowest()] != 0)
    {
        match wanted.checked_sub(orbit.size()) {
            Some(left) => wanted = left,
            None => orbit.ones().for_each(|cell| fewer.cells[cell] = 0),
        }
    }
    (wanted == 0).then_some(fewer)
}

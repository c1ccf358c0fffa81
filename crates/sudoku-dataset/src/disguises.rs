//! Transforms that are drawn anew for each epoch. `docs/spec/loaders.md` defines them.

use sudoku_core::Symmetry;
use sudoku_core::rand_core::Rng;
use sudoku_core::seeded::{SeededRng, below};
use sudoku_sizes::{
    Augmentation, Board, BoardRef, Boards, Confinement, RuledRow, SplitBy, Transform,
};

use crate::made::Made;
use crate::source::Order;

const PURPOSE: u64 = 161;
/// Enough for the smallest split, which has a 256th of the grids.
const ATTEMPTS: usize = 1024;

/// The transforms that a dataset's rows may have.
#[derive(Clone, Debug)]
pub(crate) struct Disguises {
    symmetry: Symmetry,
    /// The solutions to stay among, where a transform could change a row's split or exclusion.
    within: Option<Confinement>,
    /// Without one, rows stay as they are.
    seed: Option<u64>,
}

impl Disguises {
    pub(crate) fn of(order: &Order) -> Self {
        let within = &order.within;
        let keys_solutions =
            (within.split_by.parts(order.rules.size())).contains(&SplitBy::Solution);
        let is_confined = order.is_split || !within.excluded.is_empty();
        Self {
            symmetry: (order.request.as_ref()).map_or(Symmetry::None, |it| it.clue_symmetry()),
            within: (keys_solutions && is_confined).then(|| within.clone()),
            seed: None,
        }
    }

    pub(crate) fn draw_by(&mut self, key: &[u64]) {
        self.seed = Some(SeededRng::numbered(PURPOSE, key).next_u64());
    }

    pub(crate) fn apply(&self, rows: &mut Made) {
        let Some(seed) = self.seed else { return };
        if self.move_grids(rows, seed).is_some() {
            return;
        }
        let new = |old: &Boards| Boards::with_capacity(old.rules().clone(), old.len());
        let (mut solutions, mut puzzles) = (new(&rows.solutions), rows.puzzles.as_ref().map(new));
        for (row, &id) in rows.ids.iter().enumerate() {
            let solution = rows.solutions.board(row).to_board();
            if let Some(puzzles) = puzzles
                .as_mut()
                .filter(|_| !rows.puzzles().rules().is_classic())
            {
                let copy = self.variant(rows.puzzles().board(row), solution, seed, id);
                solutions.push_board(copy.solution());
                puzzles.push_board(copy.puzzle());
                continue;
            }
            let transform = self.transform(&solution, seed, id);
            solutions.push(transform.apply(&solution).cells());
            if let Some(puzzles) = &mut puzzles {
                let puzzle = rows.puzzles().board(row).to_board();
                puzzles.push(transform.apply(&puzzle).cells());
            }
        }
        (rows.solutions, rows.puzzles) = (solutions, puzzles);
    }

    /// Does the same in place, for bare grids that may have any transform.
    fn move_grids(&self, rows: &mut Made, seed: u64) -> Option<()> {
        (rows.puzzles.is_none() && self.within.is_none()).then_some(())?;
        let mut grids = Some(rows.solutions.take_grids()).filter(|it| !it.is_empty())?;
        // Drawn apart from their use, several transforms are under way at once.
        let draw = |&id: &u64| {
            let own = SeededRng::numbered(PURPOSE, &[seed, id]).next_u64();
            sudoku_core::Transform::from_seed(own, id)
        };
        let transforms = Vec::from_iter(rows.ids.iter().map(draw));
        (grids.iter_mut().zip(&transforms)).for_each(|(grid, it)| *grid = it.apply(grid));
        rows.solutions = grids.into();
        Some(())
    }

    fn transform(&self, solution: &Board, seed: u64, id: u64) -> Transform {
        let mut rng = SeededRng::numbered(PURPOSE, &[seed, id]);
        for _ in 0..ATTEMPTS {
            let transform = self.draw(solution, id, &mut rng);
            let moved = || SplitBy::Solution.key(None, Some(&transform.apply(solution)));
            if self.admits(moved) {
                return transform;
            }
        }
        Transform::identity(solution.size())
    }

    /// Only a few transforms keep a variant's rules.
    fn variant(&self, puzzle: BoardRef<'_>, solution: Board, seed: u64, id: u64) -> RuledRow {
        let row = RuledRow::new(puzzle.rules().clone(), puzzle.to_board(), solution);
        let all = sudoku_sizes::Disguises::keeping(self.symmetry, puzzle.rules(), seed, id);
        let mut rng = SeededRng::numbered(PURPOSE, &[seed, id]);
        let mut copies =
            (0..ATTEMPTS).filter_map(|_| all.copy(&row, below(&mut rng, all.last_copy() + 1)));
        let stays = |copy: &RuledRow| self.admits(|| copy.solution().key(SplitBy::Solution, None));
        copies.find(stays).unwrap_or(row)
    }

    fn admits(&self, key: impl FnOnce() -> Option<u64>) -> bool {
        let is_within = |within: &Confinement| {
            key().is_some_and(|key| within.keys.contains(&key) && !within.excludes(key))
        };
        self.within.as_ref().is_none_or(is_within)
    }

    fn draw(&self, solution: &Board, id: u64, rng: &mut SeededRng) -> Transform {
        let (size, seed) = (solution.size(), rng.next_u64());
        if self.symmetry == Symmetry::None {
            // A copy would do too, but takes several times as long.
            return Transform::from_seed(size, seed, id);
        }
        let copy = 1 + below(rng, Augmentation::last_copy(size).into()) as u32;
        let copies = Augmentation::new(*solution, self.symmetry, seed, id);
        copies.transform(copy).expect("it isn't past the last")
    }
}

//! The transforms that follow a puzzle which no stream made.

use sudoku_sizes::{Augmentation, BoardRef, Boards, Row, SplitBy};

use super::Order;
use crate::made::Made;

impl Order {
    /// Whether its split and its exclusions allow this puzzle. Small boards have several keys.
    pub(super) fn admits(&self, puzzle: BoardRef<'_>, solution: BoardRef<'_>) -> bool {
        let parts = self.within.split_by.parts(self.rules.size());
        let key = |&part| solution.key(part, Some(puzzle));
        !self.is_filtered() || (parts.iter().map(key)).all(|key| self.owns(key))
    }

    fn is_filtered(&self) -> bool {
        self.is_split || !self.within.excluded.is_empty()
    }

    fn owns(&self, key: Option<u64>) -> bool {
        key.is_some_and(|key| self.within.keys.contains(&key) && !self.within.excludes(key))
    }

    /// The copies of the puzzle with this number, itself first. A transform changes the key of a
    /// small board's solution, so those that would leave the split are passed over.
    fn copies(&self, number: u64, row: Row) -> impl Fn(u32) -> Option<Row> {
        let symmetry = self.request.as_ref().map(|it| it.clue_symmetry());
        let all = Augmentation::new(row.puzzle, symmetry.unwrap_or_default(), self.seed, number);
        let stays = |copy: &u32| {
            let solution = all.transform(*copy).map(|it| it.apply(&row.solution));
            self.owns(SplitBy::Solution.key(None, solution.as_ref()))
        };
        let may_leave = self.rules.has_few_grids() && self.within.split_by != SplitBy::Class;
        let staying = (may_leave && self.is_filtered()).then(|| {
            let numbers = (0..=Augmentation::last_copy(self.rules.size())).filter(stays);
            Vec::from_iter(numbers.take(self.grouping.size() as usize))
        });
        move |nth| {
            let copy = staying
                .as_ref()
                .map_or(Some(&nth), |it| it.get(nth as usize))?;
            let transform = all.transform(*copy)?;
            Some(Row {
                puzzle: transform.apply(&row.puzzle),
                solution: transform.apply(&row.solution),
            })
        }
    }

    /// Whether the puzzle with this number has as many copies as each row needs.
    pub(super) fn has_room_for(&self, number: u64, row: Row) -> bool {
        self.copies(number, row)(self.grouping.transforms).is_some()
    }

    /// Gives rows their boards. `original` has, for each run of them, a puzzle and its number.
    pub(super) fn fill(&self, rows: &mut Made, originals: impl Iterator<Item = (u64, Row)>) {
        let new = || Boards::with_capacity(self.rules.clone(), rows.ids.len());
        let (mut puzzles, mut solutions, size) = (new(), new(), rows.grouping.size());
        for ((_, ids), (number, original)) in rows.grouping.runs(&rows.ids).zip(originals) {
            let copies = (size > 1).then(|| self.copies(number, original));
            for id in ids {
                let copy = copies.as_ref().and_then(|copy| copy((id % size) as u32));
                let row = copy.unwrap_or(original);
                puzzles.push(row.puzzle.cells());
                solutions.push(row.solution.cells());
            }
        }
        (rows.puzzles, rows.solutions) = (Some(puzzles), solutions);
    }
}

pub(super) fn row_of(puzzle: BoardRef<'_>, solution: BoardRef<'_>) -> Row {
    Row {
        puzzle: puzzle.to_board(),
        solution: solution.to_board(),
    }
}

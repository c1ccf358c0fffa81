//! The transforms that follow a puzzle which no stream made.

use std::sync::Arc;

use sudoku_sizes::{Augmentation, BoardRef, Boards, Row, SplitBy};

use super::{Order, Reading};
use crate::error::Result;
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

    /// Whether a transform may take a row out of its split, as it does a small board's solution.
    pub(super) fn has_to_sift_copies(&self) -> bool {
        let may_leave = self.rules.has_few_grids() && self.within.split_by != SplitBy::Class;
        may_leave && self.is_filtered() && self.grouping.transforms > 0
    }

    fn transforms(&self, number: u64, row: &Row) -> Augmentation {
        let symmetry = self.request.as_ref().map(|it| it.clue_symmetry());
        Augmentation::new(row.puzzle, symmetry.unwrap_or_default(), self.seed, number)
    }

    /// The numbers of the first copies that stay in the split, as many as a group has at most.
    fn staying(&self, all: &Augmentation, row: &Row) -> Arc<[u32]> {
        let stays = |copy: &u32| {
            let solution = all.transform(*copy).map(|it| it.apply(&row.solution));
            self.owns(SplitBy::Solution.key(None, solution.as_ref()))
        };
        let numbers = (0..=Augmentation::last_copy(self.rules.size())).filter(stays);
        numbers.take(self.grouping.size() as usize).collect()
    }

    /// Whether the puzzle with this number has as many copies as each row needs.
    pub(super) fn has_room_for(&self, number: u64, row: Row) -> bool {
        let staying = || self.staying(&self.transforms(number, &row), &row);
        !self.has_to_sift_copies() || staying().len() as u64 == self.grouping.size()
    }

    /// Gives rows their boards. `originals` has, for each run of them, a puzzle and its number.
    pub(super) fn fill(
        &self,
        rows: &mut Made,
        originals: impl Iterator<Item = (u64, Row)>,
        reading: &Reading,
    ) -> Result<()> {
        let new = || Boards::with_capacity(self.rules.clone(), rows.ids.len());
        let (mut puzzles, mut solutions, size) = (new(), new(), rows.grouping.size());
        for ((_, ids), (number, original)) in rows.grouping.runs(&rows.ids).zip(originals) {
            let all = (size > 1).then(|| self.transforms(number, &original));
            let staying = all
                .as_ref()
                .filter(|_| self.has_to_sift_copies())
                .map(|all| {
                    reading.staying.get(&[number], reading.room, |_| {
                        Ok(vec![self.staying(all, &original)])
                    })
                });
            let staying = staying.transpose()?;
            for nth in ids.iter().map(|id| (id % size) as u32) {
                let copy = staying.as_ref().map_or(nth, |it| it[0][nth as usize]);
                let transform = all.as_ref().and_then(|all| all.transform(copy));
                let moved = |board| transform.map_or(board, |it| it.apply(&board));
                puzzles.push(moved(original.puzzle).cells());
                solutions.push(moved(original.solution).cells());
            }
        }
        (rows.puzzles, rows.solutions) = (Some(puzzles), solutions);
        Ok(())
    }
}

pub(super) fn row_of(puzzle: BoardRef<'_>, solution: BoardRef<'_>) -> Row {
    Row {
        puzzle: puzzle.to_board(),
        solution: solution.to_board(),
    }
}

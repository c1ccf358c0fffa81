//! Berthier's depth of trial and error.

use super::lanes::LANES;
use super::pencil::Pencil;
use super::sweep::{Rules, Sweep};
use crate::{Backend, Error, Grid, Puzzle};

impl Puzzle {
    /// How deeply trial and error must nest to solve the puzzle, as Denis Berthier defines it.
    ///
    /// | Depth | It is solved by |
    /// |---|---|
    /// | 0 | Naked and hidden singles. |
    /// | 1 | Those, and removing each candidate whose assumption they refute. |
    /// | 2 | Those, and removing each candidate whose assumption the means of depth 1 refute. |
    /// | 3 | None of these. No puzzle is known to need a fourth level. |
    ///
    /// Equivalent puzzles have the same depth. It takes microseconds up to depth 1, and about a
    /// millisecond above.
    ///
    /// ```
    /// use sudoku_core::Puzzle;
    ///
    /// let puzzle: Puzzle =
    ///     "...9.17....9.2.......38..648...46...6.....5..59.......16..............2...2..934."
    ///         .parse()?;
    /// assert!(puzzle.depth()? < 2);
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`rate`](Self::rate).
    pub fn depth(&self) -> Result<u8, Error> {
        self.depth_up_to(3)
    }

    /// The smaller of the depth and `most`, which spares the deeper trials.
    pub(crate) fn depth_up_to(&self, most: u8) -> Result<u8, Error> {
        let solution = self.only_solution()?;
        let mut position = Pencil::new(self);
        position.fill_singles();
        if position.is_solved() || most < 2 {
            return Ok(most.min(u8::from(!position.is_solved())));
        }
        let mut sweep = Sweep::new(Backend::best());
        sweep.refute_all(&mut position, Some(&solution));
        Ok(if position.is_solved() {
            1
        } else if most == 2 || sweep.solves_at_depth_2(position, &solution) {
            2
        } else {
            3
        })
    }
}

impl Sweep {
    fn solves_at_depth_2(&mut self, mut position: Pencil, solution: &Grid) -> bool {
        loop {
            let before = position;
            for mark in before.suspects(Some(solution)) {
                let mut stands = |mut assumed| self.refute_all(&mut assumed, None);
                if position.has(mark) && !position.assuming(mark).is_some_and(&mut stands) {
                    position.remove(mark);
                    position.fill_singles();
                    self.refute_all(&mut position, Some(solution));
                }
            }
            if position.is_solved() || position == before {
                return position.is_solved();
            }
        }
    }

    /// Removes each candidate whose assumption singles refute, until none is left. `false` is a
    /// contradiction. Singles must have nothing to do before, and have nothing after.
    pub(crate) fn refute_all(&mut self, position: &mut Pencil, solution: Option<&Grid>) -> bool {
        // Sparse puzzles have more candidates than there are lanes, and try them in shifts.
        let mut tried = 0;
        loop {
            let (before, suspects) = (*position, position.suspects(solution).count());
            self.load(position);
            tried += self.assume_each(position.suspects(solution).skip(tried));
            self.follow(Rules::Singles);
            while self.remove_refuted(position) && self.lanes_alive() > 0 {
                self.narrow_to(position);
                self.follow(Rules::Singles);
            }
            if !position.fill_singles() {
                return false;
            } else if *position != before && suspects > LANES {
                tried = 0;
            } else if tried == suspects {
                return true;
            }
        }
    }
}

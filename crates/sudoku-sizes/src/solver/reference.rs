//! The reference search behind `guesses`. Its counts are stored in datasets and decide the rows of
//! 16×16 streams, so it may be made faster but never smarter.

use sudoku_core::kernel::Bits;

use crate::Error;
use crate::marks::{Marks, Status};

struct Reference {
    guesses: u64,
    limit: u64,
    is_solved: bool,
}

impl<const N: usize, const H: usize> Marks<N, H> {
    /// The guesses that prove the solution unique, unless they are more than `limit`.
    pub(crate) fn guesses(self, limit: u64) -> Result<u64, Error> {
        let mut search = Reference {
            guesses: 0,
            limit,
            is_solved: false,
        };
        search.visit(self)?;
        (search.is_solved.then_some(search.guesses)).ok_or(Error::NoSolution)
    }
}

impl Reference {
    fn visit<const N: usize, const H: usize>(
        &mut self,
        mut marks: Marks<N, H>,
    ) -> Result<(), Error> {
        match marks.settle() {
            Status::Dead => {}
            Status::Solved if self.is_solved => return Err(Error::SeveralSolutions),
            Status::Solved => self.is_solved = true,
            Status::Stuck => {
                let cell = marks.tightest();
                self.guesses += u64::from(marks.get(cell).count_ones() - 1);
                if self.guesses > self.limit {
                    return Err(Error::GaveUp);
                }
                for digit in marks.get(cell).ones() {
                    self.visit(marks.with(cell, 1 << digit))?;
                }
            }
        }
        Ok(())
    }
}

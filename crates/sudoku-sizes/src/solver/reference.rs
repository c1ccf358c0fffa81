//! The reference search behind `guesses`. Its counts are stored in datasets and decide the rows of
//! 16×16 streams, so it may be made faster but never smarter.

use crate::Error;
use crate::marks::{Marks, Status};

struct Reference {
    guesses: u64,
    limit: u64,
    is_solved: bool,
}

impl<const N: usize, const W: usize, const H: usize> Marks<N, W, H> {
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
    fn visit<const N: usize, const W: usize, const H: usize>(
        &mut self,
        mut marks: Marks<N, W, H>,
    ) -> Result<(), Error> {
        match marks.settle() {
            Status::Dead => {}
            Status::Solved if self.is_solved => return Err(Error::SeveralSolutions),
            Status::Solved => self.is_solved = true,
            Status::Stuck => {
                let cell = marks.tightest();
                self.guesses += marks.candidates(cell).count() as u64 - 1;
                if self.guesses > self.limit {
                    return Err(Error::GaveUp);
                }
                for candidate in marks.candidates(cell) {
                    self.visit(marks.assuming(candidate))?;
                }
            }
        }
        Ok(())
    }
}

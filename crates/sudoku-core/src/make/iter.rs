use alloc::vec::{self, Vec};
use core::iter::FusedIterator;

use super::search::Carved;
use super::stream::PuzzleStream;

/// The rows of a [`PuzzleStream`] in order, from [`PuzzleStream::iter`].
#[derive(Clone, Debug)]
pub struct PuzzleIter {
    stream: PuzzleStream,
    made: vec::IntoIter<Carved>,
    /// The row after those that were made.
    next_row: u64,
    /// It doubles with each batch, so that a caller who wants few rows pays for few.
    batch: u64,
}

impl PuzzleStream {
    /// Every row in order, from row 0 to the end of the stream.
    ///
    /// Rows are made in growing batches, so many are as fast as with [`get_many`](Self::get_many).
    /// Rows that [`skip`](Iterator::skip) or [`nth`](Iterator::nth) pass over are not made. Rows
    /// that come in [families](crate::Request::per_family) are made a whole family at a time, after
    /// the first.
    ///
    /// ```
    /// use sudoku_core::{Method, PuzzleStream, Request, Stream};
    ///
    /// let puzzles = PuzzleStream::new(Stream::new(Method::Uniform, 42), &Request::new())?;
    /// let week: Vec<_> = puzzles.iter().skip(1_000_000).take(7).collect();
    /// assert_eq!(week, puzzles.get_many(1_000_000..1_000_007)?);
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    pub fn iter(&self) -> PuzzleIter {
        self.clone().into_iter()
    }
}

impl IntoIterator for PuzzleStream {
    type Item = Carved;
    type IntoIter = PuzzleIter;

    fn into_iter(self) -> PuzzleIter {
        PuzzleIter {
            stream: self,
            made: Vec::new().into_iter(),
            next_row: 0,
            batch: 1,
        }
    }
}

impl IntoIterator for &PuzzleStream {
    type Item = Carved;
    type IntoIter = PuzzleIter;

    fn into_iter(self) -> PuzzleIter {
        self.iter()
    }
}

impl Iterator for PuzzleIter {
    type Item = Carved;

    fn next(&mut self) -> Option<Carved> {
        while self.made.len() == 0 {
            let end = self.next_row.checked_add(self.batch)?;
            match self.stream.get_many(self.next_row..end) {
                Ok(rows) => {
                    (self.made, self.next_row) = (rows.into_iter(), end);
                    let most = self.stream.batch_rows() as u64;
                    self.batch = match self.stream.has_families() {
                        // Each batch runs its searches anew, so take the rest of them at once.
                        true => most - end % most,
                        false => most.min(2 * self.batch),
                    };
                }
                // The batch reaches past the end of the stream, but its first rows may not.
                Err(_) if self.batch > 1 => self.batch /= 2,
                Err(_) => return None,
            }
        }
        self.made.next()
    }

    fn nth(&mut self, n: usize) -> Option<Carved> {
        let unmade = n.saturating_sub(self.made.len());
        self.made.nth(n).or_else(|| {
            if unmade > 0 {
                (self.next_row, self.batch) = (self.next_row.saturating_add(unmade as u64), 1);
            }
            self.next()
        })
    }
}

impl FusedIterator for PuzzleIter {}

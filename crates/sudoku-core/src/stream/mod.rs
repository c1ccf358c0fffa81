//! Seeded sequences of distinct grids. `docs/spec/streams.md` defines them; they can never change.

mod method;
pub(crate) mod permutation;
mod shuffle;
#[cfg(test)]
mod tests;
mod within;

use fearless_simd::{Simd, dispatch};

use crate::{
    Backend, Error, Grid,
    numbering::{BATCH, DRESSINGS, Rank, STRUCTURES, Unranker},
    random::Purpose,
};
pub use method::Method;
use permutation::{Pair, Permutation};
use within::Classes;

const UNIFORM_SIZES: Pair = Pair {
    major: STRUCTURES,
    minor: DRESSINGS,
};

/// A sequence of distinct grids, fixed for good by a method and a seed.
///
/// Any row can be had without those before it, so threads and machines can share the work.
///
/// ```
/// use sudoku_core::{Grid, Method, Stream};
///
/// let stream = Stream::new(Method::Uniform, 42);
/// let mut grids = [Grid::first(); 100];
/// stream.fill(5000, &mut grids)?;
/// assert_eq!(grids[7], stream.get(5007)?);
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stream {
    method: Method,
    seed: u64,
    permutation: Permutation,
    classes: Option<Classes>,
}

impl Stream {
    /// The version of the streams' definition, for datasets to record.
    pub const VERSION: u32 = 1;

    /// How many rows can make [attempts](Self::candidate).
    pub const FILTERED_ROWS: u64 = STRUCTURES;

    /// How many [attempts](Self::candidate) at a row have grids.
    pub const ATTEMPTS: u32 = DRESSINGS as u32;

    /// The stream of this method and seed. Different seeds give unrelated streams.
    pub fn new(method: Method, seed: u64) -> Self {
        let purpose = match method {
            Method::Uniform => Purpose::UniformKeys,
            Method::Shuffle => Purpose::ShuffleKeys,
        };
        Self {
            method,
            seed,
            permutation: Permutation::new(purpose, seed),
            classes: None,
        }
    }

    /// The method that the stream was made with.
    pub const fn method(&self) -> Method {
        self.method
    }

    /// The seed that the stream was made with.
    pub const fn seed(&self) -> u64 {
        self.seed
    }

    /// How many rows the stream has: those of its method, or fewer [within](Self::within) a range
    /// of classes.
    pub fn rows(&self) -> u64 {
        self.classes.map_or(self.method.rows(), Classes::rows)
    }

    /// The grid in one row, counted from 0. [`fill`](Self::fill) is several times faster a row.
    pub fn get(&self, row: u64) -> Result<Grid, Error> {
        let mut grid = [Grid([0; 81])];
        self.fill(row, &mut grid)?;
        Ok(grid[0])
    }

    /// Overwrites `grids` with consecutive rows.
    pub fn fill(&self, first_row: u64, grids: &mut [Grid]) -> Result<(), Error> {
        self.check_rows(first_row, grids.len() as u64)?;
        self.make(Backend::best(), Wanted::RowsFrom(first_row), grids)
    }

    /// The grid for one attempt at a row that has to pass a filter. The name has nothing to do
    /// with pencil marks.
    ///
    /// Attempt 0 is the row's own grid. Taking each row's first attempt that passes keeps the
    /// rows distinct and independent of each other. With [`Method::Uniform`] all their grids
    /// differ. With [`Method::Shuffle`] a row keeps its grid, as any other would be equivalent.
    pub fn candidate(&self, row: u64, attempt: u32) -> Result<Grid, Error> {
        let mut grid = [Grid([0; 81])];
        self.fill_candidates(&[(row, attempt)], &mut grid)?;
        Ok(grid[0])
    }

    /// Overwrites `grids` with the [grids](Self::candidate) of these rows and attempts, as
    /// far as the shorter of the two slices reaches.
    pub fn fill_candidates(&self, wanted: &[(u64, u32)], grids: &mut [Grid]) -> Result<(), Error> {
        let rows = self.rows().min(Self::FILTERED_ROWS);
        let is_missing = |&&(row, attempt): &&(u64, u32)| row >= rows || attempt >= Self::ATTEMPTS;
        if let Some(&(row, _)) = wanted.iter().find(is_missing) {
            self.check_rows(row, 1)?;
            return Err(Error::NoSuchCandidate);
        }
        let count = grids.len().min(wanted.len());
        let (wanted, grids) = (Wanted::Attempts(wanted), &mut grids[..count]);
        self.make(Backend::best(), wanted, grids)
    }

    fn check_rows(&self, first_row: u64, count: u64) -> Result<(), Error> {
        match first_row.checked_add(count) {
            Some(end) if end <= self.rows() => Ok(()),
            _ => Err(Error::PastEndOfStream(self.rows())),
        }
    }

    fn make(&self, backend: Backend, wanted: Wanted, grids: &mut [Grid]) -> Result<(), Error> {
        match self.classes {
            Some(classes) => self.make_within(backend, classes, wanted, grids)?,
            None => self.make_plain(backend, wanted, grids),
        }
        Ok(())
    }

    fn make_plain(&self, backend: Backend, wanted: Wanted, grids: &mut [Grid]) {
        dispatch!(backend.0, simd => match self.method {
            Method::Uniform => self.make_uniform(simd, wanted, grids),
            Method::Shuffle => self.make_shuffled(simd, wanted, grids),
        });
    }

    #[inline(always)]
    fn make_uniform<S: Simd>(&self, simd: S, wanted: Wanted, grids: &mut [Grid]) {
        let mut unranker = Unranker::new();
        let mut pairs = [Pair::default(); BATCH];
        for (batch, grids) in grids.chunks_mut(BATCH).enumerate() {
            let pairs = &mut pairs[..grids.len()];
            wanted.place(batch * BATCH, pairs);
            self.permutation.apply_in_lanes(simd, UNIFORM_SIZES, pairs);
            let ranks = pairs.iter().map(|pair| Rank {
                structure: pair.major,
                dressing: pair.minor as u32,
            });
            unranker.unrank(simd, ranks, grids);
        }
    }

    #[inline(always)]
    fn make_shuffled<S: Simd>(&self, simd: S, wanted: Wanted, grids: &mut [Grid]) {
        let mut pairs = [Pair::default(); BATCH];
        for (batch, grids) in grids.chunks_mut(BATCH).enumerate() {
            let pairs = &mut pairs[..grids.len()];
            for (nth, pair) in (batch * BATCH..).zip(&mut *pairs) {
                *pair = shuffle::SIZES.split(wanted.get(nth).0);
            }
            self.permutation.apply_in_lanes(simd, shuffle::SIZES, pairs);
            shuffle::shuffle_batch(simd, pairs, grids);
        }
    }
}

#[derive(Clone, Copy)]
enum Wanted<'a> {
    RowsFrom(u64),
    Attempts(&'a [(u64, u32)]),
}

impl Wanted<'_> {
    /// The positions in a uniform stream, from the `start`th that is wanted.
    #[inline(always)]
    fn place(self, start: usize, pairs: &mut [Pair]) {
        match self {
            Self::Attempts(attempts) => {
                for (pair, &(major, attempt)) in pairs.iter_mut().zip(&attempts[start..]) {
                    let minor = attempt.into();
                    *pair = Pair { major, minor };
                }
            }
            Self::RowsFrom(first) => {
                let Pair { major, minor } = UNIFORM_SIZES.split(first + start as u64);
                for (major, pair) in (major..).zip(&mut *pairs) {
                    *pair = Pair { major, minor };
                }
                let from_last = pairs.iter_mut().rev();
                for pair in from_last.take_while(|pair| pair.major >= STRUCTURES) {
                    (pair.major, pair.minor) = (pair.major - STRUCTURES, minor + 1);
                }
            }
        }
    }

    /// A row and an attempt.
    #[inline(always)]
    fn get(self, nth: usize) -> (u64, u32) {
        match self {
            Self::RowsFrom(first) => (first + nth as u64, 0),
            Self::Attempts(attempts) => attempts[nth],
        }
    }
}

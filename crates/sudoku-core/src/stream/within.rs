//! Streams confined to some classes, from which leak-free splits are made.

use core::ops::Range;

use rand_core::Rng;

use super::{Method, Stream, Wanted};
use crate::{
    Backend, Error, Grid,
    canon::class_hashes,
    error::refuse,
    random::{Purpose, SeededRng},
};

/// A row has enough draws to expect this many grids of its classes: it finds none once in e⁶⁴.
const EXPECTED_FINDS: u64 = 64;

/// How many rows are sought side by side.
const BATCH: usize = 64;

/// A range of class hashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Classes {
    first: u64,
    count: u64,
}

impl Classes {
    /// How many rows of the plain stream each row may draw from.
    fn draws(self) -> u64 {
        EXPECTED_FINDS * Grid::CLASS_HASHES.div_ceil(self.count)
    }

    pub(super) fn rows(self) -> u64 {
        Stream::FILTERED_ROWS / self.draws()
    }

    fn contain(self, hash: u64) -> bool {
        hash.wrapping_sub(self.first) < self.count
    }
}

impl Stream {
    /// The stream of the grids whose [class hash](Grid::class_hash) lies in a range.
    ///
    /// Its rows and attempts are distinct, uniform over those grids and directly reachable, and
    /// its [`seed`](Self::seed) is derived from this one's and the range. Streams of ranges that
    /// don't overlap share no class, whatever their seeds. A grid costs about as many class hashes
    /// as the range goes into [`Grid::CLASS_HASHES`], of which it must hold at least 1/65,536.
    /// Only a whole stream of [`Method::Uniform`] can be confined.
    ///
    /// ```
    /// use sudoku_core::{Grid, Method, Stream};
    ///
    /// let tenth = Grid::CLASS_HASHES / 10;
    /// let test = Stream::new(Method::Uniform, 42).within(0..tenth)?;
    /// let train = Stream::new(Method::Uniform, 42).within(tenth..Grid::CLASS_HASHES)?;
    /// assert!(test.get(7)?.class_hash() < tenth);
    /// assert!(train.get(7)?.class_hash() >= tenth);
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    pub fn within(&self, hashes: Range<u64>) -> Result<Self, Error> {
        if self.method == Method::Shuffle {
            refuse!(
                "the shuffle method can't be split: all its grids are one grid in disguise, \
                 so every part would repeat the others; use the uniform method"
            );
        }
        let Range { start, end } = hashes;
        let count = end.saturating_sub(start);
        if self.classes.is_some() || end > Grid::CLASS_HASHES || count < Grid::CLASS_HASHES >> 16 {
            refuse!("a stream is confined once, to 1/65,536 or more of the hashes below 2⁶³");
        }
        let seed = SeededRng::new(Purpose::Within, &[self.seed, start, end]).next_u64();
        Ok(Self {
            classes: Some(Classes {
                first: start,
                count,
            }),
            ..Self::new(self.method, seed)
        })
    }

    /// Whether the stream may have grids with this class hash.
    pub(crate) fn holds_class(&self, hash: u64) -> bool {
        self.classes.is_none_or(|classes| classes.contain(hash))
    }

    /// How many grids of the whole stream there are for each of this one's, rounded up.
    pub(crate) fn draws_per_grid(&self) -> u64 {
        (self.classes).map_or(1, |classes| Grid::CLASS_HASHES.div_ceil(classes.count))
    }

    /// Gives each row the first grid of the classes among its own draws.
    pub(super) fn make_within(
        &self,
        backend: Backend,
        classes: Classes,
        wanted: Wanted,
        grids: &mut [Grid],
    ) -> Result<(), Error> {
        let draws = classes.draws();
        let mut drawn = [Grid([0; 81]); BATCH];
        let mut hashes = [0; BATCH];
        // For each row being sought: its next draw, and its place in `grids`.
        let (mut next, mut places) = ([(0, 0); BATCH], [0; BATCH]);
        let (mut sought, mut unstarted) = (0, 0..grids.len());
        loop {
            for place in unstarted.by_ref().take(BATCH - sought) {
                let (row, attempt) = wanted.get(place);
                (next[sought], places[sought]) = ((row * draws, attempt), place);
                sought += 1;
            }
            if sought == 0 {
                return Ok(());
            }
            let drawn = &mut drawn[..sought];
            self.make_plain(backend, Wanted::Attempts(&next[..sought]), drawn);
            class_hashes(backend, drawn, &mut hashes);
            sought = 0;
            for (index, grid) in drawn.iter().enumerate() {
                let ((draw, attempt), place) = (next[index], places[index]);
                if classes.contain(hashes[index]) {
                    grids[place] = *grid;
                } else if draw + 1 == (wanted.get(place).0 + 1) * draws {
                    return Err(Error::NoSuchCandidate);
                } else {
                    (next[sought], places[sought]) = ((draw + 1, attempt), place);
                    sought += 1;
                }
            }
        }
    }
}

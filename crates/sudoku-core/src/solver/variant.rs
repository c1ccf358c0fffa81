//! The list of solvers.

use alloc::boxed::Box;

use super::run::{Plain, Search};
use super::{Solver, bands::Bands, bitmask, dlx, lanes::Lanes, mrv, original};
use crate::{Backend, names::names};

/// One of this crate's solvers. The default is the fastest for batches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// The 2008 filler's search: cells in reading order, digits from 1 to 9, and marker tables.
    Original,
    /// The same order, with bit masks.
    Bitmask,
    /// The cell with the fewest candidates first, after naked and hidden singles.
    Mrv,
    /// Exact cover by dancing links.
    Dlx,
    /// Vector propagation along bands and stacks: the fastest for one puzzle at a time.
    Bands,
    /// One puzzle in each vector lane. The fastest for batches; it leaves single puzzles to `Bands`.
    #[default]
    Lanes,
}

names!(Variant: Original "original", Bitmask "bitmask", Mrv "mrv", Dlx "dlx", Bands "bands",
    Lanes "lanes");

impl Variant {
    /// Whether some boards take it so long that it heeds [`Options::work_limit`].
    pub const fn can_give_up(self) -> bool {
        matches!(self, Self::Original | Self::Bitmask | Self::Mrv | Self::Dlx)
    }

    /// A solver with no work limit, on the best back end.
    pub fn solver(self) -> Box<dyn Solver + Send> {
        self.solver_with(Options::new())
    }

    /// A solver with these options.
    pub fn solver_with(self, options: Options) -> Box<dyn Solver + Send> {
        let work_limit = options.work_limit;
        let plain = |search: Search| Box::new(Plain { search, work_limit });
        match self {
            Self::Original => plain(Box::new(original::search)),
            Self::Bitmask => plain(Box::new(bitmask::search)),
            Self::Mrv => plain(Box::new(mrv::search)),
            Self::Dlx => plain(dlx::new_search()),
            Self::Bands => Box::new(Bands::new(options.backend)),
            Self::Lanes => Box::new(Lanes::new(options.backend)),
        }
    }
}

/// Settings for [`Variant::solver_with`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Options {
    work_limit: u64,
    backend: Backend,
}

impl Options {
    /// No work limit, and the best back end.
    pub fn new() -> Self {
        Self {
            work_limit: u64::MAX,
            backend: Backend::best(),
        }
    }

    /// The most guesses to spend on one puzzle, for variants that
    /// [can give up](Variant::can_give_up).
    pub const fn work_limit(mut self, guesses: u64) -> Self {
        self.work_limit = guesses;
        self
    }

    /// The vector instructions, for variants that use any.
    pub const fn backend(mut self, backend: Backend) -> Self {
        self.backend = backend;
        self
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

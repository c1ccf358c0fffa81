//! Where the boards of rows come from. Columns, layouts and formats don't know which source it is.

mod choice;
mod copies;
mod families;
mod listed;
mod nine;
mod other;
mod reading;
mod sieve;
mod spoil;
mod spoiled;
mod variants;

use std::fmt::Debug;
use std::sync::Arc;

use sudoku_core::{Method, Request};
use sudoku_sizes::{Confinement, Rules, Size};

use crate::column::Column;
use crate::error::{Result, refuse};
use crate::made::{Grouping, Made};
pub(crate) use listed::List;
pub(crate) use nine::families_of;
pub(crate) use reading::Reading;
pub use sieve::{Flaw, Flaws, Offered};
pub(crate) use sieve::{Sieve, Taker};
pub(crate) use spoil::Solutions;

/// A rating may take a second.
pub(crate) const RATED_JOB_ROWS: u64 = 32;

/// All that a source is told of a recipe and of one of its splits.
#[derive(Clone, Debug)]
pub(crate) struct Order {
    pub(crate) rules: Rules,
    pub(crate) method: Method,
    pub(crate) seed: u64,
    /// What the puzzles are to be like, unless rows are grids.
    pub(crate) request: Option<Request>,
    pub(crate) is_split: bool,
    pub(crate) within: Confinement,
    pub(crate) grouping: Grouping,
    pub(crate) solutions: Solutions,
    /// Whether the puzzles are someone's, and no stream's.
    pub(crate) is_given: bool,
    /// The rows, if they [have to be listed](Self::needs_list) and have been.
    pub(crate) list: Option<Arc<List>>,
    /// All that will be worked out for the rows.
    pub(crate) columns: Vec<Column>,
}

impl Order {
    /// Two small puzzles are often spoiled into one board.
    pub(crate) fn needs_list(&self) -> bool {
        self.is_given || (self.solutions != Solutions::One && self.rules.has_few_grids())
    }

    /// The puzzles that its boards are made from, without transforms.
    pub(crate) fn unspoiled(&self) -> Self {
        let mut order = self.clone();
        (order.solutions, order.grouping) = Default::default();
        order.within.copies = 0;
        order
    }
}

/// What a source has to give, counted in original rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Supply {
    pub(crate) rows: u64,
    /// Whether those are all the boards that fit the order.
    pub(crate) is_exhaustive: bool,
    pub(crate) has_families: bool,
    /// Whether the search traces of its puzzles are short enough to store.
    pub(crate) has_short_traces: bool,
    pub(crate) job_rows: u64,
    pub(crate) batch_rows: u64,
}

pub(crate) trait Source: Debug + Send + Sync {
    fn supply(&self) -> Supply;

    /// Gives numbered rows their boards, and any families.
    fn make(&self, rows: &mut Made, reading: &Reading) -> Result<()>;
}

pub(crate) fn open(order: Order) -> Result<Arc<dyn Source>> {
    if let Some(list) = order.list.clone() {
        return Ok(Arc::new(listed::Listed::new(order, list)?));
    }
    Ok(match order.rules.size() {
        _ if order.needs_list() => refuse!("these rows have to be gathered first"),
        _ if order.solutions != Solutions::One => {
            let puzzles = open(order.unspoiled())?;
            Arc::new(spoiled::Spoiled { order, puzzles })
        }
        _ if !order.rules.is_classic() => Arc::new(variants::Variants::new(order)?),
        Size::Nine => Arc::new(nine::Nine::new(order)?),
        _ => Arc::new(other::Other::new(order)?),
    })
}

//! Where the boards of rows come from. Columns, layouts and formats don't know which source it is.

mod families;
mod nine;
mod other;

use std::fmt::Debug;
use std::sync::Arc;

use sudoku_core::{Method, Request};
use sudoku_sizes::{Confinement, Rules, Size};

use crate::error::Result;
use crate::made::{Grouping, Made};
pub(crate) use families::Reading;
pub(crate) use nine::families_of;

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
    Ok(match order.rules.size() {
        Size::Nine => Arc::new(nine::Nine::new(order)?),
        _ => Arc::new(other::Other::new(order)?),
    })
}

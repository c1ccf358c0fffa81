//! Where the boards of rows come from. Columns, layouts and formats don't know which source it is.

mod families;
mod nine;
mod other;

use std::fmt::Debug;
use std::sync::Arc;

use sudoku_core::{Method, Request};
use sudoku_sizes::{Confinement, Rules, Size};

use crate::error::Result;
use crate::made::Made;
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
}

pub(crate) trait Source: Debug + Send + Sync {
    /// How many original rows it has.
    fn rows(&self) -> u64;

    /// Whether those are all the boards that fit the order.
    fn is_exhaustive(&self) -> bool {
        false
    }

    /// Whether rows come from searches, so that even one may take seconds.
    fn has_families(&self) -> bool {
        false
    }

    /// Whether the search traces of its puzzles are short enough to store.
    fn has_short_traces(&self) -> bool {
        true
    }

    /// The original rows of a job, and of a batch, if each becomes `group_rows` rows.
    fn pace(&self, group_rows: u64) -> [u64; 2];

    /// Gives numbered rows their boards, and any families.
    fn make(&self, rows: &mut Made, reading: &Reading) -> Result<()>;
}

pub(crate) fn open(order: &Order) -> Result<Arc<dyn Source>> {
    Ok(match order.rules.size() {
        Size::Nine => Arc::new(nine::Nine::new(order)?),
        _ => Arc::new(other::Other::new(order)?),
    })
}

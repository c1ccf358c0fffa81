use std::fmt;
use std::sync::Arc;

use sudoku_core::Grid;

/// Classes of grids that no row may have, collected from grids. It takes eight bytes a class, and
/// its clones share them.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Exclusion(pub(crate) Arc<Vec<u64>>);

impl Exclusion {
    /// The classes with these [hashes](Grid::class_hash). At other sizes than 9×9, they are the
    /// [keys](sudoku_sizes::SplitBy::key) under the recipe's [rule](crate::Recipe::rule).
    pub fn from_class_hashes(mut hashes: Vec<u64>) -> Self {
        hashes.sort_unstable();
        hashes.dedup();
        Self(Arc::new(hashes))
    }
}

impl FromIterator<Grid> for Exclusion {
    fn from_iter<Grids: IntoIterator<Item = Grid>>(grids: Grids) -> Self {
        Self::from_class_hashes(grids.into_iter().map(|grid| grid.class_hash()).collect())
    }
}

impl fmt::Debug for Exclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Exclusion({} classes)", self.0.len())
    }
}

/// Which grids a [`Stream`](crate::Stream) draws from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// All grids, each equally likely.
    #[default]
    Uniform,
    /// The original program's way: [`Grid::first`](crate::Grid::first) with rows swapped within
    /// bands, columns swapped within stacks, and digits swapped.
    ///
    /// All of these are one grid in disguise, so they make a poor training or test set.
    Shuffle,
}

crate::names::names!(Method: Uniform "uniform", Shuffle "shuffle");

impl Method {
    /// How many rows a stream has: 2⁶⁴ − 1 for `Uniform`, and 6⁶ × 9! for `Shuffle`.
    pub const fn rows(self) -> u64 {
        match self {
            Self::Uniform => u64::MAX,
            Self::Shuffle => super::shuffle::SIZES.major * super::shuffle::SIZES.minor,
        }
    }
}

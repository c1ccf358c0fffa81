use crate::Error;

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

impl Method {
    /// Every method.
    pub const ALL: &[Self] = &[Self::Uniform, Self::Shuffle];

    /// The name that [`str::parse`] reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Uniform => "uniform",
            Self::Shuffle => "shuffle",
        }
    }

    /// How many rows a stream has: 2⁶⁴ − 1 for `Uniform`, and 6⁶ × 9! for `Shuffle`.
    pub const fn rows(self) -> u64 {
        match self {
            Self::Uniform => u64::MAX,
            Self::Shuffle => super::shuffle::SIZES.major * super::shuffle::SIZES.minor,
        }
    }
}

crate::names::text_is_name!(Method, Error::UnknownMethod);

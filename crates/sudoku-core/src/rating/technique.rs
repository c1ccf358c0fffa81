//! The techniques' names and ratings.

use core::ops::RangeInclusive;

use super::Rating;
use crate::names::names;

macro_rules! techniques {
    ($(#[$doc:meta] $variant:ident $name:literal $low:literal..=$high:literal,)*) => {
        /// A kind of deduction. They are ordered by their lowest ratings.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[$doc] $variant,)*
        }

        names!(Technique: $($variant $name),*);

        impl Technique {
            /// Bounds on the ratings of this technique's steps, which rise with their size.
            pub const fn ratings(self) -> RangeInclusive<Rating> {
                match self {
                    $(Self::$variant => Rating::from_tenths($low)..=Rating::from_tenths($high),)*
                }
            }
        }
    };
}

techniques! {
    /// A house has one blank cell.
    LastCell "last-cell" 10..=10,
    /// A digit has one place in a box.
    HiddenSingleInBox "hidden-single-box" 12..=12,
    /// A digit has one place in a row or column.
    HiddenSingleInLine "hidden-single-line" 15..=15,
    /// Pointing leaves its digit one place in another box.
    DirectPointing "direct-pointing" 17..=17,
    /// Claiming leaves its digit one place in another line.
    DirectClaiming "direct-claiming" 19..=19,
    /// A hidden pair leaves another digit one place in its house.
    DirectHiddenPair "direct-hidden-pair" 20..=20,
    /// A cell has one candidate.
    NakedSingle "naked-single" 23..=23,
    /// A hidden triple leaves another digit one place in its house.
    DirectHiddenTriple "direct-hidden-triple" 25..=25,
    /// A digit's places in a box lie in one line.
    Pointing "pointing" 26..=26,
    /// A digit's places in a line lie in one box.
    Claiming "claiming" 28..=28,
    /// Two cells of a house have only two digits between them.
    NakedPair "naked-pair" 30..=30,
    /// A digit's places in two rows lie in two columns, or the reverse.
    XWing "x-wing" 32..=32,
    /// Two digits have only two places in a house.
    HiddenPair "hidden-pair" 34..=34,
    /// Three cells of a house have only three digits between them.
    NakedTriple "naked-triple" 36..=36,
    /// An X-wing of three lines.
    Swordfish "swordfish" 38..=38,
    /// Three digits have only three places in a house.
    HiddenTriple "hidden-triple" 40..=40,
    /// Both candidates of a cell force the same digit into a cell that it sees.
    XyWing "xy-wing" 42..=42,
    /// An XY-wing whose middle cell may hold that digit itself.
    XyzWing "xyz-wing" 44..=44,
    /// Four cells must not end up with two digits that could be swapped.
    UniqueRectangle "unique-rectangle" 45..=48,
    /// The same for six or more cells.
    UniqueLoop "unique-loop" 46..=51,
    /// Four cells of a house have only four digits between them.
    NakedQuad "naked-quad" 50..=50,
    /// An X-wing of four lines.
    Jellyfish "jellyfish" 52..=52,
    /// Four digits have only four places in a house.
    HiddenQuad "hidden-quad" 54..=54,
    /// Bivalue universal grave: the board must not end up with every choice being one of two.
    Bug "bug" 56..=61,
    /// Every way to fill two cells that uses some candidate would empty a cell that both see.
    AlignedPairExclusion "aligned-pair-exclusion" 62..=62,
    /// A closed chain of one digit.
    XCycle "x-cycle" 65..=74,
    /// A closed chain of cells with two candidates.
    YCycle "y-cycle" 65..=76,
    /// A chain of one digit leads from a candidate to its own removal.
    XChain "x-chain" 66..=76,
    /// A closed chain of any digits.
    XyCycle "xy-cycle" 70..=85,
    /// A chain of any digits leads from a candidate to its own removal.
    XyChain "xy-chain" 70..=85,
    /// Aligned pair exclusion with three cells.
    AlignedTripleExclusion "aligned-triple-exclusion" 75..=75,
    /// An assumption leads to a contradiction among the places of its own digit.
    Nishio "nishio" 75..=87,
    /// Chains from every candidate of a cell, or every place of a digit in a house, agree.
    MultipleChains "multiple-chains" 80..=102,
    /// Forcing chains in which each conclusion may use all earlier ones.
    DynamicChains "dynamic-chains" 85..=107,
    /// Dynamic chains with pointing, claiming, pairs and X-wings inside.
    DynamicChainsPlus "dynamic-chains-plus" 90..=112,
    /// The same, with single chains inside too.
    NestedChains "nested-chains" 95..=119,
    /// The same, with multiple chains inside too.
    NestedMultipleChains "nested-multiple-chains" 100..=119,
    /// Dynamic chains with patterns and dynamic chains inside.
    NestedDynamicChains "nested-dynamic-chains" 105..=119,
    /// The same, with nested chains inside too.
    TwiceNestedChains "twice-nested-chains" 110..=119,
    /// No technique applies, so a search gives one digit. No known puzzle needs it.
    Search "search" 119..=119,
}

impl Technique {
    /// Those whose chains have other chains inside, in order.
    pub const NESTED: &'static [Self] = &[
        Self::NestedChains,
        Self::NestedMultipleChains,
        Self::NestedDynamicChains,
        Self::TwiceNestedChains,
    ];
}

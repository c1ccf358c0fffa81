//! The order in which techniques are tried. Ratings depend on it, so it never changes.

use super::Technique::{self, *};
use super::chain_techniques::*;
use super::nested;
use super::round::Round;
use super::scene::Scene;
use super::techniques::locked_set::{HIDDEN, NAKED};
use super::techniques::*;

/// Techniques that are searched together, of which the easiest steps are taken.
#[derive(Clone, Copy)]
pub struct Rung {
    /// The technique with the lowest rating.
    pub first: Technique,
    pub find: fn(&Scene, &mut Round),
}

const fn rung(first: Technique, find: fn(&Scene, &mut Round)) -> Rung {
    Rung { first, find }
}

/// How many rungs the hidden singles take. They read only the position's bitboards.
pub const HIDDEN_SINGLES: usize = 3;

/// The rungs below the nested chains and the search.
pub const UNNESTED: &[Rung] = LADDER
    .split_at(LADDER.len() - Technique::NESTED.len() - 1)
    .0;

pub const LADDER: &[Rung] = &[
    rung(LastCell, last_cell::find),
    rung(HiddenSingleInBox, hidden_single::find_in_boxes),
    rung(HiddenSingleInLine, hidden_single::find_in_lines),
    rung(DirectPointing, direct_intersection::find),
    rung(DirectHiddenPair, direct_hidden_set::find::<2>),
    rung(NakedSingle, naked_single::find),
    rung(DirectHiddenTriple, direct_hidden_set::find::<3>),
    rung(Pointing, intersection::find_pointing),
    rung(Claiming, intersection::find_claiming),
    rung(NakedPair, locked_set::find::<NAKED, 2>),
    rung(XWing, fish::find::<2>),
    rung(HiddenPair, locked_set::find::<HIDDEN, 2>),
    rung(NakedTriple, locked_set::find::<NAKED, 3>),
    rung(Swordfish, fish::find::<3>),
    rung(HiddenTriple, locked_set::find::<HIDDEN, 3>),
    rung(XyWing, xy_wing::find),
    rung(XyzWing, xyz_wing::find),
    rung(UniqueRectangle, unique_loop::find),
    rung(NakedQuad, locked_set::find::<NAKED, 4>),
    rung(Jellyfish, fish::find::<4>),
    rung(HiddenQuad, locked_set::find::<HIDDEN, 4>),
    rung(Bug, bug::find),
    rung(AlignedPairExclusion, aligned_exclusion::find_pairs),
    rung(XCycle, chain::find),
    rung(AlignedTripleExclusion, aligned_exclusion::find_triples),
    rung(Nishio, nishio::find),
    rung(MultipleChains, multiple_chains::find),
    rung(DynamicChains, dynamic_chains::find),
    rung(DynamicChainsPlus, dynamic_chains::find_plus),
    rung(NestedChains, nested::find::<0>),
    rung(NestedMultipleChains, nested::find::<1>),
    rung(NestedDynamicChains, nested::find::<2>),
    rung(TwiceNestedChains, nested::find::<3>),
    rung(Search, search::find),
];

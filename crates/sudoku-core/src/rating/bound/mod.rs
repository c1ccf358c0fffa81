//! A quick proof that a puzzle is rated no higher than some ceiling.
//!
//! It makes all deductions of a few kinds at once: singles, intersections and short chains. If they
//! solve the puzzle, the rating solver never needs a step above the ceiling.
//!
//! For suppose that it came to an unsolved position P with no step of those kinds. P's candidates
//! are among ours at the start. A deduction from more candidates than P's either is still a step
//! in P, or has decayed there into singles and so has been made. So we never remove a candidate of
//! P, and can't finish. It doesn't matter how the solver came to P, so the techniques that rely on
//! uniqueness, whose patterns can vanish unused, play no part.

mod chains;
mod rivals;
#[cfg(test)]
mod tests;

use fearless_simd::{Simd, dispatch};

use super::{Rating, Technique};
use crate::{Backend, Grid, Puzzle};
use rivals::Rivals;

/// Longer chains than these prove hardly more.
const MOST_LINKS: usize = 12;

/// `true` proves that the puzzle is rated `ceiling` or less, and `false` proves nothing.
/// `solution` must be its only one.
pub fn proves_at_most(backend: Backend, puzzle: &Puzzle, solution: &Grid, ceiling: Rating) -> bool {
    // The rungs before each of the three kinds have no step that is rated higher than it.
    Technique::NakedSingle.grade().rating <= ceiling
        && dispatch!(backend.0, simd => solves(Rivals::new(simd, puzzle, solution), ceiling))
}

#[inline(always)]
fn solves<S: Simd>(mut rivals: Rivals<S>, ceiling: Rating) -> bool {
    let has_intersections = Technique::Claiming.grade().rating <= ceiling;
    let has_chains = Technique::XyChain.grade().rating <= ceiling;
    while !rivals.list.is_empty() {
        let has_moved = rivals.remove_by_singles()
            || has_intersections && rivals.remove_by_intersections()
            || has_chains && chains::remove(&mut rivals, most_links(ceiling));
        if !has_moved {
            return false;
        }
    }
    true
}

/// The most strong links that an XY-chain has within the ceiling.
fn most_links(ceiling: Rating) -> usize {
    let fits = |&links: &usize| Technique::XyChain.with_claims(2 * links + 2).rating <= ceiling;
    (1..=MOST_LINKS).take_while(fits).count()
}

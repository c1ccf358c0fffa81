//! A quick proof that the rest of a solution needs no step above some ceiling.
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

use fearless_simd::{Simd, dispatch};

use super::Technique;
use super::position::Position;
use super::round::Grade;
use super::truth::Truth;
use crate::Backend;
use rivals::Rivals;

/// Longer chains than these prove hardly more.
const MOST_LINKS: usize = 12;

/// `true` proves that no step from here on is graded above `ceiling`, and `false` proves nothing.
/// Below the chains it doesn't try, since rating is as quick.
pub fn proves_at_most(
    backend: Backend,
    position: &Position,
    truth: &Truth,
    ceiling: Grade,
) -> bool {
    // The rungs before the chains have no step that is graded higher than any of those.
    let fits = |&links: &usize| Technique::XyChain.with_claims(2 * links + 2) <= ceiling;
    let most_links = (1..=MOST_LINKS).take_while(fits).count();
    most_links > 0
        && dispatch!(backend.0, simd => solves(Rivals::new(simd, position, truth), most_links))
}

#[inline(always)]
fn solves<S: Simd>(mut rivals: Rivals<S>, most_links: usize) -> bool {
    while !rivals.list.is_empty() {
        let has_moved = rivals.remove_by_singles()
            || rivals.remove_by_intersections()
            || chains::remove(&mut rivals, most_links);
        if !has_moved {
            return false;
        }
    }
    true
}

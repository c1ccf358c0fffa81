//! A player's next step, which is never harder than the puzzle.
//!
//! More knowledge can hide a pattern: a rectangle with a filled corner is no longer found, though
//! its argument holds as long as that corner is no given. But the givens' own steps always lead on.
//! The player knows all that comes before the first one that is news, so that one can be made.

use super::scale::Rating;
use super::step::Step;
use crate::{Puzzle, parts::Candidate};

/// The step for a `board` that agrees with the only solution of `givens`, as `ruled_out` does.
/// `is_open` tells the candidates that they leave. A full board has none.
pub fn next_step(
    givens: &Puzzle,
    board: &Puzzle,
    ruled_out: &[Candidate],
    is_open: impl Fn(&Candidate) -> bool,
) -> Option<Step> {
    let easiest = board.hint(ruled_out).ok()??;
    // Asking only whether the puzzle is easier spares an easy hint the cost of a hard rating.
    let is_fair = |step: &Step| {
        let easier = Rating::from_tenths(0)..=step.rating.just_below();
        givens.rate_within(easier).is_none()
    };
    Some(easiest).filter(is_fair).or_else(|| {
        givens.steps().ok()?.find_map(|mut step| {
            step.removals.retain(&is_open);
            let is_news = step.placement.iter().chain(&step.removals).any(&is_open);
            is_news.then_some(step)
        })
    })
}

//! Nishio: assume that a candidate is true, or false, and follow the hidden singles of its digit.
//! If they contradict each other, the assumption was wrong.

use super::dynamic_chains::Search;
use super::prelude::*;
use crate::rating::chains::{Frame, Node, Rules};

pub fn find(scene: &Scene, round: &mut Round) {
    let frame = Frame::new(scene.puzzle, scene.position);
    let mut search = Search::new(scene.position, &frame, Technique::Nishio, Rules::OneDigit);
    for node in Node::all(&frame.position) {
        if !scene
            .changes
            .digits
            .has(frame.own(node.is(true)).node.digit())
        {
            continue;
        }
        search.try_assumption(node.is(true), round);
        // Nothing follows from a false candidate without a strong link.
        let [_, houses @ ..] = node.groups();
        if houses
            .iter()
            .any(|group| group.slots(&frame.position).size() == 2)
        {
            search.try_assumption(node.is(false), round);
        }
    }
}

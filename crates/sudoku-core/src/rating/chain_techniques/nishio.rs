//! Nishio: assume that a candidate is true, or false, and follow the hidden singles of its digit.
//! If they contradict each other, the assumption was wrong.

use super::dynamic_chains::Search;
use super::prelude::*;
use crate::rating::chains::{Frame, Group, Node, Rules};

pub fn find(scene: &Scene, round: &mut Round) {
    let frame = Frame::new(scene.puzzle, scene.position);
    let mut search = Search::new(scene, &frame, Technique::Nishio, Rules::OneDigit);
    for node in Node::all(&frame.position) {
        let digit = frame.own(node.is(true)).node.digit();
        if !scene.changes.digits.has(digit) {
            continue;
        }
        search.try_assumption(node.is(true), round);
        // Nothing follows from a false candidate without a strong link.
        let [_, houses @ ..] = node.groups();
        let is_link = |group: &Group| group.slots(&frame.position).size() == 2;
        if houses.iter().any(is_link) {
            search.try_assumption(node.is(false), round);
        }
    }
}

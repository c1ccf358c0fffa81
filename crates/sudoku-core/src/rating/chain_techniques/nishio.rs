//! Nishio: assume that a candidate is true, or false, and follow the hidden singles of its digit.
//! If they contradict each other, the assumption was wrong.

use super::dynamic_chains::Search;
use super::prelude::*;
use crate::rating::chains::{Frame, Group, Node, Rules};

pub fn find(scene: &Scene, round: &mut Round) {
    let (places, changed) = (&scene.position.marks, scene.changed());
    let mut wrong = Marks::NONE;
    for digit in (0..9).filter(|&digit| changed[digit] != 0) {
        wrong[digit] = refuted(places[digit], scene.truth().marks[digit]);
    }
    if wrong.is_empty() {
        return;
    }
    // The order of work decides only how long the chains are.
    let frame = Frame::new(scene.puzzle, scene.position);
    let mut search = Search::new(scene, &frame, Technique::Nishio, Rules::OneDigit);
    let is_wrong = |node: Node| {
        let own = frame.own(node.is(true)).node;
        wrong[own.digit()].has(own.cell())
    };
    for node in Node::all(&frame.position) {
        // A false candidate does no more than the other end of one of its strong links.
        let [_, houses @ ..] = node.groups();
        let is_link = |group: &&Group| group.slots(&frame.position).size() == 2;
        let mut ends = (houses.iter().filter(is_link)).flat_map(|it| it.members(&frame.position));
        if is_wrong(node) {
            search.try_assumption(node.is(true), round);
        } else if ends.any(is_wrong) {
            search.try_assumption(node.is(false), round);
        }
    }
}

/// Those of a digit's `places` from which hidden singles lead to a house without any.
fn refuted(places: Cells, solution: Cells) -> Cells {
    let (mut untried, mut refuted) = (places & !solution, 0);
    while untried != 0 {
        let assumed: Cells = 1 << untried.lowest();
        let (mut left, mut placed, mut singles) = (places, 0, assumed);
        while singles != 0 {
            placed |= singles;
            left &= !seeing(singles).0;
            singles = hidden_singles(left) & !placed;
        }
        if Kind::ALL
            .iter()
            .all(|kind| kind.having(left) == kind.having(places))
        {
            // Whatever it forces leads to no more than it does.
            untried &= !placed;
        } else {
            (untried, refuted) = (untried & !assumed, refuted | assumed);
        }
    }
    refuted
}

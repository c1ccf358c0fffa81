//! Direct pointing and claiming: an intersection leaves its digit one place in a house parallel
//! to its base. Only that digit is placed, as by a player who keeps no pencil marks.

use super::intersection;
use super::prelude::*;

pub fn find(
    &Scene {
        position, leads, ..
    }: &Scene,
    round: &mut Round,
) {
    intersection::each(position, leads.intersections, |found| {
        let (kind, technique) = match found.base.index() / 9 {
            0 => (Kind::Box, Technique::DirectPointing),
            1 => (Kind::Row, Technique::DirectClaiming),
            _ => (Kind::Column, Technique::DirectClaiming),
        };
        // Hidden singles come first, so any that shows up now is the intersection's doing.
        let singles = kind.alone(position.marks[found.digit] & !found.cover.cells());
        round.place(technique.grade(), found.digit, singles, |cell| {
            let (house, only) = (kind.house_of(cell), say::cell(cell));
            let fact = found.describe();
            let reason = format!("{fact}, which leaves it only {only} in {house}");
            Why::new(found.cells(position) | 1 << cell, reason)
        });
    });
}

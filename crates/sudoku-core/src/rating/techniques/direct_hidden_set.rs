//! Direct hidden pair and triple: a hidden set leaves another digit one place in its house. Only
//! that digit is placed, as by a player who keeps no pencil marks.

use super::locked_set::{HIDDEN, LockedSet};
use super::prelude::*;

pub fn find<const N: usize>(scene: &Scene, round: &mut Round) {
    let (position, leads) = (scene.position, scene.leads);
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriple][N - 2];
    for house in House::among(leads.sets).filter(|&house| position.blanks_in(house) > N) {
        let spots = position.spots_in(house);
        subsets::tight(spots, N, |digits, taken| {
            for digit in (0..9).filter(|&digit| (spots[digit] & !taken).size() == 1) {
                let single = house.cells_at(spots[digit] & !taken);
                round.place(technique.grade(), digit, single, |cell| {
                    let set = LockedSet::<HIDDEN>::new(house, digits, taken);
                    let (cell, digit) = (say::cell(cell), say::digit(digit));
                    let reason =
                        format!("{}, which leaves only {cell} for {digit}", set.describe());
                    Why::new(set.cells | single, reason)
                });
            }
        });
    }
}

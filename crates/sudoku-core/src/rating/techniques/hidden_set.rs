//! Hidden pair, triple and quad: when N digits have only N places in a house, those cells hold
//! no other digit.

use super::prelude::*;
use Technique::{HiddenPair, HiddenQuad, HiddenTriple};

pub struct HiddenSet {
    pub house: House,
    pub digits: Nine,
    pub cells: Cells,
}

impl HiddenSet {
    pub fn lock(&self) -> Lock {
        Lock {
            base: Marks::of(self.digits, self.house.cells()),
            cover: Marks::of(ALL_NINE, self.cells),
        }
    }

    pub fn describe(&self) -> String {
        let digits = say::digits(self.digits, "and");
        let cells = say::cells(self.cells, "and");
        format!("in {}, {digits} fit only in {cells}", self.house)
    }
}

pub fn find<const N: usize>(scene: &Scene, round: &mut Round) {
    let (position, changes) = (scene.position, scene.changes);
    let technique = [HiddenPair, HiddenTriple, HiddenQuad][N - 2];
    each::<N>(position, changes.houses, |set| {
        round.remove(position, technique.grade(), set.lock().excluded(), || {
            let reason = format!("{}, which leaves no room for other digits", set.describe());
            Why::new(set.cells, reason)
        });
    });
}

/// Visits the hidden sets of these houses, unless the other blanks are a naked set no larger.
#[inline]
pub fn each<const N: usize>(position: &Position, houses: Houses, mut visit: impl FnMut(HiddenSet)) {
    for house in House::among(houses).filter(|&house| position.blanks_in(house) > 2 * N) {
        subsets::tight(position.spots_in(house), N, |digits, spots| {
            visit(HiddenSet {
                house,
                digits,
                cells: house.cells_at(spots),
            });
        });
    }
}

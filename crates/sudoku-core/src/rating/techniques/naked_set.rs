//! Naked pair, triple and quad: when N cells of a house have only N digits between them, the
//! rest of the house holds none of those.

use super::prelude::*;
use Technique::{NakedPair, NakedQuad, NakedTriple};

pub struct NakedSet {
    pub house: House,
    pub digits: Nine,
    pub cells: Cells,
}

impl NakedSet {
    pub fn lock(&self) -> Lock {
        Lock {
            base: Marks::of(ALL_NINE, self.cells),
            cover: Marks::of(self.digits, self.house.cells()),
        }
    }

    pub fn describe(&self) -> String {
        let digits = say::digits(self.digits, "and");
        let cells = say::cells(self.cells, "and");
        format!("in {}, {cells} must share {digits}", self.house)
    }
}

pub fn find<const N: usize>(scene: &Scene, round: &mut Round) {
    let (position, changes) = (scene.position, scene.changes);
    let technique = [NakedPair, NakedTriple, NakedQuad][N - 2];
    each::<N>(position, changes.houses, |set| {
        round.remove(position, technique.grade(), set.lock().excluded(), || {
            let reason = format!("{}, so its other cells cannot hold them", set.describe());
            Why::new(set.cells, reason)
        });
    });
}

/// Visits the naked sets of these houses, unless the other blanks are a smaller hidden set.
#[inline]
pub fn each<const N: usize>(position: &Position, houses: Houses, mut visit: impl FnMut(NakedSet)) {
    for house in House::among(houses).filter(|&house| position.blanks_in(house) >= 2 * N) {
        subsets::tight(&position.digits_in(house), N, |spots, digits| {
            visit(NakedSet {
                house,
                digits,
                cells: house.cells_at(spots),
            });
        });
    }
}

//! Pairs, triples and quads, where N cells of a house must hold N digits.
//!
//! In a **naked** set the cells have no other digits, so the rest of the house holds none of those.
//! In a **hidden** set the digits have no other places, so the cells hold no other digit.

use super::prelude::*;
use Technique::*;

pub const NAKED: bool = false;
pub const HIDDEN: bool = true;

pub struct LockedSet<const IS_HIDDEN: bool> {
    house: House,
    digits: Nine,
    pub cells: Cells,
}

impl<const IS_HIDDEN: bool> LockedSet<IS_HIDDEN> {
    #[inline]
    pub fn new(house: House, digits: Nine, spots: Nine) -> Self {
        Self {
            house,
            digits,
            cells: house.cells_at(spots),
        }
    }

    pub fn lock(&self) -> Lock {
        let cells = Marks::of(ALL_NINE, self.cells);
        let digits = Marks::of(self.digits, self.house.cells());
        let (base, cover) = match IS_HIDDEN {
            NAKED => (cells, digits),
            HIDDEN => (digits, cells),
        };
        Lock { base, cover }
    }

    pub fn describe(&self) -> String {
        let digits = say::digits(self.digits, "and");
        let cells = say::cells(self.cells, "and");
        match IS_HIDDEN {
            NAKED => format!("in {}, {cells} must share {digits}", self.house),
            HIDDEN => format!("in {}, {digits} fit only in {cells}", self.house),
        }
    }
}

pub fn find<const IS_HIDDEN: bool, const N: usize>(scene: &Scene, round: &mut Round) {
    let (technique, so) = match IS_HIDDEN {
        NAKED => (
            [NakedPair, NakedTriple, NakedQuad][N - 2],
            "so its other cells cannot hold them",
        ),
        HIDDEN => (
            [HiddenPair, HiddenTriple, HiddenQuad][N - 2],
            "which leaves no room for other digits",
        ),
    };
    let position = scene.position;
    each::<IS_HIDDEN, N>(position, scene.leads.sets, |set| {
        round.remove(position, technique.grade(), set.lock().excluded(), || {
            Why::new(set.cells, format!("{}, {so}", set.describe()))
        });
    });
}

/// Visits the sets of these houses, unless the other blanks are an easier set of the other kind.
#[inline]
pub fn each<const IS_HIDDEN: bool, const N: usize>(
    position: &Position,
    houses: Houses,
    mut visit: impl FnMut(LockedSet<IS_HIDDEN>),
) {
    let fewest_blanks = 2 * N + usize::from(IS_HIDDEN);
    for house in House::among(houses).filter(|&house| position.blanks_in(house) >= fewest_blanks) {
        let mut visit = |digits, spots| visit(LockedSet::new(house, digits, spots));
        match IS_HIDDEN {
            NAKED => subsets::tight(&position.digits_in(house), N, |at, digits| {
                visit(digits, at)
            }),
            HIDDEN => subsets::tight(position.spots_in(house), N, visit),
        }
    }
}

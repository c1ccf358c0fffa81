//! X-wing, swordfish and jellyfish: when a digit's places in N rows lie in N columns, it is
//! nowhere else in those columns. The same goes with rows and columns exchanged.

use super::prelude::*;

pub struct Fish {
    digit: usize,
    bases: Houses,
    covers: Houses,
}

impl Fish {
    pub fn lock(&self) -> Lock {
        let marks = |houses| {
            let cells = House::among(houses).fold(0, |cells, house| cells | house.cells());
            Marks::of(1 << self.digit, cells)
        };
        Lock {
            base: marks(self.bases),
            cover: marks(self.covers),
        }
    }

    pub fn describe(&self) -> String {
        let list = |houses| say::list(House::among(houses), "and");
        let (digit, bases, covers) = (say::digit(self.digit), list(self.bases), list(self.covers));
        format!("the {digit}s of {bases} must be in {covers}")
    }
}

pub fn find<const N: usize>(scene: &Scene, round: &mut Round) {
    let position = scene.position;
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][N - 2];
    each::<N>(position, scene.leads.fish, |fish| {
        let lock = fish.lock();
        round.remove(position, technique.grade(), lock.excluded(), || {
            let reason = format!("{}, so the rest of those cannot hold it", fish.describe());
            Why::new((lock.base & position.marks).cells(), reason)
        });
    });
}

/// Visits the fish of these digits, unless the other lines are a smaller fish.
#[inline]
pub fn each<const N: usize>(position: &Position, digits: Nine, mut visit: impl FnMut(Fish)) {
    const ROWS: usize = 9;
    const COLUMNS: usize = 18;
    for digit in digits.ones() {
        for (base, cover) in [(ROWS, COLUMNS), (COLUMNS, ROWS)] {
            let lines =
                core::array::from_fn(|line| position.spots_in(House::new(base + line))[digit]);
            if lines.iter().fold(0, |all, spots| all | spots).size() < 2 * N {
                break;
            }
            subsets::tight(&lines, N, |bases, covers| {
                visit(Fish {
                    digit,
                    bases: Houses::from(bases) << base,
                    covers: Houses::from(covers) << cover,
                });
            });
        }
    }
}

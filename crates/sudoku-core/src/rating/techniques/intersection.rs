//! Pointing and claiming: when a digit's places in one house all lie in another, it cannot be
//! anywhere else in that other house. Pointing starts from a box, and claiming from a line.

use super::prelude::*;

pub struct Intersection {
    pub digit: usize,
    pub base: House,
    pub cover: House,
}

impl Intersection {
    pub fn technique(&self) -> Technique {
        if BOXES.has(self.base.index()) {
            Technique::Pointing
        } else {
            Technique::Claiming
        }
    }

    pub fn lock(&self) -> Lock {
        let marks = |house: House| Marks::of(1 << self.digit, house.cells());
        Lock {
            base: marks(self.base),
            cover: marks(self.cover),
        }
    }

    pub fn cells(&self, position: &Position) -> Cells {
        position.marks[self.digit] & self.base.cells()
    }

    pub fn describe(&self) -> String {
        let digit = say::digit(self.digit);
        format!("the {digit} of {} must be in {}", self.base, self.cover)
    }
}

pub fn find_pointing(scene: &Scene, round: &mut Round) {
    find(scene, Technique::Pointing, round);
}

pub fn find_claiming(scene: &Scene, round: &mut Round) {
    find(scene, Technique::Claiming, round);
}

fn find(scene: &Scene, technique: Technique, round: &mut Round) {
    let position = scene.position;
    each(position, scene.leads.intersections, |found| {
        if found.technique() == technique {
            round.remove(position, technique.grade(), found.lock().excluded(), || {
                let (fact, cover) = (found.describe(), found.cover);
                let reason = format!("{fact}, so the rest of {cover} cannot hold it");
                Why::new(found.cells(position), reason)
            });
        }
    });
}

/// The digits that [`each`] would visit, from the tables: those of a triad that are in the rest of
/// its box or of its line, and not in both.
pub fn digits(position: &Position) -> Nine {
    let (mut rows, mut columns) = ([[0; 9]; 3], [[0; 9]; 3]);
    for third in 0..3 {
        for line in 0..9 {
            let triad = |first: usize, step: usize| {
                (0..3).fold(0, |all, nth| all | position.digits(first + nth * step))
            };
            rows[third][line] = triad(9 * line + 3 * third, 1);
            columns[third][line] = triad(27 * third + line, 9);
        }
    }
    let alone = |[a, b, c]: [Nine; 3]| [a & !(b | c), b & !(a | c), c & !(a | b)];
    let mut digits = 0;
    for triads in [rows, columns] {
        for first in [0, 3, 6] {
            let in_box = |at: usize| alone([0, 1, 2].map(|line| triads[at][first + line]));
            let in_box = [in_box(0), in_box(1), in_box(2)];
            for line in 0..3 {
                let [left, middle, right] = &triads;
                let in_line = alone([
                    left[first + line],
                    middle[first + line],
                    right[first + line],
                ]);
                digits |= (0..3).fold(0, |all, third| all | in_box[third][line] ^ in_line[third]);
            }
        }
    }
    digits
}

/// Visits each intersection of these digits that removes a candidate.
///
/// A box and a line share three cells, a triad. With each triad folded onto its first cell, an
/// intersection is a triad that is alone in one of its two houses and not in the other.
#[inline]
pub fn each(position: &Position, digits: Nine, mut visit: impl FnMut(Intersection)) {
    const ACROSS: Cells = 0o111_111_111_111_111_111_111_111_111;
    const DOWN: Cells = 0o777_000_000_777_000_000_777;
    for digit in digits.ones() {
        let places = position.marks[digit];
        for (line, step, firsts) in [(Kind::Row, 1, ACROSS), (Kind::Column, 9, DOWN)] {
            let triads = any(places, step) & firsts;
            let pointing = Kind::Box.alone(triads);
            for first in ((pointing ^ line.alone(triads)) & two(places, step)).ones() {
                let (block, line) = (Kind::Box.house_of(first), line.house_of(first));
                let (base, cover) = if pointing.has(first) {
                    (block, line)
                } else {
                    (line, block)
                };
                visit(Intersection { digit, base, cover });
            }
        }
    }
}

//! Bivalue universal grave.
//!
//! If each blank cell had two candidates, and each missing digit two places in each house, then
//! taking the other candidate everywhere would turn one solution into a second. So when a few
//! extra candidates are all that keeps the board from that state, one of them is true.

use super::prelude::*;

pub fn find(&Scene { position, .. }: &Scene, round: &mut Round) {
    let Some(extras) = extras(position) else {
        return;
    };
    let cells = extras.cells();
    let digits = cells
        .ones()
        .fold(0, |digits, cell| digits | extras.at(cell));
    let grave = Grave {
        position,
        extras,
        cells,
        digits,
    };
    if !cells.has_several() {
        let excluded = Marks::of(ALL_NINE & !digits, cells);
        return grave.offer(round, 0, excluded, || {
            format!("{} holds no other digit", say::cells(cells, "or"))
        });
    }
    if !digits.has_several() {
        let excluded = Marks::of(digits, common_peers(cells));
        grave.offer(round, 1, excluded, || {
            let (digit, cells) = (say::digits(digits, ""), say::cells(cells, "and"));
            format!("no cell that sees {cells} is {digit}")
        });
    }
    for house in House::holding(cells) {
        if cells.size() == 2 {
            grave.locked_digit(house, round);
        }
        if digits.has_several() {
            grave.naked_sets(house, round);
        }
    }
}

/// The candidates without which the board is a grave, if they stand out: each is the one place
/// with more than two candidates that its digit has in a house where it has more than two places.
fn extras(position: &Position) -> Option<Marks> {
    let crowded = position.blanks & !position.cells_with(2);
    let mut extras = Marks::NONE;
    for cell in crowded.ones() {
        let mut kept = position.digits(cell);
        for digit in kept.ones() {
            let stands_out = seats(cell).iter().fold(false, |any, (house, _)| {
                let suspects = position.marks[digit] & house.cells() & crowded;
                any | (suspects == 1 << cell) & (position.spots_in(*house)[digit].size() > 2)
            });
            extras[digit] |= Cells::from(stands_out) << cell;
            kept ^= Nine::from(stands_out) << digit;
        }
        if kept.size() != 2 {
            return None;
        }
    }
    let rest = position.marks.without(extras);
    let in_twos = |places: &Cells| {
        House::among(BOXES | LINES).all(|house| matches!((places & house.cells()).size(), 0 | 2))
    };
    rest.0.iter().all(in_twos).then_some(extras)
}

struct Grave<'a> {
    position: &'a Position,
    extras: Marks,
    /// The cells and the digits of the extra candidates.
    cells: Cells,
    digits: Nine,
}

impl Grave<'_> {
    /// If one of two cells holds an extra and one a digit that they share, nothing else fits.
    fn locked_digit(&self, house: House, round: &mut Round) {
        let shared = self.position.shared(ALL_NINE & !self.digits, self.cells);
        if shared.size() == 1 {
            let excluded = Marks::of(ALL_NINE & !shared, self.cells).without(self.extras);
            self.offer(round, 1, excluded, || {
                let digit = say::digits(shared, "");
                format!("one of these holds, and the other cell has the {digit} of {house}")
            });
        }
    }

    /// The cells act as one that has all the extra digits, and can join a naked set.
    fn naked_sets(&self, house: House, round: &mut Round) {
        let sets = self.position.digits_in(house);
        let others = subsets::sized(&sets, 2) & !house.spots_of(self.cells);
        for size in 2..=5 {
            let mut visit = |spots, digits: Nine| {
                if self.digits & !digits == 0 {
                    let cells = house.cells_at(spots);
                    let excluded = Marks::of(digits, house.cells() & !cells & !self.cells);
                    self.offer(round, size, excluded, || {
                        let (digits, cells) =
                            (say::digits(digits, "and"), say::cells(cells, "and"));
                        let shares = format!("shares {digits} with {cells} in {house}");
                        format!("one of these holds, and its cell {shares}")
                    });
                }
            };
            subsets::extend(&sets, others, (0, 0), size - 1, size, &mut visit);
        }
    }

    fn offer(&self, round: &mut Round, tenths: usize, excluded: Marks, so: impl Fn() -> String) {
        round.remove(self.position, Technique::Bug.plus(tenths), excluded, || {
            let claim = |(cell, digit)| format!("{}={}", say::cell(cell), say::digit(digit));
            let extras = say::list(self.extras.iter().map(claim), "or");
            let reason = format!(
                "unless {extras}, every cell would have two candidates and every digit two places \
                 in a house, and solutions would come in pairs; so {}",
                so()
            );
            Why::new(self.cells, reason)
        });
    }
}

//! Unique rectangles and loops.
//!
//! Take blank cells that all have the candidates x and y, coloured so that each house they touch
//! holds one of each colour. If they held only x and y, the two could be swapped for a second
//! solution. So one of them holds another digit, and the cells that can are the loop's exits.

use super::prelude::*;

pub fn find(&Scene { position, .. }: &Scene, round: &mut Round) {
    let pairs = position.cells_with(2);
    for start in pairs.ones() {
        let digits = position.digits(start);
        let both = digits
            .ones()
            .fold(ALL_CELLS, |cells, digit| cells & position.marks[digit]);
        // Each loop is found once, from its first cell that is not an exit.
        let mut allowed = both & !(pairs & ((1 << start) - 1));
        // Each cell of a loop has company in all its houses.
        for _ in 0..2 {
            allowed &= !hidden_singles(allowed);
        }
        if !allowed.has(start) {
            continue;
        }
        let empty = Loop {
            position,
            digits,
            cells: 0,
            exits: 0,
            extras: 0,
            houses: [0; 2],
        };
        empty.with(start, 0).close(allowed, round);
    }
}

#[derive(Clone, Copy)]
struct Loop<'a> {
    position: &'a Position,
    /// x and y.
    digits: Nine,
    cells: Cells,
    exits: Cells,
    /// The exits' other candidates.
    extras: Nine,
    /// The houses that have a cell of each colour.
    houses: [Houses; 2],
}

fn houses_of(cell: usize) -> Houses {
    seats(cell)
        .iter()
        .fold(0, |houses, (house, _)| houses | 1 << house.index())
}

impl Loop<'_> {
    fn with(mut self, cell: usize, colour: usize) -> Self {
        let extras = self.position.digits(cell) & !self.digits;
        self.cells |= 1 << cell;
        self.exits |= Cells::from(extras != 0) << cell;
        self.extras |= extras;
        self.houses[colour] |= houses_of(cell);
        self
    }

    /// Tries each way to give a second cell to the first house that has only one.
    fn close(&self, allowed: Cells, round: &mut Round) {
        let unpaired = self.houses[0] ^ self.houses[1];
        let Some(house) = House::among(unpaired).next() else {
            return self.conclude(round);
        };
        let colour = usize::from(self.houses[0].has(house.index()));
        for cell in (allowed & house.cells() & !self.cells).ones() {
            if houses_of(cell) & self.houses[colour] == 0 {
                let longer = self.with(cell, colour);
                if !longer.extras.has_several() || longer.exits.size() <= 2 {
                    longer.close(allowed, round);
                }
            }
        }
    }

    fn conclude(&self, round: &mut Round) {
        let (exits, extras) = (self.exits, self.extras);
        if !exits.has_several() {
            let excluded = Marks::of(self.digits, exits);
            return self.offer(round, 0, excluded, || {
                format!("{} holds another digit", say::cells(exits, "or"))
            });
        }
        if !extras.has_several() {
            self.offer(round, 0, Marks::of(extras, common_peers(exits)), || {
                let (cells, extra) = (say::cells(exits, "or"), say::digits(extras, ""));
                format!("{cells} is {extra}, and no cell that sees them all is")
            });
        }
        for house in House::holding(exits).filter(|_| exits.size() == 2) {
            self.locked_digit(house, round);
            if extras.has_several() {
                self.naked_sets(house, round);
                self.hidden_sets(house, round);
            }
        }
    }

    /// If one of two exits must be x, the other cannot be y.
    fn locked_digit(&self, house: House, round: &mut Round) {
        for digit in self.digits.ones() {
            if self.position.marks[digit] & house.cells() == self.exits {
                let other = self.digits & !(1 << digit);
                self.offer(round, 0, Marks::of(other, self.exits), || {
                    let (cells, other) = (say::cells(self.exits, "or"), say::digits(other, ""));
                    let digit = say::digit(digit);
                    format!("as the {digit} of {house} is in {cells}, neither is {other}")
                });
            }
        }
    }

    /// Two exits act as one cell that has their extra candidates, and can join a naked set.
    fn naked_sets(&self, house: House, round: &mut Round) {
        let sets = self.position.digits_in(house);
        let in_both = self.position.shared(self.extras, self.exits);
        for size in self.extras.size()..=self.position.blanks_in(house) / 2 {
            let others = subsets::sized(&sets, size) & !house.spots_of(self.exits);
            let mut visit = |spots: Nine, digits| {
                if spots.ones().fold(in_both, |all, spot| all | sets[spot]) != digits {
                    return;
                }
                let cells = house.cells_at(spots);
                let excluded = Marks::of(digits, house.cells() & !cells & !self.exits);
                self.offer(round, size - 1, excluded, || {
                    let (exits, cells) = (say::cells(self.exits, "or"), say::cells(cells, "and"));
                    let digits = say::digits(digits, "and");
                    format!("in {house}, one of {exits} shares {digits} with {cells}")
                });
            };
            subsets::extend(&sets, others, (0, self.extras), size - 1, size, &mut visit);
        }
    }

    /// Two exits have room for only one of x and y, and so count as one cell of a hidden set.
    fn hidden_sets(&self, house: House, round: &mut Round) {
        let exits = house.spots_of(self.exits);
        let sets = self.position.spots_in(house);
        let pair_spots = self.digits.ones().fold(0, |all, digit| all | sets[digit]);
        for size in self.extras.size()..self.position.blanks_in(house).div_ceil(2) {
            let others = subsets::sized(sets, size) & !self.digits & !self.extras;
            let start = (self.digits, pair_spots & !exits);
            let mut visit = |digits: Nine, spots| {
                let cells = house.cells_at(spots);
                let excluded = Marks::of(ALL_NINE & !digits, cells);
                self.offer(round, size - 2, excluded, || {
                    let (exits, cells) = (say::cells(self.exits, "or"), say::cells(cells, "and"));
                    let digits = say::digits(digits, "and");
                    format!("in {house}, {digits} must fill {cells} and one of {exits}")
                });
            };
            subsets::extend(sets, others, start, size - 2, size - 1, &mut visit);
        }
    }

    fn offer(&self, round: &mut Round, tenths: usize, excluded: Marks, so: impl Fn() -> String) {
        let grade = match self.cells.size() {
            4 => Technique::UniqueRectangle.plus(tenths),
            6 => Technique::UniqueLoop.plus(tenths),
            8 => Technique::UniqueLoop.plus(1 + tenths),
            _ => Technique::UniqueLoop.plus(4 + tenths),
        };
        if !grade.technique.ratings().contains(&grade.rating) {
            return;
        }
        round.remove(self.position, grade, excluded, || {
            let cells = say::cells(self.cells, "and");
            let digits = say::digits(self.digits, "and");
            let danger = format!("with only {digits} in {cells} there would be two solutions");
            Why::new(self.cells, format!("{danger}, so {}", so()))
        });
    }
}

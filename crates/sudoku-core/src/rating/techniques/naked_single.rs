//! Naked single: a cell with one candidate left holds it.

use super::prelude::*;

pub fn find(&Scene { position, .. }: &Scene, round: &mut Round) {
    let singles = position.cells_with(1);
    for digit in 0..9 {
        let cells = singles & position.marks[digit];
        round.place(Technique::NakedSingle.grade(), digit, cells, |cell| {
            let (name, digit) = (say::cell(cell).name(), say::digit(digit).name());
            let reason = say::join([digit, " is the only candidate left in ", name]);
            Why::new(1 << cell, reason)
        });
    }
}

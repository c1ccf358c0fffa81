//! Last cell: a house with one blank cell lacks one digit.

use super::prelude::*;

pub fn find(&Scene { position, .. }: &Scene, round: &mut Round) {
    let blanks = position.blanks;
    let last = hidden_singles(blanks);
    if last == 0 {
        return;
    }
    for digit in 0..9 {
        let cells = last & position.marks[digit];
        round.place(Technique::LastCell.grade(), digit, cells, |cell| {
            let mut houses = House::holding(1 << cell);
            let house = houses.find(|house| !(blanks & house.cells()).has_several());
            let house = house.unwrap_or(Kind::Box.house_of(cell));
            let (cell, digit) = (say::cell(cell).name(), say::digit(digit).name());
            let ([kind, number], is_last) = (house.words(), " is the last blank cell of ");
            let reason = say::join([cell, is_last, kind, number, ", which lacks only ", digit]);
            Why::new(house.cells(), reason)
        });
    }
}

//! Hidden single: a digit with one place left in a house goes there.

use super::prelude::*;

pub fn find_in_boxes(scene: &Scene, round: &mut Round) {
    find(scene, Kind::Box, Technique::HiddenSingleInBox, round);
}

pub fn find_in_lines(scene: &Scene, round: &mut Round) {
    find(scene, Kind::Row, Technique::HiddenSingleInLine, round);
    find(scene, Kind::Column, Technique::HiddenSingleInLine, round);
}

#[inline(always)]
fn find(&Scene { position, .. }: &Scene, kind: Kind, technique: Technique, round: &mut Round) {
    for digit in 0..9 {
        let cells = kind.alone(position.marks[digit]);
        round.place(technique.grade(), digit, cells, |cell| {
            let house = kind.house_of(cell);
            let (cell, digit) = (say::cell(cell).name(), say::digit(digit).name());
            let [kind, number] = house.words();
            let reason = say::join([cell, " is the only place for ", digit, " in ", kind, number]);
            Why::new(house.cells(), reason)
        });
    }
}

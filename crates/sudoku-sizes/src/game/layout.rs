//! What a board's rules ask of its cells. No other file of the game knows a row or a box.

use alloc::{format, string::String, vec, vec::Vec};
use core::fmt;

use crate::variant::Part;
use crate::{Board, Rules};

/// A set of digits, in which bit `d` stands for `d`.
pub(super) type Digits = u32;

pub(super) fn each(digits: Digits) -> impl Iterator<Item = u8> + Clone {
    let rests = core::iter::successors(Some(digits), |rest| Some(rest & rest.wrapping_sub(1)));
    (rests.take_while(|&rest| rest != 0)).map(|rest| rest.trailing_zeros() as u8)
}

/// Cells that hold every digit once. It prints as `row 3`.
pub(super) struct House {
    pub(super) kind: &'static str,
    name: String,
    pub(super) cells: Vec<usize>,
    /// Whether it is a box, or a region in place of one.
    pub(super) is_box: bool,
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

pub(super) struct Layout {
    /// The boxes or regions come first, since singles are easiest to see there.
    pub(super) houses: Vec<House>,
    /// For each cell, the places of its houses in that list.
    pub(super) houses_of: Vec<Vec<usize>>,
    pub(super) parts: Vec<Part>,
    /// For each part, its cells.
    pub(super) cells_of: Vec<Vec<usize>>,
    /// For each cell, the places of its parts.
    pub(super) parts_of: Vec<Vec<usize>>,
}

impl Layout {
    pub(super) fn new(rules: &Rules) -> Self {
        let (size, side) = (rules.size(), rules.size().side());
        let (regions, parts) = (rules.marks().regions(size), rules.marks().parts(size));
        let cells_of = Vec::from_iter(parts.iter().map(Part::cells));
        let first = if rules.has_regions() { "region" } else { "box" };
        let mut houses = Vec::new();
        for (nth, kind) in [first, "row", "column"].into_iter().enumerate() {
            let mut lists = vec![Vec::new(); side];
            for (cell, &region) in regions.iter().enumerate() {
                lists[[region, cell / side, cell % side][nth]].push(cell);
            }
            houses.extend((1..).zip(lists).map(|(number, cells)| House {
                kind,
                name: format!("{kind} {number}"),
                cells,
                is_box: nth == 0,
            }));
        }
        for (part, cells) in parts.iter().zip(&cells_of) {
            if part.has_no_repeats() && cells.len() == side {
                let [first, last] = [cells[0], cells[side - 1]].map(|cell| size.name_of(cell));
                houses.push(House {
                    kind: part.key(),
                    name: format!("the {} from {first} to {last}", part.key()),
                    cells: cells.clone(),
                    is_box: false,
                });
            }
        }
        Self {
            houses_of: by_cell(houses.iter().map(|house| &house.cells), size.cells()),
            parts_of: by_cell(cells_of.iter(), size.cells()),
            houses,
            parts,
            cells_of,
        }
    }

    /// The cells that a mark forbids to equal this one.
    pub(super) fn kept_apart(&self, cell: usize) -> impl Iterator<Item = usize> {
        let parts = self.parts_of[cell].iter();
        let parts = parts.filter(|&&part| self.parts[part].has_no_repeats());
        (parts.flat_map(|&part| &self.cells_of[part]).copied()).filter(move |&it| it != cell)
    }

    /// The digits that a cell may hold without repeating one, if it is blank.
    pub(super) fn unseen(&self, board: &Board, cell: usize) -> Digits {
        if board.cells[cell] != 0 {
            return 0;
        }
        let housed = (self.houses_of[cell].iter()).flat_map(|&house| &self.houses[house].cells);
        let all = (2 << board.size().side()) - 2;
        (housed.copied().chain(self.kept_apart(cell)))
            .fold(all, |free, other| free & !(1 << board.cells[other]))
    }

    /// The digits that would clash with nothing in a cell, if it is blank.
    pub(super) fn allowed(&self, board: &Board, cell: usize) -> Digits {
        let mut allowed = self.unseen(board, cell);
        for &part in &self.parts_of[cell] {
            // A clash that is there already isn't this cell's.
            let mut tried = *board;
            while let Some(culprits) = self.culprits(part, &tried) {
                culprits.into_iter().for_each(|it| tried.cells[it] = 0);
            }
            for digit in each(allowed) {
                tried.cells[cell] = digit;
                allowed &= !(Digits::from(self.parts[part].is_broken_by(tried.cells())) << digit);
            }
        }
        allowed
    }

    /// If a part is broken, some cells whose digits are all needed to break it.
    pub(super) fn culprits(&self, part: usize, board: &Board) -> Option<Vec<usize>> {
        let (mut fewer, mut cells) = (*board, self.cells_of[part].clone());
        let is_broken = |board: &Board| self.parts[part].is_broken_by(board.cells());
        is_broken(board).then(|| {
            cells.retain(|&cell| {
                fewer.cells[cell] = 0;
                let is_needed = !is_broken(&fewer);
                fewer.cells[cell] = if is_needed { board.cells[cell] } else { 0 };
                is_needed
            });
            cells
        })
    }
}

fn by_cell<'a>(lists: impl Iterator<Item = &'a Vec<usize>>, cells: usize) -> Vec<Vec<usize>> {
    let mut places = vec![Vec::new(); cells];
    for (place, list) in lists.enumerate() {
        list.iter().for_each(|&cell| places[cell].push(place));
    }
    places
}

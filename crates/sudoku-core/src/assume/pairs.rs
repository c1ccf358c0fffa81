//! Naked pairs, hidden pairs and X-wings in every lane.
//!
//! They are one rule on a table: two rows that have entries in only the same two columns take
//! those columns. A house is a table of cells and digits, and a digit one of rows and columns. The
//! rule holds for each table and for its transpose.

use super::lanes::Lanes;
use super::pencil::{Mark, Pencil, mark};
use super::truth::{Tally, Truths};
use crate::bits::Bits;
use crate::parts::HOUSES;

/// Applies the rule once to each table, and says whether that struck anything in a living lane.
#[inline(always)]
pub(super) fn round(start: &Pencil, truths: &mut Truths, alive: Lanes) -> bool {
    let mut changed = Lanes::NONE;
    for table in 0..36 {
        let (mut marks, mut entries) = ([[[0; 9]; 9]; 2], [[0u16; 9]; 2]);
        for row in 0..9 {
            for column in 0..9 {
                let (cell, digit) = match HOUSES.get(table) {
                    Some(house) => (house[row].into(), column),
                    None => (9 * row + column, table - 27),
                };
                let is_open = u16::from(start.0[cell].has_several() & start.0[cell].has(digit));
                [marks[0][row][column], marks[1][column][row]] = [mark(cell, digit); 2];
                entries[0][row] |= is_open << column;
                entries[1][column] |= is_open << row;
            }
        }
        for side in 0..2 {
            let (rows, columns) = (entries[side], entries[1 - side]);
            changed |= take_pairs(&marks[side], [rows, columns], truths, alive);
        }
    }
    changed != Lanes::NONE
}

/// Returns the lanes that changed. `rows` has for each row the columns in which it has an entry,
/// and `columns` the other way round.
#[inline(always)]
fn take_pairs(
    marks: &[[Mark; 9]; 9],
    [rows, columns]: [[u16; 9]; 2],
    truths: &mut Truths,
    alive: Lanes,
) -> Lanes {
    let (mut has_two, mut earlier, mut changed) = ([Lanes::NONE; 9], 0u16, Lanes::NONE);
    for row in (0..9).filter(|&row| rows[row] != 0) {
        let mut left = Tally::ZERO;
        for column in rows[row].ones() {
            left.add(!truths[marks[row][column]].struck);
        }
        has_two[row] = alive & left.more_than(1) & !left.more_than(2);
        for other in earlier.ones() {
            let shared = rows[row] & rows[other];
            let mut pair = has_two[row] & has_two[other];
            if !shared.has_several() || pair == Lanes::NONE {
                continue;
            }
            let mut in_both = Tally::ZERO;
            for column in shared.ones() {
                let [a, b] = [marks[row][column], marks[other][column]];
                in_both.add(!(truths[a].struck | truths[b].struck));
            }
            pair &= in_both.more_than(1);
            for column in shared.ones().filter(|_| pair != Lanes::NONE) {
                let taken = pair & !truths[marks[row][column]].struck;
                for third in (columns[column] & !(1 << row | 1 << other)).ones() {
                    let struck = &mut truths[marks[third][column]].struck;
                    changed |= taken & !*struck;
                    *struck |= taken;
                }
            }
        }
        earlier |= u16::from(has_two[row] != Lanes::NONE) << row;
    }
    changed
}

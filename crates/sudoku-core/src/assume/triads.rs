//! What the three cells that a line shares with a box, a **triad**, allow in every lane.
//!
//! 1. In a band or stack, a digit's three lines lie in three different boxes.
//! 2. A triad with candidates of only three digits holds them all.
//! 3. A triad that must hold three digits holds no other.

use super::lanes::Lanes;
use super::pencil::{Pencil, mark, triad_cells};
use super::truth::{Tally, Truths};
use crate::bits::Bits;

/// Applies each rule once, and says whether that struck anything in a lane that is still alive.
#[inline(always)]
pub(super) fn round(start: &Pencil, truths: &mut Truths, alive: &mut Lanes) -> bool {
    let mut changed = Lanes::NONE;
    for chute in 0..6 {
        // By line, box and digit: the lanes in which the triad may hold the digit.
        let mut may = [[[Lanes::NONE; 9]; 3]; 3];
        for triad in 0..9 {
            for cell in triad_cells(chute, triad / 3, triad % 3) {
                let (digits, may) = (start.0[cell], &mut may[triad / 3][triad % 3]);
                for digit in digits.ones() {
                    may[digit] |= match digits.has_several() {
                        true => !truths[mark(cell, digit)].struck,
                        false => Lanes::ALL,
                    };
                }
            }
        }
        let before = may;
        for triad in 0..9 {
            *alive &= narrow(&mut may, triad / 3, triad % 3);
        }
        for triad in 0..9 {
            let (line, block) = (triad / 3, triad % 3);
            for cell in triad_cells(chute, line, block) {
                let digits = start.0[cell];
                for digit in digits.ones() {
                    let lost = before[line][block][digit] & !may[line][block][digit];
                    changed |= lost;
                    match digits.has_several() {
                        true => truths[mark(cell, digit)].struck |= lost,
                        false => *alive &= !lost,
                    }
                }
            }
        }
    }
    changed & *alive != Lanes::NONE
}

/// Applies the rules to one triad, and returns the lanes in which it can still hold three digits.
#[inline(always)]
fn narrow(may: &mut [[[Lanes; 9]; 3]; 3], line: usize, block: usize) -> Lanes {
    let (second, third) = ((line + 1) % 3, (line + 2) % 3);
    let (next, last) = ((block + 1) % 3, (block + 2) % 3);
    let (mut possible, mut certain) = (Tally::ZERO, Tally::ZERO);
    let mut must = [Lanes::NONE; 9];
    for digit in 0..9 {
        may[line][block][digit] &= may[second][next][digit] & may[third][last][digit]
            | may[second][last][digit] & may[third][next][digit];
        must[digit] = !(may[second][block][digit] | may[third][block][digit]);
        possible.add(may[line][block][digit]);
        certain.add(must[digit]);
    }
    for digit in 0..9 {
        let elsewhere = possible.more_than(3) | !may[line][block][digit];
        may[second][block][digit] &= elsewhere;
        may[third][block][digit] &= elsewhere;
        may[line][block][digit] &= must[digit] | !certain.more_than(2);
    }
    possible.more_than(2) & !certain.more_than(3)
}

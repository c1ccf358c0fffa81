//! Digits that, each times a weight, have a known sum.

use smallvec::SmallVec;
use sudoku_core::kernel::Bits;

use crate::variant::geometry::Cells;

/// With so few cells open, every filling of a sum is tried.
pub(super) const EXACT_CELLS: usize = 3;
/// No single digit is the sum of more.
const MOST_EXACT_CELLS: usize = 10;

pub(super) struct Sum {
    pub(super) weights: SmallVec<[i32; 8]>,
    pub(super) total: i32,
    /// For each cell, which of the sum's cells it sees. Empty if fillings are never tried: where
    /// there are over 16 cells, or a weight is not 1 or −1.
    sees: SmallVec<[u16; 8]>,
    pub(super) is_always_exact: bool,
}

/// An open cell of a sum whose weights are 1 and −1.
#[derive(Clone, Copy, Default)]
struct Term {
    digits: u16,
    sign: i16,
    /// Its bit in `sees`.
    bit: u16,
    sees: u16,
}

impl Sum {
    /// The sum, and its cells without repeats.
    pub(super) fn new(
        terms: impl Iterator<Item = (u8, i32)>,
        total: i32,
        peers: &[u128],
    ) -> (Cells, Self) {
        let (mut cells, mut weights) = (Cells::new(), SmallVec::<[i32; 8]>::new());
        for (cell, weight) in terms {
            match cells.iter().position(|&known| known == cell) {
                Some(place) => weights[place] += weight,
                None => {
                    cells.push(cell);
                    weights.push(weight);
                }
            }
        }
        let seen_by = |&cell: &u8| {
            let push = |sees, &other: &u8| {
                sees << 1 | u16::from(peers[usize::from(cell)].has(other.into()))
            };
            cells.iter().rev().fold(0, push)
        };
        let is_plain = cells.len() <= 16 && weights.iter().all(|weight| weight.abs() == 1);
        let sees = cells.iter().filter(|_| is_plain).map(seen_by).collect();
        (
            cells,
            Self {
                weights,
                total,
                sees,
                is_always_exact: false,
            },
        )
    }

    /// Tells whether running it again would take no more.
    #[inline(always)]
    pub(super) fn narrow(&self, cells: &mut [u16]) -> bool {
        if self.sees.is_empty() {
            return self.keep_within_bounds(cells);
        }
        let (mut terms, mut open, mut rest) = ([Term::default(); 17], 0, self.total);
        for (place, ((&digits, &sign), &sees)) in
            cells.iter().zip(&self.weights).zip(&self.sees).enumerate()
        {
            terms[open] = Term {
                digits,
                sign: sign as i16,
                bit: 1 << place,
                sees,
            };
            let is_open = digits.has_several();
            open += usize::from(is_open);
            rest -= if is_open { 0 } else { sign * least(digits) };
        }
        let mut kept = [0; MOST_EXACT_CELLS];
        let fits = match terms[..open] {
            [] => rest == 0,
            [a] => {
                kept[0] = a.digits & digit(rest * i32::from(a.sign));
                true
            }
            [a, b] => {
                (kept[0], kept[1]) = fill_two(a, b, rest);
                true
            }
            [a, b, c] => fill_three(a, b, c, rest, &mut kept),
            _ if self.is_always_exact && open <= MOST_EXACT_CELLS => {
                fill(&terms[..open], rest, &mut kept)
            }
            _ => return self.keep_within_bounds(cells),
        };
        for (term, kept) in terms[..open].iter().zip(kept) {
            cells[term.bit.lowest()] = kept;
        }
        cells[0] &= if fits { !0 } else { 0 };
        true
    }

    /// Keeps the digits with which the total lies between the others' least and greatest sums.
    #[inline(always)]
    fn keep_within_bounds(&self, cells: &mut [u16]) -> bool {
        let (mut spare_up, mut spare_down) = (self.total, -self.total);
        for (&cell, &weight) in cells.iter().zip(&self.weights) {
            let (a, b) = (weight * least(cell), weight * greatest(cell));
            spare_up -= a.min(b);
            spare_down += a.max(b);
        }
        if spare_up < 0 || spare_down < 0 {
            cells[0] = 0;
        } else if spare_up.min(spare_down) >= 8 && !self.sees.is_empty() {
            return true;
        } else {
            for (cell, &weight) in cells.iter_mut().zip(&self.weights) {
                let (up, down) = spares(weight, spare_up, spare_down);
                *cell &= between(greatest(*cell) - down, least(*cell) + up);
            }
        }
        false
    }
}

/// Like the bounds of a sum, where the cells come in runs of some length and weight, and those of a
/// run differ.
pub(super) fn keep_groups_within_bounds(cells: &mut [u16], groups: &[(usize, i32)], total: i32) {
    // The smallest digits that differ and are no less than the cells' least. Too large ones spill over.
    let smallest = |cells: &[u16], view: fn(u16) -> u16| {
        cells.iter().fold(0u32, |used, &cell| {
            let cell = u32::from(view(cell));
            let free = !used & (cell | cell.wrapping_neg());
            used | free & free.wrapping_neg()
        })
    };
    let sum = |digits: u32| digits.ones().map(|digit| digit as i32 + 1).sum::<i32>();
    let (mut spare_up, mut spare_down, mut rest) = (total, -total, &*cells);
    let mut ends = SmallVec::<[(u16, u16); 16]>::new();
    for &(length, weight) in groups {
        let group = rest
            .split_off(..length)
            .expect("the runs make up the cells");
        let (low, high) = (smallest(group, |cell| cell), smallest(group, mirrored));
        let (a, b) = (weight * sum(low), weight * (10 * length as i32 - sum(high)));
        if (low | high) >> 9 != 0 {
            return cells[0] = 0;
        }
        (spare_up, spare_down) = (spare_up - a.min(b), spare_down + a.max(b));
        ends.push((low as u16, mirrored(high as u16)));
    }
    if spare_up < 0 || spare_down < 0 {
        return cells[0] = 0;
    }
    let mut rest = cells;
    for (&(length, weight), (low, high)) in groups.iter().zip(ends) {
        let group = rest
            .split_off_mut(..length)
            .expect("the runs make up the cells");
        let (up, down) = spares(weight, spare_up, spare_down);
        let allowed = between(least(high) - down, greatest(low) + up);
        group.iter_mut().for_each(|cell| *cell &= allowed);
    }
}

/// How far a digit of some weight can rise and fall, if the whole sum can by so much.
#[inline(always)]
fn spares(weight: i32, up: i32, down: i32) -> (i32, i32) {
    match weight {
        1 => (up, down),
        -1 => (down, up),
        0 => (9, 9),
        2.. => (up / weight, down / weight),
        _ => (down / -weight, up / -weight),
    }
}

#[inline(always)]
fn between(least: i32, greatest: i32) -> u16 {
    (((1u32 << greatest.min(9)) - 1) & !0 << (least.max(1) - 1)) as u16
}

#[inline(always)]
fn least(digits: u16) -> i32 {
    digits.trailing_zeros() as i32 + 1
}

#[inline(always)]
fn greatest(digits: u16) -> i32 {
    16 - digits.leading_zeros() as i32
}

/// The set of one number, which is empty unless that is from 1 to 16.
#[inline(always)]
fn digit(number: i32) -> u16 {
    1u32.checked_shl((number - 1) as u32).unwrap_or(0) as u16
}

/// Each digit plus `by`.
#[inline(always)]
fn shifted(digits: u16, by: i32) -> u16 {
    (u64::from(digits) << (by.clamp(-16, 16) + 16) >> 16) as u16
}

/// 10 minus each digit.
#[inline(always)]
fn mirrored(digits: u16) -> u16 {
    static MIRRORED: [u16; 512] = {
        let (mut table, mut set) = ([0; 512], 0);
        while set < 512 {
            table[set] = (set as u16).reverse_bits() >> 7;
            set += 1;
        }
        table
    };
    MIRRORED[usize::from(digits & 511)]
}

impl Term {
    #[inline(always)]
    fn without(mut self, other: Self, digit: u16) -> Self {
        self.digits &= if other.sees & self.bit != 0 {
            !digit
        } else {
            !0
        };
        self
    }
}

#[inline(always)]
fn fill_two(a: Term, b: Term, total: i32) -> (u16, u16) {
    let (total, differ) = (total * i32::from(a.sign), a.sees & b.bit != 0);
    if a.sign == b.sign {
        let half = if differ & (total & 1 == 0) {
            digit(total >> 1)
        } else {
            0
        };
        let first = a.digits & !half & shifted(mirrored(b.digits), total - 10);
        (first, shifted(mirrored(first), total - 10))
    } else {
        let first = if differ & (total == 0) {
            0
        } else {
            a.digits & shifted(b.digits, total)
        };
        (first, shifted(first, -total))
    }
}

/// Adds the digits of every filling to `kept`, and tells whether there is one.
#[inline(always)]
fn fill_three(a: Term, b: Term, c: Term, total: i32, kept: &mut [u16]) -> bool {
    let (mut first, mut second, mut third) = (0, 0, 0);
    for tried in a.digits.ones() {
        let (bit, rest) = (1 << tried, total - i32::from(a.sign) * (tried as i32 + 1));
        let found = fill_two(b.without(a, bit), c.without(a, bit), rest);
        first |= if found.0 != 0 { bit } else { 0 };
        (second, third) = (second | found.0, third | found.1);
    }
    kept[0] |= first;
    kept[1] |= second;
    kept[2] |= third;
    first != 0
}

/// Likewise for three cells or more.
fn fill(terms: &[Term], total: i32, kept: &mut [u16]) -> bool {
    if let [a, b, c] = *terms {
        return fill_three(a, b, c, total, kept);
    }
    let (first, others) = (terms[0], &terms[1..]);
    let (mut low, mut high) = (0, 0);
    for term in others {
        let sign = i32::from(term.sign);
        let (a, b) = (sign * least(term.digits), sign * greatest(term.digits));
        (low, high) = (low + a.min(b), high + a.max(b));
    }
    let (mut fewer, mut fits) = ([first; MOST_EXACT_CELLS], false);
    for tried in first.digits.ones() {
        let rest = total - i32::from(first.sign) * (tried as i32 + 1);
        if (low..=high).contains(&rest) {
            (fewer.iter_mut().zip(others))
                .for_each(|(to, term)| *to = term.without(first, 1 << tried));
            if fill(&fewer[..others.len()], rest, &mut kept[1..]) {
                (kept[0], fits) = (kept[0] | 1 << tried, true);
            }
        }
    }
    fits
}

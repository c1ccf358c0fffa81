//! Sums that follow from the marks and the houses together.

use alloc::vec::Vec;

use sudoku_core::kernel::Bits;

use super::filter::Test;
use super::model::Builder;
use super::sum::{EXACT_CELLS, keep_groups_within_bounds};
use crate::variant::geometry::Cells;

/// Longer sums seldom take a candidate.
const MOST_CELLS: usize = 6;

/// Joining takes time in the cube of their number.
const MOST_JOINED: usize = 24;

impl Builder {
    /// Says of each long sum that cells which see each other can't all be small, or all large.
    pub(super) fn group_sums(&mut self) {
        let long = self
            .model
            .filters
            .iter()
            .filter_map(|filter| match &filter.test {
                Test::Sum(sum) if filter.cells.len() > EXACT_CELLS + 1 && !sum.is_always_exact => {
                    let terms = filter
                        .cells
                        .iter()
                        .copied()
                        .zip(sum.weights.iter().copied());
                    Some((Vec::from_iter(terms), sum.total))
                }
                _ => None,
            });
        for (terms, total) in Vec::from_iter(long) {
            self.add_grouped(terms, total);
        }
    }

    /// Long sums side by side, with any diagonal between them, can cover whole boxes. What they
    /// have outside those then has a known sum.
    pub(super) fn join_sums(&mut self) {
        let (model, side) = (&self.model, self.side());
        let long = model
            .totals
            .iter()
            .filter(|(cells, _)| !model.see_each_other(*cells));
        let mut pieces = Vec::from_iter(long.copied().take(MOST_JOINED));
        let (seeds, whole) = (pieces.len(), (side * (side + 1) / 2) as i32);
        pieces.extend(
            model.houses[3 * side..]
                .iter()
                .map(|house| (house.mask, whole)),
        );
        let boxes = Vec::from_iter(
            model.houses[2 * side..3 * side]
                .iter()
                .map(|house| house.mask),
        );
        let closeness = |a: u128, b: u128| {
            boxes
                .iter()
                .map(|own| (own & a).size() * (own & b).size())
                .sum::<usize>()
        };
        let mut rests = Vec::new();
        for &(mut cells, mut total) in &pieces[..seeds] {
            while let Some(&(more, sum)) = (pieces.iter().filter(|piece| piece.0 & cells == 0))
                .max_by_key(|piece| closeness(cells, piece.0))
            {
                (cells, total) = (cells | more, total + sum);
                let covered = boxes.iter().filter(|&own| own & !cells == 0);
                let count = covered.clone().count() as i32;
                let rest = (
                    covered.fold(cells, |rest, own| rest & !own),
                    total - count * whole,
                );
                if count >= 2 && !rests.contains(&rest) {
                    rests.push(rest);
                }
            }
        }
        let terms = |cells: u128| cells.ones().map(|cell| (cell as u8, 1));
        for &(cells, total) in &rests {
            self.add_grouped(terms(cells).collect(), total);
        }
        // Two that meet in a house can't both have its largest digits, or its smallest.
        rests.sort_by_key(|(cells, _)| cells.size());
        if let [(a, first), (b, second), ..] = rests[..] {
            self.add_grouped(terms(a).chain(terms(b)).collect(), first + second);
        }
    }

    /// Cuts the terms into groups, each within a house and of one weight. A cell that comes twice is
    /// in two groups.
    fn add_grouped(&mut self, mut terms: Vec<(u8, i32)>, mut total: i32) {
        let (side, mut groups) = (self.side(), Vec::new());
        while let Some(&(_, weight)) = terms.first() {
            let alike = terms.iter().filter(|term| term.1 == weight);
            let alike = alike.fold(0, |cells, term| cells | 1 << term.0);
            let houses = self.model.houses.iter().map(|house| house.mask);
            let house = houses
                .max_by_key(|house| (house & alike).size())
                .unwrap_or(0);
            let group = house & alike;
            let mut due = group;
            terms.retain(|&(cell, own)| {
                let is_grouped = own == weight && due.has(cell.into());
                due ^= u128::from(is_grouped) << cell;
                !is_grouped
            });
            if 2 * group.size() > side {
                // The rest of the house is less to look at.
                total -= weight * (side * (side + 1) / 2) as i32;
                groups.push((house & !group, -weight));
            } else {
                groups.push((group, weight));
            }
        }
        let terms =
            |&(cells, weight): &(u128, i32)| cells.ones().map(move |cell| (cell as u8, weight));
        let all = groups.iter().flat_map(terms);
        if (1..=EXACT_CELLS + 1).contains(&all.clone().count()) {
            self.sum(all, total, false);
        } else if all.clone().count() > 0 {
            let cells = Cells::from_iter(all.map(|term| term.0));
            let groups =
                Vec::from_iter(groups.iter().map(|&(cells, weight)| (cells.size(), weight)));
            self.filter(&cells, move |cells| {
                keep_groups_within_bounds(cells, &groups, total)
            });
        }
    }

    /// Adds what the cages leave of some houses, less what sticks out of them.
    pub(super) fn derive_sums(&mut self) {
        if self.model.totals.is_empty() {
            return;
        }
        let (side, totals) = (self.side(), self.model.totals.clone());
        let houses = Vec::from_iter(self.model.houses.iter().map(|house| house.mask));
        let mut areas = houses.clone();
        for lines in houses[..2 * side].chunks(side) {
            let runs = (2..side).flat_map(|length| lines.windows(length));
            areas.extend(runs.map(|run| run.iter().fold(0, |all, line| all | line)));
        }
        let regions = &houses[2 * side..3 * side];
        for (nth, &a) in regions.iter().enumerate() {
            let is_crossed = |b| {
                totals
                    .iter()
                    .any(|(cells, _)| cells & a != 0 && cells & b != 0)
            };
            areas.extend(
                regions[..nth]
                    .iter()
                    .filter(|&&b| is_crossed(b))
                    .map(|b| a | b),
            );
        }
        let mut known = Vec::from_iter(totals.iter().map(|&(cells, _)| cells));
        let mut touching: Vec<(u128, i32)> = Vec::new();
        for area in areas {
            let whole = (area.size() * (side + 1) / 2) as i32;
            touching.clear();
            touching.extend(totals.iter().filter(|(cells, _)| cells & area != 0));
            // Once with the cages that lie mostly inside, and once with those that lie wholly inside.
            for may_stick_out in [true, false] {
                let (mut inside, mut outside, mut total) = (area, 0, whole);
                for &(cells, sum) in &touching {
                    let out = cells & !area;
                    let pays = out == 0 || (may_stick_out && has_fewer(out, cells & area));
                    if pays && cells & area & !inside == 0 && out & outside == 0 {
                        (inside, outside, total) = (inside & !cells, outside | out, total - sum);
                    }
                }
                let all = inside | outside;
                if inside != area && all != 0 && all.size() <= MOST_CELLS && !known.contains(&all) {
                    known.push(all);
                    self.add_derived(inside, outside, total);
                }
            }
        }
    }

    fn add_derived(&mut self, inside: u128, outside: u128, total: i32) {
        let terms = |cells: u128, weight| cells.ones().map(move |cell| (cell as u8, weight));
        let (all, is_one_sided) = (inside | outside, inside == 0 || outside == 0);
        match u16::try_from(if inside == 0 { -total } else { total }) {
            Ok(total) if is_one_sided && self.model.see_each_other(all) => {
                self.cage(&Cells::from_iter(all.ones().map(|cell| cell as u8)), total);
            }
            _ => self.sum(terms(outside, -1).chain(terms(inside, 1)), total, false),
        }
    }
}

/// For the few cells of a cage, this is faster than counting them.
fn has_fewer(mut a: u128, mut b: u128) -> bool {
    while a != 0 && b != 0 {
        (a, b) = (a & (a - 1), b & (b - 1));
    }
    b != 0
}

//! How well a puzzle withstands assumptions. Each measure counts what they leave open.

use alloc::vec::Vec;
use core::array;

use crate::assume::{LANES, Lanes, Pencil, Rules, Sweep, mark, triad_cells};
use crate::{Grid, Puzzle, bits::Bits, order};

/// What is left is divided by the number of assumptions, or the search would drift to puzzles that
/// are merely sparse. This keeps the fraction.
const SCALE: u32 = 500;
/// Below this breadth, cases are too few to be worth counting.
const CASES_FROM: u32 = 30_000;
const FIRST_ASSUMPTIONS: usize = 48;

/// The ways in which a digit can cross a band or stack: the box that it takes in each line.
const ROUTES: [[u8; 3]; 6] = order::OF_THREE;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Score {
    /// What single false assumptions leave, on average over some sweeps. It is hard for chains.
    pub(super) breadth: u32,
    /// The root of what the cases of the tightest band or stack leave. It is hard for backtracking.
    pub(super) cases: u32,
    /// Cells with two candidates, and digits with two places in a house.
    pub(super) links: u32,
}

impl Score {
    /// `None` if the breadth is below `least`, or there is nothing to assume, or too much.
    #[inline(always)]
    pub(super) fn of(
        sweep: &mut Sweep,
        (puzzle, solution): (&Puzzle, &Grid),
        sweeps: &[Rules],
        least: u32,
    ) -> Option<Self> {
        let mut position = Pencil::new(puzzle);
        position.reduce(solution);
        let [_, links] = position.singles_and_links();
        let breadth = breadth(sweep, &mut position, solution, sweeps, least.max(1))?;
        let cases = match breadth {
            CASES_FROM.. => left_by_cases(sweep, &position).isqrt(),
            _ => 0,
        };
        Some(Self {
            breadth,
            cases,
            links,
        })
    }
}

/// Leaves the reduced `position` as the last sweep found it.
#[inline(always)]
fn breadth(
    sweep: &mut Sweep,
    position: &mut Pencil,
    solution: &Grid,
    sweeps: &[Rules],
    least: u32,
) -> Option<u32> {
    let candidates: u32 = position.0.iter().map(|digits| digits.count_ones()).sum();
    let suspects = Some(candidates - 81).filter(|&count| (1..=LANES as u32).contains(&count))?;
    sweep.load(position);
    sweep.assume_each(position.suspects(Some(solution)));
    let (mut total, mut left, divisor) = (0, 0, sweeps.len() as u32 * suspects);
    for (done, &rules) in sweeps.iter().enumerate() {
        // No later sweep leaves more, so this one must leave its share of what is lacking.
        let lacking = (least * divisor).div_ceil(SCALE).saturating_sub(total);
        let needed = lacking.div_ceil((sweeps.len() - done) as u32);
        let has_changed = sweep.remove_refuted(position);
        if has_changed {
            position.reduce(solution);
            sweep.narrow_to(position);
        }
        if has_changed || sweeps[..done].last() != Some(&rules) {
            left = sweep.left_after(rules, needed);
        }
        if left < needed {
            return None;
        }
        total += left;
    }
    Some(total * SCALE / divisor)
}

/// A hundredth of the breadth when lanes know of triads. Singles alone favour puzzles that a chain
/// with one box-line move cracks. It is 0 below depth 2.
pub(super) fn breadth_with_triads(sweep: &mut Sweep, puzzle: &Puzzle, solution: &Grid) -> u32 {
    let mut position = Pencil::new(puzzle);
    position.fill_singles();
    let mut tried = position;
    sweep.refute_all(&mut tried, Some(solution));
    if tried.is_solved() {
        return 0;
    }
    position.reduce(solution);
    breadth(sweep, &mut position, solution, &[Rules::Triads; 3], 0).unwrap_or(0) / 100
}

/// Gives each lane one combination of routes across the band or stack that has the fewest.
#[inline(always)]
fn left_by_cases(sweep: &mut Sweep, position: &Pencil) -> u32 {
    // By chute and route, the digits that can take it.
    let takers: [[u16; 6]; 6] = array::from_fn(|chute| {
        let [first, second, third] = position.triads(chute);
        ROUTES.map(|route| {
            let [a, b, c] = route.map(usize::from);
            first[a] & second[b] & third[c]
        })
    });
    let routes_in = |&chute: &usize| takers[chute].iter().map(|it| it.size()).sum::<usize>();
    let chute = (0..6).min_by_key(routes_in).unwrap_or(0);
    let routes_of = |digit| (0..6).filter(move |&route| takers[chute][route].has(digit));
    let mut digits = Vec::from_iter((0..9).map(|digit| (routes_of(digit).count(), digit)));
    digits.sort_unstable();
    let mut cases = 1;
    digits.retain(|&(routes, _)| {
        let fits = routes > 1 && cases * routes <= LANES;
        cases *= if fits { routes } else { 1 };
        fits
    });

    sweep.open(cases);
    sweep.narrow_to(position);
    let mut stride = 1;
    for (routes, digit) in digits {
        for (nth, route) in routes_of(digit).enumerate() {
            let mut lanes = Lanes::NONE;
            for first in (nth * stride..cases).step_by(routes * stride) {
                (first..first + stride).for_each(|lane| lanes.insert(lane));
            }
            for (line, taken) in ROUTES[route].map(usize::from).into_iter().enumerate() {
                for block in [(taken + 1) % 3, (taken + 2) % 3] {
                    for cell in triad_cells(chute, line, block) {
                        sweep.strike(mark(cell, digit), lanes);
                    }
                }
            }
        }
        stride *= routes;
    }
    sweep.left_after(Rules::Triads, 0)
}

/// How many second assumptions survive singles, summed over the most telling of the false first
/// ones that survive all rules. Nested chains start from those, so this tells the very hardest apart.
pub(super) fn nesting(sweep: &mut Sweep, puzzle: &Puzzle, solution: &Grid) -> u32 {
    let mut position = Pencil::new(puzzle);
    position.reduce(solution);
    sweep.load(&position);
    sweep.assume_each(position.suspects(Some(solution)));
    sweep.follow(Rules::Pairs);
    while sweep.remove_refuted(&mut position) {
        sweep.narrow_to(&position);
        sweep.follow(Rules::Pairs);
    }
    let mut firsts = sweep.positions();
    firsts.sort_by_cached_key(|first| first.suspects(None).count());
    let survivors = |first: &Pencil| {
        sweep.load(first);
        sweep.assume_each(first.suspects(None));
        sweep.follow(Rules::Singles);
        sweep.lanes_alive()
    };
    firsts.iter().take(FIRST_ASSUMPTIONS).map(survivors).sum()
}

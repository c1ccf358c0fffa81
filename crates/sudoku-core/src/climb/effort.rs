//! The figures that steer a climb. `docs/spec/search.md` has them as a table.

use super::score::{self, Score};
use crate::assume::Rules::{self, Pairs, Singles};
use crate::assume::Sweep;
use crate::{Grid, Puzzle};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// How many carved puzzles a climb starts from.
    pub(crate) starts: u64,
    /// A clue doesn't move if the puzzle has more solutions than this without it.
    pub(super) solutions: usize,
    /// How many neighbours of a puzzle are scored.
    pub(super) neighbours: usize,
    /// The moves from a solution class after which its puzzles are no neighbours.
    pub(super) moves_in_class: i32,
    /// Whether a class's first find ends it likewise.
    pub(super) one_find_a_class: bool,
    pub(super) sweeps: &'static [Rules],
    /// Broader puzzles are dropped, to stay among the easier ones.
    pub(super) most_breadth: u32,

    /// A dearer measure, for the few puzzles that are broad enough and come to the top.
    pub(super) stamina: fn(&mut Sweep, &Puzzle, &Grid) -> u32,
    pub(super) stamina_from: u32,

    /// What a point of each measure adds to a puzzle's merit; breadth adds one.
    pub(super) for_cases: i32,
    pub(super) for_stamina: i32,
    /// What each earlier move from a solution class takes from the priority of its puzzles.
    pub(super) for_repeat: i32,

    /// The moves that a climb may make in all, given how it has fared.
    pub(super) allowance: fn(&Fortune) -> u32,

    /// What a find must reach.
    pub(super) least_breadth: u32,
    pub(super) least_cases: u32,
    pub(super) least_stamina: u32,
}

/// How a climb has fared.
pub(super) struct Fortune {
    /// The highest merit of a puzzle that was moved from.
    pub(super) record: i32,
    pub(super) classes_found: u32,
    /// The moves made when either of those last rose.
    pub(super) last_gain: u32,
}

const FOR_LINK: i32 = 300;

impl Effort {
    /// For depth 2, and ratings up to 10.
    const QUICK: Self = Self {
        starts: 400,
        solutions: 120,
        neighbours: 30,
        moves_in_class: i32::MAX,
        one_find_a_class: true,
        sweeps: &[Singles; 2],
        most_breadth: u32::MAX,
        stamina: score::breadth_with_triads,
        stamina_from: 40_000,
        for_cases: 600,
        for_stamina: 10,
        for_repeat: 3000,
        // Few climbs that start badly reach a region that is rich in finds.
        allowance: |fortune| {
            10 * fortune.classes_found
                + match fortune.record {
                    ..55_000 => 70,
                    55_000..76_000 => 160,
                    _ => 260,
                }
        },
        least_breadth: 54_000,
        least_cases: 14,
        least_stamina: 200,
    };

    /// For the low nines, which the quick search would leave behind.
    const GENTLE: Self = Self {
        most_breadth: 45_000,
        least_breadth: 20_000,
        least_cases: 0,
        least_stamina: 0,
        one_find_a_class: false,
        ..Self::QUICK
    };

    /// For the ratings from 10. Their chains use pairs, so the sweeps must too.
    const THOROUGH: Self = Self {
        starts: 128,
        solutions: 200,
        neighbours: 30,
        moves_in_class: 3,
        one_find_a_class: false,
        sweeps: &[Singles, Singles, Singles, Pairs, Pairs],
        most_breadth: u32::MAX,
        stamina: score::nesting,
        stamina_from: 60_000,
        for_cases: 300,
        for_stamina: 15,
        for_repeat: 1000,
        allowance: |fortune| match fortune.record {
            ..165_000 => fortune.last_gain + 200,
            _ => fortune.last_gain + 3000,
        },
        least_breadth: 60_000,
        least_cases: 0,
        least_stamina: 4500,
    };

    /// For the low tens, which the thorough search would leave behind.
    const RESTRAINED: Self = Self {
        most_breadth: 72_000,
        least_stamina: 1500,
        ..Self::THOROUGH
    };

    /// For a range of ratings, in tenths.
    pub(crate) fn for_ratings(first: u8, last: u8) -> Self {
        match (first, last) {
            (100.., 105..) => Self {
                least_stamina: Self::THOROUGH.least_stamina + 160 * u32::from(first - 100),
                ..Self::THOROUGH
            },
            (101.., _) => Self::RESTRAINED,
            (_, ..94) => Self::GENTLE,
            _ => Self::QUICK,
        }
    }

    pub(super) fn merit(&self, score: Score, stamina: u32) -> i32 {
        let gain = self.for_cases * score.cases as i32 + self.for_stamina * stamina as i32;
        score.breadth as i32 + gain - FOR_LINK * score.links as i32
    }

    pub(super) fn is_high(&self, score: Score, stamina: u32) -> bool {
        score.breadth >= self.least_breadth
            && score.cases >= self.least_cases
            && stamina >= self.least_stamina
    }
}

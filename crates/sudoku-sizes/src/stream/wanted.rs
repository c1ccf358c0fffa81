//! What is asked of a stream, and the refusals that need no trial.

use alloc::{sync::Arc, vec, vec::Vec};
use core::ops::{Range, RangeInclusive};

use sudoku_core::{Request, Symmetry};

use super::confinement::Confinement;
use crate::carve::Orbits;
use crate::catalogue::KEYS;
use crate::error::{Error, fail};
use crate::{Augmentation, Feature, Rules, Size, SplitBy};

/// All that decides a stream's rows, but the seed.
#[derive(Clone, Debug)]
pub(super) struct Wanted {
    pub(super) size: Size,
    pub(super) puzzles: bool,
    clues: Vec<RangeInclusive<u8>>,
    pub(super) symmetry: Symmetry,
    pub(super) depth: Option<u8>,
    split_by: SplitBy,
    pub(super) keys: Range<u64>,
    pub(super) excluded: Arc<Vec<u64>>,
    pub(super) copies: u32,
}

impl Wanted {
    pub(super) fn new(
        rules: &Rules,
        puzzles: Option<&Request>,
        within: &Confinement,
    ) -> Result<Self, Error> {
        let (size, request) = (rules.size(), puzzles.cloned().unwrap_or_default());
        let (keys, last_copy) = (within.keys.clone(), Augmentation::last_copy(size));
        if size == Size::Nine {
            fail!(
                Refused,
                "the streams of 9×9 boards are those of sudoku-core"
            );
        } else if !(request.rating_ranges().is_empty() && request.hardest_techniques().is_empty()) {
            rules.require(Feature::Ratings)?;
        } else if keys.end > KEYS || keys.end.saturating_sub(keys.start) < KEYS >> 16 {
            fail!(
                Refused,
                "a stream needs at least 1/65,536 of the keys below 2⁶³"
            );
        } else if !within.excluded.is_sorted() {
            fail!(Refused, "the excluded keys must be in ascending order");
        } else if within.copies > last_copy {
            fail!(
                Refused,
                "a {size} row can have {last_copy} transforms at most"
            );
        }
        Ok(Self {
            size,
            puzzles: puzzles.is_some(),
            clues: request.clue_ranges().to_vec(),
            symmetry: request.clue_symmetry(),
            depth: request.wanted_depth(),
            split_by: within.split_by,
            keys,
            excluded: Arc::clone(&within.excluded),
            copies: within.copies,
        })
    }

    pub(super) fn has_short_traces(&self) -> bool {
        let fewest = self.clues.iter().map(|counts| *counts.start()).min();
        match self.size.side() {
            12 => fewest >= Some(60),
            16 => fewest >= Some(120),
            _ => true,
        }
    }

    pub(super) fn is_split(&self) -> bool {
        self.keys != (0..KEYS)
    }

    pub(super) fn is_filtered(&self) -> bool {
        self.is_split() || !self.excluded.is_empty()
    }

    /// Whether a small row's puzzle has a key.
    pub(super) fn keys_puzzles(&self) -> bool {
        self.puzzles && self.size.is_small() && self.split_by != SplitBy::Solution
    }

    /// Whether a small row's solution has one.
    pub(super) fn keys_grids(&self) -> bool {
        self.size.is_small() && (!self.puzzles || self.split_by != SplitBy::Class)
    }

    pub(super) fn excludes(&self, key: u64) -> bool {
        self.excluded.binary_search(&key).is_ok()
    }

    /// Works out the key only if it matters.
    pub(super) fn admits(&self, key: impl FnOnce() -> u64) -> bool {
        let is_admitted = |key| self.keys.contains(&key) && !self.excludes(key);
        !self.is_filtered() || is_admitted(key())
    }

    /// The clue counts that rows take in turn, with 0 for minimal.
    pub(super) fn targets(&self, orbits: &Orbits) -> Result<Vec<u16>, Error> {
        let (size, symmetry, step) = (self.size, self.symmetry, orbits.step());
        let (cells, fewest) = (size.cells() as u16, self.fewest_clues());
        let mut targets = vec![];
        for counts in &self.clues {
            let (first, last) = (u16::from(*counts.start()), u16::from(*counts.end()));
            if first.max(last) > cells {
                fail!(Refused, "a {size} board has only {cells} cells for clues");
            }
            let lowest = first.next_multiple_of(step);
            if first > last {
                fail!(Refused, "the range of clues is empty");
            } else if lowest < fewest {
                let pattern = match symmetry {
                    Symmetry::None => alloc::string::String::new(),
                    _ => alloc::format!(" and {symmetry} symmetry"),
                };
                let verdict = match size.side() {
                    4 => "never have one solution",
                    6 if lowest < 8 => "never have one solution",
                    _ => "are out of reach",
                };
                fail!(
                    Refused,
                    "{size} puzzles with {first} clues{pattern} {verdict}; ask for {fewest} or more"
                );
            } else if lowest > last {
                let below = lowest - step;
                fail!(
                    Refused,
                    "with {symmetry} symmetry, a {size} puzzle has a multiple of {step} clues, such as {below} or {lowest}"
                );
            }
            targets.extend((lowest..=last).step_by(step.into()));
        }
        Ok(if targets.is_empty() { vec![0] } else { targets })
    }

    /// The lowest count from which carving finds puzzles in practical time.
    fn fewest_clues(&self) -> u16 {
        let [six, twelve, sixteen] = match self.symmetry {
            Symmetry::None => [8, 44, 92],
            Symmetry::Diagonal => [9, 48, 98],
            Symmetry::HalfTurn | Symmetry::Mirror => [10, 48, 98],
            Symmetry::QuarterTurn => [12, 52, 104],
            _ => [12, 56, 108],
        };
        match self.size.side() {
            4 => 4,
            6 => six,
            12 => twelve,
            _ => sixteen,
        }
    }
}

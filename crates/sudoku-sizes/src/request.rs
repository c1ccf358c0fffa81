//! What is asked of a stream, and the refusals that need no trial.

use alloc::{sync::Arc, vec, vec::Vec};
use core::ops::{Range, RangeInclusive};

use sudoku_core::Symmetry;

use crate::carve::Orbits;
use crate::catalogue::KEYS;
use crate::error::{Error, fail};
use crate::{Augmentation, Size, SplitBy};

/// All that decides the rows of a [`Stream`](crate::Stream), but the seed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// Any but 9×9, whose streams are those of `sudoku_core`.
    pub size: Size,
    /// Whether rows are puzzles, each with one solution, rather than grids.
    pub puzzles: bool,
    /// The numbers of clues, which rows take in turn; 4×4 rows are uniform over the puzzles of them
    /// all. Counts that the symmetry can't give are left out, and an end of [`u16::MAX`] stands for
    /// the number of cells.
    ///
    /// Without any, puzzles are minimal. At 16×16 they can then spare no clue that a bounded search
    /// could do without.
    pub clues: Vec<RangeInclusive<u16>>,
    /// The symmetry of the pattern of clues.
    pub symmetry: Symmetry,
    /// A [depth](crate::Board::depth). With 0, singles are enough; any other is the least that a
    /// puzzle needs.
    pub depth: Option<u8>,
    /// The rule that gives each row its [key](SplitBy::key).
    #[doc(hidden)]
    pub split_by: SplitBy,
    /// The keys that rows may have, out of all below 2⁶³. Streams with ranges that don't overlap
    /// are splits.
    #[doc(hidden)]
    pub keys: Range<u64>,
    /// Keys that no row has, in ascending order. Rows that wouldn't have one stay as they are.
    #[doc(hidden)]
    pub excluded: Arc<Vec<u64>>,
    /// How many [copies](crate::Stream::copy) of each row will be asked for. At 4×4 and 6×6 this
    /// changes the rows, which leave room for them.
    #[doc(hidden)]
    pub copies: u32,
}

impl Request {
    /// All grids of a size.
    pub fn grids(size: Size) -> Self {
        Self {
            size,
            puzzles: false,
            clues: Vec::new(),
            symmetry: Symmetry::None,
            depth: None,
            split_by: SplitBy::Both,
            keys: 0..KEYS,
            excluded: Arc::default(),
            copies: 0,
        }
    }

    /// Minimal puzzles of a size.
    pub fn puzzles(size: Size) -> Self {
        Self {
            puzzles: true,
            ..Self::grids(size)
        }
    }

    /// Whether the [search traces](crate::Board::search_trace) of such puzzles are short enough to
    /// store: at 12×12 they need 60 clues or more, and at 16×16 they need 120.
    #[doc(hidden)]
    pub fn has_short_traces(&self) -> bool {
        let fewest = self.clues.iter().map(|counts| *counts.start()).min();
        match self.size {
            Size::Twelve => fewest >= Some(60),
            Size::Sixteen => fewest >= Some(120),
            _ => true,
        }
    }

    pub(crate) fn is_split(&self) -> bool {
        self.keys != (0..KEYS)
    }

    pub(crate) fn is_filtered(&self) -> bool {
        self.is_split() || !self.excluded.is_empty()
    }

    /// Whether a small row's puzzle has a key.
    pub(crate) fn keys_puzzles(&self) -> bool {
        self.puzzles && self.size.is_small() && self.split_by != SplitBy::Solution
    }

    /// Whether a small row's solution has one.
    pub(crate) fn keys_grids(&self) -> bool {
        self.size.is_small() && (!self.puzzles || self.split_by != SplitBy::Class)
    }

    pub(crate) fn excludes(&self, key: u64) -> bool {
        self.excluded.binary_search(&key).is_ok()
    }

    /// Works out the key only if it matters.
    pub(crate) fn admits(&self, key: impl FnOnce() -> u64) -> bool {
        let is_admitted = |key| self.keys.contains(&key) && !self.excludes(key);
        !self.is_filtered() || is_admitted(key())
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let (size, last_copy) = (self.size, Augmentation::last_copy(self.size));
        let asks_of_clues = !self.clues.is_empty() || self.symmetry != Symmetry::None;
        if size == Size::Nine {
            fail!(
                Refused,
                "the streams of 9×9 boards are those of sudoku-core"
            );
        } else if !self.puzzles && (asks_of_clues || self.depth.is_some()) {
            fail!(Refused, "grids have no clues, symmetry or depth to ask for");
        } else if self.keys.end > KEYS || self.keys.end.saturating_sub(self.keys.start) < KEYS >> 16
        {
            fail!(
                Refused,
                "a stream needs at least 1/65,536 of the keys below 2⁶³"
            );
        } else if !self.excluded.is_sorted() {
            fail!(Refused, "the excluded keys must be in ascending order");
        } else if self.copies > last_copy {
            fail!(
                Refused,
                "a {size} row can have {last_copy} transforms at most"
            );
        }
        Ok(())
    }

    /// The clue counts that rows take in turn, with 0 for minimal.
    pub(crate) fn targets(&self, orbits: &Orbits) -> Result<Vec<u16>, Error> {
        let (size, symmetry, step) = (self.size, self.symmetry, orbits.step());
        let (cells, fewest) = (size.cells() as u16, self.fewest_clues());
        let mut targets = vec![];
        for counts in &self.clues {
            let (first, last) = (*counts.start(), *counts.end());
            let last = if last == u16::MAX { cells } else { last };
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
                let verdict = match size {
                    Size::Four => "never have one solution",
                    Size::Six if lowest < 8 => "never have one solution",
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
        match self.size {
            Size::Four => 4,
            Size::Six => six,
            Size::Twelve => twelve,
            _ => sixteen,
        }
    }
}

//! What every kind of stream works from.

use alloc::{format, string::String, sync::Arc, vec::Vec};

use sudoku_core::{Request, Symmetry};

use super::{blocks::Blocks, clues, confinement::Confinement};
use crate::carve::Orbits;
use crate::error::{Error, refuse};
use crate::random::{Generator, Purpose};
use crate::{Board, Feature, Rules, Size, SplitBy};

/// The boards of one row, of a [`Stream`](crate::Stream) or a dataset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Row {
    /// In a stream of grids, the grid again.
    pub puzzle: Board,
    /// The puzzle's one solution.
    pub solution: Board,
}

/// A request that has passed its checks, and a seed.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) size: Size,
    pub(super) has_puzzles: bool,
    pub(super) symmetry: Symmetry,
    pub(super) depth: Option<u8>,
    pub(super) within: Confinement,
    /// The seed of this size and range of keys.
    pub(super) seed: u64,
    pub(super) orbits: Orbits,
    /// The clue counts that rows take in turn, with 0 for minimal.
    pub(super) targets: Vec<u16>,
    /// Set if copies have to stay among some of the grids.
    pub(super) blocks: Option<Arc<Blocks>>,
}

impl Plan {
    pub(super) fn new(
        rules: &Rules,
        puzzles: Option<&Request>,
        within: &Confinement,
        seed: u64,
    ) -> Result<Self, Error> {
        let (size, request) = (rules.size(), puzzles.cloned().unwrap_or_default());
        if !rules.is_classic() {
            refuse!("{rules} puzzles come from a VariantStream, and not from your own grids");
        } else if size == Size::Nine {
            refuse!("the streams of 9×9 boards are those of sudoku-core");
        } else if !(request.rating_ranges().is_empty() && request.hardest_techniques().is_empty()) {
            rules.require(Feature::Ratings)?;
        }
        within.check(size)?;
        let orbits = Orbits::new(size, request.clue_symmetry());
        let words = [seed, size.side() as u64, within.keys.start, within.keys.end];
        let mut plan = Self {
            size,
            has_puzzles: puzzles.is_some(),
            symmetry: request.clue_symmetry(),
            depth: request.wanted_depth(),
            within: within.clone(),
            seed: Generator::new(Purpose::Seed, &words).word(),
            targets: clues::targets(size, &request, orbits.step())?,
            orbits,
            blocks: None,
        };
        if within.copies > 0 && plan.keys_grids() && within.is_filtered() {
            plan.blocks = Some(Arc::new(Blocks::new(size, plan.symmetry, within)));
        }
        Ok(plan)
    }

    /// Whether a small row's puzzle has a key.
    pub(super) fn keys_puzzles(&self) -> bool {
        self.has_puzzles && self.size.is_small() && self.within.split_by != SplitBy::Solution
    }

    /// Whether a small row's solution has one.
    pub(super) fn keys_grids(&self) -> bool {
        self.size.is_small() && (!self.has_puzzles || self.within.split_by != SplitBy::Class)
    }

    /// The same plan for trials, whose verdicts must not depend on the seed.
    pub(super) fn for_trial(&self) -> Self {
        Self {
            seed: 0,
            ..self.clone()
        }
    }

    pub(super) fn target(&self, row: u64) -> u16 {
        self.targets[(row % self.targets.len() as u64) as usize]
    }

    pub(super) fn generator(&self, purpose: Purpose, first: u64, second: u64) -> Generator {
        Generator::new(purpose, &[self.seed, first, second])
    }

    pub(super) fn has_the_depth(&self, puzzle: &Board) -> bool {
        let is_met = |depth: u8| depth <= 3 && puzzle.depth_up_to(depth.max(1)) == Ok(depth);
        self.depth.is_none_or(is_met)
    }

    /// The puzzle of one carving, if it has the clues and the depth that were asked for.
    pub(super) fn carve(&self, grid: &Board, target: u16, order: Generator) -> Option<Board> {
        (self.orbits.carve(grid, target, order, None)).filter(|puzzle| self.has_the_depth(puzzle))
    }

    /// The refusal of rows with this target.
    pub(super) fn too_rare(&self, target: u16) -> Error {
        let (size, is_filtered) = (self.size, self.within.is_filtered());
        let clues = match target {
            0 => String::new(),
            _ => format!(" with {target} clues"),
        };
        let deep = match self.depth {
            None => String::new(),
            Some(0) => " of depth 0".into(),
            Some(depth) => format!(" of depth {depth} or more"),
        };
        let has_two_keys = is_filtered && self.keys_puzzles() && self.keys_grids();
        let remedies = [
            (
                self.depth.is_none() && target > 0,
                "another number of clues",
            ),
            (self.depth == Some(0), "more clues"),
            (self.depth > Some(0), "a smaller depth"),
            (self.depth > Some(0) && target > 0, "fewer clues"),
            (self.symmetry != Symmetry::None, "no symmetry"),
            (is_filtered && size.is_small(), "a larger split"),
            (is_filtered && size.is_small(), "fewer exclusions"),
            (self.blocks.is_some(), "fewer transforms"),
            (has_two_keys, "splitting by class or by solution alone"),
        ];
        let helpful = remedies.into_iter().filter(|&(helps, _)| helps);
        let remedies = Vec::from_iter(helpful.map(|(_, remedy)| remedy)).join(", or ");
        let verdict = match size {
            Size::Four => "don't exist",
            _ => "are too rare to find",
        };
        Error::Refused(format!(
            "{size} puzzles{clues}{deep} that fit this request {verdict}; try {remedies}"
        ))
    }
}

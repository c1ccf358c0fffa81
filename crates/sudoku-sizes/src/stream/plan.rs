//! What every kind of stream works from.

use alloc::{sync::Arc, vec::Vec};

use super::blocks::Blocks;
use super::wanted::Wanted;
use crate::carve::Orbits;
use crate::random::{Generator, Purpose};
use crate::{Board, Error};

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
    pub(super) request: Wanted,
    /// The seed of this size and range of keys.
    pub(super) seed: u64,
    pub(super) orbits: Orbits,
    /// The clue counts that rows take in turn, with 0 for minimal.
    pub(super) targets: Vec<u16>,
    /// Set if copies have to stay among some of the grids.
    pub(super) blocks: Option<Arc<Blocks>>,
}

impl Plan {
    pub(super) fn new(request: &Wanted, seed: u64) -> Result<Self, Error> {
        let orbits = Orbits::new(request.size, request.symmetry);
        let words = [
            seed,
            request.size.side() as u64,
            request.keys.start,
            request.keys.end,
        ];
        Ok(Self {
            request: request.clone(),
            seed: Generator::new(Purpose::Seed, &words).word(),
            targets: request.targets(&orbits)?,
            orbits,
            blocks: (request.copies > 0 && request.keys_grids() && request.is_filtered())
                .then(|| Arc::new(Blocks::new(request))),
        })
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
        self.request.depth.is_none_or(is_met)
    }

    /// The puzzle of one carving, if it has the clues and the depth that were asked for.
    pub(super) fn carve(&self, grid: &Board, target: u16, order: Generator) -> Option<Board> {
        (self.orbits.carve(grid, target, order)).filter(|puzzle| self.has_the_depth(puzzle))
    }

    /// The refusal of rows with this target.
    pub(super) fn too_rare(&self, target: u16) -> Error {
        let Wanted { size, depth, .. } = self.request;
        let clues = match target {
            0 => alloc::string::String::new(),
            _ => alloc::format!(" with {target} clues"),
        };
        let (deep, remedies) = match (depth, target) {
            (None, 0) => ("".into(), ""),
            (None, _) => ("".into(), "another number of clues, "),
            (Some(0), _) => (" of depth 0".into(), "more clues, "),
            (Some(depth), _) => (
                alloc::format!(" of depth {depth} or more"),
                ["a smaller depth, ", "a smaller depth, fewer clues, "][usize::from(target > 0)],
            ),
        };
        let mut remedies = alloc::string::String::from(remedies);
        if self.request.symmetry != crate::Symmetry::None {
            remedies += "no symmetry, ";
        }
        if self.request.is_filtered() && size.is_small() {
            remedies += "a larger split, fewer exclusions, ";
        }
        if self.blocks.is_some() {
            remedies += "fewer transforms, ";
        }
        if self.request.is_filtered() && self.request.keys_puzzles() && self.request.keys_grids() {
            remedies += "splitting by class or by solution alone, ";
        }
        let remedies = remedies.trim_end_matches(", ").replace(", ", ", or ");
        let verdict = match size {
            crate::Size::Four => "don't exist",
            _ => "are too rare to find",
        };
        Error::Refused(alloc::format!(
            "{size} puzzles{clues}{deep} that fit this request {verdict}; try {remedies}"
        ))
    }
}

//! A request for variants that has passed its checks.

use alloc::{format, string::String, vec, vec::Vec};

use sudoku_core::{Request, Symmetry};

use crate::carve::Orbits;
use crate::error::{Error, refuse};
use crate::variant::RuleSet;
use crate::variant::canvas::{Canvas, Neighbours};
use crate::variant::disguise::Labels;
use crate::variant::kinds::Makes;
use crate::variant::mark::{Kind, Mark};
use crate::{Feature, Rules, Size};

/// The marks of one rule.
#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub(super) kinds: &'static [&'static Kind],
    pub(super) lay: fn(&mut Canvas<'_>, u8) -> Option<Mark>,
    /// How many cells they are to cover.
    pub(super) cells: usize,
    pub(super) is_tiling: bool,
    pub(super) most_marks: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) size: Size,
    pub(super) set: RuleSet,
    pub(super) layers: Vec<Layer>,
    /// The relabellings that keep any marks of these rules.
    pub(super) labels: Labels,
    pub(super) symmetry: Symmetry,
    pub(super) depth: Option<u8>,
    /// The numbers of clues that rows take in turn; none for minimal puzzles.
    pub(super) targets: Vec<usize>,
    pub(super) orbits: Vec<u128>,
    pub(super) neighbours: Neighbours,
}

impl Plan {
    pub(super) fn new(rules: &Rules, request: &Request) -> Result<Self, Error> {
        let (size, set) = (rules.size(), rules.set());
        let (cells, symmetry) = (size.cells(), request.clue_symmetry());
        if set.is_classic() {
            refuse!("a stream of variants needs a rule");
        } else if size.side() > 9 {
            refuse!("variants can be made at 4×4, 6×6 and 9×9, not {size}");
        } else if set.has_regions() && Size::from_side(size.side()) != Some(size) {
            refuse!(
                "a jigsaw has no boxes to make tall; its size is just {}",
                size.side()
            );
        } else if !(request.rating_ranges().is_empty() && request.hardest_techniques().is_empty()) {
            rules.require(Feature::Ratings)?;
        }
        let orbits = Orbits::new(size, symmetry);
        let mask = |orbit: &Vec<usize>| orbit.iter().fold(0, |cells, cell| cells | 1 << cell);
        let plan = Self {
            size,
            set,
            layers: layers(set, size)?,
            labels: Labels::of_rules(set, size),
            symmetry,
            depth: request.wanted_depth(),
            targets: targets(request, orbits.step().into(), cells)?,
            orbits: orbits.0.iter().map(mask).collect(),
            neighbours: Neighbours::new(size),
        };
        let fewest = plan.labels.fewest_clues();
        if let Some(target) = plan.targets.iter().find(|&&target| target < fewest) {
            refuse!(
                "{rules} puzzles with {target} clues never have one solution, since relabelling \
                 the other digits keeps all the rules; ask for more clues, or add a rule"
            );
        } else if plan.depth > Some(3) {
            refuse!("no puzzle has a depth above 3");
        }
        Ok(plan)
    }

    /// Whether marks cover every cell.
    pub(super) fn is_tiled(&self) -> bool {
        self.layers.iter().any(|layer| layer.is_tiling)
    }

    pub(super) fn target(&self, row: u64) -> Option<usize> {
        let turns = self.targets.len() as u64;
        (turns > 0).then(|| self.targets[(row % turns) as usize])
    }

    /// Whether some grids may have no fitting puzzle at all.
    pub(super) fn is_choosy(&self) -> bool {
        let asks_for_a_pattern = self.symmetry != Symmetry::None || self.set.density().is_some();
        !self.targets.is_empty() || self.depth.is_some() || asks_for_a_pattern
    }

    /// The refusal of a request whose trial has failed.
    pub(super) fn too_rare(
        &self,
        rules: &Rules,
        target: Option<usize>,
        is_confined: bool,
        has_copies: bool,
    ) -> Error {
        let clues = String::from_iter(target.map(|count| format!(" with {count} clues")));
        let deep = String::from_iter(self.depth.map(|depth| match depth {
            0 => " of depth 0".into(),
            _ => format!(" of depth {depth} or more"),
        }));
        let remedies = [
            (self.depth == Some(0), "more clues"),
            (
                self.depth.is_none() && target.is_some(),
                "another number of clues",
            ),
            (self.depth > Some(0), "a smaller depth"),
            (self.symmetry != Symmetry::None, "no symmetry"),
            (self.set.density().is_some(), "another density"),
            (is_confined, "a larger split or fewer exclusions"),
            (has_copies, "fewer transforms"),
            (true, "other rules"),
        ];
        let helpful = remedies.into_iter().filter(|&(helps, _)| helps);
        let remedies = Vec::from_iter(helpful.map(|(_, remedy)| remedy)).join(", or ");
        Error::Refused(format!(
            "{rules} puzzles{clues}{deep} that fit this request are too rare to find; try {remedies}"
        ))
    }
}

/// A tiling has a layer of its own, and the other rules share the rest.
fn layers(set: RuleSet, size: Size) -> Result<Vec<Layer>, Error> {
    let laid = set.rules().filter_map(|rule| match rule.makes {
        Makes::Marks { lay, density } => Some((rule.kinds, lay, usize::from(density))),
        _ => None,
    });
    let sharers = laid.clone().filter(|&(.., usual)| usual < 100).count();
    match set.density() {
        Some(0 | 101..) => refuse!("a density is a percentage from 1 to 100"),
        Some(_) if laid.clone().count() == 0 => {
            refuse!("{set} has no marks to make dense or sparse")
        }
        _ => {}
    }
    let layer = |(kinds, lay, usual)| {
        let (percent, among) = match (set.density().map(usize::from), usual) {
            (asked, 100) => (asked.unwrap_or(100), 1),
            (Some(asked), _) => (asked, sharers),
            (None, _) => (2 * usual, sharers + 1),
        };
        Layer {
            kinds,
            lay,
            cells: (percent * size.cells()).div_ceil(100 * among),
            is_tiling: usual == 100 && percent == 100,
            most_marks: if size.is_small() { size.cells() } else { 30 },
        }
    };
    Ok(laid.map(layer).collect())
}

/// The symmetry gives multiples of `step`.
fn targets(request: &Request, step: usize, cells: usize) -> Result<Vec<usize>, Error> {
    let mut targets = vec![];
    for counts in request.clue_ranges() {
        let (first, last) = (usize::from(*counts.start()), usize::from(*counts.end()));
        if first.max(last) > cells {
            refuse!("the board has only {cells} cells for clues");
        } else if first > last {
            refuse!("the range of clues is empty");
        } else if first.next_multiple_of(step) > last {
            let symmetry = request.clue_symmetry();
            refuse!("with {symmetry} symmetry, the number of clues is a multiple of {step}");
        }
        targets.extend((first.next_multiple_of(step)..=last).step_by(step));
    }
    Ok(targets)
}

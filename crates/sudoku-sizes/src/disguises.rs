//! Seeded transforms of one variant.

use sudoku_core::Symmetry;

use crate::random::{Generator, Purpose, Shuffle};
use crate::variant::disguise::{Disguise, Group, Labels};
use crate::{RuledRow, Rules};

/// Numbered transforms of anyone's puzzle that keep its rules, in a seeded order.
#[derive(Clone, Debug)]
pub struct Disguises {
    group: Group,
    order: Shuffle,
}

impl Disguises {
    /// Those of a puzzle with these rules, which is row `row` of a dataset with this seed.
    pub fn new(rules: &Rules, seed: u64, row: u64) -> Self {
        Self::keeping(Symmetry::None, rules, seed, row)
    }

    /// Those that also keep a symmetry of the pattern of clues.
    pub fn keeping(symmetry: Symmetry, rules: &Rules, seed: u64, row: u64) -> Self {
        let (size, marked) = (rules.size(), rules.marks());
        let group = Group::new(size, &Labels::of_marks(marked, size), false, symmetry);
        let order = Shuffle::new(
            group.len() - 1,
            Generator::new(Purpose::VariantRows, &[seed, 2, row]),
        );
        Self { group, order }
    }

    /// The number of the last copy: at least 3, and for a 9×9 killer 7.
    pub fn last_copy(&self) -> u64 {
        self.group.len() - 1
    }

    /// A copy of the row, or `None` past the last. Copy 0 is the row itself. Two copies are equal
    /// only if the puzzle is symmetric or has several solutions.
    pub fn copy(&self, row: &RuledRow, copy: u64) -> Option<RuledRow> {
        let number = |nth| self.order.get(nth) + 1;
        (copy <= self.last_copy()).then(|| {
            self.group
                .get(copy.checked_sub(1).map_or(0, number))
                .apply_to_row(row)
        })
    }
}

impl Disguise {
    pub(crate) fn apply_to_row(&self, row: &RuledRow) -> RuledRow {
        let rules = Rules::marked(
            row.puzzle().rules().size(),
            self.apply_to_marks(row.puzzle().rules().marks()),
        );
        let [puzzle, solution] =
            [row.puzzle(), row.solution()].map(|board| self.apply(&board.to_board()));
        RuledRow::new(rules, puzzle, solution)
    }
}

//! Seeded transforms of one board that differ by construction.

use sudoku_core::Symmetry;

use crate::random::{Generator, Purpose};
use crate::{Board, Size, Transform, order};

/// Numbered copies of one board, each in another disguise, the same in every release.
///
/// A copy's rows and columns are reordered at random, and its digits are relabelled so that they
/// first appear in an order that no other copy has. So all copies differ, if the board lacks at most
/// one digit, as every grid and every puzzle with one solution does. Copies of two small boards may
/// well be equal, which the datasets of sudoku-dataset prevent.
#[derive(Clone, Copy, Debug)]
pub struct Augmentation(Copies);

#[derive(Clone, Copy, Debug)]
#[allow(clippy::large_enum_variant, reason = "it lives briefly, on the stack")]
enum Copies {
    Nine(sudoku_core::Augmentation),
    Other(Other),
}

#[derive(Clone, Copy, Debug)]
struct Other {
    board: Board,
    symmetry: Symmetry,
    seed: u64,
    row: u64,
    /// Copy `k` shows its digits in the order numbered `first + k × step`.
    first: u64,
    step: u64,
}

impl Augmentation {
    /// The number of the last copy: 23 at 4×4, 719 at 6×6, and otherwise 362,879.
    pub const fn last_copy(size: Size) -> u32 {
        match size.is_small() {
            true => order::count(size.side()) as u32 - 1,
            false => sudoku_core::Augmentation::LAST_COPY,
        }
    }

    /// The copies of `board`, which is row `row` of a dataset with this seed. Their transforms
    /// keep `symmetry` in any pattern of clues that has it.
    pub fn new(board: Board, symmetry: Symmetry, seed: u64, row: u64) -> Self {
        if let Some(puzzle) = board.to_puzzle() {
            let copies = sudoku_core::Augmentation::new(puzzle, symmetry, seed, row);
            return Self(Copies::Nine(copies));
        }
        let side = board.size().side();
        let mut generator = Generator::new(Purpose::Augmentation, &[seed, row, 0]);
        let step = loop {
            let step = generator.below(order::count(side));
            if (2..=side as u64).all(|factor| !step.is_multiple_of(factor)) {
                break step;
            }
        };
        let first = order::number(&Transform::identity(board.size()).appearances(&board)[..side]);
        Self(Copies::Other(Other {
            board,
            symmetry,
            seed,
            row,
            first,
            step,
        }))
    }

    /// The transform that makes a copy, or `None` past the [last](Self::last_copy). Copy 0 is the
    /// board itself.
    pub fn transform(&self, copy: u32) -> Option<Transform> {
        let all = match &self.0 {
            Copies::Nine(copies) => return copies.transform(copy).map(Transform::from),
            Copies::Other(all) => all,
        };
        let size = all.board.size();
        if copy == 0 || copy > Self::last_copy(size) {
            return (copy == 0).then(|| Transform::identity(size));
        }
        let mut generator =
            Generator::new(Purpose::Augmentation, &[all.seed, all.row, copy.into()]);
        // 16! × 9! is below 2⁶³.
        let number = (all.first + u64::from(copy) * all.step) % order::count(size.side());
        let moves = Transform::moves(size, all.symmetry, &mut generator);
        Some(moves.showing(&all.board, &order::numbered(size.side(), number)))
    }
}

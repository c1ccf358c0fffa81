//! What makes one copy of a record.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::{Context, Result};
use sudoku_sizes::{Augmentation, Board, Disguises, RuledRow, Rules, Transform};
use sudoku_support::count;

pub(super) enum Change<'a> {
    Classic(Transform),
    /// One of the few that keep a variant's rules, and the rules with their marks moved.
    Variant(&'a Disguises, u64, Rules),
}

impl<'a> Change<'a> {
    /// These `copies` of a classic puzzle. They differ by construction if it lacks at most one digit.
    /// Otherwise repeats are passed over.
    pub(super) fn classic(
        all: &Augmentation,
        board: &Board,
        copies: Range<u32>,
    ) -> impl Iterator<Item = Result<Self>> {
        let digits = board.cells().iter().fold(0u32, |set, it| set | 1 << it);
        let all_differ = (digits >> 1).count_ones() as usize + 1 >= board.size().side();
        let (first, mut seen) = (if all_differ { copies.start } else { 0 }, HashSet::new());
        let mut distinct = ((first..).map_while(|copy| all.transform(copy)))
            .filter(move |transform| all_differ || seen.insert(transform.apply(board)))
            .skip((copies.start - first) as usize);
        copies.map(move |_| {
            distinct.next().map(Self::Classic).with_context(|| {
                let clues = count::of(board.clue_count() as u64, "clue");
                format!("a board with {clues} has too few distinct transforms")
            })
        })
    }

    /// Likewise for a variant, which may be symmetric.
    pub(super) fn of_variant(
        all: &'a Disguises,
        rules: &Rules,
        board: &Board,
        copies: Range<u32>,
    ) -> Result<Vec<Self>> {
        let (row, mut seen) = (RuledRow::new(rules.clone(), *board, *board), HashSet::new());
        let distinct = ((0..).map_while(|copy| Some((copy, all.copy(&row, copy)?))))
            .filter(|(_, moved)| seen.insert(moved.puzzle().fingerprint()))
            .map(|(copy, moved)| Self::Variant(all, copy, moved.puzzle().rules().clone()));
        let found = Vec::from_iter(distinct.skip(copies.start as usize).take(copies.len()));
        (found.len() == copies.len())
            .then_some(found)
            .with_context(|| {
                let others = count::of(seen.len() as u64 - 1, "distinct transform");
                format!("this variant has only {others}, since its rules must be kept")
            })
    }

    #[inline]
    pub(super) fn apply(&self, board: &Board) -> Board {
        match self {
            Self::Classic(transform) => transform.apply(board),
            Self::Variant(all, copy, _) => {
                let bare = RuledRow::new(board.size().into(), *board, *board);
                let moved = all.copy(&bare, *copy).expect("the copy was made before");
                moved.puzzle().to_board()
            }
        }
    }

    /// The copy's rules, unless they are the classic ones.
    pub(super) fn rules(&self) -> Option<&Rules> {
        match self {
            Self::Classic(_) => None,
            Self::Variant(.., rules) => Some(rules),
        }
    }
}

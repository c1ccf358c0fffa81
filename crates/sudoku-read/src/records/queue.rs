//! What has been found and not yet taken. Here a bare board may turn out to belong to the one before.

use std::collections::VecDeque;
use std::sync::Arc;

use sudoku_sizes::Size;

use crate::board::{Cells, has_clash};
use crate::error::{ReadError, damaged};
use crate::grammar::alphabet::spell;
use crate::grammar::shapes::other_size;
use crate::layout::{FieldSpan, Layout};
use crate::record::{Detail, Record, Source};

type Item = Result<Record, ReadError>;

/// What the next board may be to the puzzle before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sequel {
    #[default]
    Unknown,
    /// It stands in one JSON list with it.
    Neighbour,
    /// A heading calls it a solution.
    Solution,
    /// A heading calls it a game's state.
    Stage,
}

#[derive(Default)]
pub(crate) struct Queue {
    items: VecDeque<Item>,
    detail: Detail,
    count: u64,
    /// The last record's puzzle and line, if it was a bare one with blanks.
    last: Option<(Cells, u64)>,
    /// That record is the queue's last, and waits for its solution.
    pub(crate) is_held: bool,
    /// The file began with a puzzle and its solution.
    has_pairs: bool,
    pub(crate) sequel: Sequel,
}

impl Queue {
    pub(crate) fn new(detail: Detail) -> Self {
        Self {
            detail,
            ..Self::default()
        }
    }

    /// Adds a board without a header or keys, or else what went wrong.
    pub(crate) fn push(&mut self, item: Item) {
        let is_bare = |it: &&Record| it.solution.is_none() && it.source.is_none() && !it.is_fpuzzle;
        let Some(record) = item.as_ref().ok().filter(is_bare) else {
            return self.push_row(item);
        };
        let (board, wants_solution) = (&record.puzzle, self.detail > Detail::Puzzle);
        if let Some((puzzle, line)) = self.last.take() {
            // A command that answers each line can't wait to see whether a list is one of pairs.
            let is_solution = match std::mem::take(&mut self.sequel) {
                Sequel::Stage if board.keeps(&puzzle) => return self.last = Some((puzzle, line)),
                _ if self.has_pairs => true,
                Sequel::Solution => self.count == 1 || board.completes(&puzzle),
                Sequel::Neighbour => board.completes(&puzzle),
                _ => (self.is_held || record.line == line) && board.completes(&puzzle),
            };
            if is_solution && board.is_full() && (self.is_held || !wants_solution) {
                self.has_pairs |= self.count == 1;
                if let Some(Ok(held)) = self.items.back_mut().filter(|_| self.is_held) {
                    held.solution = Some(board.clone());
                    held.source = (self.detail == Detail::Source).then(|| pair(&puzzle, board));
                }
                return self.is_held = false;
            }
        }
        let last = (!board.is_full()).then(|| (board.clone(), record.line));
        self.push_row(item);
        self.is_held = wants_solution && last.is_some() && (self.count == 1 || self.has_pairs);
        self.last = last;
    }

    /// Adds a record that stands for itself.
    #[inline]
    pub(crate) fn push_row(&mut self, item: Item) {
        (self.is_held, self.last, self.sequel) = (false, None, Sequel::Unknown);
        self.count += 1;
        match &item {
            Ok(Record { puzzle, line, .. }) if are_small_boards(puzzle) => {
                let cause = format!("no digit is above 4{}", other_size(4));
                self.items.push_back(Err(damaged(*line, cause)));
            }
            _ => self.items.push_back(item),
        }
    }

    /// Whether the next line may skip the queue. It forgets the last puzzle if so.
    #[inline]
    pub(crate) fn may_be_passed(&mut self) -> bool {
        let may_pair = self.has_pairs || self.count < 2 || self.sequel != Sequel::Unknown;
        let is_free = self.items.is_empty() && !may_pair;
        self.last.take_if(|_| is_free);
        is_free
    }

    #[inline]
    pub(crate) fn peek(&self) -> Option<&Item> {
        (self.items.front()).filter(|_| self.items.len() > usize::from(self.is_held))
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Item> {
        self.peek()?;
        self.items.pop_front()
    }

    pub(crate) fn has_record(&self) -> bool {
        self.items.iter().any(Result::is_ok)
    }

    pub(crate) fn ever_any(&self) -> bool {
        self.count > 0
    }
}

/// Sixteen 4×4 boards have the layout of one 16×16 board, and only their digits tell them apart.
pub(super) fn are_small_boards(cells: &[u8]) -> bool {
    let is_small = |row: &[u8]| matches!(row.iter().max(), Some(1..=4));
    cells.len() == 256 && cells.chunks(16).all(is_small) && has_clash(cells, Size::Sixteen)
}

/// A puzzle and the solution after it, as the row that a table would have for them.
fn pair(puzzle: &[u8], solution: &[u8]) -> Source {
    let mut layout = Layout::of_width(2);
    layout.header = Some(vec![b"puzzle".into(), b"solution".into()]);
    layout.solution = Some(FieldSpan::Field(1));
    Source::Fields {
        layout: Arc::new(layout),
        fields: [puzzle, solution]
            .map(|it| spell(it, b'.', Size::Sixteen))
            .into(),
        other_boards: Vec::new(),
    }
}

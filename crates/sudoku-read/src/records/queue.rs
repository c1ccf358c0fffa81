//! What has been found and not yet taken. Here a bare board may turn out to belong to the one before.

use std::collections::VecDeque;

use crate::board::Cells;
use crate::error::Fault;
use crate::layout::Layout;
use crate::record::{Detail, Record};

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

pub(crate) struct RecordQueue {
    queue: VecDeque<Result<Record, Fault>>,
    detail: Detail,
    count: u64,
    /// The last record's puzzle and line, if it was a bare one with blanks.
    last: Option<(Cells, u64)>,
    /// That record is the queue's last, and waits for its solution.
    is_held: bool,
    /// The file began with a puzzle and its solution.
    has_pairs: bool,
    sequel: Sequel,
}

impl RecordQueue {
    pub(crate) fn new(detail: Detail) -> Self {
        Self {
            queue: VecDeque::new(),
            detail,
            count: 0,
            last: None,
            is_held: false,
            has_pairs: false,
            sequel: Sequel::Unknown,
        }
    }

    pub(crate) fn expect(&mut self, sequel: Sequel) {
        self.sequel = sequel;
    }

    /// Adds a board without a header or keys, or else what went wrong.
    pub(crate) fn push(&mut self, item: Result<Record, Fault>) {
        let (sequel, last) = (std::mem::take(&mut self.sequel), self.last.take());
        let is_bare = |record: &&Record| record.solution.is_none() && record.source.is_none();
        let Some(Record {
            puzzle: board,
            line,
            ..
        }) = item.as_ref().ok().filter(is_bare)
        else {
            return self.push_row(item);
        };
        let (is_full, wants_solution) = (!board.contains(&0), self.detail > Detail::Puzzle);
        if let Some((puzzle, puzzles_line)) = last {
            // A command that answers each line can't wait to see whether a list is one of pairs.
            let is_solution = match sequel {
                Sequel::Solution => true,
                Sequel::Stage if board.keeps(&puzzle) => {
                    return self.last = Some((puzzle, puzzles_line));
                }
                _ if self.has_pairs => true,
                Sequel::Neighbour => board.completes(&puzzle),
                _ => (self.is_held || *line == puzzles_line) && board.completes(&puzzle),
            };
            if is_solution && is_full && (self.is_held || !wants_solution) {
                self.has_pairs |= self.count == 1;
                if let Some(Ok(held)) = self.queue.back_mut().filter(|_| self.is_held) {
                    held.solution = Some(board.clone());
                    held.source = (self.detail == Detail::Source)
                        .then(|| Layout::source_of_pair(&puzzle, board));
                }
                return self.is_held = false;
            }
        }
        let last = (!is_full).then(|| (board.clone(), *line));
        self.push_row(item);
        self.is_held = wants_solution && last.is_some() && (self.count == 1 || self.has_pairs);
        self.last = last;
    }

    /// Adds a record that stands for itself.
    #[inline]
    pub(crate) fn push_row(&mut self, mut item: Result<Record, Fault>) {
        if let Ok(Err(fault)) = item.as_ref().map(Record::check_size) {
            item = Err(fault);
        }
        (self.count, self.is_held, self.last) = (self.count + 1, false, None);
        self.queue.push_back(item);
    }

    pub(crate) fn fault(&mut self, fault: Fault) {
        self.push_row(Err(fault));
    }

    /// Lets go of the last record, since nothing follows it.
    pub(crate) fn finish(&mut self) {
        self.is_held = false;
    }

    pub(crate) fn clear(&mut self) {
        self.queue.clear();
        self.finish();
    }

    /// Whether the next line may skip the queue. It forgets the last puzzle if so.
    #[inline]
    pub(crate) fn may_be_passed(&mut self) -> bool {
        let is_free = self.queue.is_empty()
            && !self.has_pairs
            && self.count > 1
            && self.sequel == Sequel::Unknown;
        self.last.take_if(|_| is_free);
        is_free
    }

    #[inline]
    pub(crate) fn peek(&self) -> Option<&Result<Record, Fault>> {
        self.queue
            .front()
            .filter(|_| self.queue.len() > usize::from(self.is_held))
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Result<Record, Fault>> {
        self.peek()?;
        self.queue.pop_front()
    }

    pub(crate) fn ever_any(&self) -> bool {
        self.count > 0
    }
}

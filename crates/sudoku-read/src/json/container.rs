//! What is remembered of a JSON array or object while it is open.

use super::object::Members;
use super::value::Items;
use crate::board::Cells;
use crate::value::FieldValue;

#[derive(Default)]
pub(super) struct Container {
    pub(super) line: u64,
    pub(super) is_object: bool,
    /// Boards within it have been handed over.
    pub(super) has_yielded: bool,
    /// The first of them that was the item of a list.
    pub(super) first_board: Option<Cells>,
    /// A list of solutions in it has been passed over.
    pub(super) has_solutions: bool,
    /// Of an array: its items, and the line of the first.
    pub(super) items: Items,
    pub(super) first_item_line: Option<u64>,
    /// Of an object: its current key as written and plain, the members that may be boards, its
    /// group, and where its text starts.
    pub(super) key: String,
    pub(super) name: String,
    pub(super) members: Members,
    pub(super) group: Option<String>,
    pub(super) kept: Vec<Option<FieldValue>>,
    pub(super) text_start: usize,
    pub(super) key_count: usize,
}

impl Container {
    /// Data frames write a column as an object whose keys number the rows.
    pub(super) fn has_named_key(&self) -> bool {
        self.is_object && self.key.parse::<u64>().is_err()
    }

    /// Notes a board in one of its lists, and tells whether that and the first are a puzzle and its
    /// solution.
    pub(super) fn pairs_with_first(&mut self, board: &Cells) -> bool {
        let first = self.first_board.get_or_insert_with(|| board.clone());
        first.completes(board) || board.completes(first)
    }
}

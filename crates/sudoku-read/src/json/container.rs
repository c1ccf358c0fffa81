//! What is remembered of a JSON array or object while it is open.

use super::value::Items;
use crate::board::Cells;
use crate::cells::Content;
use crate::columns::Column;
use crate::error::excerpt;
use crate::value::FieldValue;

#[derive(Default)]
pub(super) struct Container {
    pub(super) line: u64,
    pub(super) is_object: bool,
    /// Boards within it have been handed over.
    pub(super) has_yielded: bool,
    /// The first of them that was the item of a list.
    pub(super) first_board: Option<Cells>,
    /// Of an array: its items, and the line of the first.
    pub(super) items: Items,
    pub(super) first_item_line: Option<u64>,
    /// Of an object: its current key as written and plain, the members that may be boards, its
    /// group, and where its text starts.
    pub(super) key: String,
    pub(super) name: String,
    pub(super) columns: Vec<Column>,
    pub(super) members: Vec<(String, Result<Cells, String>)>,
    pub(super) group: Option<String>,
    pub(super) kept: Vec<Option<FieldValue>>,
    pub(super) text_start: usize,
}

impl Container {
    /// The board of a member, or why it has none.
    pub(super) fn member(&self, index: usize) -> Result<Cells, String> {
        let (key, board) = &self.members[index];
        board
            .clone()
            .map_err(|cause| format!("key {}: {cause}", excerpt(key)))
    }

    /// Whether several different boards look like this.
    pub(super) fn has_several(&self, content: Content) -> bool {
        let boards = self.members.iter().flat_map(|(_, board)| board);
        let mut alike = boards.filter(|board| Content::of_board(board) == content);
        let first = alike.next();
        alike.any(|board| content == Content::Puzzle || Some(board) != first)
    }

    /// Notes a board in one of its lists, and tells whether that and the first are a puzzle and its
    /// solution.
    pub(super) fn pairs_with_first(&mut self, board: &Cells) -> bool {
        let first = self.first_board.get_or_insert_with(|| board.clone());
        first.completes(board) || board.completes(first)
    }
}

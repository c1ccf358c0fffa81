//! What a row shows of its table: the columns that may be boards, and what they seem to hold.

use super::cell_names::{self, names_cells};
use crate::board::has_clash;
use crate::grammar::alphabet::lone_cell;
use crate::grammar::content::Content;
use crate::layout::FieldSpan;
use crate::row::Row;

/// A column as one row shows it. Without a header, its name is empty.
pub(crate) struct Column {
    pub(super) name: String,
    pub(crate) content: Content,
    pub(crate) span: FieldSpan,
}

/// The row's columns, with a board's fields of a cell each as one.
pub(crate) fn columns(row: &Row) -> Vec<Column> {
    let names = &row.names.plain;
    let named = cell_names::runs(names, row.size);
    let unnamed = (!names_cells(names, row.size)).then(|| runs_of_cells(row));
    let (mut columns, mut at, unnamed) = (Vec::new(), 0, unnamed.unwrap_or_default());
    while at < row.len().max(names.len()) {
        let (span, name) = match named.iter().find(|run| run.fields[0] == at) {
            Some(run) => (FieldSpan::Cells(at), run.name.clone()),
            None if unnamed.binary_search(&at).is_ok() => (FieldSpan::Cells(at), String::new()),
            None => (
                FieldSpan::Field(at),
                names.get(at).cloned().unwrap_or_default(),
            ),
        };
        let is_member = |next: &String| next.starts_with(&format!("{name}."));
        let content = match span.board(row) {
            // The members of an object speak for it.
            _ if row.get(at).starts_with(b"{") && names.get(at + 1).is_some_and(is_member) => {
                Content::Other
            }
            Some(board) if !names.is_empty() && is_mask(&board) => Content::Opaque,
            Some(board) => Content::of_board(&board),
            None if row.names.left_out(at).is_some() => Content::Opaque,
            None => span.content(row),
        };
        columns.push(Column {
            name,
            content,
            span,
        });
        at = span.fields(row).end;
    }
    columns
}

/// Whether the cells only say where the clues are.
fn is_mask(cells: &[u8]) -> bool {
    let ones = cells.iter().filter(|&&cell| cell == 1).count();
    cells.iter().all(|&cell| cell <= 1) && (cells.len().isqrt() + 1..cells.len()).contains(&ones)
}

/// Where a board's fields of a cell each start, going by the values alone.
fn runs_of_cells(row: &Row) -> Vec<usize> {
    let (all, board) = (row.size.cells(), |first| FieldSpan::Cells(first).board(row));
    // Empty fields cut a puzzle's run short, but the solution beside it shows where it is.
    let is_pair = |&first: &usize| {
        (board(first).zip(board(first + all)))
            .is_some_and(|(a, b)| a.completes(&b) || b.completes(&a))
    };
    if row.len() == all {
        return Vec::from_iter(board(0).map(|_| 0));
    } else if let Some(spare @ ..8) = row.len().checked_sub(2 * all)
        && let Some(first) = (0..=spare).find(is_pair)
    {
        return vec![first, first + all];
    }
    let is_cell =
        |&at: &usize| !row.get(at).is_empty() && lone_cell(&row.text(at), row.size).is_some();
    let is_grid =
        |&at: &usize| board(at).is_some_and(|it| it.is_full() && !has_clash(&it, row.size));
    let (mut starts, mut start) = (Vec::new(), 0);
    while start + all <= row.len() {
        let length = (start..).take_while(is_cell).count();
        if length == all || length == 2 * all {
            starts.extend((start..start + length).step_by(all));
        } else if let Some(spare @ ..4) = length.checked_sub(all) {
            // A one-digit id looks like a cell, but a valid grid shows where it starts.
            starts.extend((start..=start + spare).find(is_grid));
        }
        start += length + 1;
    }
    starts
}

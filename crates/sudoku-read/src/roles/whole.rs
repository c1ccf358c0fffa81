//! The roles of the columns beside a whole puzzle in f-puzzles' JSON or in a link.

use super::survey::Column;
use crate::grammar::content::Content;
use crate::names;
use crate::row::Row;
use crate::signs::Sign;

fn field(column: &Column, row: &Row) -> usize {
    column.span.fields(row).start
}

/// The column that repeats such a puzzle's givens.
pub(super) fn givens(row: &Row, columns: &[Column], signs: &[Sign]) -> Option<usize> {
    signs.iter().find(|sign| sign.holds_puzzles())?;
    columns.iter().position(|it| {
        let is_named = names::is_in(&it.name, names::QUESTIONS) || it.name == "initial_board";
        signs.iter().all(|sign| sign.at != field(it, row))
            && match it.content {
                Content::Puzzle => is_named || it.name.is_empty(),
                Content::Full | Content::Damaged | Content::Missing => is_named,
                _ => false,
            }
    })
}

/// The column that the others take their roles from, in a row that `shown` is a sign of. It is also
/// where a later row has its puzzle if that is only cells. The whole puzzle's columns lose theirs.
pub(super) fn stand_in(
    row: &Row,
    columns: &mut [Column],
    signs: &[Sign],
    shown: Sign,
    givens: Option<usize>,
) -> usize {
    let (members, mut own) = (shown.fields(row), 0);
    for (index, column) in columns.iter_mut().enumerate() {
        let at = field(column, row);
        let is_whole = |sign: &Sign| sign.at == at && sign.holds_puzzles() && sign.shows_in(row);
        let is_its_solution = members.contains(&at) && names::own(&column.name) == "solution";
        own = if at == shown.at { index } else { own };
        if is_its_solution || signs.iter().any(is_whole) {
            (column.name, column.content) = (String::new(), Content::Other);
        }
    }
    let asks = |it: &Column| names::is_prompt(&it.name) && it.content == Content::Prose;
    givens.or(columns.iter().position(asks)).unwrap_or_else(|| {
        (columns[own].name, columns[own].content) = ("puzzle".into(), Content::Puzzle);
        own
    })
}

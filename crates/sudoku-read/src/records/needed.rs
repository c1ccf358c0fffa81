//! Which columns of a typed file are unpacked.

use crate::decode::Row;
use crate::error::Fault;
use crate::grammar::cells::Content;
use crate::layout::Layout;
use crate::record::{Detail, Options};
use crate::roles::columns::{self, Column, plain_name, plain_names};
use crate::roles::{rivals, survey};
use crate::typed::rows::{Need, TypedRows};

/// Before the first row, those that may matter.
pub(crate) fn guess(rows: &mut TypedRows, options: &Options) {
    let (names, wanted) = (
        plain_names(&rows.names),
        options.column.as_deref().map(plain_name),
    );
    let is_wanted = |index: usize| match &wanted {
        Some(wanted) => *wanted == names[index] || wanted.parse() == Ok(index + 1),
        None => names[index] == "puzzle",
    };
    // Without such a column, the puzzle may be within a long text.
    let is_known = (0..names.len()).any(is_wanted);
    let is_likely = |&index: &usize| {
        let name = &names[index];
        is_wanted(index)
            || options.keep.iter().any(|kept| plain_name(kept) == *name)
            || (!is_known && (columns::is_board_name(name) || name == "text"))
            || (options.detail > Detail::Puzzle && columns::is_answer_name(name))
    };
    if options.detail != Detail::Source {
        rows.need = Need::Likely((0..names.len()).filter(is_likely).collect());
    }
}

/// Once a row has shown the layout, those that it reads.
pub(crate) fn settle(rows: &mut TypedRows, layout: Option<&Layout>, row: &Row, options: &Options) {
    if let (Need::Likely(_), Some(layout)) = (&rows.need, layout) {
        rows.need = Need::Only(layout.fields_read(&row.fields, options.detail));
    }
}

/// Refuses a file whose puzzles, or wanted solutions, are in an array that can't be read.
pub(crate) fn check_readable(rows: &TypedRows, row: &Row, options: &Options) -> Result<(), Fault> {
    let unreadable = &rows.unreadable;
    if unreadable.is_empty() {
        return Ok(());
    }
    let mut all = Vec::from_iter(unreadable.iter().map(|(name, _)| Column {
        name: plain_name(name),
        content: Content::Opaque,
    }));
    all.extend(survey::survey(&plain_names(&row.names), &row.fields).1);
    let named = |wanted: &str| all.iter().position(|column| column.name == wanted);
    let puzzle = match &options.column {
        Some(wanted) => named(&plain_name(wanted)),
        None => {
            columns::puzzle(&all).map(|guess| rivals::unread_puzzle(&all, guess).unwrap_or(guess))
        }
    };
    let solution = named("solution").or_else(|| named("solutions"));
    let solution = solution.filter(|_| options.detail > Detail::Puzzle);
    let Some(at) = puzzle
        .into_iter()
        .chain(solution)
        .find(|&at| at < unreadable.len())
    else {
        return Ok(());
    };
    let advice = if options.column.is_none() && Some(at) == puzzle {
        rivals::advice(&all, at)
    } else {
        String::new()
    };
    let (name, why) = &unreadable[at];
    Err(Fault::fatal(
        row.line,
        format!("the array {name:?} is not boards: {why}{advice}"),
    ))
}

//! Which columns hold the puzzle, its solution and a model's answer, whatever the format.

pub(crate) mod answer;
pub(crate) mod cell_names;
mod puzzle;
pub(crate) mod survey;

use std::sync::Arc;

use crate::error::{ReadError, damaged, fatal};
use crate::grammar::causes;
use crate::grammar::content::Content;
use crate::layout::Layout;
use crate::names;
use crate::record::{Detail, Options};
use crate::row::{Form, Row, listed};
use crate::text::excerpt;
use survey::Column;

/// The layout that a row shows.
pub(crate) fn lay_out(row: &Row, options: &Options) -> Result<Arc<Layout>, ReadError> {
    let (columns, plain) = (survey::columns(row), &row.names.plain);
    let at = match &options.column {
        // Each object has keys of its own, so the next may be whole.
        Some(name) => wanted(name, row, &columns).map_err(|cause| match row.form {
            Form::Object => damaged(row.line, cause),
            _ => fatal(row.line, cause),
        })?,
        None => (puzzle::guess(&columns))
            .ok_or_else(|| damaged(row.line, causes::no_board_column(row.size)))?,
    };
    let is_guessed = options.column.is_none();
    check_readable(row, &columns, at, options)?;
    let at = match columns[at].content {
        Content::Puzzle if options.takes_every_board => at,
        _ if is_guessed => puzzle::settle(row, &columns, at).map_err(|it| damaged(row.line, it))?,
        _ => at,
    };
    let Column {
        name,
        content,
        span,
    } = &columns[at];
    if row.form == Form::Object && plain.iter().filter(|other| *other == name).count() > 1 {
        let cause = format!("the object has the key {} twice", excerpt(name));
        return Err(damaged(row.line, cause));
    }
    let solution = puzzle::solution(&columns, at).map(|at| &columns[at]);
    let is_other =
        |it: &&Column| it.span != *span && solution.is_none_or(|own| own.span != it.span);
    let others = (columns.iter().filter(is_other)).filter(|it| !names::is_form(&it.name));
    let asking = others.clone().filter(|it| !names::is_answer(&it.name));
    let is_tentative = is_guessed
        && !plain.is_empty()
        && (!names::is_puzzle(name) || plain.iter().any(|name| names::is_prompt(name)))
        && (*content == Content::Full || names::is_answer(name));

    // Only what stands beside the puzzle, in its object, describes it.
    let outer = name.strip_suffix(names::own(name)).unwrap_or_default();
    let field = |kept: &String| {
        let (kept, written) = (names::plain(kept), &plain[..row.names.written.len()]);
        let is_member =
            |it: &String| !outer.is_empty() && it.starts_with(outer) && names::own(it) == kept;
        (written.iter().position(|it| *it == kept)).or_else(|| written.iter().position(is_member))
    };
    let mut kept = Vec::from_iter(options.keep.iter().map(field));
    if options.keep_needs_first && kept.first() == Some(&None) {
        kept.clear();
    }
    while kept.pop_if(|field| field.is_none()).is_some() {}
    let is_mask = |it: &&Column| {
        let is_named = ["given", "clue", "fixed"]
            .iter()
            .any(|word| it.name.contains(word));
        is_guessed && is_named && it.content == Content::Opaque && it.span.board(row).is_some()
    };
    let header = Some(row.names.written.clone()).filter(|names| !names.is_empty());
    Ok(Arc::new(Layout {
        delimiter: if let Form::Delimited(it) = row.form {
            it
        } else {
            b','
        },
        width: header.as_ref().map_or(row.len(), Vec::len),
        header,
        puzzle: *span,
        solution: solution.map(|it| it.span),
        group: row.names.position("group"),
        others: others.map(|it| it.span).collect(),
        mask: columns
            .iter()
            .find(is_mask)
            .filter(|_| *content == Content::Puzzle)
            .map(|it| it.span),
        kept,
        reads_answers: names::is_answer(name),
        has_replies: solution.is_some_and(|it| !plain.is_empty() && !it.name.contains("solution")),
        doubts: is_tentative.then(|| asking.map(|it| it.span).collect()),
        advice: puzzle::advice(&columns, at),
    }))
}

/// The column that the user chose, by its name or its number from 1.
fn wanted(wanted: &str, row: &Row, columns: &[Column]) -> Result<usize, String> {
    let (name, plain) = (names::plain(wanted), &row.names.plain);
    let field = (row.names.position(&name))
        .or_else(|| plain.iter().position(|other| names::own(other) == name))
        .or_else(|| name.parse::<usize>().ok()?.checked_sub(1));
    let by_field = (columns.iter()).position(|it| Some(it.span.fields(row).start) == field);
    let by_stem = || {
        columns
            .iter()
            .position(|it| it.name == name && !name.is_empty())
    };
    let choices = match plain.is_empty() {
        true => format!(
            "without a header, give a number from 1 to {}",
            columns.len()
        ),
        false => format!(
            "the columns are {}",
            listed(columns.iter().map(|it| &it.name))
        ),
    };
    (by_field.or_else(by_stem)).ok_or(format!("there is no column {}; {choices}", excerpt(wanted)))
}

/// Refuses a file whose puzzles, or wanted solutions, are in an array that can't be read.
fn check_readable(
    row: &Row,
    columns: &[Column],
    mut at: usize,
    options: &Options,
) -> Result<(), ReadError> {
    let mut advice = String::new();
    if options.column.is_none() {
        at = puzzle::unread(columns, at).unwrap_or(at);
        advice = puzzle::advice(columns, at);
    }
    let solution = names::best(&row.names.plain, |name| names::place(name, "solution"));
    let solution = solution.filter(|_| options.detail > Detail::Puzzle);
    let mut needed = [columns[at].span.fields(row).start]
        .into_iter()
        .chain(solution);
    needed
        .find_map(|at| row.names.left_out(at))
        .map_or(Ok(()), |array| {
            let cause = format!(
                "the array {:?} is not boards: {}{advice}",
                array.name, array.why
            );
            Err(fatal(row.line, cause))
        })
}

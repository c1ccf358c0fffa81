//! Which columns hold the puzzle, its solution and a model's answer, whatever the format.

pub(crate) mod answer;
pub(crate) mod cell_names;
mod puzzle;
pub(crate) mod survey;
mod whole;

use std::sync::Arc;

use crate::error::{ReadError, damaged, fatal};
use crate::fpuzzles::{OTHER_LINK, is_link};
use crate::grammar::causes;
use crate::grammar::content::Content;
use crate::layout::{FieldSpan, Layout};
use crate::names;
use crate::record::{Detail, Options};
use crate::row::{Form, LeftOut, Row, listed};
use crate::signs::Sign;
use crate::text::excerpt;
use survey::Column;

/// The layout that a row shows.
pub(crate) fn lay_out(row: &Row, options: &Options) -> Result<Arc<Layout>, ReadError> {
    let (mut columns, plain) = (survey::columns(row), &row.names.plain);
    // Each object has keys of its own, so the next may be whole.
    let refusal = |cause| match row.form {
        Form::Object => damaged(row.line, cause),
        _ => fatal(row.line, cause),
    };
    let chosen = (options.column.as_ref()).map(|name| wanted(name, row, &columns).map_err(refusal));
    let (chosen, mut signs) = (chosen.transpose()?, Sign::all(row));
    let field = chosen.map(|at| columns[at].span);
    let is_own = |sign: &Sign| sign.holds_puzzles() && field == Some(FieldSpan::Field(sign.at));
    signs.sort_by_key(|sign| !is_own(sign));
    let is_chosen = chosen.is_some() && !signs.iter().any(is_own);
    let yields = |sign: &Sign| is_chosen && sign.read(row).is_ok_and(|it| it.rules.is_classic());
    let shown = (signs.iter().find(|sign| sign.shows_in(row))).filter(|sign| !yields(sign));
    if let Some(sign) = shown.filter(|sign| !sign.holds_puzzles()) {
        sign.read(row)?;
    }
    let givens = whole::givens(row, &columns, &signs);
    let is_guessed = chosen.is_none() && shown.is_none();
    let at = match shown {
        Some(&sign) => whole::stand_in(row, &mut columns, &signs, sign, givens),
        None => of_cells(row, &columns, chosen, options)?,
    };
    let (name, content, span) = (&columns[at].name, columns[at].content, columns[at].span);
    if row.form == Form::Object && plain.iter().filter(|other| *other == name).count() > 1 {
        let cause = format!("the object has the key {} twice", excerpt(name));
        return Err(damaged(row.line, cause));
    }
    let solution = puzzle::solution(&columns, at).map(|at| &columns[at]);
    let is_other = |it: &&Column| it.span != span && solution.is_none_or(|own| own.span != it.span);
    let others = (columns.iter().filter(is_other)).filter(|it| !names::is_form(&it.name));
    let asking = others.clone().filter(|it| !names::is_answer(&it.name));
    let is_tentative = is_guessed
        && !plain.is_empty()
        && (!names::is_puzzle(name) || plain.iter().any(|name| names::is_prompt(name)))
        && (content == Content::Full || names::is_answer(name));
    let is_mask = |it: &&Column| {
        let is_named = "given clue fixed"
            .split(' ')
            .any(|word| it.name.contains(word));
        is_named && it.content == Content::Opaque && it.span.board(row).is_some()
    };
    let mask = columns.iter().find(is_mask).map(|it| it.span);
    let header = Some(row.names.written.clone()).filter(|names| !names.is_empty());
    Ok(Arc::new(Layout {
        delimiter: match row.form {
            Form::Delimited(delimiter) => delimiter,
            _ => b',',
        },
        width: header.as_ref().map_or(row.len(), Vec::len),
        header,
        puzzle: span,
        signs,
        givens: givens.map(|at| columns[at].span),
        is_chosen: is_chosen && field == Some(span),
        solution: solution.map(|it| it.span),
        group: (row.names.position("group")).filter(|_| !options.keeps_group()),
        others: others.map(|it| it.span).collect(),
        mask: mask.filter(|_| is_guessed && content == Content::Puzzle),
        kept: kept(row, name, options),
        reads_answers: names::is_answer(name),
        has_replies: solution.is_some_and(|it| !plain.is_empty() && !it.name.contains("solution")),
        doubts: is_tentative.then(|| asking.map(|it| it.span).collect()),
        advice: puzzle::advice(&columns, at),
    }))
}

/// The column of a puzzle that is only its cells.
fn of_cells(
    row: &Row,
    columns: &[Column],
    chosen: Option<usize>,
    options: &Options,
) -> Result<usize, ReadError> {
    let refusal = || match (0..row.len()).any(|at| is_link(&row.text(at))) {
        true => damaged(row.line, OTHER_LINK),
        false => damaged(row.line, causes::no_board_column(row.size)),
    };
    let at = chosen
        .or_else(|| puzzle::guess(columns))
        .ok_or_else(refusal)?;
    check_readable(row, columns, at, options)?;
    match chosen.is_some() || (columns[at].content == Content::Puzzle && options.takes_every_board)
    {
        true => Ok(at),
        false => puzzle::settle(row, columns, at).map_err(|cause| damaged(row.line, cause)),
    }
}

/// The fields of `options.keep`, up to the last that there is.
fn kept(row: &Row, puzzle: &str, options: &Options) -> Vec<Option<usize>> {
    // Only what stands beside the puzzle, in its object, describes it.
    let outer = puzzle.strip_suffix(names::own(puzzle)).unwrap_or_default();
    let all = || row.names.plain[..row.names.written.len()].iter();
    let field = |kept: &String| {
        let kept = names::plain(kept);
        let is_member = |it: &String| it.starts_with(outer) && names::own(it) == kept;
        let member = all().position(is_member).filter(|_| !outer.is_empty());
        all().position(|it| *it == kept).or(member)
    };
    let mut kept = Vec::from_iter(options.keep.iter().map(field));
    if options.keep_needs_first && kept.first() == Some(&None) {
        kept.clear();
    }
    while kept.pop_if(|field| field.is_none()).is_some() {}
    kept
}

/// The column that the user chose, by its name or its number from 1.
fn wanted(wanted: &str, row: &Row, columns: &[Column]) -> Result<usize, String> {
    let (name, plain) = (names::plain(wanted), &row.names.plain);
    let field = (row.names.position(&name))
        .or_else(|| plain.iter().position(|other| names::own(other) == name))
        .or_else(|| name.parse::<usize>().ok()?.checked_sub(1));
    let by_field = (columns.iter()).position(|it| Some(it.span.fields(row).start) == field);
    let (mut all, count) = (columns.iter().map(|it| &it.name), columns.len());
    let choices = match plain.is_empty() {
        true => format!("without a header, give a number from 1 to {count}"),
        false => format!("the columns are {}", listed(all.clone())),
    };
    let by_stem = all.position(|it| *it == name && !name.is_empty());
    (by_field.or(by_stem)).ok_or(format!("there is no column {}; {choices}", excerpt(wanted)))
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
    let left_out = |at| row.names.left_out(at);
    let array = left_out(columns[at].span.fields(row).start).or_else(|| left_out(solution?));
    array.map_or(Ok(()), |LeftOut { name, why, .. }| {
        let cause = format!("the array {name:?} is not boards: {why}{advice}");
        Err(fatal(row.line, cause))
    })
}

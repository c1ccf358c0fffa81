//! Which column holds a model's answers. A dataset must never be scored against its own.

use crate::names::{self, is_in};

/// What is noted beside answers, and is never one. A data frame's index has no name.
const NOTES: &str =
    " group class guesses technique model error finish_reason usage seed fpuzzles link";

fn question_rank(name: &str) -> Option<usize> {
    let as_prompt = || Some(names::QUESTIONS.len() + names::place(name, "prompt instruction")?);
    names::place(name, names::QUESTIONS).or_else(as_prompt)
}

fn is_question(name: &str) -> bool {
    question_rank(name).is_some()
}

/// The column that repeats the puzzle.
pub(crate) fn question(all: &[String]) -> Option<usize> {
    names::best(all, question_rank).or_else(|| all.iter().position(|it| names::is_prompt(it)))
}

/// The answers' column among plain names. `wanted` is one too, or a number from 1.
pub(crate) fn column(all: &[String], wanted: Option<&str>) -> Option<usize> {
    let Some(wanted) = wanted else {
        let usual = names::best(all, |name| names::place(name, names::PREDICTIONS));
        return usual.or_else(|| only_candidate(all));
    };
    let by_number = || (wanted.parse::<usize>().ok()?.checked_sub(1)).filter(|&at| at < all.len());
    all.iter()
        .position(|name| name == wanted)
        .or_else(by_number)
}

/// The columns that could hold answers. An object could as a whole, unless its members have roles.
pub(crate) fn candidates(all: &[String]) -> impl Iterator<Item = usize> {
    let is_member = |inner: &str, outer: &str| {
        (inner.strip_prefix(outer)).is_some_and(|rest| rest.starts_with('.'))
    };
    let has = move |outer: &str, test: fn(&str) -> bool| {
        all.iter().any(|name| is_member(name, outer) && test(name))
    };
    let is_stored = |name: &str| names::is_solution(name) || is_in(name, "reference expected");
    (0..all.len()).filter(move |&at| {
        let name = all[at].as_str();
        let hides = |outer: &String| {
            is_member(name, outer) && (has(outer, is_question) || !has(outer, is_stored))
        };
        let is_aside = NOTES.split(' ').any(|note| note == name) || is_question(name);
        let is_usual_note = names::is_usual(name) && !names::is_board(name);
        let has_roles = has(name, is_question) || has(name, is_stored);
        !is_aside && !is_usual_note && !has_roles && !all.iter().any(hides)
    })
}

/// Any other name may be that of the stored answer, so it counts only if it has no rival. One such
/// as `solution` must not have a puzzle beside it either.
fn only_candidate(all: &[String]) -> Option<usize> {
    let mut places = candidates(all);
    let found = places.next().filter(|_| places.next().is_none())?;
    let name = &all[found];
    let is_stored = (names::is_solution(name) && !is_in(name, "output"))
        || names::is_puzzle(name)
        || names::is_form(name)
        || name.contains("truth");
    (!is_stored || !all.iter().any(|name| is_question(name))).then_some(found)
}

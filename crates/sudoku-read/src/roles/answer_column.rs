//! Which column holds a model's answers.

use sudoku_support::spelling::option;

use crate::error::excerpt;
use crate::roles::columns::{self, place_in};

/// Usual names of a model's answers that datasets give to their stored ones too. Each may be plural.
const SHARED_NAMES: [&str; 7] = [
    "response",
    "reply",
    "replie",
    "completion",
    "output",
    "message",
    "conversation",
];

/// What is noted beside answers, and is never one.
const NOTES: [&str; 11] = [
    "",
    columns::GROUP,
    "class",
    "guesses",
    "technique",
    "index",
    "model",
    "error",
    "finish_reason",
    "usage",
    "seed",
];

/// What a file of predictions may repeat from its dataset.
const QUESTIONS: [&str; 11] = [
    "puzzle",
    "puzzle_cell",
    "quiz",
    "quizze",
    "question",
    "problem",
    "mission",
    "given",
    "input",
    "prompt",
    "instruction",
];

/// Where a row has its answer, its id and its puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub(crate) answer: usize,
    pub(crate) id: Option<usize>,
    pub(crate) question: Option<usize>,
}

impl Choice {
    /// Chooses among plain names. `wanted` is one too, or a number from 1.
    pub(crate) fn new(names: &[String], wanted: Option<&str>) -> Result<Self, String> {
        let place = |wanted: &str| names.iter().position(|name| name == wanted);
        let answer = match wanted {
            Some(wanted) => place(wanted).or_else(|| {
                (wanted.parse::<usize>().ok()?.checked_sub(1)).filter(|&at| at < names.len())
            }),
            None => best(names, models_own).or_else(|| only_candidate(names)),
        };
        let question = best(names, |name| place_in(&QUESTIONS, name))
            .or_else(|| names.iter().position(|name| columns::is_prompt_name(name)));
        answer
            .map(|answer| Self {
                answer,
                id: None,
                question,
            })
            .ok_or_else(|| {
                let names =
                    Vec::from_iter(names.iter().take(20).map(|name| excerpt(name))).join(", ");
                match wanted.map(excerpt) {
                    Some(wanted) => format!("there is no column {wanted}; the columns are {names}"),
                    None => format!(
                        "name the column of the answers with {}: {names}",
                        option("prediction")
                    ),
                }
            })
    }
}

fn best(names: &[String], rank: impl Fn(&str) -> Option<usize>) -> Option<usize> {
    let ranked = (names.iter().enumerate()).filter_map(|(at, name)| Some((rank(name)?, at)));
    ranked.min().map(|(_, at)| at)
}

fn is_shared(name: &str) -> bool {
    place_in(&SHARED_NAMES, name).is_some()
}

/// The rank of a name that no dataset gives to its stored answers.
fn models_own(name: &str) -> Option<usize> {
    place_in(&columns::REPLY_NAMES, name).filter(|_| !is_shared(name))
}

/// The columns that could hold answers. An object could as a whole, unless its members have roles.
pub(crate) fn candidates(names: &[String]) -> impl Iterator<Item = usize> {
    let is_question = |name: &str| place_in(&QUESTIONS, name).is_some();
    let is_in = |inner: &str, outer: &str| {
        (inner.strip_prefix(outer)).is_some_and(|rest| rest.starts_with('.'))
    };
    let has = move |outer: &str, test: &dyn Fn(&str) -> bool| {
        names.iter().any(|name| is_in(name, outer) && test(name))
    };
    let is_stored = |name: &str| {
        columns::is_solution_name(name) || place_in(&["reference", "expected"], name).is_some()
    };
    (0..names.len()).filter(move |&at| {
        let name = names[at].as_str();
        let is_hidden = |outer: &String| {
            is_in(name, outer) && (has(outer, &is_question) || !has(outer, &is_stored))
        };
        !NOTES.contains(&name)
            && !is_question(name)
            && !columns::is_id_name(name)
            && (columns::is_board_name(name) || !columns::is_usual_name(name))
            && !has(name, &is_question)
            && !has(name, &is_stored)
            && !names.iter().any(is_hidden)
    })
}

/// Any other name may be that of the stored answer, so it counts only if it has no rival. One such
/// as `solution` must not have a puzzle beside it either.
fn only_candidate(names: &[String]) -> Option<usize> {
    let mut places = candidates(names);
    let found = places.next().filter(|_| places.next().is_none())?;
    let name = &names[found];
    let is_stored = (columns::is_solution_name(name) && !is_shared(name))
        || columns::is_puzzle_name(name)
        || columns::is_form_name(name)
        || name.contains("truth");
    let has_puzzle = names
        .iter()
        .any(|name| place_in(&QUESTIONS, name).is_some());
    (!is_stored || !has_puzzle).then_some(found)
}

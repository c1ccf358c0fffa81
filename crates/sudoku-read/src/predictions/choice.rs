//! Which column holds a model's answers.

use sudoku_support::spelling::option;

use super::prediction::{Prediction, puzzle_in};
use crate::board::Shape;
use crate::columns::{self, place_in};
use crate::error::excerpt;
use crate::value::FieldValue;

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
pub(super) struct Choice {
    pub(super) answer: usize,
    pub(super) id: Option<usize>,
    pub(super) question: Option<usize>,
}

impl Choice {
    /// Chooses among plain names. `wanted` is one too, or a number from 1.
    pub(super) fn new(names: &[String], wanted: Option<&str>) -> Result<Self, String> {
        let place = |wanted: &str| names.iter().position(|name| name == wanted);
        let answer = match wanted {
            Some(wanted) => place(wanted).or_else(|| {
                (wanted.parse::<usize>().ok()?.checked_sub(1)).filter(|&at| at < names.len())
            }),
            None => best(names, models_own).or_else(|| only_candidate(names)),
        };
        let id = place("id");
        let question = best(names, |name| place_in(&QUESTIONS, name))
            .or_else(|| names.iter().position(|name| columns::is_prompt_name(name)));
        answer
            .map(|answer| Self {
                answer,
                id,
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

    /// The prediction in a row whose columns `value` gives.
    pub(super) fn prediction(
        self,
        line: u64,
        shape: Shape,
        value: impl Fn(usize) -> FieldValue,
    ) -> Prediction {
        let puzzle = |at| puzzle_in(value(at), at == self.answer, shape);
        let text = |at| match value(at) {
            FieldValue::Text(text) if text.trim().len() == text.len() => text,
            other => other.text().trim().to_owned(),
        };
        Prediction {
            line,
            id: self.id.map(text),
            value: value(self.answer),
            puzzle: self.question.and_then(puzzle),
        }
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

pub(super) fn is_usual(name: &str) -> bool {
    is_shared(name) || models_own(name).is_some()
}

/// Whether a column could hold answers.
pub(super) fn is_candidate(name: &str) -> bool {
    !NOTES.contains(&name)
        && place_in(&QUESTIONS, name).is_none()
        && (columns::is_board_name(name) || !columns::is_usual_name(name))
}

/// Any other name may be that of the stored answer, so it counts only if it has no rival. One such
/// as `solution` must not have a puzzle beside it either.
fn only_candidate(names: &[String]) -> Option<usize> {
    let mut places = (0..names.len()).filter(|&at| is_candidate(&names[at]));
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

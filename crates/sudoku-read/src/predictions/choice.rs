//! Which column holds a model's answers.

use crate::columns;
use crate::error::excerpt;
use crate::value::FieldValue;

/// Usual names that come after those of replies. Each may be plural.
const FURTHER_NAMES: [&str; 3] = ["output", "message", "conversation"];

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

/// One row of a file of predictions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prediction {
    /// The line on which it starts, or its row in a typed file, from 1.
    pub line: u64,
    /// Its `id`, if it has one.
    pub id: Option<String>,
    /// What the model said. It may be anything.
    pub value: FieldValue,
}

impl Prediction {
    pub(super) fn of_text(text: impl Into<String>, line: u64) -> Self {
        Self {
            line,
            id: None,
            value: FieldValue::Text(text.into()),
        }
    }
}

/// Where a row has its answer and its id.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) answer: usize,
    pub(super) id: Option<usize>,
}

impl Choice {
    /// Chooses among plain names. `wanted` is one too, or a number from 1.
    pub(super) fn new(names: &[String], wanted: Option<&str>) -> Result<Self, String> {
        let place = |wanted: &str| names.iter().position(|name| name == wanted);
        let answer = match wanted {
            Some(wanted) => place(wanted).or_else(|| {
                (wanted.parse::<usize>().ok()?.checked_sub(1)).filter(|&at| at < names.len())
            }),
            None => usual(names).or_else(|| only_candidate(names)),
        };
        let id = place("id");
        answer.map(|answer| Self { answer, id }).ok_or_else(|| {
            let names = Vec::from_iter(names.iter().take(20).map(|name| excerpt(name))).join(", ");
            match wanted.map(excerpt) {
                Some(wanted) => format!("there is no column {wanted}; the columns are {names}"),
                None => format!("name the column of the answers with --prediction: {names}"),
            }
        })
    }
}

pub(super) fn usual(names: &[String]) -> Option<usize> {
    let usual = [&columns::REPLY_NAMES[..], &FURTHER_NAMES].concat();
    let places = names.iter().map(|name| columns::place_in(&usual, name));
    let best = places
        .enumerate()
        .filter_map(|(at, rank)| Some((rank?, at)));
    best.min().map(|(_, at)| at)
}

/// A column such as `answer` may be the stored solution, so it counts only if it has no rival and
/// no puzzle beside it.
fn only_candidate(names: &[String]) -> Option<usize> {
    let is_question = |name: &str| columns::place_in(&QUESTIONS, name).is_some();
    let only = |is_candidate: &dyn Fn(&str) -> bool| {
        let mut places = (0..names.len()).filter(|&at| is_candidate(&names[at]));
        places.next().filter(|_| places.next().is_none())
    };
    let is_named = |name: &str| !["", "id", columns::GROUP].contains(&name) && !is_question(name);
    let found = only(&is_named).or_else(|| {
        only(&|name| {
            is_named(name) && (columns::is_solution_name(name) || !columns::is_usual_name(name))
        })
    })?;
    let is_stored = columns::is_solution_name(&names[found]) || names[found].contains("truth");
    let has_puzzle = |name: &String| is_question(name) || columns::is_puzzle_name(name);
    (!is_stored || !names.iter().any(has_puzzle)).then_some(found)
}

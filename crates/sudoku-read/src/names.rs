//! The usual names of columns and keys. Each list has the best first, and any name may be plural.

use crate::grammar::alphabet::is_spacer;

/// Names of the puzzle that a file of predictions may repeat from its dataset.
pub(crate) const QUESTIONS: &str =
    "puzzle puzzle_cell quiz quizze question problem mission given input";
/// Names of the puzzle that may hold answers too.
const BOARDS: &str = "sudoku board grid cell";
const SOLUTIONS: &str = "solution answer solved output target label ground_truth";
/// Texts that ask a puzzle.
const PROMPTS: &str = "prompt instruction messages conversation";
/// A model's answers, under names that no dataset gives to its stored ones.
pub(crate) const PREDICTIONS: &str =
    "prediction pred predicted model_output model_answer generation generated_text resp";
/// Texts that answer a puzzle, whoever wrote them.
const REPLIES: &str = "response reply replie completion";
/// Our own columns that are full of digits, but hold no board.
const REASONING: &str = "step trace search_trace";
/// What tells which row an answer belongs to, without the marks between their words.
const IDS: &str = "id puzzleid customid questionid problemid taskid exampleid instanceid itemid \
    rowid docid sampleid qid uid uuid idx index key";

/// A name without what doesn't tell it from others: its case, and spaces and quotes around it.
pub(crate) fn plain(name: &str) -> String {
    let is_frame = |mark| is_spacer(mark) || mark == '*' || mark == '`';
    name.trim_matches(is_frame).to_lowercase()
}

/// A member's own name, without the `data.` of `data.puzzle`.
pub(crate) fn own(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// Where a plain name stands in a list of words.
pub(crate) fn place(name: &str, list: &str) -> Option<usize> {
    let name = own(name);
    let singular = name.strip_suffix('s').unwrap_or(name);
    (list.split(' ')).position(|usual| usual == singular || usual == name)
}

pub(crate) fn is_in(name: &str, list: &str) -> bool {
    place(name, list).is_some()
}

/// The index of the name with the lowest rank.
pub(crate) fn best<'a>(
    names: impl IntoIterator<Item = &'a String>,
    rank: impl Fn(&str) -> Option<usize>,
) -> Option<usize> {
    let ranked = (names.into_iter().zip(0..)).filter_map(|(name, at)| Some((rank(name)?, at)));
    Some(ranked.min()?.1)
}

pub(crate) fn puzzle_rank(name: &str) -> Option<usize> {
    place(name, QUESTIONS).or_else(|| Some(QUESTIONS.len() + place(name, BOARDS)?))
}

pub(crate) fn is_puzzle(name: &str) -> bool {
    puzzle_rank(name).is_some()
}

/// Also for longer names such as `solved_grid` and `Solution string`.
pub(crate) fn is_solution(name: &str) -> bool {
    let mut words = name.split(['_', ' ', '-']);
    is_in(name, SOLUTIONS) || words.any(|word| is_in(word, "solution answer solved"))
}

pub(crate) fn is_prompt(name: &str) -> bool {
    is_in(name, PROMPTS)
}

pub(crate) fn is_reply(name: &str) -> bool {
    is_in(name, PREDICTIONS) || is_in(name, REPLIES)
}

/// Whether a text under this name gives a board, and doesn't ask one.
pub(crate) fn is_answer(name: &str) -> bool {
    is_solution(name) || is_reply(name)
}

/// Whether a name, in lower case, is that of a column of canonical forms.
pub fn is_canonical_name(name: &str) -> bool {
    name.contains("canon") || name.contains("minlex")
}

pub(crate) fn is_reasoning(name: &str) -> bool {
    is_in(name, REASONING)
}

/// Canonical forms and reasoning look like boards, but aren't the row's own.
pub(crate) fn is_form(name: &str) -> bool {
    is_canonical_name(name) || is_reasoning(name)
}

pub(crate) fn may_ask(name: &str) -> bool {
    !is_answer(name) && !is_form(name)
}

/// An id may be a member of the row, as `doc.id` is, but deeper ones are those of other things.
pub(crate) fn id_rank(name: &str) -> Option<usize> {
    let level = Some(name.matches('.').count()).filter(|&level| level < 2)?;
    Some(level * IDS.len() + place(&name.replace(['_', ' ', '-'], ""), IDS)?)
}

pub(crate) fn is_id(name: &str) -> bool {
    id_rank(name).is_some()
}

pub(crate) fn is_board(name: &str) -> bool {
    is_puzzle(name)
        || is_in(name, SOLUTIONS)
        || is_prompt(name)
        || matches!(name, "completion" | "fpuzzles")
}

pub(crate) fn is_usual(name: &str) -> bool {
    is_board(name) || is_id(name) || is_in(name, "rank clues rating difficulty source")
}

//! Which column, or JSON key, holds the puzzle and which its solution.

use crate::grammar::cells::{self, Content};

/// The usual names, best first. Each may be plural.
const PUZZLE_NAMES: [&str; 13] = [
    "puzzle",
    "puzzle_cell",
    "quiz",
    "quizze",
    "question",
    "problem",
    "mission",
    "given",
    "input",
    "sudoku",
    "board",
    "grid",
    "cell",
];
const SOLUTION_NAMES: [&str; 7] = [
    "solution",
    "answer",
    "solved",
    "output",
    "target",
    "label",
    "ground_truth",
];
/// Texts that ask a puzzle, and texts that answer one. These too may be plural.
const PROMPT_NAMES: [&str; 4] = ["prompt", "instruction", "messages", "conversation"];
pub(crate) const REPLY_NAMES: [&str; 12] = [
    "prediction",
    "pred",
    "predicted",
    "model_output",
    "model_answer",
    "response",
    "reply",
    "replie",
    "generation",
    "generated_text",
    "resp",
    "completion",
];
/// Replies that may also be whole chats, with the question in them.
const TURN_NAMES: [&str; 2] = ["chosen", "assistant"];
/// Our own columns that are full of digits, but hold no board.
const REASONING_NAMES: [&str; 3] = ["step", "trace", "search_trace"];
const OTHER_NAMES: [&str; 5] = [RANK, "clues", "rating", "difficulty", "source"];

/// What tells which row an answer belongs to, best first.
pub(crate) const ID_NAMES: [&str; 16] = [
    "id",
    "puzzle_id",
    "custom_id",
    "question_id",
    "problem_id",
    "task_id",
    "example_id",
    "instance_id",
    "item_id",
    "row_id",
    "doc_id",
    "sample_id",
    "qid",
    "uid",
    "uuid",
    "idx",
];

pub(crate) const GROUP: &str = "group";
pub(crate) const RANK: &str = "rank";

pub(crate) const ONLY_SOLUTION: &str = "the puzzle is missing, and only its solution is there";

/// A column as one record shows it. Without a header, its name is empty.
pub(crate) struct Column {
    pub(crate) name: String,
    pub(crate) content: Content,
}

/// A name without what doesn't tell it from others: its case, and spaces and quotes around it.
pub(crate) fn plain_name(name: &str) -> String {
    name.trim_matches(|c| cells::is_spacer(c) || c == '*' || c == '`')
        .to_lowercase()
}

pub(crate) fn plain_names(header: &[Vec<u8>]) -> Vec<String> {
    let plain = |name: &Vec<u8>| plain_name(&String::from_utf8_lossy(name));
    header.iter().map(plain).collect()
}

pub(crate) fn is_id_name(name: &str) -> bool {
    ID_NAMES.contains(&name)
}

pub(crate) fn place_in(names: &[&str], name: &str) -> Option<usize> {
    // The members of a struct are named as in `data.puzzle`.
    let name = name
        .bytes()
        .rposition(|byte| byte == b'.')
        .map_or(name, |dot| &name[dot + 1..]);
    let singular = name.strip_suffix('s').unwrap_or(name);
    names
        .iter()
        .position(|&usual| usual == singular || usual == name)
}

pub(crate) fn is_puzzle_name(name: &str) -> bool {
    place_in(&PUZZLE_NAMES, name).is_some()
}

/// Also for longer names such as `solved_grid` and `Solution string`.
pub(crate) fn is_solution_name(name: &str) -> bool {
    let has_word =
        || (name.split(['_', ' ', '-'])).any(|word| place_in(&SOLUTION_NAMES[..3], word).is_some());
    place_in(&SOLUTION_NAMES, name).is_some() || (name.len() > 6 && has_word())
}

pub(crate) fn is_prompt_name(name: &str) -> bool {
    place_in(&PROMPT_NAMES, name).is_some()
}

pub(crate) fn is_reply_name(name: &str) -> bool {
    place_in(&REPLY_NAMES, name).is_some()
}

/// Whether a text under this name gives a board, and doesn't ask one.
pub(crate) fn is_answer_name(name: &str) -> bool {
    is_solution_name(name) || is_reply_name(name)
}

pub(crate) fn may_ask(name: &str) -> bool {
    !is_answer_name(name) && !is_form_name(name)
}

/// Canonical forms and reasoning look like boards, but aren't the row's own.
pub(crate) fn is_form_name(name: &str) -> bool {
    is_canonical_name(name) || is_reasoning_name(name)
}

/// Whether a name, in lower case, is that of a column of canonical forms.
pub fn is_canonical_name(name: &str) -> bool {
    name.contains("canon") || name.contains("minlex")
}

fn is_reasoning_name(name: &str) -> bool {
    place_in(&REASONING_NAMES, name).is_some()
}

pub(crate) fn is_board_name(name: &str) -> bool {
    is_puzzle_name(name)
        || place_in(&SOLUTION_NAMES, name).is_some()
        || is_prompt_name(name)
        || name == "completion"
}

pub(crate) fn is_usual_name(name: &str) -> bool {
    is_board_name(name) || OTHER_NAMES.contains(&name) || is_id_name(name)
}

/// The column that seems to be the puzzle's. `rivals::settle` has the last word.
pub(crate) fn puzzle(columns: &[Column]) -> Option<usize> {
    use Content::{Damaged, Full, Prose, Puzzle};
    let named = (0..columns.len())
        .filter_map(|index| Some((place_in(&PUZZLE_NAMES, &columns[index].name)?, index)))
        .min()
        .map(|(_, index)| index);
    let first = |contents: &[Content], fits: fn(&str) -> bool| {
        (columns.iter()).position(|column| contents.contains(&column.content) && fits(&column.name))
    };
    let is_own = |name: &str| !is_solution_name(name) && !is_form_name(name);
    let in_prompt = || first(&[Prose], is_prompt_name);
    let in_text = || in_prompt().or_else(|| first(&[Prose], may_ask));
    match named.map(|index| columns[index].content) {
        Some(Puzzle | Damaged) => return named,
        Some(Full) => return in_prompt().or(named),
        Some(Prose) => return first(&[Puzzle], may_ask).or(named),
        // "puzzle" may only number the rows, with the boards under another name.
        Some(_) => return first(&[Puzzle], may_ask).or_else(in_text).or(named),
        None => {}
    }
    let prompt = in_text().or_else(|| {
        columns
            .iter()
            .position(|column| is_prompt_name(&column.name))
    });
    if prompt.is_some() {
        return first(&[Puzzle], may_ask).or(prompt);
    }
    first(&[Puzzle, Damaged], is_own).or_else(|| {
        (first(&[Full], is_own))
            .or_else(|| first(&[Puzzle, Full, Damaged], is_solution_name))
            .or_else(|| {
                first(&[Puzzle, Full, Damaged, Prose], |name| {
                    !is_reasoning_name(name)
                })
            })
    })
}

/// The column of the solution to the puzzle in column `puzzle`.
pub(crate) fn solution(columns: &[Column], puzzle: usize) -> Option<usize> {
    let Column { name, content } = &columns[puzzle];
    (columns.len() > 1 && !is_solution_name(name)).then_some(())?;
    // Whatever its name, a full board beside a puzzle is its solution. The remains of a board are
    // that only where names say nothing.
    let is_puzzle = *content != Content::Full;
    let is_asked = *content == Content::Prose || is_prompt_name(name);
    let is_unnamed = is_puzzle && !is_asked && !is_puzzle_name(name);
    let is_turn = |name| is_asked && place_in(&TURN_NAMES, name).is_some();
    let answers = |name| (is_asked && is_answer_name(name)) || is_turn(name);
    // Beside a bare puzzle, `completion` is a reply only if it shows a board.
    let is_reply = |name| answers(name) || (is_puzzle && name == "completion");
    let merit = |index: usize| match (&columns[index].name, columns[index].content) {
        (name, Content::Prose) if is_solution_name(name) || is_reply(name) => Some(2),
        (name, content) if !content.shows_board() || content == Content::Prose => {
            (place_in(&SOLUTION_NAMES[..2], name).is_some() || answers(name)).then_some(3)
        }
        (name, _) if is_solution_name(name) => Some(0),
        (name, Content::Full) if is_turn(name) => Some(0),
        (name, _) if is_form_name(name) => None,
        (name, Content::Full) if is_puzzle || name == "grid" => Some(1),
        (name, Content::Damaged) if is_unnamed || name == "grid" || is_reply(name) => Some(4),
        _ => None,
    };
    let others = (0..columns.len()).filter(|&index| index != puzzle);
    let best = others
        .filter_map(|index| Some((merit(index)?, index)))
        .min();
    best.map(|(_, index)| index)
}

/// The columns that may hold further boards of the row.
pub(crate) fn others(
    columns: &[Column],
    puzzle: usize,
    solution: Option<usize>,
) -> impl Iterator<Item = usize> {
    (0..columns.len()).filter(move |&index| {
        index != puzzle && Some(index) != solution && !is_form_name(&columns[index].name)
    })
}

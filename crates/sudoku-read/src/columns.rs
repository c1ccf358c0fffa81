//! Which column, or JSON key, holds the puzzle and which its solution.

use crate::cells::{self, Content};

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
const SOLUTION_NAMES: [&str; 6] = ["solution", "answer", "solved", "output", "target", "label"];
const OTHER_NAMES: [&str; 6] = ["id", "rank", "clues", "rating", "difficulty", "source"];

pub(crate) const GROUP: &str = "group";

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

pub(crate) fn place_in(names: &[&str], name: &str) -> Option<usize> {
    let singular = name.strip_suffix('s').unwrap_or(name);
    names.iter().position(|&usual| usual == singular)
}

pub(crate) fn is_puzzle_name(name: &str) -> bool {
    place_in(&PUZZLE_NAMES, name).is_some()
}

/// Also for longer names such as `solved_grid` and `Solution string`.
pub(crate) fn is_solution_name(name: &str) -> bool {
    name.split(['_', ' ', '-'])
        .any(|word| place_in(&SOLUTION_NAMES[..3], word).is_some())
        || place_in(&SOLUTION_NAMES, name).is_some()
}

/// Canonical forms look like boards, but aren't the row's own.
pub(crate) fn is_form_name(name: &str) -> bool {
    name.contains("canon") || name.contains("minlex")
}

pub(crate) fn is_board_name(name: &str) -> bool {
    is_puzzle_name(name) || place_in(&SOLUTION_NAMES, name).is_some()
}

pub(crate) fn is_usual_name(name: &str) -> bool {
    is_board_name(name) || OTHER_NAMES.contains(&name)
}

/// The puzzle's column. One that is damaged or empty is never passed over for a solution.
pub(crate) fn puzzle(columns: &[Column]) -> Option<usize> {
    let named = (0..columns.len())
        .filter_map(|index| Some((place_in(&PUZZLE_NAMES, &columns[index].name)?, index)))
        .min()
        .map(|(_, index)| index);
    let first = |contents: &[Content]| {
        columns.iter().position(|Column { name, content }| {
            contents.contains(content) && !is_solution_name(name) && !is_form_name(name)
        })
    };
    match named {
        // "puzzle" may only number the rows, with the boards under another name.
        Some(index) if columns[index].content == Content::Other => {
            first(&[Content::Puzzle]).or(named)
        }
        Some(_) => named,
        None => first(&[Content::Puzzle, Content::Damaged])
            .or_else(|| first(&[Content::Full]))
            .or_else(|| {
                columns
                    .iter()
                    .position(|column| column.content != Content::Other)
            }),
    }
}

/// The column of the solution to the puzzle in column `puzzle`.
pub(crate) fn solution(columns: &[Column], puzzle: usize) -> Option<usize> {
    let Column { name, content } = &columns[puzzle];
    // Whatever its name, a full board beside a puzzle is its solution. The remains of a board are
    // that only where names say nothing.
    let is_puzzle = *content != Content::Full;
    let is_unnamed = is_puzzle && !is_puzzle_name(name);
    let merit = |Column { name, content }: &Column| match content {
        Content::Other => place_in(&SOLUTION_NAMES[..2], name).map(|_| 2),
        _ if is_solution_name(name) => Some(0),
        _ if is_form_name(name) => None,
        Content::Full if is_puzzle || name == "grid" => Some(1),
        Content::Damaged if is_unnamed || name == "grid" => Some(3),
        _ => None,
    };
    let others = (0..columns.len()).filter(|&index| index != puzzle && !is_solution_name(name));
    let best = others
        .filter_map(|index| Some((merit(&columns[index])?, index)))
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

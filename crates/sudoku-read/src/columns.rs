//! Which column, or JSON key, holds the puzzle and which its solution.

use super::cells::{self, Look};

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

pub(super) const GROUP: &str = "group";

pub(super) const ONLY_SOLUTION: &str = "the puzzle is missing, and only its solution is there";

/// A column as one record shows it. Without a header, its name is empty.
pub(super) struct Column {
    pub(super) name: String,
    pub(super) look: Look,
}

/// A name without what doesn't tell it from others: its case, and spaces and quotes around it.
pub(super) fn plain_name(name: &str) -> String {
    name.trim_matches(|c| cells::is_spacer(c) || c == '*' || c == '`')
        .to_lowercase()
}

fn place_in(names: &[&str], name: &str) -> Option<usize> {
    let singular = name.strip_suffix('s').unwrap_or(name);
    names.iter().position(|&usual| usual == singular)
}

pub(super) fn is_puzzle_name(name: &str) -> bool {
    place_in(&PUZZLE_NAMES, name).is_some()
}

/// Also for longer names such as `solved_grid` and `Solution string`.
pub(super) fn is_solution_name(name: &str) -> bool {
    name.split(['_', ' ', '-'])
        .any(|word| place_in(&SOLUTION_NAMES[..3], word).is_some())
        || place_in(&SOLUTION_NAMES, name).is_some()
}

/// Canonical forms look like boards, but aren't the row's own.
pub(super) fn is_form_name(name: &str) -> bool {
    name.contains("canon") || name.contains("minlex")
}

pub(super) fn is_board_name(name: &str) -> bool {
    is_puzzle_name(name) || place_in(&SOLUTION_NAMES, name).is_some()
}

pub(super) fn is_usual_name(name: &str) -> bool {
    is_board_name(name) || OTHER_NAMES.contains(&name)
}

/// The puzzle's column. One that is damaged or empty is never passed over for a solution.
pub(super) fn puzzle(columns: &[Column]) -> Option<usize> {
    let named = (0..columns.len())
        .filter_map(|index| Some((place_in(&PUZZLE_NAMES, &columns[index].name)?, index)))
        .min()
        .map(|(_, index)| index);
    let first = |looks: &[Look]| {
        columns.iter().position(|Column { name, look }| {
            looks.contains(look) && !is_solution_name(name) && !is_form_name(name)
        })
    };
    match named {
        // "puzzle" may only number the rows, with the boards under another name.
        Some(index) if columns[index].look == Look::Other => first(&[Look::Puzzle]).or(named),
        Some(_) => named,
        None => first(&[Look::Puzzle, Look::Damaged])
            .or_else(|| first(&[Look::Full]))
            .or_else(|| columns.iter().position(|column| column.look != Look::Other)),
    }
}

/// The column of the solution to the puzzle in column `puzzle`.
pub(super) fn solution(columns: &[Column], puzzle: usize) -> Option<usize> {
    let Column { name, look } = &columns[puzzle];
    // Whatever its name, a full board beside a puzzle is its solution. The remains of a board are
    // that only where names say nothing.
    let is_puzzle = *look != Look::Full;
    let is_unnamed = is_puzzle && !is_puzzle_name(name);
    let merit = |Column { name, look }: &Column| match look {
        Look::Other => place_in(&SOLUTION_NAMES[..2], name).map(|_| 2),
        _ if is_solution_name(name) => Some(0),
        _ if is_form_name(name) => None,
        Look::Full if is_puzzle || name == "grid" => Some(1),
        Look::Damaged if is_unnamed || name == "grid" => Some(3),
        _ => None,
    };
    let others = (0..columns.len()).filter(|&index| index != puzzle && !is_solution_name(name));
    let best = others
        .filter_map(|index| Some((merit(&columns[index])?, index)))
        .min();
    best.map(|(_, index)| index)
}

/// The columns that may hold further boards of the row.
pub(super) fn others(
    columns: &[Column],
    puzzle: usize,
    solution: Option<usize>,
) -> impl Iterator<Item = usize> {
    (0..columns.len()).filter(move |&index| {
        index != puzzle && Some(index) != solution && !is_form_name(&columns[index].name)
    })
}

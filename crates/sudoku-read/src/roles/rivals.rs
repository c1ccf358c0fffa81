//! Keeps a solution or an example from being read as the puzzle, where no usual name settles it.

use sudoku_support::spelling::option;

use crate::board::{Cells, Shape};
use crate::error::excerpt;
use crate::grammar::cells::Content;
use crate::grammar::prose;
use crate::roles::columns::{self, Column};
use crate::value::FieldValue;

/// Anywhere in a name, these suggest the puzzle.
const PUZZLE_STEMS: [&str; 12] = [
    "puzzle", "quiz", "question", "problem", "sudoku", "board", "clue", "given", "mask", "image",
    "picture", "unsolved",
];
/// These do as a word of their own.
const PUZZLE_WORDS: [&str; 9] = [
    "x", "input", "start", "initial", "hint", "img", "photo", "prompt", "query",
];
/// A name that ends in one of these only tells about a row, whatever it holds.
const ABOUT_WORDS: &str = "id uuid hash seed rank class group count size rating difficulty level \
    technique type source author license date time timestamp note comment remark description tag \
    meta metadata";

const ADVICE: &str = "; to read the full boards beside it, give ";

/// Whether a column without a board may be the puzzle, in a form that we can't read.
pub(crate) fn may_be_puzzle(name: &str, content: Content) -> bool {
    let mut words = name.split(|mark: char| !mark.is_alphanumeric());
    let mut is_suggested = || {
        !name.ends_with("name")
            && (PUZZLE_STEMS.iter().any(|stem| name.contains(stem))
                || words.any(|word| columns::place_in(&PUZZLE_WORDS, word).is_some()))
    };
    let is_about = || {
        let last = name.rsplit(|mark: char| !mark.is_alphanumeric()).next();
        let last = last.unwrap_or(name);
        (ABOUT_WORDS.split(' ')).any(|word| columns::place_in(&[word], last).is_some())
    };
    let is_possible = match content {
        Content::Opaque => !name.is_empty(),
        Content::Missing => !columns::is_usual_name(name) && is_suggested(),
        Content::Other => is_suggested(),
        _ => false,
    };
    is_possible && columns::may_ask(name) && !is_about()
}

/// The column that may be the puzzle, if `chosen` holds what may be only its solution.
pub(crate) fn unread_puzzle(columns: &[Column], chosen: usize) -> Option<usize> {
    let Column { name, content } = &columns[chosen];
    let is_answer = *content == Content::Full || columns::is_answer_name(name);
    (is_answer && *content != Content::Puzzle && !columns::is_puzzle_name(name)).then_some(())?;
    (columns.iter()).position(|column| may_be_puzzle(&column.name, column.content))
}

/// What to add to an error in `chosen`, if that may never have held boards.
pub(crate) fn advice(columns: &[Column], chosen: usize) -> String {
    let Column { name, content } = &columns[chosen];
    let is_doubtful = *content == Content::Opaque
        || (*content == Content::Damaged && !name.is_empty() && !columns::is_board_name(name));
    match is_doubtful && columns.iter().any(|column| column.content == Content::Full) {
        true => ADVICE.to_owned() + &option("column"),
        false => String::new(),
    }
}

/// The puzzle's column, given the guess `chosen`. `value` gives a bare board as numbers.
pub(crate) fn settle(
    columns: &[Column],
    chosen: usize,
    value: impl Fn(usize) -> FieldValue,
    shape: Shape,
) -> Result<usize, String> {
    let name = &columns[chosen].name;
    if let Some(index) = unread_puzzle(columns, chosen) {
        let name = excerpt(&columns[index].name);
        return Err(format!(
            "the puzzle may be in {name}, where it is missing or can't be read{ADVICE}{}",
            option("column")
        ));
    }
    // Of a game's stages, the one with the fewest digits has the clues.
    let bare = |at: usize| match value(at) {
        FieldValue::Numbers(board)
            if columns[at].content == Content::Puzzle && asks(&columns[at]) =>
        {
            Some(board)
        }
        _ => None,
    };
    let clues = |board: &Cells| board.iter().filter(|&&cell| cell != 0).count();
    let own = (name != "puzzle" && !name.is_empty())
        .then(|| bare(chosen))
        .flatten();
    let earlier = own.into_iter().flat_map(|own| {
        let others = (0..columns.len()).filter_map(move |at| Some((at, bare(at)?)));
        others.filter(move |(_, other)| {
            own.keeps(other) && (shape.cells() / 5 + 1..clues(&own)).contains(&clues(other))
        })
    });
    if let Some((at, _)) = earlier.min_by_key(|(_, board)| clues(board)) {
        return Ok(at);
    }
    let is_grid =
        |at: usize| columns[at].content == Content::Full && columns::may_ask(&columns[at].name);
    match name.is_empty() || columns::is_puzzle_name(name) {
        false if asks(&columns[chosen]) => among_puzzles(columns, chosen, &value, shape),
        false if is_grid(chosen) => {
            match (0..columns.len()).find(|&at| is_grid(at) && value(at) != value(chosen)) {
                Some(other) => Err(either(name, &columns[other].name)),
                None => Ok(chosen),
            }
        }
        _ => Ok(chosen),
    }
}

fn asks(column: &Column) -> bool {
    matches!(column.content, Content::Puzzle | Content::Prose) && columns::may_ask(&column.name)
}

/// Of columns with different puzzles, the one that the answer completes.
fn among_puzzles(
    columns: &[Column],
    chosen: usize,
    value: &impl Fn(usize) -> FieldValue,
    shape: Shape,
) -> Result<usize, String> {
    let Column { name, content } = &columns[chosen];
    // A text under an unusual name, such as `system`, may only show an example.
    let is_aside = *content == Content::Prose && !columns::is_prompt_name(name);
    let is_unread = |column: &Column| {
        let is_unreadable = matches!(column.content, Content::Opaque | Content::Damaged);
        is_aside && is_unreadable && may_be_puzzle(&column.name, Content::Opaque)
    };
    let is_rival = |&at: &usize| at != chosen && (asks(&columns[at]) || is_unread(&columns[at]));
    let rivals = Vec::from_iter((0..columns.len()).filter(is_rival));
    if rivals.is_empty() {
        return Ok(chosen);
    }
    let puzzles = |index| match value(index) {
        FieldValue::Numbers(board) => (vec![board], false),
        FieldValue::Text(text) => prose::puzzles_in(&text, shape),
    };
    let answer = columns::solution(columns, chosen).and_then(|index| match value(index) {
        FieldValue::Numbers(board) => Some(board),
        FieldValue::Text(text) => prose::answer_in(&text, shape),
    });
    let is_answered = |&index: &usize| {
        let completes = |grid: &Cells| puzzles(index).0.iter().any(|board| grid.completes(board));
        answer.as_ref().is_some_and(completes)
    };
    if let Some(index) = [chosen].iter().chain(&rivals).copied().find(is_answered) {
        return Ok(index);
    }
    let own = puzzles(chosen).0;
    let differs = |&index: &usize| {
        let (boards, is_damaged) = puzzles(index);
        let is_stage = |board: &Cells| own.iter().any(|puzzle| board.keeps(puzzle));
        let is_lost = is_damaged || (answer.is_some() && is_unread(&columns[index]));
        !boards.iter().all(is_stage) || (is_lost && !columns::is_prompt_name(name))
    };
    match rivals.into_iter().find(differs) {
        None => Ok(chosen),
        Some(index) => Err(either(name, &columns[index].name)),
    }
}

fn either(one: &str, other: &str) -> String {
    let (one, other, column) = (excerpt(one), excerpt(other), option("column"));
    format!(
        "{one} and {other} may each hold the puzzle, and no answer settles which; choose with {column}"
    )
}

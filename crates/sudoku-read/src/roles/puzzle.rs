//! Which column holds the puzzle and which its solution. Neither a solution nor an example may be
//! taken for the puzzle.

use sudoku_support::spelling::option;

use super::survey::Column;
use crate::board::Cells;
use crate::grammar::answer::stored_answer_in;
use crate::grammar::content::Content::{self, Damaged, Full, Opaque, Prose, Puzzle};
use crate::grammar::question::puzzles_in;
use crate::names;
use crate::row::Row;
use crate::text::excerpt;

/// Anywhere in a name, these suggest the puzzle.
const PUZZLE_STEMS: &str =
    "puzzle quiz question problem sudoku board clue given mask image picture unsolved";
/// These do as a word of their own.
const PUZZLE_WORDS: &str = "x input start initial hint img photo prompt query";
/// A name that ends in one of these only tells about a row, whatever it holds.
const ABOUT_WORDS: &str = "id uuid hash seed rank class group count size rating difficulty level \
    technique type source author license date time timestamp note comment remark description tag \
    meta metadata";

/// The column that seems to be the puzzle's. [`settle`] has the last word.
pub(super) fn guess(columns: &[Column]) -> Option<usize> {
    let first = |contents: &[Content], fits: fn(&str) -> bool| {
        (columns.iter()).position(|it| contents.contains(&it.content) && fits(&it.name))
    };
    let named = names::best(columns.iter().map(|it| &it.name), names::puzzle_rank);
    let prompt = columns.iter().position(|it| names::is_prompt(&it.name));
    let (bare, in_prompt) = (
        first(&[Puzzle], names::may_ask),
        first(&[Prose], names::is_prompt),
    );
    let in_text = in_prompt.or(first(&[Prose], names::may_ask));
    let is_own = |name: &str| !names::is_solution(name) && !names::is_form(name);
    match named.map(|at| columns[at].content) {
        Some(Puzzle | Damaged) => named,
        Some(Full) => in_prompt.or(named),
        Some(Prose) => bare.or(named),
        // "puzzle" may only number the rows, with the boards under another name.
        Some(_) => bare.or(in_text).or(named),
        None if in_text.or(prompt).is_some() => bare.or(in_text).or(prompt),
        None => first(&[Puzzle, Damaged], is_own)
            .or(first(&[Full], is_own))
            .or(first(&[Puzzle, Full, Damaged], names::is_solution))
            .or(first(&[Puzzle, Full, Damaged, Prose], |it| {
                !names::is_reasoning(it)
            })),
    }
}

/// The column of the solution to the puzzle in column `puzzle`.
pub(super) fn solution(columns: &[Column], puzzle: usize) -> Option<usize> {
    let Column { name, content, .. } = &columns[puzzle];
    (!names::is_solution(name)).then_some(())?;
    // Whatever its name, a full board beside a puzzle is its solution. The remains of a board are
    // that only where names say nothing.
    let is_puzzle = *content != Full;
    let is_asked = *content == Prose || names::is_prompt(name);
    let is_unnamed = is_puzzle && !is_asked && !names::is_puzzle(name);
    let is_turn = |name| is_asked && names::is_in(name, "chosen assistant");
    let answers = |name| (is_asked && names::is_answer(name)) || is_turn(name);
    // Beside a bare puzzle, `completion` is a reply only if it shows a board.
    let is_reply = |name| answers(name) || (is_puzzle && name == "completion");
    let merit = |at: usize| match (&columns[at].name, columns[at].content) {
        (name, Prose) if names::is_solution(name) || is_reply(name) => Some(2),
        (name, content) if !content.shows_board() || content == Prose => {
            (names::is_in(name, "solution answer") || answers(name)).then_some(3)
        }
        // Where rewards judge by the rules, the ground truth is the puzzle.
        (name, Puzzle) if names::is_in(name, "ground_truth") => Some(4),
        (name, content) if names::is_solution(name) || (content == Full && is_turn(name)) => {
            Some(0)
        }
        (name, _) if names::is_form(name) => None,
        (name, Full) if is_puzzle || name == "grid" => Some(1),
        (name, Damaged) if is_unnamed || name == "grid" || is_reply(name) => Some(4),
        _ => None,
    };
    let others = (0..columns.len()).filter(|&at| at != puzzle);
    Some(others.filter_map(|at| Some((merit(at)?, at))).min()?.1)
}

/// Whether a column without a board may be the puzzle, in a form that we can't read.
fn may_be_puzzle(name: &str, content: Content) -> bool {
    let words = || name.split(|mark: char| !mark.is_alphanumeric());
    let is_suggested = !name.ends_with("name")
        && (PUZZLE_STEMS.split(' ').any(|stem| name.contains(stem))
            || words().any(|word| names::is_in(word, PUZZLE_WORDS)));
    let is_possible = match content {
        Opaque => !name.is_empty(),
        Content::Missing => is_suggested && !names::is_usual(name),
        Content::Other => is_suggested,
        _ => false,
    };
    let is_about = || {
        words()
            .next_back()
            .is_some_and(|it| names::is_in(it, ABOUT_WORDS))
    };
    is_possible && names::may_ask(name) && !is_about()
}

/// The column that may be the puzzle, if `chosen` holds what may be only its solution.
pub(super) fn unread(columns: &[Column], chosen: usize) -> Option<usize> {
    let Column { name, content, .. } = &columns[chosen];
    let is_answer = *content == Full || (names::is_answer(name) && *content != Puzzle);
    (is_answer && !names::is_puzzle(name)).then_some(())?;
    (columns.iter()).position(|it| may_be_puzzle(&it.name, it.content))
}

/// What to add to an error in `chosen`, if that may never have held boards.
pub(super) fn advice(columns: &[Column], chosen: usize) -> String {
    let Column { name, content, .. } = &columns[chosen];
    let is_unusual = *content == Damaged && !name.is_empty() && !names::is_board(name);
    match (*content == Opaque || is_unusual) && columns.iter().any(|it| it.content == Full) {
        true => to_read_full_boards(),
        false => String::new(),
    }
}

fn to_read_full_boards() -> String {
    format!(
        "; to read the full boards beside it, give {}",
        option("column")
    )
}

fn asks(column: &Column) -> bool {
    matches!(column.content, Puzzle | Prose) && names::may_ask(&column.name)
}

/// The puzzle's column, given the guess `chosen`.
pub(super) fn settle(row: &Row, columns: &[Column], chosen: usize) -> Result<usize, String> {
    let (
        Column {
            name,
            content,
            span,
        },
        all,
    ) = (&columns[chosen], 0..columns.len());
    let (board, own) = (|at: usize| columns[at].span.board(row), span.board(row));
    if let Some(at) = unread(columns, chosen) {
        let (name, advice) = (excerpt(&columns[at].name), to_read_full_boards());
        return Err(format!(
            "the puzzle may be in {name}, where it is missing or can't be read{advice}"
        ));
    } else if *content == Opaque && own.is_some() && columns.len() > 1 {
        let (name, advice) = (excerpt(name), advice(columns, chosen));
        return Err(format!("{name} is only a mask of the clues{advice}"));
    } else if name.is_empty() || name == "puzzle" {
        return Ok(chosen);
    }
    // Of a game's stages, the one with the fewest digits has the clues.
    let stages = all
        .clone()
        .filter(|&at| asks(&columns[at]) && asks(&columns[chosen]));
    let earlier = stages.filter_map(|at| {
        let mut words = columns[at].name.split(|mark: char| !mark.is_alphabetic());
        let is_start = words
            .any(|word| names::is_in(word, "puzzle initial start starting original clue given"));
        let is_earlier =
            |own: &Cells, stage: &Cells| own.advances(stage) || (own == stage && is_start);
        let stage = board(at)
            .filter(|it| at != chosen && own.as_ref().is_some_and(|own| is_earlier(own, it)))?;
        Some((stage.clues(), at))
    });
    let is_grid = |at: usize| columns[at].content == Full && names::may_ask(&columns[at].name);
    let rival = match earlier.min() {
        Some((_, at)) => return Ok(at),
        None if names::is_puzzle(name) => None,
        None if asks(&columns[chosen]) => return among_puzzles(row, columns, chosen),
        None => all
            .into_iter()
            .find(|&at| is_grid(chosen) && is_grid(at) && board(at) != own),
    };
    rival.map_or(Ok(chosen), |at| Err(either(name, &columns[at].name)))
}

/// Of columns with different puzzles, the one that the answer completes.
fn among_puzzles(row: &Row, columns: &[Column], chosen: usize) -> Result<usize, String> {
    let Column { name, content, .. } = &columns[chosen];
    // A text under an unusual name, such as `system`, may only show an example.
    let is_aside = *content == Prose && !names::is_prompt(name);
    let is_unread = |it: &Column| {
        is_aside && matches!(it.content, Opaque | Damaged) && may_be_puzzle(&it.name, Opaque)
    };
    let is_rival = |&at: &usize| at != chosen && (asks(&columns[at]) || is_unread(&columns[at]));
    let mut rivals = (0..columns.len()).filter(is_rival);
    let text = |at: usize| columns[at].span.text(row).unwrap_or_default();
    let puzzles = |at: usize| match columns[at].span.board(row) {
        Some(board) => (vec![board], false),
        None => puzzles_in(&text(at), row.size),
    };
    let answer = solution(columns, chosen).and_then(|at| {
        (columns[at].span.board(row)).or_else(|| stored_answer_in(&text(at), row.size))
    });
    let is_completed = |puzzle: &Cells| answer.as_ref().is_some_and(|it| it.completes(puzzle));
    let mut asking = [chosen].into_iter().chain(rivals.clone());
    if let Some(at) = asking.find(|&at| puzzles(at).0.iter().any(is_completed)) {
        return Ok(at);
    }
    let own = puzzles(chosen).0;
    let rival = rivals.find(|&at| {
        let (boards, is_damaged) = puzzles(at);
        let is_stage = |board: &Cells| own.iter().any(|puzzle| board.keeps(puzzle));
        let is_lost = is_damaged || (answer.is_some() && is_unread(&columns[at]));
        !boards.iter().all(is_stage) || (is_lost && !names::is_prompt(name))
    });
    rival.map_or(Ok(chosen), |at| Err(either(name, &columns[at].name)))
}

fn either(one: &str, other: &str) -> String {
    let (one, other, column) = (excerpt(one), excerpt(other), option("column"));
    format!(
        "{one} and {other} may each hold the puzzle, and no answer settles which; choose with {column}"
    )
}

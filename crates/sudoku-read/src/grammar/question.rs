//! Which of a text's boards is the puzzle that it asks, and which its stored solution.

use sudoku_sizes::Size;

use super::answer::{answer_in, answer_to, last_answer_tag, stored_answer_in};
use super::bare;
use super::causes::why_no_board;
use super::chat::Chat;
use super::content::Content;
use super::find::{Findings, find_boards};
use super::placements::Placements;
use super::traces::{has_many_digits, is_pencil_marks, is_prose};
use crate::board::Cells;
use crate::fpuzzles::{OTHER_LINK, RULES_IN_WORDS, is_link, states_further_rules};

const SEVERAL: &str =
    "the text holds several different boards, and no answer settles which is the puzzle";
const EXAMPLE: &str =
    "the user's message holds no board that can be read, and the one before it may be an example";

/// A puzzle that a text asks, and what is stored as its solution.
pub(crate) struct Exchange {
    pub(crate) puzzle: Cells,
    /// An answer that has no trace of a board stores no solution.
    pub(crate) solution: Result<Option<Cells>, String>,
}

impl From<Cells> for Exchange {
    fn from(puzzle: Cells) -> Self {
        let solution = Ok(None);
        Self { puzzle, solution }
    }
}

impl Exchange {
    /// Reads a question or a chat. Without `answer`, the text itself may go on to give one.
    pub(crate) fn read(text: &str, answer: Option<&str>, size: Size) -> Result<Self, String> {
        if states_further_rules(text.as_bytes()) {
            return Err(RULES_IN_WORDS.to_owned());
        }
        let chat = Chat::parse(text);
        let question = chat.as_ref().map_or(text, |chat| &chat.question);
        let answer = answer.or(chat.as_ref().map(|chat| chat.answer.as_str()));
        bare::read(question, size).transpose()?;
        let Findings { boards, mut damage } = Findings::new(question, size);
        let boards = boards.into_iter().map(|board| board.cells);
        let (grids, mut puzzles): (Vec<_>, Vec<_>) = boards.partition(Cells::is_full);
        if puzzles.is_empty() && grids.is_empty() {
            puzzles.extend(Placements::among_words(question, size));
            damage.take_if(|_| !puzzles.is_empty());
        } else if puzzles.is_empty() && damage.is_none() {
            // A puzzle may have no blanks, if it is clearly what was asked.
            let is_answer = |answer| answer_to(&grids[0], answer, size).as_ref() == grids.first();
            if chat.is_some() || answer.is_some_and(is_answer) {
                puzzles.clone_from(&grids);
            }
        }
        puzzles.sort_by_key(Cells::clues);
        let has_puzzles = !puzzles.is_empty();
        let is_solution = |grid: &Cells| {
            let is_tagged = |tag| answer_in(tag, size).as_ref() == Some(grid);
            puzzles.iter().all(|puzzle| grid.completes(puzzle))
                || (puzzles.len() == 1 && last_answer_tag(text).is_some_and(is_tagged))
        };
        let solution = match answer {
            Some(answer) => stored_solution(answer, size),
            None => Ok(grids.last().cloned().filter(is_solution)),
        };
        let grid = solution.as_ref().ok().and_then(Option::as_ref);
        let is_one = |puzzles: &[Cells]| puzzles.is_sorted_by(|a, b| a == b);
        let mut is_settled = is_one(&puzzles) && damage.is_none();
        if let Some(grid) = grid.filter(|_| !is_settled) {
            puzzles.retain(|puzzle| grid.completes(puzzle));
            is_settled = match answer {
                Some(_) => is_one(&puzzles),
                // A text that works its puzzle out shows stages of it.
                None => damage.is_none() && puzzles.iter().all(|stage| stage.keeps(&puzzles[0])),
            };
        }
        if let Some(puzzle) = puzzles.into_iter().next().filter(|_| is_settled) {
            let is_confirmed = grid.is_some_and(|grid| grid.completes(&puzzle));
            return match chat.filter(|_| !is_confirmed) {
                Some(chat) if may_be_example(&chat, grid.is_some(), size) => Err(EXAMPLE.into()),
                _ => Ok(Self { puzzle, solution }),
            };
        }
        let has_boards = has_puzzles || !grids.is_empty();
        Err(match damage {
            _ if !has_boards && is_link(text) => OTHER_LINK.to_owned(),
            _ if is_pencil_marks(question.trim(), size) => why_no_board(question, size),
            Some(damage) if has_boards || is_prose(text, size) => format!("in the text, {damage}"),
            _ if has_puzzles => SEVERAL.to_owned(),
            _ if has_boards => "the text holds a full board, but no puzzle".to_owned(),
            _ if chat.is_some() => "the chat's question holds no board".to_owned(),
            _ => why_no_board(text, size),
        })
    }
}

/// Whether a chat's puzzle, which no answer completes, may only be shown before the real one.
fn may_be_example(chat: &Chat, has_solution: bool, size: Size) -> bool {
    let Chat { question, .. } = chat;
    let is_boardless = |start: usize| {
        (1..question.len()).contains(&start) && find_boards(&question[start..], size).is_empty()
    };
    (has_solution && is_boardless(chat.system_end))
        || (is_boardless(chat.last_start) && has_many_digits(&question[chat.last_start..], size))
}

/// The boards with blanks in a question or a chat, and whether it has the remains of another.
pub(crate) fn puzzles_in(text: &str, size: Size) -> (Vec<Cells>, bool) {
    let chat = Chat::parse(text);
    let found = Findings::new(chat.as_ref().map_or(text, |chat| &chat.question), size);
    let boards = found.boards.into_iter().map(|board| board.cells);
    let puzzles = boards.filter(|board| !board.is_full()).collect();
    (puzzles, found.damage.is_some())
}

/// The board in a stored answer, or what is wrong with the remains of one.
pub(crate) fn stored_solution(text: &str, size: Size) -> Result<Option<Cells>, String> {
    // Only words can excuse a board that is cut up unevenly, or has marks around it.
    let has_words = is_prose(text, size);
    let last = || Some(find_boards(text, size).pop()?.cells);
    let found = match has_words {
        true => stored_answer_in(text, size),
        false => bare::board(text.trim().as_bytes(), size).or_else(last),
    };
    if found.is_some() {
        Ok(found)
    } else if !has_words && Content::of(text.as_bytes(), size) == Content::Damaged {
        Err(why_no_board(text, size))
    } else {
        let damage = Findings::new(text, size).damage;
        damage.map_or(Ok(None), |damage| Err(format!("in the text, {damage}")))
    }
}

/// The records on a line that has boards within words, a link or tags.
pub(crate) fn boards_in_line(line: &str, size: Size) -> Vec<Result<Exchange, String>> {
    let alone = |board: Result<Cells, String>| board.map(Exchange::from);
    if line.len() <= size.cells() {
        return Vec::new();
    }
    let game = |rest| bare::saved_game(&format!("version: {rest}"), size).map(alone);
    let games = Vec::from_iter(line.split("version: ").skip(1).filter_map(game));
    if !games.is_empty() {
        return games;
    }
    let Findings { boards, damage } = Findings::new(line, size);
    let are_puzzles = boards.iter().all(|board| !board.cells.is_full());
    let (is_markup, is_link) = (line.trim_start().starts_with('<'), line.contains("://"));
    let are_records = (is_markup && are_puzzles) || ((is_markup || is_link) && boards.len() == 1);
    if boards.is_empty() || !is_prose(line, size) {
        Vec::from_iter(bare::read(line, size).map(alone))
    } else if are_records && damage.is_none() {
        Vec::from_iter(boards.into_iter().map(|board| Ok(board.cells.into())))
    } else {
        vec![Exchange::read(line, None, size)]
    }
}

//! Which of a text's boards is the puzzle that it asks, or the answer that it gives.

use crate::board::{Cells, Shape};
use crate::chat::Chat;
use crate::find::boards::{Findings, find_boards};

const SEVERAL: &str = "the text holds several different boards, and no answer settles which is \
                       the puzzle";

/// The board that a reply gives as its answer: the one in its last `<answer>` tag or, without a
/// tag, its last. Of a chat in JSON, the assistant's last message counts.
///
/// `None` means that there is no board of the right length there. A bare board takes nanoseconds.
pub fn answer_in(text: &str, shape: Shape) -> Option<Cells> {
    if let Some(board) = shape.compact_board(text.trim_ascii().as_bytes()) {
        return Some(board);
    }
    let chat = Chat::parse(text);
    let text = chat.as_ref().map_or(text, |chat| &chat.answer);
    let inside = last_answer_tag(text).unwrap_or(text);
    // Where there is nothing but cells, it doesn't matter how they are grouped.
    let is_cut = inside.trim().contains('\n');
    (shape.board(inside.trim().as_bytes()))
        .or_else(|| Some(find_boards(inside, shape).pop()?.cells))
        .or_else(|| shape.exactly(inside, shape.cells()).filter(|_| is_cut))
}

/// What follows the last `<answer>`, up to its end.
fn last_answer_tag(text: &str) -> Option<&str> {
    let lower = text.to_ascii_lowercase();
    let start = lower.rfind("<answer>")? + "<answer>".len();
    let length = lower[start..].find("</answer");
    Some(&text[start..length.map_or(text.len(), |length| start + length)])
}

/// The puzzle that a question asks. Where it shows several, `answer` may settle which.
pub(crate) fn puzzle_in(
    text: &str,
    shape: Shape,
    answer: impl FnOnce() -> Option<Cells>,
) -> Result<Cells, String> {
    if let Some(board) = shape.board(text.as_bytes()) {
        return Ok(board);
    }
    let chat = Chat::parse(text);
    let question = chat.as_ref().map_or(text, |chat| &chat.question);
    let Findings { boards, damage, .. } = Findings::new(question, shape);
    let has_boards = !boards.is_empty();
    let mut puzzles = Vec::from_iter(boards.into_iter().map(|board| board.cells));
    puzzles.retain(|board| board.contains(&0));
    puzzles.dedup();
    if puzzles.len() == 1 && damage.is_none() {
        return Ok(puzzles.remove(0));
    }
    let count = puzzles.len();
    if let Some(answer) = (count > 0).then(answer).flatten() {
        // Of a puzzle and later stages of it, the puzzle comes first.
        puzzles.retain(|puzzle| answer.completes(puzzle));
        if let Some(first) = puzzles.first()
            && puzzles.iter().all(|stage| stage.keeps(first))
        {
            return Ok(first.clone());
        }
    }
    let is_words = chat.is_some() || shape.is_prose(text);
    Err(match damage {
        Some(damage) if is_words || has_boards => format!("in the text, {damage}"),
        _ if count > 1 => SEVERAL.to_owned(),
        _ if has_boards => "the text holds a full board, but no puzzle".to_owned(),
        _ if chat.is_some() => "the chat's question holds no board".to_owned(),
        _ => shape.why_no_board(text),
    })
}

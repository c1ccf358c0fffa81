//! Which of a reply's boards is its answer. That never depends on which of them is right.

use std::borrow::Cow;

use sudoku_sizes::Size;

use super::alphabet::{is_among, settle};
use super::bare;
use super::chat::{self, Chat};
use super::find::find_boards;
use super::placements::{Placements, are_triples};
use crate::board::{Cells, MAX_CELLS};

/// What opens a model's thoughts, and what closes them.
const THOUGHTS: [[&str; 2]; 11] = [
    ["<think>", "</think>"],
    ["<thinking>", "</thinking>"],
    ["<thought>", "</thought>"],
    ["<thoughts>", "</thoughts>"],
    ["<reasoning>", "</reasoning>"],
    ["<scratchpad>", "</scratchpad>"],
    ["<seed:think>", "</seed:think>"],
    ["◁think▷", "◁/think▷"],
    ["[think]", "[/think]"],
    ["<|begin_of_thought|>", "<|end_of_thought|>"],
    ["<|channel|>analysis", "<|channel|>final"],
];

/// The board that a reply gives as its answer: the last one in its last `<answer>` tag or, without a
/// tag, its last. Thoughts, checks and the puzzle don't count. Of a chat in JSON, only the
/// assistant's last message does.
///
/// `None` means that there is no board of the right length there. A bare board takes nanoseconds.
pub fn answer_in(text: &str, size: Size) -> Option<Cells> {
    answer(None, text, size)
}

/// Like [`answer_in`], for a known puzzle. So the reply may also list a digit for each blank.
pub fn answer_to(puzzle: &[u8], text: &str, size: Size) -> Option<Cells> {
    answer(Some(puzzle), text, size)
}

fn answer(puzzle: Option<&[u8]>, text: &str, size: Size) -> Option<Cells> {
    if let Some(board) = bare::compact(text.trim_ascii().as_bytes(), size) {
        return Some(board);
    }
    with_answer(text, |inside| board_in(puzzle, inside, size))
}

/// Gives `read` the part of a reply that is its answer.
pub(super) fn with_answer<T>(text: &str, read: impl FnOnce(&str) -> T) -> T {
    let text = &chat::without_thinking(text);
    let chat = Chat::parse(text);
    let said = without_thoughts(chat.as_ref().map_or(&**text, |chat| &chat.last_reply));
    read(last_answer_tag(&said).unwrap_or(&said).trim())
}

fn board_in(puzzle: Option<&[u8]>, inside: &str, size: Size) -> Option<Cells> {
    let board = match bare::written(inside, size) {
        Some(board) => board.ok(),
        None => last_board(puzzle, inside, size),
    };
    if board.as_ref().is_some_and(Cells::is_full) {
        return board;
    }
    let puzzle = puzzle.unwrap_or(&[0; MAX_CELLS][..size.cells()]);
    // Where there is nothing but cells, it doesn't matter how they are grouped.
    let ungrouped = || {
        let symbols = bare::marks(inside, size.cells(), size).filter(|_| inside.contains('\n'))?;
        settle(&symbols, size)
            .ok()
            .filter(|_| !are_triples(inside, &symbols, size))
    };
    let placed = Placements::new(inside, size).fill(puzzle);
    placed.or(board).or_else(ungrouped)
}

/// Whether a text is a chat that ends in a question.
pub fn is_unanswered(text: &str) -> bool {
    Chat::parse(text).is_some_and(|chat| !chat.is_answered)
}

/// Like [`answer_in`], for a dataset's own text, where what is answered before a question is an example.
pub(crate) fn stored_answer_in(text: &str, size: Size) -> Option<Cells> {
    answer_in(text, size).filter(|_| !is_unanswered(text))
}

/// The last board that doesn't merely quote the puzzle or check the board before it.
fn last_board(puzzle: Option<&[u8]>, text: &str, size: Size) -> Option<Cells> {
    let boards = find_boards(text, size).into_iter();
    boards.map(|board| board.cells).reduce(|last, next| {
        let is_puzzle = puzzle.map_or_else(|| last.completes(&next), |puzzle| *next == *puzzle);
        let is_aside = is_puzzle || is_check(&next, &last, size);
        if is_aside { last } else { next }
    })
}

/// Whether the rows of `check` are the columns or the boxes of `board`, or its digits in order.
fn is_check(check: &[u8], board: &[u8], size: Size) -> bool {
    let (side, height) = (size.side(), size.box_rows());
    let width = side / height;
    let is = |cell: &dyn Fn(usize, usize) -> u8| {
        (0..side * side).all(|at| check[at] == cell(at / side, at % side))
    };
    let in_box = |unit, at| (unit / height * height + at / width) * side + unit % height * width;
    is(&|unit, at| board[at * side + unit])
        || is(&|unit, at| board[in_box(unit, at) + at % width])
        || is(&|_, at| at as u8 + 1)
}

/// A thought runs to the end if it isn't closed, and from the start if it isn't opened.
fn without_thoughts(text: &str) -> Cow<'_, str> {
    let (mut said, mut start, mut closer) = (String::new(), 0, None);
    for at in memchr::memchr3_iter(b'<', b'[', "◁".as_bytes()[0], text.as_bytes()) {
        let is_here = |tag: &str| {
            let here = text.as_bytes().get(at..at + tag.len());
            here.is_some_and(|here| here.eq_ignore_ascii_case(tag.as_bytes()))
        };
        for [open, close] in THOUGHTS {
            if is_here(close) && closer.is_none_or(|closer| closer == close) {
                if closer.take().is_none() {
                    said.clear();
                }
                start = at + close.len();
            } else if closer.is_none() && is_here(open) && !is_mention(&text[at + open.len()..]) {
                said.extend([&text[start..at], "\n\n"]);
                closer = Some(close);
            }
        }
    }
    match closer {
        Some(_) => said.into(),
        None if said.trim().is_empty() => text[start..].into(),
        None => (said + &text[start..]).into(),
    }
}

/// The tag that a prompt leaves open, so that a reply starts inside it. A tag that a sentence only
/// names is none, which is in doubt unless the prompt `is_own`: the model's own message so far.
pub fn tag_left_open(prompt: &str, is_own: bool) -> Option<&'static str> {
    let prompt = prompt.to_ascii_lowercase();
    let is_open = |&[open, close]: &[&str; 2]| {
        prompt.rsplit_once(open).is_some_and(|(before, after)| {
            !after.contains(close) && !is_mention(after) && (is_own || starts_reply(before, after))
        })
    };
    let thought = THOUGHTS.into_iter().find(is_open).map(|[open, _]| open);
    thought.or(Some("<answer>").filter(|tag| prompt.trim_end().ends_with(tag)))
}

/// Whether a tag between these texts follows the assistant's cue, or ends the prompt outside a sentence.
fn starts_reply(before: &str, after: &str) -> bool {
    let mut words = before.rsplit(|mark: char| !mark.is_alphanumeric());
    let word = words.find(|word| !word.is_empty()).unwrap_or_default();
    let gap = &before[before
        .trim_end_matches(|it: char| !it.is_alphanumeric())
        .len()..];
    let is_cue = is_among(word, chat::ASSISTANTS) || is_among(word, "response inst");
    let line = before.rsplit('\n').next().unwrap_or_default();
    let is_label = gap.contains(':') && line.split_whitespace().count() == 1;
    let is_apart = !before.ends_with(' ') || gap.contains(['\n', '.', '!', '?', '>']) || is_label;
    (is_cue && gap.contains([':', '\n', '>', ']']) && !after.contains("<|"))
        || (is_apart && after.trim().is_empty())
}

/// Whether what follows a tag shows that it was only named.
fn is_mention(after: &str) -> bool {
    after.starts_with(" tag") || after.starts_with("` ")
}

/// What stands in the last `<answer>` tag that isn't merely named in a sentence.
pub(super) fn last_answer_tag(text: &str) -> Option<&str> {
    let lower = text.to_ascii_lowercase();
    let has_words = |text: &str| text.contains(char::is_alphabetic);
    let mut end = text.len();
    lower.rmatch_indices("<answer>").find_map(|(at, tag)| {
        let start = at + tag.len();
        let rest = &lower[start..std::mem::replace(&mut end, at)];
        let before = lower[..at].rsplit(['\n', '>']).next().unwrap_or_default();
        let (inside, is_named) = match rest.split_once("</answer") {
            Some((inside, after)) => {
                let after = after.split(['\n', '<']).next().unwrap_or_default();
                let is_filler = !has_words(inside) || inside.trim_matches([' ', '`']) == "and";
                let is_in_sentence = has_words(after) || (has_words(before) && is_filler);
                (inside, is_in_sentence && !inside.contains(char::is_numeric))
            }
            None => {
                let first = rest.chars().find(|mark| mark.is_alphanumeric());
                let is_in_sentence = has_words(before) && !first.is_some_and(char::is_numeric);
                (rest, is_in_sentence || is_mention(rest))
            }
        };
        (!is_named).then(|| &text[start..start + inside.len()])
    })
}

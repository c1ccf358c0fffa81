//! Which of a text's boards is the puzzle that it asks, and which its stored solution.

use crate::board::{Cells, Shape};
pub(crate) use crate::grammar::answer::answer_in;
use crate::grammar::answer::{answer_to, last_answer_tag};
use crate::grammar::cells::{Content, is_missing};
use crate::grammar::chat::Chat;
use crate::grammar::find::boards::{Findings, find_boards};
use crate::grammar::find::placements::Placements;

const SEVERAL: &str = "the text holds several different boards, and no answer settles which is \
                       the puzzle";

const EXAMPLE: &str = "the user's message holds no board that can be read, and the one before it \
                       may be an example";
const IMAGE_TYPES: [&str; 8] = ["png", "jpg", "jpeg", "gif", "webp", "bmp", "svg", "tiff"];

/// What a text under a name seems to hold.
pub(crate) fn content(text: &[u8], shape: Shape) -> Content {
    let plain = shape.content(text);
    let words = match str::from_utf8(text) {
        _ if plain.is_board() => return plain,
        Ok(words) => words,
        Err(_) if text.contains(&0) || text.starts_with(b"\xff") => return Content::Opaque,
        Err(_) => &String::from_utf8_lossy(text),
    };
    if is_missing(words) {
        return Content::Missing;
    } else if text.len() < shape.many_cells() && plain == Content::Other {
        return boardless_content(words, shape);
    } else if text.len() < shape.many_cells()
        || (plain == Content::Damaged && shape.bare_board(words).is_some())
    {
        return plain;
    }
    let chat = Chat::parse(words);
    let findings = Findings::new(chat.as_ref().map_or(words, |chat| &chat.question), shape);
    let is_damaged = findings.damage.is_some() && shape.is_prose(words);
    match plain {
        _ if chat.is_some() || !findings.boards.is_empty() || is_damaged => Content::Prose,
        _ if listed_puzzle(words, shape).is_some() => Content::Prose,
        Content::Other => boardless_content(words, shape),
        _ => plain,
    }
}

/// A puzzle whose clues are listed among words.
fn listed_puzzle(text: &str, shape: Shape) -> Option<Cells> {
    let puzzle = Placements::new(text, shape).puzzle()?;
    (puzzle.contains(&0) && !shape.has_clash(&puzzle)).then_some(puzzle)
}

/// Whether a text with no trace of a board could be a puzzle all the same: encoded, as a list of
/// its clues, or as the name of an image.
pub(crate) fn boardless_content(text: &str, shape: Shape) -> Content {
    let text = text.trim();
    let is = |word: &str| text.eq_ignore_ascii_case(word);
    if text.parse::<f64>().is_ok() || is("true") || is("false") {
        return Content::Scalar;
    }
    let is_image = (text.rsplit_once('.')).is_some_and(|(_, end)| {
        IMAGE_TYPES
            .iter()
            .any(|kind| end.eq_ignore_ascii_case(kind))
    });
    let all = |test: fn(&u8) -> bool| text.as_bytes().iter().all(test);
    let is_label =
        || (text.len().is_multiple_of(8) && all(u8::is_ascii_hexdigit)) || text.contains("://");
    let is_long = text.len() >= shape.cells() * (1 + usize::from(text.contains(' ')));
    let is_listed = has_many_digits(text, shape)
        && (text.len() >= shape.many_cells() || all(u8::is_ascii_alphanumeric));
    match is_image || ((is_long || is_listed) && !is_label()) {
        true => Content::Opaque,
        false => Content::Other,
    }
}

/// Whether a text has a digit for each clue of a proper puzzle.
fn has_many_digits(text: &str, shape: Shape) -> bool {
    text.bytes().filter(u8::is_ascii_digit).count() > shape.cells() / 5
}

/// The boards with blanks in a question or a chat, and whether it has the remains of another.
pub(crate) fn puzzles_in(text: &str, shape: Shape) -> (Vec<Cells>, bool) {
    let chat = Chat::parse(text);
    let question = chat.as_ref().map_or(text, |chat| &chat.question);
    let Findings { boards, damage } = Findings::new(question, shape);
    let boards = boards.into_iter().map(|board| board.cells);
    (
        boards.filter(|board| board.contains(&0)).collect(),
        damage.is_some(),
    )
}

/// Whether a chat's puzzle, which no answer completes, may only be shown before the real one.
fn may_be_example(chat: &Chat, has_solution: bool, shape: Shape) -> bool {
    let is_boardless = |start: usize| {
        (1..chat.question.len()).contains(&start)
            && find_boards(&chat.question[start..], shape).is_empty()
    };
    (has_solution && is_boardless(chat.system_end))
        || (is_boardless(chat.last_start)
            && has_many_digits(&chat.question[chat.last_start..], shape))
}

/// A puzzle that a text asks, and what is stored as its solution.
pub(crate) struct Exchange {
    pub(crate) puzzle: Cells,
    /// An answer that has no trace of a board stores no solution.
    pub(crate) solution: Result<Option<Cells>, String>,
}

impl Exchange {
    /// Reads a question or a chat. Without `answer`, the text itself may go on to give one.
    pub(crate) fn read(text: &str, answer: Option<&str>, shape: Shape) -> Result<Self, String> {
        let chat = Chat::parse(text);
        let question = chat.as_ref().map_or(text, |chat| &chat.question);
        let answer = answer.or(chat.as_ref().map(|chat| chat.answer.as_str()));
        if let Some(Err(cause)) = shape.bare_board(question) {
            return Err(cause);
        }
        let Findings { boards, mut damage } = Findings::new(question, shape);
        let boards = boards.into_iter().map(|board| board.cells);
        let (mut puzzles, grids): (Vec<_>, Vec<_>) = boards.partition(|board| board.contains(&0));
        if puzzles.is_empty() && grids.is_empty() {
            puzzles.extend(listed_puzzle(question, shape));
            damage = damage.filter(|_| puzzles.is_empty());
        } else if puzzles.is_empty() && damage.is_none() {
            // A puzzle may have no blanks, if it is clearly what was asked.
            let is_answer = |answer| answer_to(&grids[0], answer, shape).as_ref() == grids.first();
            if chat.is_some() || answer.is_some_and(is_answer) {
                puzzles.clone_from(&grids);
            }
        }
        puzzles.sort_by_key(|puzzle| puzzle.iter().filter(|&&cell| cell != 0).count());
        let has_puzzles = !puzzles.is_empty();
        let solution = match answer {
            Some(answer) => stored_solution(answer, shape),
            None => Ok(grids.last().cloned().filter(|grid| {
                puzzles.iter().all(|puzzle| grid.completes(puzzle))
                    || last_answer_tag(text).is_some_and(|tag| {
                        answer_in(tag, shape).as_ref() == Some(grid) && puzzles.len() == 1
                    })
            })),
        };
        let is_one = |puzzles: &[Cells]| {
            puzzles
                .first()
                .is_some_and(|first| puzzles.iter().all(|other| other == first))
        };
        let mut is_settled = is_one(&puzzles) && damage.is_none();
        if let (false, Ok(Some(grid))) = (is_settled, &solution) {
            puzzles.retain(|puzzle| grid.completes(puzzle));
            is_settled = match answer {
                Some(_) => is_one(&puzzles),
                // A text that works its puzzle out shows stages of it.
                None => damage.is_none() && puzzles.iter().all(|stage| stage.keeps(&puzzles[0])),
            };
        }
        if let Some(puzzle) = puzzles.into_iter().next().filter(|_| is_settled) {
            let grid = solution.as_ref().ok().and_then(Option::as_ref);
            if !grid.is_some_and(|grid| grid.completes(&puzzle))
                && (chat.as_ref()).is_some_and(|chat| may_be_example(chat, grid.is_some(), shape))
            {
                return Err(EXAMPLE.to_owned());
            }
            return Ok(Self { puzzle, solution });
        }
        let has_boards = has_puzzles || !grids.is_empty();
        Err(match damage {
            _ if shape.is_pencil_marks(question.trim()) => shape.why_no_board(question),
            Some(damage) if has_boards || shape.is_prose(text) => format!("in the text, {damage}"),
            _ if has_puzzles => SEVERAL.to_owned(),
            _ if has_boards => "the text holds a full board, but no puzzle".to_owned(),
            _ if chat.is_some() => "the chat's question holds no board".to_owned(),
            _ => shape.why_no_board(text),
        })
    }

    /// Reads a text that was chosen for the board that it gives, such as a column of answers.
    pub(crate) fn of_answer(text: &str, shape: Shape) -> Result<Self, String> {
        let puzzle = stored_solution(text, shape)?.ok_or_else(|| shape.why_no_board(text))?;
        let solution = Ok(None);
        Ok(Self { puzzle, solution })
    }
}

/// The board in a stored answer, or what is wrong with the remains of one.
pub(crate) fn stored_solution(text: &str, shape: Shape) -> Result<Option<Cells>, String> {
    // Only words can excuse a board that is cut up unevenly, or has marks around it.
    let found = match shape.is_prose(text) {
        true => answer_in(text, shape),
        false => (shape.board(text.trim().as_bytes()))
            .or_else(|| Some(find_boards(text, shape).pop()?.cells)),
    };
    match found {
        None if shape.content(text.as_bytes()) == Content::Damaged && !shape.is_prose(text) => {
            Err(shape.why_no_board(text))
        }
        None => (Findings::new(text, shape).damage)
            .map_or(Ok(None), |damage| Err(format!("in the text, {damage}"))),
        found => Ok(found),
    }
}

/// The records on a line that has boards within words, a link or tags.
pub(crate) fn boards_in_line(line: &str, shape: Shape) -> Option<Vec<Result<Exchange, String>>> {
    let bare = |puzzle| Exchange {
        puzzle,
        solution: Ok(None),
    };
    (line.len() > shape.cells()).then_some(())?;
    let games = line.match_indices("version: ");
    let games = Vec::from_iter(games.filter_map(|(at, _)| {
        let game = line[at..]
            .split_inclusive("version: ")
            .take(2)
            .map(str::len);
        Some(
            shape
                .saved_game(&line[at..at + game.sum::<usize>()])?
                .map(bare),
        )
    }));
    if !games.is_empty() {
        return Some(games);
    } else if !shape.is_prose(line) {
        return Some(vec![shape.bare_board(line)?.map(bare)]);
    }
    let Findings { boards, damage } = Findings::new(line, shape);
    let are_puzzles = boards.iter().all(|board| board.cells.contains(&0));
    let (is_markup, is_link) = (line.trim_start().starts_with('<'), line.contains("://"));
    let are_records = (is_markup && are_puzzles) || ((is_markup || is_link) && boards.len() == 1);
    match boards.len() {
        0 => Some(vec![shape.bare_board(line)?.map(bare)]),
        _ if are_records && damage.is_none() => Some(Vec::from_iter(
            boards.into_iter().map(|it| Ok(bare(it.cells))),
        )),
        _ => Some(vec![Exchange::read(line, None, shape)]),
    }
}

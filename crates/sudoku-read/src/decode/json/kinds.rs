//! Whether a JSON array or object is one row, or holds many.

use super::scan::{Part, is_container, parts, unquoted};
use crate::board::{Cells, Shape};
use crate::decode::row::Purpose;
use crate::grammar::chat::is_message_key;
use crate::grammar::find::boards::find_boards;
use crate::limits::MAX_BARE_LINE;
use crate::roles::columns::{self, plain_name};

/// The items of a list that show whether it holds boards.
const SAMPLE: usize = 100;
/// No board is written longer, however it is indented.
const LONGEST_BOARD: usize = 64 << 10;

pub(super) fn name(text: &[u8], part: &Part) -> String {
    plain_name(&String::from_utf8_lossy(&unquoted(&text[part.key.clone()])))
}

/// Whether this is an array of rows, or an object whose keys number some, as a data frame's do.
/// Any other array is one value: a board, a chat, or a list of cells.
pub(super) fn is_list(text: &[u8], start: usize, shape: Shape) -> bool {
    let is_cut = |part: &Part| part.value.end == text.len();
    let is_numbered = |part: &Part| text[start] == b'[' || name(text, part).parse::<u64>().is_ok();
    let mut items = parts(text, start).take_while(is_numbered);
    let telling = items.find(|item| exceeds_row(text, item, shape));
    telling.is_some_and(|item| match text[item.value.start] {
        b'[' => true,
        _ if is_cut(&item) => item.value.len() > MAX_BARE_LINE && !is_piece(text, item.value.start),
        _ => !is_piece(text, item.value.start),
    })
}

fn exceeds_row(text: &[u8], item: &Part, shape: Shape) -> bool {
    let (start, most) = (item.value.start, shape.side() + 2);
    match text[start] {
        b'{' => true,
        b'[' => (parts(text, start).enumerate()).any(|(at, cell)| {
            let is_row = text[cell.value.start] == b'"' && cell.value.len() >= most;
            at >= most || is_row || is_container(text, cell.value.start)
        }),
        _ if item.value.len() <= most => false,
        _ if item.value.len() > LONGEST_BOARD => true,
        _ => {
            let (cells, others) =
                shape.tally_numbers(&String::from_utf8_lossy(&text[item.value.clone()]));
            cells + others > shape.many_cells().max(most)
                && (text[start] == b'"'
                    || cells + others >= shape.cells() && !text[item.value.clone()].contains(&b'.'))
        }
    }
}

/// Whether an object is a message or a cell, and so only a piece of the value that lists it.
pub(super) fn is_piece(text: &[u8], start: usize) -> bool {
    let names = Vec::from_iter(parts(text, start).take(16).map(|part| name(text, &part)));
    let has = |keys: &[&str]| names.iter().any(|name| keys.contains(&name.as_str()));
    let is_message = has(&["role", "from", "speaker"])
        && names.iter().filter(|name| is_message_key(name)).count() > 1;
    (is_message
        || has(&["row", "r"])
            && has(&["col", "column", "c"])
            && parts(text, start).all(|part| part.value.len() < 16))
        && !names
            .iter()
            .any(|name| columns::is_puzzle_name(name) && name != "cell" && name != "given")
}

/// The first board in a value, at any depth. Masks and the slices of one-hot boards don't count.
pub(super) fn first_board(text: &[u8], part: &Part, shape: Shape) -> Option<Cells> {
    let json = &text[part.value.clone()];
    (json.len() >= shape.cells()).then_some(())?;
    let board = match is_container(text, part.value.start) {
        true => (json.len() < LONGEST_BOARD)
            .then(|| shape.board(json))
            .flatten()
            .or_else(|| first_listed(text, part.value.start, shape).map(|(_, board)| board)),
        false => {
            let inside = unquoted(json);
            let in_prose = || {
                find_boards(&String::from_utf8_lossy(&inside), shape)
                    .into_iter()
                    .next()
            };
            shape.board(&inside).or_else(|| Some(in_prose()?.cells))
        }
    };
    board.filter(|board| board.iter().any(|&cell| cell > 1))
}

/// The first board within a container, and the place of the part that has it.
pub(super) fn first_listed(text: &[u8], start: usize, shape: Shape) -> Option<(usize, Cells)> {
    let items = parts(text, start).take(SAMPLE).enumerate();
    let mut boards =
        items.filter_map(|(place, item)| Some((place, first_board(text, &item, shape)?)));
    let is_record = text[start] == b'{' && !is_list(text, start, shape);
    // A record's puzzle may come after its solution.
    match is_record {
        true => boards.min_by_key(|(_, board)| !board.contains(&0)),
        false => boards.next(),
    }
}

/// A member of an object that is a list with boards in it.
pub(super) struct List {
    pub(super) name: String,
    pub(super) start: usize,
    /// Its first board, with its place.
    pub(super) first: (usize, Cells),
    pub(super) has_objects: bool,
}

impl List {
    pub(super) fn new(text: &[u8], part: &Part, shape: Shape) -> Option<Self> {
        let start = part.value.start;
        // A data frame's index may be words.
        let is_own = |item: Part| {
            !is_container(text, item.value.start) && !columns::is_usual_name(&name(text, &item))
        };
        let is_indexed = || {
            columns::is_board_name(&name(text, part))
                && parts(text, start).take(SAMPLE).all(is_own)
                && parts(text, start)
                    .take(SAMPLE)
                    .filter_map(|item| first_board(text, &item, shape))
                    .count()
                    > 1
        };
        (is_list(text, start, shape) || text[start] == b'{' && is_indexed()).then_some(())?;
        let first = first_listed(text, start, shape)?;
        let item = parts(text, start).nth(first.0)?;
        Some(Self {
            name: name(text, part),
            has_objects: text[item.value.start] == b'{',
            start,
            first,
        })
    }

    /// Whether its boards are more than answers to others.
    pub(super) fn has_puzzles(&self) -> bool {
        columns::may_ask(&self.name)
            && (self.first.1.contains(&0) || columns::is_puzzle_name(&self.name))
    }
}

/// What the members of an object, and those of the objects in it, show of it.
#[derive(Default)]
pub(super) struct Signs {
    /// It has a board of its own, bare or under a usual name, or else a model's answer.
    asks: bool,
    /// It has a board outside lists, or a name for one.
    has_subject: bool,
    has_lists: bool,
    pub(super) has_puzzles: bool,
    pub(super) has_listed_objects: bool,
    /// Several objects in it are records: they are alike, or have different puzzles.
    has_siblings: bool,
}

impl Signs {
    pub(super) fn of(text: &[u8], start: usize, purpose: &Purpose) -> Self {
        let mut signs = Self::default();
        signs.add(text, start, true, purpose);
        signs
    }

    fn add(&mut self, text: &[u8], start: usize, is_own: bool, purpose: &Purpose) {
        let (shape, mut objects, mut has_answer) = (purpose.shape, Vec::new(), false);
        for part in parts(text, start).take(1000) {
            let (name, at) = (name(text, &part), part.value.start);
            let is_bare = || {
                part.value.len() < LONGEST_BOARD
                    && shape.board(&unquoted(&text[part.value.clone()])).is_some()
            };
            has_answer |= !columns::may_ask(&name) && first_board(text, &part, shape).is_some();
            if let Some(list) = List::new(text, &part, shape) {
                self.has_lists = true;
                self.has_puzzles |= list.has_puzzles();
                self.has_listed_objects |= list.has_objects;
            } else if text[at] == b'{' && !is_bare() {
                let first_key = parts(text, at).next().map(|first| &text[first.key]);
                objects.push((first_key, first_board(text, &part, shape)));
                self.add(text, at, false, purpose);
            } else {
                let is_named = columns::is_puzzle_name(&name)
                    || columns::is_prompt_name(&name)
                    || purpose.is_wanted(&name);
                let has_board = first_board(text, &part, shape).is_some();
                let is_answer = columns::is_reply_name(&name)
                    || columns::is_id_name(&name) && !is_container(text, at);
                self.asks |= is_own
                    && (has_board && (is_named || is_bare())
                        || is_answer && purpose.is_for_answers());
                self.has_subject |= has_board || is_named && !is_container(text, at);
            }
        }
        let mut records = objects
            .iter()
            .filter_map(|(key, board)| Some((key, board.as_ref()?)));
        self.has_siblings |= !has_answer
            && records.next().is_some_and(|(key, first)| {
                let is_other = |(_, board): (_, &Cells)| !board.keeps(first) && !first.keeps(board);
                objects.iter().filter(|other| other.0 == *key).count() > 1 || records.any(is_other)
            });
    }

    pub(super) fn holds_rows(&self) -> bool {
        self.has_siblings || !self.asks && (self.has_puzzles || self.has_lists && !self.has_subject)
    }

    pub(super) fn has_subject(&self) -> bool {
        self.has_subject
    }
}

//! Whether a JSON array or object is one row, or holds many.

use sudoku_sizes::Size;

use crate::board::Cells;
use crate::decode::purpose::Purpose;
use crate::fpuzzles::is_fpuzzle;
use crate::grammar::alphabet::{is_among, words};
use crate::grammar::chat::{SPEAKER_KEYS, TEXT_KEYS};
use crate::grammar::{bare, find};
use crate::limits::MAX_BARE_LINE;
use crate::literal::{Literal, unquoted};
use crate::names;
use crate::text::lossy;

/// The items of a list that show whether it holds boards.
const SAMPLE: usize = 100;
/// No board is written longer, however it is indented.
const LONGEST_BOARD: usize = 64 << 10;

pub(super) fn name(key: Literal) -> String {
    names::plain(&key.text())
}

/// Whether this is an array of rows, or an object whose keys number some, as a data frame's do.
/// Any other array is one value: a board, a chat, or a list of cells.
pub(super) fn is_list(value: Literal, size: Size) -> bool {
    let is_numbered =
        |(key, _): &(Literal, _)| value.is_list() || name(*key).parse::<u64>().is_ok();
    let mut items = value.parts().take_while(is_numbered).map(|(_, item)| item);
    let is_cut = |item: Literal| item.0.as_ptr_range().end == value.0.as_ptr_range().end;
    let is_telling = |item: Literal| !is_cut(item) || item.0.len() > MAX_BARE_LINE;
    let first = items.find(|&item| exceeds_row(item, size));
    first.is_some_and(|item| item.is_list() || (is_telling(item) && !is_piece(item)))
}

/// Whether an item is more than a cell or a row of a board.
fn exceeds_row(item: Literal, size: Size) -> bool {
    let (most, json) = (size.side() + 2, item.0);
    let is_row = |it: Literal| {
        it.is_list() || (it.is_object() && !is_cell(it)) || (it.is_string() && it.0.len() >= most)
    };
    if item.is_container() || json.len() > LONGEST_BOARD {
        return !item.is_list()
            || item
                .items()
                .zip(0..)
                .any(|(it, at)| at >= most || is_row(it));
    }
    // Beside numbers of two digits, a short word is one cell.
    let cells = |word: &str| {
        if size.side() > 9 && word.len() <= 2 {
            1
        } else {
            word.chars().count()
        }
    };
    let count: usize = words(&lossy(json)).map(cells).sum();
    match item.is_string() {
        true => count > most.max(size.cells() / 2),
        false => count >= size.cells() && !json.contains(&b'.'),
    }
}

fn is_cell(value: Literal) -> bool {
    let is_placed = value
        .member("row r")
        .and(value.member("col column c"))
        .is_some();
    (is_placed || value.member("value digit").is_some()) && value.items().all(|it| it.0.len() < 16)
}

/// Whether an object is a message or a cell, and so only a piece of the value that lists it.
pub(super) fn is_piece(value: Literal) -> bool {
    let keys = Vec::from_iter(value.parts().take(16).map(|(key, _)| name(key)));
    let has = |list| keys.iter().any(|key| is_among(key, list));
    let is_puzzle = |key: &String| names::is_puzzle(key) && !is_among(key, "cell given");
    ((has(SPEAKER_KEYS) && has(TEXT_KEYS)) || is_cell(value))
        && !keys.iter().any(is_puzzle)
        && !is_whole(value)
}

fn is_whole(value: Literal) -> bool {
    !value.is_list() && is_fpuzzle(&unquoted(value.0))
}

/// A whole puzzle counts as the empty board, whatever its size and its givens.
fn bare_board(value: Literal, size: Size) -> Option<Cells> {
    let stand_in = || Cells::from_iter(vec![0; size.cells()]);
    (is_whole(value).then(stand_in)).or_else(|| {
        (value.0.len() < LONGEST_BOARD).then(|| bare::board(&unquoted(value.0), size))?
    })
}

/// The first board in a value, at any depth. Masks and the slices of one-hot boards don't count.
fn first_board(value: Literal, size: Size) -> Option<Cells> {
    let board = match (value.0.len() >= size.cells()).then(|| bare_board(value, size))? {
        None if value.is_container() => return Some(first_listed(value, size)?.1),
        None => {
            find::find_boards(&value.text(), size)
                .into_iter()
                .next()?
                .cells
        }
        Some(board) => board,
    };
    (board.iter().any(|&cell| cell > 1) || is_whole(value)).then_some(board)
}

/// The first board within a container, and the place of the part that has it.
fn first_listed(value: Literal, size: Size) -> Option<(usize, Cells)> {
    let items = value.items().take(SAMPLE).enumerate();
    let mut boards = items.filter_map(|(at, item)| Some((at, first_board(item, size)?)));
    match value.is_object() && !is_list(value, size) {
        // A record's puzzle may come after its solution.
        true => boards.min_by_key(|(_, board)| board.is_full()),
        false => boards.next(),
    }
}

/// A member of an object that is a list with boards in it.
pub(super) struct List {
    pub(super) name: String,
    /// Its first board, and that board's place.
    pub(super) first: Cells,
    pub(super) at: usize,
    pub(super) has_objects: bool,
    /// Those objects are no whole puzzles.
    has_records: bool,
}

impl List {
    pub(super) fn is_column_of_wholes(&self) -> bool {
        self.has_wholes() && matches!(&*self.name, "fpuzzles" | "link")
    }

    /// Whether it is of whole puzzles, which then decide those of the other lists.
    pub(super) fn has_wholes(&self) -> bool {
        self.first.clues() == 0 && !self.has_records
    }
    pub(super) fn new(key: Literal, value: Literal, size: Size) -> Option<Self> {
        let (own, sample) = (name(key), || value.parts().take(SAMPLE));
        // A data frame's index may be words.
        let is_indexed = || {
            (value.is_object() && names::is_board(&own))
                && sample().all(|(key, it)| !it.is_container() && !names::is_usual(&name(key)))
                && sample().filter_map(|it| first_board(it.1, size)).count() > 1
        };
        let (at, first) =
            (is_list(value, size) || is_indexed()).then(|| first_listed(value, size))??;
        let item = value.items().nth(at)?;
        Some(Self {
            name: own,
            has_objects: item.is_object(),
            has_records: item.is_object() && !is_whole(item),
            first,
            at,
        })
    }
}

/// What the members of an object, and those of the objects in it, show of it.
#[derive(Default)]
pub(super) struct Signs {
    /// It has a board of its own, bare or under a usual name, or else a model's answer.
    asks: bool,
    /// It has a board outside lists, or a name for one.
    pub(super) has_subject: bool,
    has_lists: bool,
    /// The boards of some list are more than answers to others.
    pub(super) has_puzzles: bool,
    pub(super) has_listed_objects: bool,
    /// Some list is a column of whole puzzles.
    pub(super) has_wholes: bool,
    /// Several objects in it are records: they are alike, or have different puzzles.
    has_siblings: bool,
}

impl Signs {
    pub(super) fn add(&mut self, object: Literal, is_own: bool, purpose: &Purpose) {
        let (size, mut objects, mut has_answer) = (purpose.size, Vec::new(), false);
        let is_about_row = |name: &str| names::is_board(name) || purpose.is_wanted(name);
        for (key, value) in object.parts().take(1000) {
            let (name, board) = (name(key), first_board(value, size));
            let (is_bare, is_scalar) = (bare_board(value, size).is_some(), !value.is_container());
            has_answer |= !names::may_ask(&name) && board.is_some();
            if let Some(list) = List::new(key, value, size) {
                self.has_lists = true;
                self.has_puzzles |=
                    names::may_ask(&name) && (!list.first.is_full() || names::is_puzzle(&name));
                self.has_listed_objects |= list.has_objects;
                self.has_wholes |= list.is_column_of_wholes();
            } else if value.is_object() && is_whole(value) && !is_about_row(&name) {
                objects.push((value.parts().next().map(|(first, _)| first.0), board));
                self.has_subject = true;
            } else if value.is_object() && !is_bare {
                objects.push((value.parts().next().map(|(first, _)| first.0), board));
                self.add(value, false, purpose);
            } else {
                let is_named =
                    names::is_puzzle(&name) || names::is_prompt(&name) || purpose.is_wanted(&name);
                let is_answer = names::is_reply(&name) || (names::is_id(&name) && is_scalar);
                let is_asked = board.is_some() && (is_named || is_bare);
                self.asks |= is_own && (is_asked || (is_answer && purpose.is_for_answers()));
                self.has_subject |= board.is_some() || (is_named && is_scalar);
            }
        }
        let mut records = objects.iter().filter_map(|it| Some((it.0, it.1.as_ref()?)));
        if let Some((key, first)) = records.next().filter(|_| !has_answer) {
            self.has_siblings |= objects.iter().filter(|other| other.0 == key).count() > 1
                || records.any(|(_, board)| !board.keeps(first) && !first.keeps(board));
        }
    }

    pub(super) fn holds_rows(&self) -> bool {
        let has_rows = self.has_puzzles || (self.has_lists && !self.has_subject);
        self.has_siblings || (has_rows && !self.asks)
    }
}

//! A text that is one board and nothing else: a run of cells, an array, named rows or a list of clues.

use sudoku_sizes::Size;

use super::alphabet::{self, exactly, is_among, is_missing, is_spacer, lone_symbol, settle, words};
use super::find::Findings;
use super::markup::Plain;
use super::placements::{Placements, are_triples};
use super::rows::names_other_unit;
use super::shapes::array_fault;
use super::traces::{is_evenly_grouped, is_huge_float, is_prose};
use crate::board::{Cells, MAX_CELLS, are_cells};
use crate::literal::Literal;
use crate::text::lossy;

const SAVED_GAME: &str = "this saved game of OpenSudoku is damaged, or of an unknown version";

/// A board, or the cause that rules out any other reading of the text.
type Reading = Option<Result<Cells, String>>;

pub(crate) fn board(text: &[u8], size: Size) -> Option<Cells> {
    (text.len() >= size.cells()).then_some(())?;
    let quick = compact(text, size).or_else(|| list_of_digits(text, size));
    quick.or_else(|| read(&lossy(text), size)?.ok())
}

/// Decodes digits and dots, as nearly every large file has them. The loop has no branches, so it
/// compiles to vector code. [`read`] is its plain twin.
#[inline(always)]
pub(crate) fn decode_compact(text: &[u8], cells: &mut [u8], size: Size) -> bool {
    for (cell, &byte) in cells.iter_mut().zip(text) {
        let digit = byte.wrapping_sub(b'0');
        *cell = if byte == b'.' { 0 } else { digit };
    }
    let largest = usize::from(cells.iter().fold(0, |largest, &cell| cell.max(largest)));
    let has = |mark: u8| text.iter().fold(false, |has, &byte| has | (byte == mark));
    let may_start_at_zero = || largest < size.side() && has(b'0') && has(b'.');
    // Digits and ".0" are a number, and the bytes that follow 9 are no digits.
    !(text.ends_with(b".0") || largest > size.side().min(9) || may_start_at_zero())
}

#[inline(always)]
pub(crate) fn compact(text: &[u8], size: Size) -> Option<Cells> {
    let mut cells = (text.len() == size.cells()).then(|| Cells::from_cells(text))?;
    decode_compact(text, &mut cells.0, size).then_some(cells)
}

/// A quick way for the usual array, whose numbers have one digit. [`read`] is its plain twin too.
pub(crate) fn list_of_digits(text: &[u8], size: Size) -> Option<Cells> {
    let (mut cells, mut count, mut follows_digit) = ([0; MAX_CELLS], 0, false);
    for &byte in text {
        match byte {
            b'0'..=b'9' if !follows_digit => *cells.get_mut(count)? = byte - b'0',
            b'[' | b']' if count.is_multiple_of(size.side()) => {}
            b',' | b' ' | b'\n' | b'\r' | b'\t' => {}
            _ => return None,
        }
        follows_digit = byte.is_ascii_digit();
        count += usize::from(follows_digit);
    }
    let cells = &cells[..count];
    (count == size.cells() && are_cells(cells, size)).then(|| Cells::from_cells(cells))
}

pub(crate) fn read(text: &str, size: Size) -> Reading {
    let text = text.trim();
    let written = written(text, size);
    if matches!(written, Some(Ok(_))) || is_too_long(text, size) {
        return written;
    }
    let clues = || Placements::alone(text, size).map(Ok);
    let objects = || cell_objects(text, size).map(Ok);
    saved_game(text, size)
        .or_else(objects)
        .or_else(clues)
        .or(written)
}

/// This leaves room for an indented one-hot array, and spares long texts the work.
fn is_too_long(text: &str, size: Size) -> bool {
    text.len() > 64 * size.side() * size.cells()
}

/// Like [`read`], if each cell is written in its place.
pub(super) fn written(text: &str, size: Size) -> Reading {
    let plain = (!is_too_long(text, size)).then(|| Plain::new(text))?;
    let text = &*plain.text;
    let symbols = symbols(text, size.cells(), size)
        .or_else(|| join_rows(text.split_terminator('.'), size))
        .or_else(|| named_rows(text, size))
        .filter(|symbols| !are_triples(text, symbols, size));
    let board = symbols.map(|symbols| settle(&symbols, size));
    if !text.starts_with(['[', '(']) || (board.is_none() && is_prose(text, size)) {
        return board;
    }
    array_fault(text, size).map(Err).or(board).or_else(|| {
        // Blanks may be empty strings.
        let is_list = text.contains(['"', '\'']) && text.split(',').count() == size.cells();
        (is_list && !words(text).all(is_missing)).then_some(())?;
        let Findings { mut boards, damage } = Findings::new(text, size);
        damage.map(Err).or(boards.pop().map(|it| Ok(it.cells)))
    })
}

/// Exactly `count` symbols of a character each, among any spacers.
pub(super) fn marks(text: &str, count: usize, size: Size) -> Option<Cells> {
    let marks = text.chars().filter(|&mark| !is_spacer(mark));
    exactly(count, marks.map(|mark| alphabet::symbol(mark, size)))
}

/// Exactly `count` symbols, in groups of one length or written apart. Only nulls are no board.
fn symbols(text: &str, count: usize, size: Size) -> Option<Cells> {
    let is_run = |_: &Cells| is_evenly_grouped(text) && !is_huge_float(text, size);
    marks(text, count, size).filter(is_run).or_else(|| {
        let apart = exactly(count, words(text).map(|word| lone_symbol(word, size)));
        apart.filter(|_| count < size.cells() || !words(text).all(is_missing))
    })
}

/// The board in fields of a cell each. Only nulls are no board.
pub(crate) fn of_fields(fields: &[impl AsRef<str>], size: Size) -> Reading {
    let fields = || fields.iter().map(AsRef::as_ref);
    let symbols = exactly(size.cells(), fields().map(|it| lone_symbol(it, size)))?;
    (!fields().all(is_missing)).then(|| settle(&symbols, size))
}

fn join_rows(rows: impl Iterator<Item = impl AsRef<str>>, size: Size) -> Option<Cells> {
    let mut all = Cells::default();
    for row in rows {
        all.0.extend(symbols(row.as_ref(), size.side(), size)?.0);
    }
    (all.len() == size.cells()).then_some(all)
}

/// `{"row_1": […], …}`. The rows go by their names, since sorted keys have 10 before 2.
fn named_rows(text: &str, size: Size) -> Option<Cells> {
    let mut rows = Vec::new();
    for (key, row) in Literal::whole(text)?.parts().take(size.side() + 1) {
        let mut stem = key.text();
        let number = match stem.trim_end_matches(char::is_numeric).len() {
            end if end < stem.len() => stem.split_off(end).parse().ok()?,
            _ => u32::from(stem.pop()?),
        };
        rows.push((stem, number, lossy(row.0)));
    }
    rows.sort_unstable();
    let count_up = rows.is_sorted_by(|a, b| a.0 == b.0 && a.1.checked_add(1) == Some(b.1));
    (count_up && !names_other_unit(&rows.first()?.0)).then_some(())?;
    join_rows(rows.into_iter().map(|row| row.2), size)
}

/// An object for each cell or clue, in a list or in rows: `{"x": 0, "y": 0, "value": 5, "given": true}`.
fn cell_objects(text: &str, size: Size) -> Option<Cells> {
    let list = Literal::whole(text).filter(|it| it.is_list() && text.contains('{'))?;
    let objects = list.items().flat_map(|item| {
        let row = item.items().filter(move |_| item.is_list());
        row.chain(Some(item).filter(|it| !it.is_list()))
    });
    let (mut clues, mut count) = (String::new(), 0);
    for object in objects {
        let get = |keys| object.member(keys).map(Literal::text);
        let is = |keys, flag| get(keys).is_some_and(|it| is_among(&it, flag));
        let is_entry = is("given isGiven is_given fixed isFixed", "false 0")
            || is("editable isEditable", "true 1");
        let digit =
            alphabet::lone_cell(&get("value val digit v num number")?, size)? * u8::from(!is_entry);
        let by_order = || {
            [count / size.side(), count % size.side()]
                .map(|it| it.to_string())
                .into()
        };
        let (row, column) = get("row r y")
            .zip(get("col column c x"))
            .unwrap_or_else(by_order);
        clues.extend((digit > 0).then(|| format!("r{row}c{column}={digit} ")));
        count += 1;
    }
    let has_places = list.items().next()?.member("row r y").is_some();
    (has_places || count == size.cells()).then(|| Placements::alone(&clues, size))?
}

/// OpenSudoku writes `version: N` and then, for each cell, its digit, one or more notes, and 0 if
/// it is a clue or 1 if the player may edit it, each followed by a bar.
pub(super) fn saved_game(text: &str, size: Size) -> Reading {
    let rest = text.strip_prefix("version: ")?.split(['"', '\'']).next();
    let (version, cells) = rest
        .filter(|it| it.contains('|'))?
        .split_once(['\n', ';', ' '])?;
    let width = match version.split(['&', '\r']).next()? {
        "1" | "2" | "3" => 3,
        "4" => 4,
        "5" => 5,
        _ => return Some(Err(SAVED_GAME.to_owned())),
    };
    let fields = Vec::from_iter(cells.split('|').filter(|field| !field.trim().is_empty()));
    let clues = fields.chunks(width).map(|cell| match cell.get(width - 1) {
        Some(&"0") => alphabet::lone_cell(cell[0], size),
        Some(&"1") => Some(0),
        _ => None,
    });
    Some(exactly(size.cells(), clues).ok_or_else(|| SAVED_GAME.to_owned()))
}

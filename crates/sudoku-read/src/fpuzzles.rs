//! Whole puzzles with their rules: f-puzzles' JSON, and the links that carry it.

use sudoku_sizes::{Fpuzzle, Size};
use sudoku_support::spelling::option_with;

use crate::limits::MAX_LINK;
use crate::literal::Literal;

const HOSTS: [&str; 3] = [
    "sudokupad.app",
    "f-puzzles.com",
    "app.crackingthecryptic.com",
];
/// How lz-string's Base64 of any JSON object starts.
const PACKED_OBJECT: &str = "N4";
const OTHER_LINK: &str = "this link holds a short id or SudokuPad's own format (scl, ctc), and \
    only those with f-puzzles' data can be read, as in sudokupad.app/fpuzzles…";

/// The puzzle in a text that is f-puzzles' JSON or a link to SudokuPad or f-puzzles, and `None`
/// for any other text. The error is the reader's cause.
pub fn fpuzzle_in(text: &str) -> Option<Result<Fpuzzle, String>> {
    let is_other_link = || address(text).map(|_| Err(OTHER_LINK.to_owned()));
    is_fpuzzle(text).then(|| parse(text)).or_else(is_other_link)
}

/// Whether a text is f-puzzles' JSON or a link that holds some, be it whole or damaged.
pub(crate) fn is_fpuzzle(text: &str) -> bool {
    match text.trim_ascii_start().starts_with('{') {
        true => Literal::whole(text).is_some_and(is_object),
        false => packed(text).is_some(),
    }
}

/// Other programs write a `grid` of objects too, but with a value in every cell.
pub(crate) fn is_object(value: Literal) -> bool {
    let is_row = |row: Literal| row.is_list() && row.items().next().is_some_and(Literal::is_object);
    let has_rows = |grid: &Literal| grid.is_list() && grid.items().next().is_some_and(is_row);
    let Some(grid) = value.member("grid").filter(has_rows) else {
        return false;
    };
    let (mut has_blanks, mut has_givens, mut has_entries) = (false, false, false);
    for cell in grid.items().flat_map(Literal::items).take(1024) {
        match (cell.member("value").map(Literal::text)).filter(|it| !it.is_empty()) {
            Some(digit) if digit == "0" => return false,
            None if cell.member("digit").is_some() => return false,
            None => has_blanks = true,
            Some(_) if cell.member("given").is_some() => has_givens = true,
            Some(_) => has_entries = true,
        }
    }
    match value.member("size") {
        Some(_) => has_blanks || has_givens,
        None => has_blanks && !has_entries,
    }
}

/// Reads a text that has to be a puzzle.
pub(crate) fn parse(text: &str) -> Result<Fpuzzle, String> {
    Fpuzzle::parse(&json_of(text)?).map_err(|error| error.to_string())
}

/// The JSON that a link holds, or that a dict of Python's stands for. Other text is left as it is.
pub fn json_of(text: &str) -> Result<String, String> {
    match packed(text) {
        Some(data) => unpack(data),
        None if address(text).is_some() => Err(OTHER_LINK.to_owned()),
        None => Ok(Literal::whole(text).map_or_else(|| text.to_owned(), Literal::to_json)),
    }
}

/// Refuses a puzzle that doesn't have the size of the others.
pub(crate) fn check_size(puzzle: &Fpuzzle, size: Size) -> Result<(), String> {
    let own = puzzle.rules.size();
    match own == size {
        true => Ok(()),
        false => Err(format!(
            "this puzzle is {own}, not {size}; all must have one size, so read it apart, with {}",
            option_with("size", own.name())
        )),
    }
}

/// What follows the host, if the text is a link to one of those that show puzzles.
fn address(text: &str) -> Option<&str> {
    let text = text.trim_ascii();
    let schemes = ["https://", "http://"].into_iter();
    let rest = { schemes }.find_map(|it| text.strip_prefix(it));
    let rest = rest.unwrap_or(text);
    let (host, rest) = rest.split_at(rest.bytes().take(64).position(|it| b"/?".contains(&it))?);
    let is_known = |known: &&str| {
        let sub = host.strip_suffix(known);
        sub.is_some_and(|sub| sub.is_empty() || (sub.ends_with('.') && !sub.contains([' ', ','])))
    };
    HOSTS.iter().any(is_known).then_some(rest)
}

/// The packed JSON in a link, or in SudokuPad's id of a puzzle alone.
fn packed(text: &str) -> Option<&str> {
    fn untagged(id: &str) -> Option<&str> {
        (id.strip_prefix("fpuzzles")).or_else(|| id.strip_prefix("fpuz"))
    }
    let Some(address) = address(text) else {
        return untagged(text.trim_ascii()).filter(|data| data.starts_with(PACKED_OBJECT));
    };
    let address = address.split('#').next()?;
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let value = |key| query.split('&').find_map(|it| it.strip_prefix(key));
    let path = path.trim_start_matches("/sudoku/").trim_start_matches('/');
    let id = value("puzzleid=").unwrap_or(path);
    untagged(id).or_else(|| value("load="))
}

fn unpack(data: &str) -> Result<String, String> {
    // Only these marks of Base64 are ever escaped, and a form turns a plus into a space.
    let escapes = [("%2B", "+"), ("%20", "+"), ("%2F", "/"), ("%3D", "=")];
    let data = (escapes.iter()).fold(data.replace(' ', "+"), |data, (code, mark)| {
        data.replace(code, mark).replace(&code.to_lowercase(), mark)
    });
    let is_base64 = |mark: u8| mark.is_ascii_alphanumeric() || b"+/=".contains(&mark);
    if data.len() > MAX_LINK {
        return Err(format!(
            "the link's data is longer than the limit of {MAX_LINK} characters; give its JSON instead"
        ));
    }
    // The crate fails unless something follows the last bit.
    let unpacked =
        (data.bytes().all(is_base64)).then(|| lz_str::decompress_from_base64(&(data + "=")));
    let json = unpacked.flatten().map(|it| String::from_utf16_lossy(&it));
    json.filter(|json| json.trim_ascii_end().ends_with('}'))
        .ok_or_else(|| "the link is damaged or cut short".to_owned())
}

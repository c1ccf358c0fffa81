//! Whole puzzles with their rules: f-puzzles' JSON, and the links that carry it.

use std::sync::LazyLock;

use memchr::memmem::Finder;
use sudoku_sizes::{Fpuzzle, Size};
use sudoku_support::spelling::option_with;

use crate::limits::{MAX_FPUZZLE, MAX_LINK};
use crate::literal::Literal;
use crate::text::lossy;

const HOSTS: [&str; 3] = [
    "sudokupad.app",
    "f-puzzles.com",
    "app.crackingthecryptic.com",
];
/// How lz-string's Base64 of any JSON object starts.
const PACKED_OBJECT: &str = "N4";
pub(crate) const RULES_IN_WORDS: &str = "the text states further rules, which can't be read from \
    its words; keep the column \"fpuzzles\" beside it";
pub(crate) const OTHER_LINK: &str = "this link holds a short id or SudokuPad's own format (scl, ctc), and \
    only those with f-puzzles' data can be read, as in sudokupad.app/fpuzzles…";

/// The puzzle in a text that is f-puzzles' JSON or a link to SudokuPad or f-puzzles, and `None`
/// for any other text. The error is the reader's cause.
pub fn fpuzzle_in(text: &str) -> Option<Result<Fpuzzle, String>> {
    (is_fpuzzle(text.as_bytes()) || is_link(text)).then(|| parse(text))
}

/// Whether a field is f-puzzles' JSON or a link that holds some, be it whole or damaged.
#[inline]
pub(crate) fn is_fpuzzle(field: &[u8]) -> bool {
    match field.trim_ascii_start() {
        [b'{', ..] => {
            contains(field, "grid") && Literal::whole(&lossy(field)).is_some_and(is_object)
        }
        [b'a'..=b'z', ..] => packed(&lossy(field)).is_some(),
        _ => false,
    }
}

/// Whether a text is a link to SudokuPad or f-puzzles, whatever it holds.
pub(crate) fn is_link(text: &str) -> bool {
    address(text).is_some()
}

/// A quick test that a line passes if it has a whole puzzle anywhere.
pub(crate) fn may_be_in(line: &[u8]) -> bool {
    ["fpuz", "load=", "grid\"", "grid'"]
        .iter()
        .any(|word| contains(line, word))
}

/// The links that hold a puzzle, among words or marks.
pub(crate) fn links_in(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|mark: char| mark.is_whitespace() || "\"'`<>()[],;|".contains(mark));
    words.filter(|word| packed(word).is_some())
}

/// Whether a text is one of our prompts for a variant.
pub(crate) fn states_further_rules(text: &[u8]) -> bool {
    static SENTENCE: LazyLock<Finder> = LazyLock::new(|| Finder::new("Further rules apply."));
    SENTENCE.find(text).is_some()
}

fn contains(text: &[u8], part: &str) -> bool {
    memchr::memmem::find(text, part.as_bytes()).is_some()
}

pub(crate) fn is_object(value: Literal) -> bool {
    let grid = value.member("grid");
    grid.is_some_and(|grid| is_grid(grid, value.member("size").is_some()))
}

/// Whether a value starts with rows of objects.
#[inline]
pub(crate) fn starts_like_grid(value: &[u8]) -> bool {
    let marks = value.iter().filter(|it| !it.is_ascii_whitespace());
    marks.take(3).eq(b"[[{")
}

/// Other programs write a `grid` of objects too, but with a value in every cell.
pub(crate) fn is_grid(grid: Literal, has_size: bool) -> bool {
    if !starts_like_grid(grid.0) {
        return false;
    }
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
    match has_size {
        true => has_blanks || has_givens,
        false => has_blanks && !has_entries,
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
        None if text.len() > MAX_FPUZZLE => Err(too_long()),
        None if is_link(text) => Err(OTHER_LINK.to_owned()),
        None => Ok(Literal::whole(text).map_or_else(|| text.to_owned(), |it| it.to_json(true))),
    }
}

/// The size that a puzzle which can't be read seems to have.
pub(crate) fn likely_size(text: &str) -> Size {
    let side = |json: String| Literal::whole(&json)?.member("size")?.text().parse().ok();
    (json_of(text).ok().and_then(side).and_then(Size::from_side)).unwrap_or_default()
}

/// Refuses a puzzle that doesn't have the size of the others.
pub(crate) fn check_size(puzzle: &Fpuzzle, size: Size) -> Result<(), String> {
    let own = puzzle.rules.size();
    match own == size {
        true => Ok(()),
        false => Err(format!(
            "this puzzle is {own}, not {size}; a run has one size, and this one needs {}",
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
    let unpacked = unpacked.flatten();
    if unpacked.as_ref().is_some_and(|it| it.len() > MAX_FPUZZLE) {
        return Err(too_long());
    }
    let json = unpacked.map(|it| String::from_utf16_lossy(&it));
    json.filter(|json| json.trim_ascii_end().ends_with('}'))
        .ok_or_else(|| "the link is damaged or cut short".to_owned())
}

fn too_long() -> String {
    format!(
        "the puzzle's JSON is longer than the limit of {} MiB",
        MAX_FPUZZLE >> 20
    )
}

//! The samples in an answer that is a list, as JSON, Python or NumPy writes one.

use std::iter;

use sudoku_sizes::Size;

use crate::board::{Cells, Shape};
use crate::grammar::answer::answer_to;
use crate::limits::MAX_DEPTH;
use crate::one_hot::{LOGITS, OneHot};
use crate::value::{FieldValue, cell_of_number};

/// Where a response has its choices, and a choice what was said.
const REPLY_KEYS: [&str; 11] = [
    "choices",
    "body",
    "message",
    "text",
    "generated_text",
    "content",
    "response",
    "completion",
    "output",
    "prediction",
    "answer",
];
/// These show an object to be a message, or a part of one.
const MESSAGE_KEYS: [&str; 5] = ["role", "from", "speaker", "author", "type"];
/// The most samples in one list.
const MAX_SAMPLES: usize = 65_536;
const NULLS: [&str; 6] = ["null", "None", "NaN", "nan", "\"\"", "''"];

impl FieldValue {
    /// The answers to `puzzle` in a list of samples, or `None` if this is one answer as it stands.
    ///
    /// The rows or cells of one board are no samples, and neither are the messages of one chat.
    pub fn samples(&self, puzzle: &[u8], size: Size) -> Result<Option<Vec<Self>>, String> {
        let Self::Text(text) = self else {
            return Ok(None);
        };
        let (text, shape) = (text.trim_ascii(), Shape::from(size));
        let is_one_array = || {
            let digits = text.bytes().filter(u8::is_ascii_digit).count();
            digits < shape.cells() * 3 / 2
                && (text.bytes()).all(|byte| byte.is_ascii_digit() || b"[], ".contains(&byte))
        };
        let may_be_several = match text.as_bytes().first() {
            Some(b'[') => !is_one_array(),
            Some(b'{') => text.contains("choices") && member(text, &REPLY_KEYS[..2]).is_some(),
            _ => false,
        };
        if !may_be_several {
            return Ok(None);
        }
        let mut samples = Vec::new();
        Splitter { puzzle, shape }.split(text, 0, &mut samples)?;
        Ok(Some(samples))
    }
}

struct Splitter<'a> {
    puzzle: &'a [u8],
    shape: Shape,
}

impl Splitter<'_> {
    fn split(&self, text: &str, depth: usize, all: &mut Vec<FieldValue>) -> Result<(), String> {
        if all.len() == MAX_SAMPLES {
            return Err(format!(
                "it has more than the limit of {MAX_SAMPLES} samples"
            ));
        }
        let items = list(text).filter(|_| depth < MAX_DEPTH);
        if let Some(board) = self.one_hot(text)? {
            all.push(FieldValue::Numbers(board));
        } else if let Some(reply) = reply_of(text).filter(|_| depth < MAX_DEPTH) {
            self.split(reply, depth + 1, all)?;
        } else if let Some(items) = items.filter(|it| self.are_samples(text, it.clone())) {
            // An id or a weight may be listed beside the answer.
            let is_number = |item: &str| {
                item.len() < 20
                    && item.parse::<f64>().is_ok_and(f64::is_finite)
                    && self.marks(item, 0) < self.shape.cells()
            };
            let mut items = items.filter(|item| !is_number(item));
            let before = all.len();
            items.try_for_each(|item| self.split(item, depth + 1, all))?;
            all.extend((all.len() == before).then(|| FieldValue::Text(text.into())));
        } else {
            all.push(FieldValue::Text(unquoted(text)));
        }
        Ok(())
    }

    fn are_samples<'a>(&self, whole: &str, items: impl Iterator<Item = &'a str> + Clone) -> bool {
        let any = |test: &dyn Fn(&str) -> bool| items.clone().any(test);
        if any(&is_message) {
            return false;
        }
        let count = items.clone().count();
        let are_null = !any(&|item| !NULLS.contains(&item));
        let is_long = |item: &str| self.marks(item, 0) >= self.shape.cells() * 3 / 4;
        count == 1
            || any(&is_long)
            || (are_null && count > 0 && count != self.shape.cells())
            || (any(&|item| self.is_reply(item, 0))
                && answer_to(self.puzzle, whole, self.shape.size()).is_none())
    }

    /// How many cells an item could give.
    fn marks(&self, item: &str, depth: usize) -> usize {
        let radix = (self.shape.side() as u32 + 1).max(10);
        if let Some(items) = list(item).filter(|_| depth < 4) {
            return items.map(|item| self.marks(item, depth + 1)).sum();
        }
        let text = reply_of(item).unwrap_or(item);
        match text.as_bytes() {
            [b'{', ..] if text.len() == item.len() && !is_message(item) => 0,
            [b'0'..=b'9' | b'-', ..] if text.contains('.') => 1,
            _ => text.chars().filter(|mark| mark.is_digit(radix)).count(),
        }
    }

    /// Whether an item is something said, and no labelled row or single placement.
    fn is_reply(&self, item: &str, depth: usize) -> bool {
        if let Some(mut items) = list(item).filter(|_| depth < 4) {
            return items.any(|item| self.is_reply(item, depth + 1));
        }
        let has_word =
            || (item.as_bytes().windows(2)).any(|it| it.iter().all(u8::is_ascii_alphabetic));
        let is_piece = || {
            item.bytes().filter(u8::is_ascii_digit).count() >= 3
                && item.len() < 4 * self.shape.side() + 16
        };
        match item.as_bytes() {
            [b'"' | b'\'', ..] => has_word() && !is_piece(),
            _ => is_message(item) || reply_of(item).is_some(),
        }
    }

    /// The clues show which way it is to be read.
    fn one_hot(&self, text: &str) -> Result<Option<Cells>, String> {
        let (mut sizes, mut first) = (Vec::new(), text);
        while let Some(mut items) = list(first).filter(|_| sizes.len() < 4) {
            sizes.push(items.clone().count());
            first = items.next().unwrap_or_default();
        }
        let ways = OneHot::candidates(&sizes, self.shape);
        if ways.is_empty() {
            return Ok(None);
        }
        let mut leaves = vec![text];
        for &size in &sizes {
            let items = |leaf| list(leaf).into_iter().flatten().take(size + 1);
            leaves = leaves.into_iter().flat_map(items).collect();
        }
        let number = |leaf: &&str| match *leaf {
            "true" | "True" => Some(1.0),
            "false" | "False" => Some(0.0),
            _ => leaf.parse::<f64>().ok(),
        };
        let numbers: Option<Vec<_>> = leaves.iter().map(number).collect();
        let Some(numbers) = numbers.filter(|all| all.len() == sizes.iter().product::<usize>())
        else {
            return Ok(None);
        };
        if numbers.iter().any(|number| number.fract().abs() > 0.0) {
            return Err(LOGITS.to_owned());
        }
        let row = Vec::from_iter(numbers.into_iter().map(cell_of_number));
        let fit = |board: &Cells| {
            let kept = board
                .iter()
                .zip(self.puzzle)
                .filter(|it| it.0 == it.1 && *it.0 != 0);
            (self.shape.allows(board), kept.count())
        };
        let boards = ways
            .iter()
            .rev()
            .map(|way| Cells(way.cells(&row).collect()));
        Ok(boards
            .max_by_key(fit)
            .filter(|_| row.iter().all(|&bit| bit <= 1)))
    }
}

fn list(text: &str) -> Option<impl Iterator<Item = &str> + Clone> {
    parts(text, '[', ']')
}

/// An object's value under the first of `keys` that it has.
fn member<'a>(text: &'a str, keys: &[&str]) -> Option<&'a str> {
    let parts = parts(text, '{', '}')?;
    let members = Vec::from_iter(parts.clone().zip(parts.skip(1)).step_by(2).take(256));
    let value = |key: &&str| {
        members
            .iter()
            .find(|it| it.0.trim_matches(['"', '\'']) == *key)
    };
    Some(keys.iter().find_map(value)?.1)
}

fn is_message(item: &str) -> bool {
    member(item, &MESSAGE_KEYS).is_some()
}

fn reply_of(item: &str) -> Option<&str> {
    member(item, &REPLY_KEYS).filter(|_| !is_message(item))
}

/// What stands between a pair of brackets that is the whole text. NumPy prints no commas, and
/// wraps values as in `np.int64(5)` and `array([5], dtype=int8)`.
fn parts(text: &str, open: char, close: char) -> Option<impl Iterator<Item = &str> + Clone> {
    (text.starts_with(open) && value_length(text) == Some(text.len())).then_some(())?;
    let mut rest = text[1..].strip_suffix(close)?;
    Some(iter::from_fn(move || {
        rest = rest.trim_start_matches(|mark: char| mark.is_ascii() && is_gap(mark as u8));
        let part;
        (part, rest) = rest.split_at(value_length(rest).filter(|&length| length > 0)?);
        let is_call = part.starts_with(|mark: char| mark.is_ascii_alphabetic());
        let inside = is_call
            .then(|| part.strip_suffix(')')?.split_once('('))
            .flatten();
        let argument = inside.and_then(|(_, all)| Some(&all[..value_length(all)?]));
        Some(argument.unwrap_or(part))
    }))
}

fn is_gap(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b',' || byte == b':'
}

/// The length of the value that starts the text, unless a bracket or a quote is unmatched.
fn value_length(text: &str) -> Option<usize> {
    let (bytes, mut at, mut depth) = (text.as_bytes(), 0, 0usize);
    while let Some(&byte) = bytes.get(at).filter(|&&byte| depth > 0 || !is_gap(byte)) {
        at += 1;
        match byte {
            b'"' | b'\'' => loop {
                at += memchr::memchr2(byte, b'\\', bytes.get(at..)?)? + 1;
                if bytes[at - 1] == byte {
                    break;
                }
                at += 1;
            },
            b'[' | b'{' | b'(' => depth += 1,
            b']' | b'}' | b')' => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    (depth == 0).then_some(at)
}

/// A string's text, in which a surrogate is replaced, or any other value as it stands.
fn unquoted(item: &str) -> String {
    let inside = |quote| item.strip_prefix(quote)?.strip_suffix(quote);
    let Some(mut rest) = inside('"').or_else(|| inside('\'')) else {
        return if NULLS.contains(&item) { "" } else { item }.to_owned();
    };
    let mut text = String::with_capacity(rest.len());
    while let Some((plain, escape)) = rest.split_once('\\') {
        let mut marks = escape.chars();
        let kind = marks.next();
        let mut code = |length| {
            let code = (marks.by_ref().take(length))
                .try_fold(0, |code, mark| Some(code * 16 + mark.to_digit(16)?));
            code.and_then(char::from_u32).unwrap_or('\u{fffd}')
        };
        text += plain;
        text.push(match kind.unwrap_or('\\') {
            'n' => '\n',
            'r' => '\r',
            't' | 'b' | 'f' => '\t',
            'x' => code(2),
            'u' => code(4),
            'U' => code(8),
            mark => mark,
        });
        rest = marks.as_str();
    }
    text + rest
}

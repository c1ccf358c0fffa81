mod ahead;
mod ambiguity;
mod arrays;
mod counting;
mod damage;
mod finding;
mod forms;
mod grammar;
mod options;
mod other_sizes;
mod predictions;
mod prompts;
mod properties;
mod replies;
mod rivals;
mod rows;
mod shapes;
mod streams;
mod typed;
mod variants;
mod workbooks;

use std::io::{Cursor, Read};

use sudoku_sizes::Size;

use super::{Cells, Detail, Options, ReadError, Reader, Record};
use crate::grammar::alphabet::lone_cell;
use crate::grammar::bare;

const PUZZLE: &str =
    "...6..9...4..72.......8.....7......3.8.....5.6.1.4..8.2.....3.5..3........856.7.9";
const SOLUTION: &str =
    "827651934149372568365489172574128693982736451631945287296817345753294816418563729";

/// Replaces `$P` by the puzzle, `$Z` by the same with zeros, and `$S` by its solution.
fn expand(template: &str) -> String {
    template
        .replace("$P", PUZZLE)
        .replace("$Z", &PUZZLE.replace('.', "0"))
        .replace("$S", SOLUTION)
}

/// A board's rows, with `between` between their cells.
fn rows_of(board: &str, between: &str) -> Vec<String> {
    let cells: Vec<String> = board.chars().map(String::from).collect();
    cells.chunks(9).map(|row| row.join(between)).collect()
}

fn options(detail: Detail, column: Option<&str>) -> Options {
    Options {
        column: column.map(String::from),
        detail,
        ..Options::default()
    }
}

fn read_from(
    source: impl Read + Send + 'static,
    options: &Options,
) -> Vec<Result<Record, ReadError>> {
    Reader::new("f", source, options).unwrap().collect()
}

fn read(text: impl AsRef<[u8]>, options: &Options) -> Vec<Result<Record, ReadError>> {
    read_from(Cursor::new(text.as_ref().to_vec()), options)
}

/// Each record as `P`, `S` or `?`, then `+S` if it has the solution, and each error with its line.
fn outline_with(template: &str, column: Option<&str>) -> String {
    outline(read(expand(template), &options(Detail::Solution, column)))
}

fn outline(items: impl IntoIterator<Item = Result<Record, ReadError>>) -> String {
    let letter = |board: Cells| match board.to_puzzle().to_string().as_str() {
        PUZZLE => "P",
        SOLUTION => "S",
        _ => "?",
    };
    let describe = |item: Result<Record, ReadError>| match item {
        Ok(Record {
            puzzle,
            solution: None,
            ..
        }) => letter(puzzle).to_owned(),
        Ok(Record {
            puzzle,
            solution: Some(solution),
            ..
        }) => format!("{}+{}", letter(puzzle), letter(solution)),
        Err(error) => format!("<{}: {}>", error.line().unwrap(), error.cause()),
    };
    items
        .into_iter()
        .map(describe)
        .collect::<Vec<_>>()
        .join(" ")
}

/// Checks outlines, in which `…` stands for any text within an error.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let is_match = |found: &str, expected: &str| {
        let mut parts = expected.split('…');
        let rest = found.strip_prefix(parts.next().unwrap());
        let after = |rest: &str, part: &str| {
            Some(
                rest.split_once(part)
                    .filter(|(skipped, _)| !skipped.contains('>'))?
                    .1
                    .to_owned(),
            )
        };
        rest.and_then(|rest| parts.try_fold(rest.to_owned(), |rest, part| after(&rest, part)))
            == Some(String::new())
    };
    let failures: Vec<String> = cases
        .iter()
        .map(|&(template, expected)| (template, expected, outline_with(template, None)))
        .filter(|(_, expected, found)| !is_match(found, expected))
        .map(|(template, expected, found)| {
            format!("{template:?}\n  expected {expected}\n  found    {found}")
        })
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

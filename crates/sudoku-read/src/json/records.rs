//! Makes a record of an object that has a board.

use sudoku_support::spelling::option;

use super::container::Container;
use super::text::RecentText;
use crate::cells::Content;
use crate::columns::{self, Column};
use crate::error::{Fault, excerpt};
use crate::record::{Detail, Options, Record, Source};
use crate::rivals;

pub(super) const SEVERAL_KEYS: &str = "several keys hold boards; choose one with ";

/// What the records so far have held.
#[derive(Default)]
pub(super) struct History {
    /// Both a puzzle and a solution.
    has_pairs: bool,
    /// The line of the first that had only an answer, which was taken for its board.
    lone_answer: Option<u64>,
}

impl History {
    /// The error that a pair shows an earlier record to have had.
    pub(super) fn lost_puzzle(&self) -> Option<Fault> {
        let line = self.lone_answer.filter(|_| self.has_pairs)?;
        Some(Fault::fatal(line, columns::ONLY_SOLUTION))
    }
}

pub(super) fn record(
    object: &mut Container,
    chosen: usize,
    history: &mut History,
    text: &RecentText,
    options: &Options,
) -> Result<Record, String> {
    let members = &object.members;
    let value = |index| members.value(index);
    let chosen = match options.column.is_some() || members.columns[chosen].name == "puzzle" {
        true => chosen,
        false => rivals::settle(&members.columns, chosen, value, options.shape())?,
    };
    let Column { name, content } = &members.columns[chosen];
    if members.is_key_repeated(chosen) {
        let key = excerpt(members.key(chosen));
        return Err(format!("the object has the key {key} twice"));
    }
    let is_guessed = options.column.is_none() && !columns::is_puzzle_name(name);
    let wants_solution = options.detail > Detail::Puzzle;
    let matters = wants_solution || is_guessed || !history.has_pairs || !content.is_board();
    let solution = matters
        .then(|| columns::solution(&members.columns, chosen))
        .flatten();
    if is_guessed {
        let is_lone =
            solution.is_none() && (*content == Content::Full || columns::is_answer_name(name));
        if history.has_pairs && is_lone {
            return Err(columns::ONLY_SOLUTION.to_owned());
        } else if members.has_several(Content::Puzzle)
            || (is_lone && members.has_several(Content::Full))
        {
            return Err(SEVERAL_KEYS.to_owned() + &option("column"));
        } else if is_lone && columns::is_answer_name(name) {
            history.lone_answer.get_or_insert(object.line);
        }
    }
    history.has_pairs |= solution.is_some();
    let solution = solution.filter(|&index| members.columns[index].content.shows_board());
    let exchange = (members.read(chosen, solution, wants_solution, options.shape()))
        .map_err(|cause| cause + &rivals::advice(&members.columns, chosen))?;
    let mut record = Record::bare(exchange.puzzle, object.line);
    record.kept = std::mem::take(&mut object.kept);
    if wants_solution {
        record.solution = exchange.solution?;
        record.group = object.group.take();
    }
    if options.detail == Detail::Source {
        let with_board = |index| Some((members.key(index).clone(), members.board(index)?.clone()));
        let others = columns::others(&members.columns, chosen, solution);
        record.source = Some(Source::Json {
            object: text.since(object.text_start)?,
            puzzle_key: members.key(chosen).clone(),
            solution_key: solution.map(|index| members.key(index).clone()),
            other_boards: others.filter_map(with_board).collect(),
        });
    }
    Ok(record)
}

//! The members of an object that may be boards, and the record that they make.

use super::value::Value;
use crate::board::{Cells, Shape};
use crate::cells::Content;
use crate::columns::{self, Column};
use crate::error::excerpt;
use crate::prose::{self, Exchange};
use crate::rivals;
use crate::value::FieldValue;

/// More boards than this under unusual keys of one object can only be ambiguous.
const MAX_MEMBERS: usize = 32;

enum Member {
    Board(Cells),
    /// It is searched only if no bare board makes that needless.
    Text(String),
    /// Why it is no board.
    Neither(String),
}

#[derive(Default)]
pub(super) struct Members {
    pub(super) columns: Vec<Column>,
    /// Each with its key as written.
    values: Vec<(String, Member)>,
}

impl Members {
    /// Notes a member, unless neither its value nor its name has to do with boards.
    pub(super) fn add(
        &mut self,
        key: &str,
        name: &str,
        is_named: bool,
        value: Value<'_>,
        shape: Shape,
    ) {
        let content = match value {
            Value::Text(text) if text.len() < shape.many_cells() => {
                prose::boardless_content(text, shape)
            }
            Value::Cell(_) | Value::Row(_) => Content::Scalar,
            _ => value.content(),
        };
        let is_plain = matches!(content, Content::Other | Content::Scalar);
        let member = match value {
            Value::Text(text) if text.len() >= shape.many_cells() => Member::Text(text.to_owned()),
            _ if is_plain && !is_named && !rivals::may_be_puzzle(name, content) => return,
            value => value
                .into_board(shape)
                .map_or_else(Member::Neither, Member::Board),
        };
        if self.columns.len() < MAX_MEMBERS << usize::from(is_named || content.is_board()) {
            let name = name.to_owned();
            self.columns.push(Column { name, content });
            self.values.push((key.to_owned(), member));
        }
    }

    /// Takes over the members of an object within this one.
    pub(super) fn merge(&mut self, key: &str, mut inner: Self) {
        if self.columns.len() < MAX_MEMBERS {
            inner
                .values
                .iter_mut()
                .for_each(|(own, _)| *own = format!("{key}.{own}"));
            self.columns.append(&mut inner.columns);
            self.values.append(&mut inner.values);
        }
    }

    /// Finds out what the texts hold, unless the usual keys have all that is wanted as bare boards.
    pub(super) fn search_texts(&mut self, wants_solution: bool, shape: Shape) {
        let has = |content, is_name: fn(&str) -> bool| {
            (self.columns.iter()).any(|column| column.content == content && is_name(&column.name))
        };
        if !self.has_text()
            || (has(Content::Puzzle, |name| name == "puzzle")
                && (!wants_solution || has(Content::Full, columns::is_solution_name)))
        {
            return;
        }
        for (column, (_, member)) in self.columns.iter_mut().zip(&self.values) {
            if let Member::Text(text) = member {
                column.content = prose::content(text.as_bytes(), shape);
            }
        }
    }

    pub(super) fn has_text(&self) -> bool {
        (self.values.iter()).any(|(_, member)| matches!(member, Member::Text(_)))
    }

    pub(super) fn has_board(&self) -> bool {
        self.columns.iter().any(|column| column.content.is_board())
    }

    pub(super) fn key(&self, index: usize) -> &String {
        &self.values[index].0
    }

    pub(super) fn is_key_repeated(&self, index: usize) -> bool {
        let alike = self.values.iter().filter(|(key, _)| key == self.key(index));
        alike.count() > 1
    }

    pub(super) fn board(&self, index: usize) -> Option<&Cells> {
        match &self.values[index].1 {
            Member::Board(board) => Some(board),
            _ => None,
        }
    }

    pub(super) fn value(&self, index: usize) -> FieldValue {
        match &self.values[index].1 {
            Member::Board(board) => FieldValue::Numbers(board.clone()),
            Member::Text(text) => FieldValue::Text(text.clone()),
            Member::Neither(_) => FieldValue::Text(String::new()),
        }
    }

    /// Whether several different boards look like this.
    pub(super) fn has_several(&self, content: Content) -> bool {
        let boards = (0..self.values.len()).filter_map(|index| self.board(index));
        let mut alike = boards.filter(|board| Content::of_board(board) == content);
        let first = alike.next();
        alike.any(|board| content == Content::Puzzle || Some(board) != first)
    }

    /// The puzzle of the member `chosen`, with the solution of the member `solution` if wanted.
    pub(super) fn read(
        &self,
        chosen: usize,
        solution: Option<usize>,
        wants_solution: bool,
        shape: Shape,
    ) -> Result<Exchange, String> {
        let at_key = |index, cause| format!("key {}: {cause}", excerpt(self.key(index)));
        let answer = |index: usize| match &self.values[index].1 {
            Member::Board(board) => Ok(board.clone()),
            Member::Text(text) => Ok(Exchange::of_answer(text, shape)?.puzzle),
            Member::Neither(cause) => Err(cause.clone()),
        };
        let mut exchange = match &self.values[chosen].1 {
            Member::Text(text) if !columns::is_answer_name(&self.columns[chosen].name) => {
                let given = solution.and_then(|index| match &self.values[index].1 {
                    Member::Board(board) => Some(format!("{:?}", &board[..])),
                    Member::Text(text) => Some(text.clone()),
                    Member::Neither(_) => None,
                });
                Exchange::read(text, given.as_deref(), shape).map(|mut exchange| {
                    if let (None, Some(index)) = (given, solution) {
                        exchange.solution = answer(index).map(Some);
                    }
                    exchange
                })
            }
            _ => answer(chosen).map(|puzzle| Exchange {
                puzzle,
                solution: solution.filter(|_| wants_solution).map(answer).transpose(),
            }),
        }
        .map_err(|cause| at_key(chosen, cause))?;
        exchange.solution = exchange
            .solution
            .map_err(|cause| at_key(solution.unwrap_or(chosen), cause));
        Ok(exchange)
    }
}

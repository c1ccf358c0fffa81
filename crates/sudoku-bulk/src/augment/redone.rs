//! Our columns that a transform changes. A value is taken for one only if it is what we work out
//! for the record's puzzle, and each copy then gets its own.

use std::cell::OnceCell;
use std::sync::LazyLock;

use sudoku_dataset::options::Layout;
use sudoku_dataset::{Column, Kind, Reasoning, Rows};
use sudoku_sizes::{Board, BoardRef, Boards, Rules};

use super::change::Change;
use crate::rewrite::Field;

/// In a table, and in JSON.
const OUR_SOURCE: [&[u8]; 2] = [b"sudoku-bulk", b"\"sudoku-bulk\""];

static COLUMNS: LazyLock<Vec<Column>> = LazyLock::new(|| {
    let all = Kind::Puzzles.columns().iter().copied();
    all.filter(|column| column.is_redone_for_copies()).collect()
});

/// What those columns are for one puzzle and its copies.
pub(super) struct Redone<'a> {
    pub(super) puzzle: &'a Board,
    pub(super) rules: Rules,
    /// Boxed, since few records need it and every record moves it.
    solution: OnceCell<Option<Box<Board>>>,
    /// Whether the record says that it is ours, so that the names of the extreme layout hold.
    is_ours: bool,
}

impl<'a> Redone<'a> {
    pub(super) fn new(puzzle: &'a Board, rules: Option<&Rules>, fields: &[Field<'_>]) -> Self {
        let names_us = |Field { name, value }: &Field<'_>| {
            *name == Column::SOURCE.name().as_bytes() && OUR_SOURCE.contains(&value.as_ref())
        };
        Self {
            puzzle,
            rules: rules.cloned().unwrap_or(puzzle.size().into()),
            solution: OnceCell::new(),
            is_ours: fields.iter().any(names_us),
        }
    }

    /// The column that a name stands for, also with the number that `annotate` may have given it.
    pub(super) fn named(&self, name: &[u8]) -> Option<Column> {
        let name = name.trim_ascii();
        let is_meant = |column: &Column| match name.split_at_checked(column.name().len()) {
            Some((stem, [] | [b'_', b'0'..=b'9'])) => {
                stem.eq_ignore_ascii_case(column.name().as_bytes())
            }
            _ => false,
        };
        let headings = self.is_ours.then(|| Layout::Extreme.columns());
        let headed = headings.and_then(|mut all| all.find(|it| it.0.as_bytes() == name));
        (headed
            .map(|it| it.1)
            .filter(|column| column.is_redone_for_copies()))
        .or_else(|| COLUMNS.iter().copied().find(is_meant))
    }

    /// The columns that a completion may start with.
    pub(super) fn reasonings() -> impl Iterator<Item = Column> {
        let is_reasoning =
            |column: &Column| Reasoning::ALL.iter().any(|it| it.name() == column.name());
        COLUMNS.iter().copied().filter(is_reasoning)
    }

    /// What follows the column's value for the original, if that is the first lines of `text`.
    pub(super) fn strip<'t>(&self, column: Column, text: &'t str) -> Option<&'t str> {
        let value = self.value(column, &self.rules, |board| *board)?;
        let rest = text.strip_prefix(&value)?;
        (!value.is_empty() && (rest.is_empty() || rest.starts_with('\n'))).then_some(rest)
    }

    /// The column's value for a copy, unless that is past the limit of work.
    pub(super) fn for_copy(&self, column: Column, by: &Change<'_>) -> Option<String> {
        self.value(column, by.rules().unwrap_or(&self.rules), |board| {
            by.apply(board)
        })
    }

    fn value(
        &self,
        column: Column,
        rules: &Rules,
        copy: impl Fn(&Board) -> Board,
    ) -> Option<String> {
        column.check(rules).ok()?;
        let solve = || match self.rules.is_classic() {
            true => self.puzzle.solve(),
            false => BoardRef::new(&self.rules, self.puzzle.cells()).solve(),
        };
        let solution = self
            .solution
            .get_or_init(|| solve().ok().map(Box::new))
            .as_deref()?;
        let [puzzle, solution] = [self.puzzle, solution]
            .map(|board| Boards::from(BoardRef::new(rules, copy(board).cells())));
        (!column.gives_up_on(puzzle.board(0)))
            .then(|| Rows::of(vec![0], puzzle, solution, &[column]).columns()[0].text(0))
    }
}

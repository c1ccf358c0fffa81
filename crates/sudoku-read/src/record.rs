//! What callers ask for, and what they get.

use std::sync::Arc;

use sudoku_sizes::{BoardRef, Boards, Fpuzzle, Rules, Size};

use crate::board::Cells;
use crate::layout::{FieldSpan, Layout};
use crate::parcel::Item;
use crate::value::FieldValue;

/// How to read a file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The column or JSON key that holds the boards: a name, or a number from 1.
    pub column: Option<String>,
    /// How much of each record is wanted.
    pub detail: Detail,
    /// The size of the boards. It is never guessed, but [`settle`](crate::inputs::settle) may find it.
    pub size: Size,
    /// The columns or keys whose values are wanted beside each board, in [`Record::kept`].
    pub keep: Vec<String>,
    /// Whether they are of no use without the first, so that a table that lacks it is read faster.
    pub keep_needs_first: bool,
    /// Whether all of a row's boards count alike, so that it doesn't matter which is its puzzle.
    pub takes_every_board: bool,
}

impl Options {
    /// Then no record needs a second copy of it.
    pub(crate) fn keeps_group(&self) -> bool {
        self.detail != Detail::Source && self.keep.iter().any(|name| name == "group")
    }
}

/// How much of a record to read. Damage to the rest goes unnoticed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// The puzzle alone.
    #[default]
    Puzzle,
    /// Also its stored solution and its group.
    Solution,
    /// Also everything else, so that the record can be written again.
    Source,
}

/// One board and what was stored beside it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    /// The line on which the record starts, or its row in a typed file, from 1.
    pub line: u64,
    /// The puzzle or, in a file that has only those, the grid. Its clues may clash.
    pub puzzle: Cells,
    /// The puzzle's marks and further rules, or `None` if it is a classic one. Whatever judges the
    /// puzzle must take it with them, from [`Self::board`].
    pub rules: Option<Rules>,
    /// Whether it was read from f-puzzles' JSON or a link, which state their size.
    pub is_fpuzzle: bool,
    /// The stored solution, unchecked, with [`Detail::Solution`] or more.
    pub solution: Option<Cells>,
    /// The `group` column, with [`Detail::Solution`] or more, unless it is among the kept ones.
    pub group: Option<String>,
    /// The whole record, with [`Detail::Source`], unless it is a bare board.
    pub source: Option<Source>,
    /// Whether it stands within a JSON object, whose other keys are no part of it.
    pub is_nested: bool,
    /// The values of [`Options::keep`], with `None` or nothing where it has no such column.
    pub kept: Vec<Option<FieldValue>>,
}

impl Record {
    /// A record of a board alone.
    pub fn bare(puzzle: Cells, line: u64) -> Self {
        Self {
            line,
            puzzle,
            ..Self::default()
        }
    }

    /// A record of a whole puzzle, with the solution that it states.
    pub fn of_fpuzzle(read: Fpuzzle, line: u64) -> Self {
        Self {
            solution: read.solution.map(|it| Cells::from_cells(it.cells())),
            is_fpuzzle: true,
            rules: Some(read.rules).filter(|rules| !rules.is_classic()),
            ..Self::bare(Cells::from_cells(read.clues.cells()), line)
        }
    }

    /// The puzzle with its own rules, or else with `classic`, which must have its size.
    #[inline]
    pub fn board<'a>(&'a self, classic: &'a Rules) -> BoardRef<'a> {
        BoardRef::new(self.rules.as_ref().unwrap_or(classic), &self.puzzle)
    }

    /// The value of the column `Options::keep[index]`, if the record has it.
    pub fn value(&self, index: usize) -> Option<&FieldValue> {
        self.kept.get(index)?.as_ref()
    }
}

impl Item for Record {
    const PARCEL: usize = 1024;

    fn line_mut(&mut self) -> &mut u64 {
        &mut self.line
    }
}

/// A record as the file has it.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A row of a table.
    Fields {
        /// The table's header and delimiter, and where its boards are.
        layout: Arc<Layout>,
        /// Every field, without its quotes.
        fields: Vec<Vec<u8>>,
        /// Any boards besides the puzzle, its solution and canonical forms.
        other_boards: Vec<(FieldSpan, Cells)>,
    },
    /// A JSON object.
    Json {
        /// Its text.
        object: String,
        /// The key of the puzzle.
        puzzle_key: String,
        /// The key of the solution.
        solution_key: Option<String>,
        /// Any boards besides those two and canonical forms, with their keys.
        other_boards: Vec<(String, Cells)>,
    },
}

/// Consecutive puzzles of one file.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    /// The puzzles.
    pub puzzles: Boards,
    /// The line on which each starts.
    pub lines: Vec<u64>,
}

impl Batch {
    pub(crate) fn with_capacity(size: Size, puzzles: usize) -> Self {
        Self {
            lines: Vec::with_capacity(puzzles),
            puzzles: Boards::with_capacity(size, puzzles),
        }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, puzzle: &[u8], line: u64) {
        self.puzzles.push(puzzle);
        self.lines.push(line);
    }

    pub(crate) fn push_record(&mut self, record: &Record) {
        match &record.rules {
            Some(rules) => self.puzzles.push_board(record.board(rules)),
            None => self.puzzles.push(&record.puzzle),
        }
        self.lines.push(record.line);
    }
}

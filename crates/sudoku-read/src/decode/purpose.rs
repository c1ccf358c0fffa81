//! What a decoder is told, and what it answers.

use sudoku_sizes::Size;

use crate::names;
use crate::record::{Detail, Options};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Row,
    /// Something that is no row was read.
    Passed,
    /// The next row isn't whole in the buffer.
    Starved,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Boards,
    /// A model's answers, of which none may be passed over, whatever it looks like.
    Answers,
    Ranks,
}

/// What tells a header from a row, and a row from what holds rows.
#[derive(Clone)]
pub(super) struct Purpose {
    pub(super) subject: Subject,
    pub(super) size: Size,
    /// The plain name of the column that the user chose.
    pub(super) wanted: Option<String>,
    pub(super) wants_source: bool,
    /// Whether anything beside the puzzles is wanted.
    pub(super) wants_more: bool,
}

impl Purpose {
    pub(super) fn new(subject: Subject, options: &Options) -> Self {
        let Options { detail, keep, .. } = options;
        Self {
            subject,
            size: options.size,
            wanted: options.column.as_deref().map(names::plain),
            wants_source: *detail == Detail::Source,
            wants_more: *detail > Detail::Puzzle || !keep.is_empty() || subject == Subject::Answers,
        }
    }

    /// Whether a plain name is one that the subject may have.
    pub(super) fn names_subject(&self, name: &str) -> bool {
        (self.is_wanted(name) && name.parse::<usize>().is_err())
            || match self.subject {
                Subject::Boards => names::is_board(name),
                Subject::Answers => names::is_usual(name) || names::is_reply(name),
                Subject::Ranks => name == "rank" || names::is_board(name),
            }
    }

    pub(super) fn is_wanted(&self, name: &str) -> bool {
        self.wanted.as_deref() == Some(name)
    }

    pub(super) fn is_for_answers(&self) -> bool {
        self.subject == Subject::Answers
    }
}

//! What every decoder yields, and what it is told.

use std::sync::Arc;

use crate::board::Shape;
use crate::fields::Fields;
use crate::record::{Detail, Options};
use crate::roles::columns;

/// Column names as written. Rows that have the same ones share them.
pub(crate) type Names = Arc<[Vec<u8>]>;

/// What a row was in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// A line outside any table, as one field without a name.
    Line,
    /// A JSON value that is no object, likewise. `is_listed` if its list is the outermost value.
    Item { is_listed: bool },
    /// A row under a header, with its delimiter.
    Delimited(u8),
    /// A JSON object. One within it is a field, and its members follow under names like `doc.puzzle`.
    Object,
    /// A row of arrays, of Parquet, or of columns in JSON.
    Cut,
}

pub(crate) struct Row {
    /// The line on which it starts, or its number in a typed file.
    pub(crate) line: u64,
    pub(crate) form: Form,
    pub(crate) names: Names,
    pub(crate) fields: Fields,
    /// An object's text, if the source is wanted.
    pub(crate) object: String,
    /// Whether it stands within a JSON object, whose other keys are no part of it.
    pub(crate) is_nested: bool,
}

impl Row {
    pub(crate) fn new(shape: Shape) -> Self {
        Self {
            line: 0,
            form: Form::Line,
            names: Names::default(),
            fields: Fields::new(shape),
            object: String::new(),
            is_nested: false,
        }
    }

    /// Starts a row, whose fields the caller adds.
    pub(super) fn start(&mut self, form: Form, line: u64) {
        (self.form, self.line, self.is_nested) = (form, line, false);
        self.fields.clear();
    }

    pub(super) fn name(&mut self, names: &Names) {
        if !Arc::ptr_eq(&self.names, names) {
            self.names = Arc::clone(names);
        }
    }

    pub(crate) fn has_names(&self) -> bool {
        !matches!(self.form, Form::Line | Form::Item { .. })
    }
}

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
pub(crate) struct Purpose {
    pub(crate) subject: Subject,
    pub(crate) shape: Shape,
    /// The plain name of the column that the user chose.
    pub(crate) wanted: Option<String>,
    pub(crate) wants_source: bool,
    /// Whether anything beside the subject is wanted.
    pub(crate) wants_more: bool,
}

impl Purpose {
    pub(crate) fn new(subject: Subject, options: &Options) -> Self {
        Self {
            subject,
            shape: options.shape(),
            wanted: options.column.as_deref().map(columns::plain_name),
            wants_source: options.detail == Detail::Source,
            wants_more: options.detail > Detail::Puzzle || !options.keep.is_empty(),
        }
    }

    /// Whether a plain name is one that the subject may have.
    pub(super) fn names_subject(&self, name: &str) -> bool {
        self.is_wanted(name) && name.parse::<usize>().is_err()
            || match self.subject {
                Subject::Boards => columns::is_board_name(name),
                Subject::Answers => columns::is_usual_name(name) || columns::is_reply_name(name),
                Subject::Ranks => name == columns::RANK || columns::is_board_name(name),
            }
    }

    pub(super) fn is_wanted(&self, name: &str) -> bool {
        self.wanted.as_deref() == Some(name)
    }

    pub(super) fn is_for_answers(&self) -> bool {
        self.subject == Subject::Answers
    }
}

//! Further decoders of one file, each of which can start at any stretch of it.
//!
//! A fork only assumes that its stretch starts between two rows like the latest. That holds if the
//! stretch before it had nothing but such rows, up to its very end.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use same_file::Handle;

use super::input::Input;
use super::typed::rows::Stretches;
use super::{Origin, Rows, Step, Text};
use crate::row::{Form, Names, Row};

/// The most that a stretch of long lines has.
const STRETCH_BYTES: u64 = 1 << 20;
/// A fork stops at so much of a stretch, whose size in Parquet counts a repeated value only once.
pub(crate) const MOST_HELD: usize = if cfg!(test) { 4 << 20 } else { 32 << 20 };

/// A point between two rows.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    /// How many bytes of text come before it, or how many rows of a typed file.
    pub(crate) offset: u64,
    pub(crate) line: u64,
}

pub(crate) struct Fork {
    pub(crate) rows: Rows,
    form: Form,
    names: Arc<Names>,
    /// The bytes of the stretch's rows so far.
    held: usize,
}

impl Rows {
    pub(crate) fn line(&self) -> u64 {
        match &self.origin {
            Origin::Text(text) => text.input.line(),
            Origin::Typed(_) => self.row.line,
        }
    }

    /// Where it is, unless that is within a line or a value.
    #[inline]
    pub(crate) fn place(&mut self) -> Option<Place> {
        let offset = match &mut self.origin {
            Origin::Text(text) => text.offset()?,
            Origin::Typed(_) => self.row.line,
        };
        let line = self.line();
        Some(Place { offset, line })
    }

    /// The stretches after `place`, and so many forks to read them, if the file can be read at any
    /// place. A text's have about so many `lines`, and its last is left out,
    /// since the end of a file has rules of its own.
    pub(crate) fn forks(
        &mut self,
        place: Place,
        count: usize,
        lines: u64,
    ) -> Option<(Stretches, Vec<Fork>)> {
        let (path, own) = self.path.as_ref()?;
        let open = || {
            let file = File::open(path).ok()?;
            // Another may have taken its name, as with `--force`.
            (Handle::from_file(file.try_clone().ok()?).ok()? == *own).then_some(file)
        };
        let stretches: Stretches = match &mut self.origin {
            Origin::Typed(typed) => typed.source.stretches(open()?)?,
            Origin::Text(text) => {
                let (mut file, mut head) = (open()?, [0; 64]);
                // The text of a packed file, or of one in another encoding, starts otherwise.
                file.read_exact(&mut head).ok()?;
                text.input.head.starts_with(&head).then_some(())?;
                let end = file.metadata().ok()?.len();
                let step = (lines * place.offset / place.line).clamp(1, STRETCH_BYTES);
                (place.offset + step < end).then_some(())?;
                text.file = Some(file);
                let starts = (place.offset..end - step).step_by(step as usize);
                Box::new(starts.map(move |start| start..start + step))
            }
        };
        let forks = (0..count).map(|_| Some(self.fork(open()?)));
        Some((stretches, forks.collect::<Option<_>>()?))
    }

    fn fork(&self, file: File) -> Fork {
        let origin = match &self.origin {
            Origin::Typed(typed) => Origin::Typed(typed.fork(file)),
            Origin::Text(text) => Origin::Text(Box::new(Text {
                input: Input::after_one_line(),
                file: Some(file),
                purpose: text.purpose.clone(),
                delimited: text.delimited.fork(),
                json: text.json.fork(),
            })),
        };
        let (form, names, mut row) = (self.row.form, &self.row.names, Row::new(self.row.size));
        (row.form, row.names) = (form, Arc::clone(names));
        let rows = Self {
            name: String::new(),
            path: None,
            row,
            origin,
        };
        let names = Arc::clone(names);
        Fork {
            rows,
            form,
            names,
            held: 0,
        }
    }

    /// Goes on from a place that its forks have reached.
    pub(crate) fn go_to(&mut self, place: Place) {
        match &mut self.origin {
            Origin::Text(text) => {
                let file = text.file.take().expect("it has been forked");
                text.input.go_to(file, place.offset, place.line);
            }
            Origin::Typed(typed) => {
                typed.source.go_to(place.offset..u64::MAX);
                self.row.line = place.line;
            }
        }
    }
}

impl Text {
    #[inline]
    fn offset(&mut self) -> Option<u64> {
        self.is_between_lines().then_some(())?;
        if self.json.ended_on == self.input.line() {
            let is_at_end = matches!(self.input.buffered(), [b'\n', ..] | [b'\r', b'\n', ..]);
            is_at_end.then(|| self.input.skip_line(0))?;
        }
        self.input.offset()
    }
}

impl Fork {
    /// Goes to the first row that starts in a stretch, and returns the offset after the last.
    pub(crate) fn load(&mut self, stretch: Range<u64>) -> Option<u64> {
        self.held = 0;
        match &mut self.rows.origin {
            Origin::Text(text) => text.input.load(text.file.as_ref()?, stretch),
            Origin::Typed(typed) => {
                self.rows.row.line = stretch.start;
                typed.source.go_to(stretch.clone());
                Some(stretch.end)
            }
        }
    }

    /// The unread text, if the rows are lines or cut from lines.
    #[inline]
    pub(crate) fn lines(&mut self) -> Option<&mut Input> {
        match (&mut self.rows.origin, self.form) {
            (Origin::Text(text), Form::Line | Form::Delimited(_)) => Some(&mut text.input),
            _ => None,
        }
    }

    /// The next row, if it is like the others and leaves the decoders as they were.
    #[inline]
    pub(crate) fn next_alike(&mut self) -> Option<&Row> {
        let has_row = self.rows.advance(true) == Ok(Step::Row) && self.rows.place().is_some();
        let row = &self.rows.row;
        self.held += row.bytes();
        let is_alike = row.form == self.form && Arc::ptr_eq(&row.names, &self.names);
        (has_row && is_alike && self.held <= MOST_HELD).then_some(row)
    }
}

//! Cuts any file into rows of one kind, before anything is taken for a board, an answer or a rank.

mod delimited;
mod foreign;
pub(crate) mod fork;
pub(crate) mod input;
mod json;
pub(crate) mod open;
mod preview;
mod purpose;
pub(crate) mod typed;
mod workbook;

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use same_file::Handle;
use zip::ZipArchive;

use crate::error::{ReadError, fatal, too_long};
use crate::limits::MAX_LINE;
use crate::record::Options;
use crate::row::{Form, Names, Row};
use delimited::Delimited;
use input::{Bytes, Input};
use json::Json;
use open::{Opened, open};
use preview::MOST_SEEN;
use purpose::Purpose;
pub(crate) use purpose::{Step, Subject};
use typed::rows::{Need, TypedRows, may_be_boards};

/// The rows of one file.
pub(crate) struct Rows {
    /// What messages call the file.
    pub(crate) name: String,
    /// Where it can be opened again, and which file that must still be, unless it is a stream.
    path: Option<(PathBuf, Handle)>,
    /// The latest row.
    pub(crate) row: Row,
    pub(crate) origin: Origin,
}

pub(crate) enum Origin {
    Text(Box<Text>),
    Typed(TypedRows),
}

pub(crate) struct Text {
    pub(crate) input: Input,
    /// The same file once more, while forks read it.
    file: Option<File>,
    purpose: Purpose,
    delimited: Delimited,
    json: Json,
}

impl Rows {
    /// Opens a file, the folder of an HRM split, or standard input if the path is `-`.
    pub(crate) fn open(
        path: &Path,
        subject: Subject,
        options: &Options,
    ) -> Result<Self, ReadError> {
        let name = match path == "-" {
            true => "standard input".to_owned(),
            false => path.display().to_string(),
        };
        if let Some(pipe) = preview::started(path) {
            return Self::of_text(&name, pipe, true, subject, options);
        } else if path == "-" {
            return Self::of_text(&name, std::io::stdin(), true, subject, options);
        }
        let path_if_stored = (path
            .is_file()
            .then(|| Handle::from_path(path).ok())
            .flatten())
        .map(|handle| (path.to_owned(), handle));
        let refusal = |error| fatal(None, format!("{error:#}")).in_file(&name);
        let (typed, names, mut left_out) = match open(path, options.size).map_err(refusal)? {
            Opened::Text(text) => {
                let mut rows = Self::of_text(&name, text, !path.is_file(), subject, options)?;
                rows.path = path_if_stored;
                return Ok(rows);
            }
            Opened::Typed(table) => table,
        };
        // Any array may be a model's answers, but only a large one a dataset's boards.
        left_out.retain(|array| match subject {
            Subject::Answers => !array.sizes.is_empty(),
            _ => may_be_boards(array, options.size),
        });
        let mut row = Row::new(options.size);
        (row.form, row.names) = (Form::Cut, Names::new(names, left_out));
        let (origin, path) = (Origin::Typed(typed), path_if_stored);
        Ok(Self {
            name,
            path,
            row,
            origin,
        })
    }

    /// Gives `look` the first rows of a file that could state its size. That takes little time, and
    /// nothing from a pipe.
    pub(crate) fn preview<T>(path: &Path, look: impl FnOnce(Self) -> Option<T>) -> Option<T> {
        let (subject, options) = (Subject::Boards, &Options::default());
        let of_text = |text: Bytes| Self::of_text("", text, false, subject, options).ok();
        if path == "-" || !(path.is_file() || path.is_dir()) {
            return preview::of_pipe(path, |text| look(of_text(text)?));
        }
        let (mut file, mut head) = (File::open(path).ok()?, [0; 4]);
        file.read_exact(&mut head).ok()?;
        look(match &head {
            b"\x93NUM" => return None,
            // Workbooks and some arrays are unpacked whole.
            b"PK\x03\x04" if file.metadata().ok()?.len() > MOST_SEEN => {
                let zip = ZipArchive::new(file).ok()?;
                ["fpuzzles.npy", "link.npy"]
                    .iter()
                    .find_map(|it| zip.index_for_name(it))?;
                Self::open(path, subject, options).ok()?
            }
            b"PK\x03\x04" | b"PAR1" => Self::open(path, subject, options).ok()?,
            _ => of_text(Box::new(Cursor::new(head).chain(file).take(MOST_SEEN)))?,
        })
    }

    /// `may_wait` tells that reading may have to wait for a person or another program.
    pub(crate) fn of_text(
        name: &str,
        source: impl Read + Send + 'static,
        may_wait: bool,
        subject: Subject,
        options: &Options,
    ) -> Result<Self, ReadError> {
        let origin = Origin::Text(Box::new(Text {
            input: Input::new(source, may_wait).map_err(|error| error.in_file(name))?,
            file: None,
            purpose: Purpose::new(subject, options),
            delimited: Delimited::default(),
            json: Json::default(),
        }));
        let (name, path, row) = (name.to_owned(), None, Row::new(options.size));
        Ok(Self {
            name,
            path,
            row,
            origin,
        })
    }

    /// Lets a typed file leave other fields unread.
    pub(crate) fn need(&mut self, need: Need) {
        if let Origin::Typed(typed) = &mut self.origin {
            typed.need = need;
        }
    }

    pub(crate) fn is_typed(&self) -> bool {
        matches!(self.origin, Origin::Typed(_))
    }

    /// Goes to the next row. Unless it `may_wait`, it reads no more from a pipe or a terminal.
    pub(crate) fn advance(&mut self, may_wait: bool) -> Result<Step, ReadError> {
        match &mut self.origin {
            Origin::Typed(typed) => Ok(if typed.read(&mut self.row)? {
                Step::Row
            } else {
                Step::End
            }),
            Origin::Text(text) => loop {
                match text.step(&mut self.row)? {
                    Step::Passed => {}
                    Step::Starved if may_wait || !text.input.may_wait => text.input.refill()?,
                    step => return Ok(step),
                }
            },
        }
    }
}

impl Text {
    /// Whether the unread text starts with a line that may be laid out like the last row.
    #[inline]
    pub(crate) fn is_between_lines(&self) -> bool {
        self.json.is_idle() && self.delimited.is_idle()
    }

    fn step(&mut self, row: &mut Row) -> Result<Step, ReadError> {
        let (input, purpose) = (&mut self.input, &self.purpose);
        if self.delimited.release(row) {
            return Ok(Step::Row);
        } else if self.json.is_under_way {
            return self.json.step(input, row, purpose);
        }
        let (length, is_whole) = input.peek_line();
        let (line, number) = (&input.buffered()[..length], input.line());
        if length > MAX_LINE {
            return Err(too_long(number, "the line", MAX_LINE));
        } else if is_whole && input.buffered().is_empty() {
            return self.delimited.finish(purpose);
        } else if (is_whole || length >= json::TELLING)
            && !self.delimited.is_in_table()
            && self.json.starts_at(line, number)
        {
            self.delimited.end_titles();
            return Ok(Step::Passed);
        } else if !is_whole {
            return Ok(Step::Starved);
        }
        // What follows a value on its line is no line of its own.
        let is_rest = number == self.json.ended_on
            && (purpose.is_for_answers() || line.trim_ascii().is_empty());
        if self.json.is_idle() && !is_rest {
            return self.delimited.take(input, length, row, purpose);
        }
        input.skip_line(length);
        Ok(Step::Passed)
    }
}

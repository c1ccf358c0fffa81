//! Takes records from whichever kind of file holds them.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use sudoku_sizes::Boards;

use crate::board::Shape;
use crate::decode::{Form, Origin, Purpose, Rows, Step, Subject};
use crate::error::{Fault, ReadError, excerpt};
use crate::input::Input;
use crate::layout::{FieldSpan, Layout};
use crate::record::{Batch, Options, Record};
use crate::records::fast::{self, FastLayout};
use crate::records::lines::Lines;
use crate::records::queue::{RecordQueue, Sequel};
use crate::records::table::Table;
use crate::records::{needed, other_size};

/// Streams the boards in one file.
///
/// It is an iterator of records, and [`Reader::read_batch`] takes many puzzles at once. After a
/// damaged record it goes on with the next. After any other error it ends.
pub struct Reader {
    rows: Rows,
    options: Options,
    table: Table,
    lines: Lines,
    queue: RecordQueue,
    ended: bool,
    /// Where a typed file can be opened again.
    path: PathBuf,
    /// No record has been handed over, so the file may yet be of another size.
    is_untried: bool,
}

impl Reader {
    /// Opens a file, the folder of an HRM split, or standard input if the path is `-`.
    pub fn open(path: &Path, options: &Options) -> Result<Self, ReadError> {
        Self::open_as_asked(path, options).map_err(|error| {
            // Text fails to open only if it can't be read, and a pipe can't be opened twice.
            let is_stored = path != "-" && (path.is_file() || path.is_dir());
            let remedy =
                is_stored.then(|| remedy(options, |options| Self::open_as_asked(path, options)));
            remedy.flatten().map_or(error, |remedy| {
                Fault::fatal(None, remedy).in_file(&path.display().to_string())
            })
        })
    }

    /// Reads text from `source`, which messages will call `name`.
    pub fn new(
        name: &str,
        source: impl Read + Send + 'static,
        options: &Options,
    ) -> Result<Self, ReadError> {
        let rows = Rows::of_text(
            Input::new(name, source)?,
            Purpose::new(Subject::Boards, options),
        );
        Ok(Self::over(rows, PathBuf::new(), options))
    }

    fn open_as_asked(path: &Path, options: &Options) -> Result<Self, ReadError> {
        let mut rows = Rows::open(path, Purpose::new(Subject::Boards, options))?;
        if let Origin::Typed(typed) = &mut rows.origin {
            needed::guess(typed, options);
        }
        Ok(Self::over(rows, path.to_owned(), options))
    }

    fn over(rows: Rows, path: PathBuf, options: &Options) -> Self {
        Self {
            rows,
            options: options.clone(),
            table: Table::default(),
            lines: Lines::new(options),
            queue: RecordQueue::new(options.detail),
            ended: false,
            path,
            is_untried: true,
        }
    }

    /// What messages call this file.
    pub fn name(&self) -> &str {
        &self.rows.name
    }

    /// Takes up to `max` puzzles, and none only at the end of the file.
    ///
    /// It never waits for a terminal or a pipe while it holds a puzzle. The puzzles before an error
    /// come first, and the next call returns the error.
    pub fn read_batch(&mut self, max: usize) -> Result<Batch, ReadError> {
        let mut batch = Batch {
            puzzles: Boards::with_capacity(self.options.size, max),
            lines: Vec::with_capacity(max),
        };
        while batch.puzzles.len() < max {
            let is_empty = batch.puzzles.is_empty();
            if matches!(self.queue.peek(), Some(Err(_))) && !is_empty {
                break;
            } else if let Some(record) = self.take_found().transpose()? {
                batch.push(&record.puzzle, record.line);
                continue;
            } else if let Some((input, layout)) = self.fast_path() {
                fast::fill_batch(input, layout, &mut batch, max);
            }
            if batch.puzzles.len() == max
                || self.ended
                || !self.advance(batch.puzzles.is_empty(), Some(&mut batch))
            {
                break;
            }
        }
        Ok(batch)
    }

    /// The layout that the next line probably has, if the fast path can read it.
    #[inline]
    fn fast_path(&mut self) -> Option<(&mut Input, FastLayout<'_>)> {
        let Origin::Text(text) = &mut self.rows.origin else {
            return None;
        };
        let layout = match self.rows.row.form {
            Form::Line => self.lines.layout()?,
            Form::Delimited(_) => self.table.layout()?,
            _ => return None,
        };
        (text.is_between_lines() && !self.ended && self.queue.may_be_passed()).then_some(())?;
        Some((&mut text.input, FastLayout::new(layout, &self.options)?))
    }

    /// Reads one more row, unless that means waiting. Its puzzle may go straight into `batch`.
    fn advance(&mut self, may_wait: bool, batch: Option<&mut Batch>) -> bool {
        match self.rows.advance(may_wait) {
            Ok(Step::Row) => match batch.zip(self.plain_cells()) {
                Some((batch, cells)) => batch.push(cells, self.rows.row.line),
                None => self.read_row(),
            },
            Ok(Step::End) => {
                self.lines.finish(&mut self.queue);
                self.queue.finish();
                self.ended = true;
            }
            Ok(_) => return false,
            Err(fault) => {
                self.lines.end_block(&mut self.queue);
                self.queue.fault(fault);
            }
        }
        true
    }

    /// The puzzle, if it is an array's cells, which need no record around them.
    #[inline]
    fn plain_cells(&self) -> Option<&[u8]> {
        let (row, shape) = (&self.rows.row, self.options.shape());
        let layout = self
            .table
            .layout()
            .filter(|layout| !layout.is_tentative && row.form == Form::Cut)?;
        let FieldSpan::Field(index) = layout.puzzle else {
            return None;
        };
        let is_typed = matches!(self.rows.origin, Origin::Typed(_));
        row.fields
            .cells(index)
            .filter(|cells| is_typed && !self.is_untried && shape.allows(cells))
    }

    fn read_row(&mut self) {
        let (row, options, queue) = (&self.rows.row, &self.options, &mut self.queue);
        if row.form != Form::Line {
            self.lines.end_block(queue);
        }
        match (row.form, &mut self.rows.origin) {
            (Form::Line, _) => self.lines.read(row.fields.get(0), row.line, queue),
            (Form::Item { .. }, _) if options.column.is_some() && !row.is_nested => {
                let key = excerpt(options.column.as_deref().unwrap_or_default());
                queue.fault(Fault::fatal(
                    row.line,
                    format!("this board is under no key {key}"),
                ));
            }
            (Form::Item { is_listed }, _) => {
                queue.expect(if is_listed {
                    Sequel::Unknown
                } else {
                    Sequel::Neighbour
                });
                queue.push(Layout::bare().record(row, options.detail));
            }
            (_, Origin::Typed(typed)) if !queue.ever_any() || self.table.layout().is_none() => {
                match needed::check_readable(typed, row, options) {
                    Ok(()) => self.table.read(row, options, queue),
                    Err(fault) => queue.fault(fault),
                }
                needed::settle(typed, self.table.layout(), row, options);
            }
            _ => self.table.read(row, options, queue),
        }
    }

    fn take_found(&mut self) -> Option<Result<Record, ReadError>> {
        let mut item = self.queue.pop();
        if self.is_untried && (item.is_some() || self.ended) {
            self.is_untried = false;
            let is_sound =
                matches!(item, Some(Ok(_))) && !other_size::may_pass_unseen(self.options.shape());
            let open = |options: &Options| match &self.rows.origin {
                Origin::Text(text) => Self::new("", Cursor::new(text.input.head.clone()), options),
                Origin::Typed(_) => Self::open_as_asked(&self.path, options),
            };
            if let Some(remedy) = (!is_sound).then(|| remedy(&self.options, open)).flatten() {
                let line =
                    item.and_then(|item| item.map_or_else(|it| it.line(), |it| Some(it.line)));
                item = Some(Err(Fault::fatal(line, remedy)));
            }
        }
        Some(item?.map_err(|fault| {
            if fault.is_fatal() {
                self.ended = true;
                self.queue.clear();
            }
            fault.in_file(&self.rows.name)
        }))
    }
}

/// What to do if the file that `open` opens afresh has boards of another size.
fn remedy(
    options: &Options,
    open: impl Fn(&Options) -> Result<Reader, ReadError>,
) -> Option<String> {
    other_size::remedy(options.shape(), |shape: Shape| {
        let (column, size) = (options.column.clone(), shape.size());
        let reader = open(&Options {
            column,
            size,
            ..Options::default()
        })
        .ok()?;
        Some(Reader {
            is_untried: false,
            ..reader
        })
    })
}

impl Iterator for Reader {
    type Item = Result<Record, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        while self.queue.peek().is_none() && !self.ended {
            if let Some((input, layout)) = self.fast_path()
                && let Some(record) = fast::next_record(input, layout)
            {
                return Some(Ok(record));
            }
            self.advance(true, None);
        }
        self.take_found()
    }
}

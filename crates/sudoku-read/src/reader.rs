//! Takes records from whichever kind of file holds them.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sudoku_sizes::Size;

use crate::ahead::Ahead;
use crate::decode::input::Input;
use crate::decode::typed::rows::Need;
use crate::decode::{Origin, Rows, Step, Subject};
use crate::error::{ReadError, fatal};
use crate::layout::Layout;
use crate::names;
use crate::parcel::{Keying, Parcel, Parcels};
use crate::record::{Batch, Detail, Options, Record};
use crate::records::alike::{Alike, Puzzles};
use crate::records::fast::Fast;
use crate::records::lines::Lines;
use crate::records::other_size;
use crate::records::queue::{Queue, Sequel};
use crate::records::table::Table;
use crate::row::Form;
use crate::signs::may_be_sign;
use crate::text::excerpt;

/// Streams the boards in one file.
///
/// It is an iterator of records, and [`Reader::read_batch`] takes many puzzles at once. After a
/// damaged record it goes on with the next. After any other error it ends.
pub struct Reader {
    rows: Rows,
    options: Options,
    table: Table,
    lines: Lines,
    queue: Queue,
    ended: bool,
    /// Where the file can be opened again, until a record has shown that it has the right size.
    untried: Option<PathBuf>,
    /// Only one of these two is on.
    puzzles: Ahead<Puzzles>,
    records: Ahead<Parcel<Record>>,
    keying: Option<Keying<Record>>,
}

impl Reader {
    /// Opens a file, the folder of an HRM split, or standard input if the path is `-`.
    pub fn open(path: &Path, options: &Options) -> Result<Self, ReadError> {
        let open = |options: &Options| Rows::open(path, Subject::Boards, options);
        let rows = open(options).map_err(|error| {
            // A pipe can't be opened twice.
            let is_stored = path != "-" && (path.is_file() || path.is_dir());
            let remedy = is_stored.then(|| remedy(options, open)).flatten();
            remedy.map_or(error, |it| {
                fatal(None, it).in_file(&path.display().to_string())
            })
        })?;
        Ok(Self::over(rows, Some(path.into()), options))
    }

    /// Reads text from `source`, which messages will call `name`.
    pub fn new(
        name: &str,
        source: impl Read + Send + 'static,
        options: &Options,
    ) -> Result<Self, ReadError> {
        let rows = Rows::of_text(name, source, true, Subject::Boards, options)?;
        Ok(Self::over(rows, Some(PathBuf::new()), options))
    }

    fn over(mut rows: Rows, untried: Option<PathBuf>, options: &Options) -> Self {
        if options.detail != Detail::Source {
            rows.need(Need::Likely(likely_fields(&rows.row.names.plain, options)));
        }
        Self {
            rows,
            options: options.clone(),
            table: Table::default(),
            lines: Lines::new(options),
            queue: Queue::new(options.detail),
            ended: false,
            untried,
            puzzles: Ahead::new(1),
            records: Ahead::new(1),
            keying: None,
        }
    }

    /// What messages call this file.
    pub fn name(&self) -> &str {
        &self.rows.name
    }

    /// Allows it these threads, if nothing but batches will be taken.
    pub fn for_batches_on(mut self, threads: usize) -> Self {
        self.puzzles = Ahead::new(threads);
        self
    }

    /// Takes up to `max` puzzles, and none only at the end of the file.
    ///
    /// It never waits for a terminal or a pipe while it holds a puzzle. The puzzles before an error
    /// come first, and the next call returns the error.
    pub fn read_batch(&mut self, max: usize) -> Result<Batch, ReadError> {
        if self.puzzles.is_due(&self.rows)
            && let Some(alike) = self.alike()
        {
            (self.puzzles).start(&mut self.rows, move |fork, to| alike.add_to(fork, to));
        }
        if let Some(ready) = self.puzzles.front(&mut self.rows) {
            return Ok(ready.take(max));
        }
        let mut batch = Batch::with_capacity(self.options.size, max);
        while batch.lines.len() < max {
            if matches!(self.queue.peek(), Some(Err(_))) && !batch.lines.is_empty() {
                break;
            } else if let Some(record) = self.take_found().transpose()? {
                batch.push_record(&record);
                continue;
            } else if let Some((input, fast)) = self.fast_path() {
                fast.fill_batch(input, &mut batch, max);
            }
            if batch.lines.len() == max || self.ended || !self.advance(Some(&mut batch)) {
                break;
            }
        }
        Ok(batch)
    }

    /// How to read rows like the last, if none of them would change how later ones are read.
    fn alike(&mut self) -> Option<Alike> {
        let layout = match self.rows.row.form {
            Form::Line => self.lines.layout()?,
            Form::Item { .. } => return None,
            _ => self.table.layout()?,
        };
        let is_settled = self.untried.is_none() && self.options.detail != Detail::Source;
        let is_between_rows = !self.ended && self.rows.place().is_some();
        // A typed file's boards skip the queue, which therefore can't count them.
        let is_free = |queue: &mut Queue| match self.rows.is_typed() {
            true => queue.peek().is_none(),
            false => queue.may_be_passed(),
        };
        (is_settled && is_between_rows && is_free(&mut self.queue)).then(|| Alike {
            layout: Arc::new(layout.clone()),
            options: self.options.clone(),
        })
    }

    /// The layout that the next line probably has, if the fast path can read it.
    #[inline]
    fn fast_path(&mut self) -> Option<(&mut Input, Fast<'_>)> {
        let (text, layout) = match (&mut self.rows.origin, self.rows.row.form) {
            (Origin::Text(text), Form::Line) => (text, self.lines.layout()?),
            (Origin::Text(text), Form::Delimited(_)) => (text, self.table.layout()?),
            _ => return None,
        };
        (text.is_between_lines() && !self.ended && self.queue.may_be_passed()).then_some(())?;
        Some((&mut text.input, Fast::new(layout, &self.options)?))
    }

    /// Reads one more row, unless that means waiting with puzzles in `batch`.
    fn advance(&mut self, batch: Option<&mut Batch>) -> bool {
        let may_wait = batch.as_ref().is_none_or(|batch| batch.lines.is_empty());
        match self.rows.advance(may_wait) {
            Ok(Step::Row) if batch.is_some_and(|batch| self.push_plain(batch).is_some()) => {}
            Ok(Step::Row) => self.read_row(),
            Ok(Step::End) => {
                self.lines.finish(&mut self.queue);
                (self.queue.is_held, self.ended) = (false, true);
            }
            Ok(_) => return false,
            Err(error) => {
                self.lines.end_block(&mut self.queue);
                self.queue.push(Err(error));
            }
        }
        true
    }

    #[inline]
    fn push_plain(&self, batch: &mut Batch) -> Option<()> {
        (self.rows.is_typed() && self.untried.is_none()).then_some(())?;
        self.table.layout()?.push_plain(&self.rows.row, batch)
    }

    fn read_row(&mut self) {
        let (row, options, queue) = (&self.rows.row, &self.options, &mut self.queue);
        if row.form == Form::Line {
            return self.lines.read(row.get(0), row.line, queue);
        }
        self.lines.end_block(queue);
        let Form::Item { is_listed } = row.form else {
            let is_first = self.table.layout().is_none() && options.detail != Detail::Source;
            self.table.read(row, options, queue);
            if let Some(layout) = self.table.layout().filter(|_| is_first) {
                let fields = layout.fields_read(row, options.detail);
                self.rows.need(Need::Only(fields));
            }
            return;
        };
        queue.sequel = if is_listed {
            Sequel::Unknown
        } else {
            Sequel::Neighbour
        };
        queue.push(match options.column.as_deref().filter(|_| !row.is_nested) {
            Some(key) => Err(fatal(
                row.line,
                format!("this board is under no key {}", excerpt(key)),
            )),
            None => Arc::new(Layout::of_width(1)).record(row, options.detail),
        });
    }

    fn take_found(&mut self) -> Option<Result<Record, ReadError>> {
        let mut item = self.queue.pop();
        if let Some(path) = self.untried.take_if(|_| item.is_some() || self.ended)
            && !matches!(
                item,
                Some(Err(ReadError {
                    stated_size: Some(_),
                    ..
                }))
            )
            && (!matches!(item, Some(Ok(_))) || other_size::may_pass_unseen(self.options.size))
            && let Some(remedy) = remedy(&self.options, |options| self.reopen(&path, options))
        {
            let line = item.and_then(|item| item.map_or_else(|it| it.line(), |it| Some(it.line)));
            item = Some(Err(fatal(line, remedy)));
        }
        Some(item?.map_err(|error| {
            if !error.is_damaged_record() {
                (self.queue, self.ended) = (Queue::default(), true);
            }
            error.in_file(&self.rows.name)
        }))
    }

    /// The start of the file once more.
    fn reopen(&self, path: &Path, options: &Options) -> Result<Rows, ReadError> {
        let Origin::Text(text) = &self.rows.origin else {
            return Rows::open(path, Subject::Boards, options);
        };
        let head = Cursor::new(text.input.head.clone());
        Rows::of_text("", head, false, Subject::Boards, options)
    }
}

impl Iterator for Reader {
    type Item = Result<Record, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.records.is_on()
            && let Some(parcel) = self.parcel()
        {
            return parcel.pop().map(Ok);
        }
        let detail = self.options.detail;
        while self.queue.peek().is_none() && !self.ended {
            if let Some((input, fast)) = self.fast_path()
                && let Some(record) = fast.next_record(input, detail)
            {
                return Some(Ok(record));
            }
            self.advance(None);
        }
        self.take_found()
    }
}

impl Parcels<Record> for Reader {
    fn read_ahead(&mut self, threads: usize, keying: Option<Keying<Record>>) {
        (self.records, self.keying) = (Ahead::new(threads), keying);
    }

    fn parcel(&mut self) -> Option<&mut Parcel<Record>> {
        if self.records.is_due(&self.rows)
            && let Some(alike) = self.alike()
        {
            let keying = self.keying.clone();
            self.records.start(&mut self.rows, move |fork, to| {
                alike.next_record(fork).map(|it| to.push(it, &keying))
            });
        }
        self.records.front(&mut self.rows)
    }
}

/// The size that a file's first puzzle states, if that is f-puzzles' JSON or a link.
pub(crate) fn stated_size(path: &Path) -> Option<Size> {
    let options = Options::default();
    Rows::preview(path, |rows| {
        match Reader::over(rows, None, &options).next()? {
            Ok(record) => record.is_fpuzzle.then_some(options.size),
            Err(error) => error.stated_size,
        }
    })
}

/// What to do if the first records of the file that `open` opens afresh have another size.
fn remedy(options: &Options, open: impl Fn(&Options) -> Result<Rows, ReadError>) -> Option<String> {
    other_size::remedy(options.size, |size| {
        let options = Options {
            column: options.column.clone(),
            size,
            ..Options::default()
        };
        let reader = open(&options).map(|rows| Reader::over(rows, None, &options));
        Vec::from_iter(reader.into_iter().flatten().take(64).map(Result::ok))
    })
}

/// The fields of a typed file that may matter, before a row has shown which do.
fn likely_fields(all: &[String], options: &Options) -> Vec<usize> {
    let wanted = names::plain(options.column.as_deref().unwrap_or("puzzle"));
    let is_wanted = |at: usize| wanted == all[at] || wanted.parse() == Ok(at + 1);
    // Without such a column, the puzzle may be within a long text.
    let is_known = (0..all.len()).any(is_wanted);
    Vec::from_iter((0..all.len()).filter(|&at| {
        is_wanted(at)
            || may_be_sign(&all[at], all)
            || options
                .keep
                .iter()
                .any(|kept| names::plain(kept) == all[at])
            || (!is_known && (names::is_board(&all[at]) || all[at] == "text"))
            || (options.detail > Detail::Puzzle && names::is_answer(&all[at]))
    }))
}

//! Takes records from whichever parser the file needs.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use sudoku_sizes::Boards;

use crate::board::Shape;
use crate::error::{Fault, ReadError};
use crate::fast::{self, FastLayout};
use crate::input::{Input, Peek};
use crate::json::JsonParser;
use crate::limits::MAX_LINE;
use crate::other_size;
use crate::record::{Batch, Options, Record, RecordQueue};
use crate::text::TextParser;
use crate::typed::{open::typed_rows, records::TypedRecords};

/// Streams the records of one file.
///
/// It goes on after [a damaged record](ReadError::is_damaged_record) and ends after any other error.
///
/// ```
/// use sudoku_read::{Options, Reader};
///
/// let csv = format!("id,puzzle\n7,12{}\n8,oops\n", ".".repeat(79));
/// let mut reader = Reader::new("a.csv", std::io::Cursor::new(csv), &Options::default())?;
/// assert_eq!(reader.next().unwrap()?.puzzle[..3], [1, 2, 0]);
/// assert_eq!(reader.next().unwrap().unwrap_err().line(), Some(3));
/// assert!(reader.next().is_none());
/// # anyhow::Ok(())
/// ```
pub struct Reader {
    name: String,
    shape: Shape,
    origin: Origin,
    queue: RecordQueue,
    ended: bool,
    /// Kept until the first record or error, which may show that the size is another.
    untried: Option<Options>,
}

enum Origin {
    Text(Box<TextFile>),
    Typed(Box<TypedRecords>, PathBuf),
}

struct TextFile {
    input: Input,
    text: TextParser,
    json: JsonParser,
}

impl Reader {
    /// Opens a file, the folder of an HRM split, or standard input if the path is `-`.
    pub fn open(path: &Path, options: &Options) -> Result<Self, ReadError> {
        Self::open_as_asked(path, options).map_err(|error| {
            let reopen = |shape| {
                Self::on_trial(options, shape, |options| Self::open_as_asked(path, options))
            };
            // Text fails to open only if it can't be read, and a pipe can't be opened twice.
            let is_stored = path != "-" && (path.is_file() || path.is_dir());
            match is_stored
                .then(|| other_size::remedy(options.shape(), reopen))
                .flatten()
            {
                Some(remedy) => Fault::fatal(None, remedy).in_file(&path.display().to_string()),
                None => error,
            }
        })
    }

    fn open_as_asked(path: &Path, options: &Options) -> Result<Self, ReadError> {
        let Some(rows) = typed_rows(path, options.shape())? else {
            return Ok(Self::of_text(Input::open(path)?, options));
        };
        let origin = Origin::Typed(Box::new(TypedRecords::new(rows, options)), path.to_owned());
        Ok(Self::over(path.display().to_string(), origin, options))
    }

    /// A reader of the puzzles alone at some shape, which takes its errors as they come.
    fn on_trial(
        options: &Options,
        shape: Shape,
        open: impl FnOnce(&Options) -> Result<Self, ReadError>,
    ) -> Option<Self> {
        let column = options.column.clone();
        let reader = open(&Options {
            column,
            size: shape.size(),
            ..Options::default()
        })
        .ok()?;
        Some(Self {
            untried: None,
            ..reader
        })
    }

    /// Before the first record: what to do if the file has boards of another size.
    fn remedy(&mut self) -> Option<String> {
        let options = self.untried.take()?;
        let open = |options: &Options| match &self.origin {
            Origin::Text(file) => Self::new("", Cursor::new(file.input.head.clone()), options),
            Origin::Typed(_, path) => Self::open_as_asked(path, options),
        };
        other_size::remedy(options.shape(), |shape| {
            Self::on_trial(&options, shape, open)
        })
    }

    fn may_pass_unseen(&self) -> bool {
        (self.untried.as_ref()).is_some_and(|options| other_size::may_pass_unseen(options.shape()))
    }

    /// Reads text from `source`, which messages will call `name`.
    pub fn new(
        name: &str,
        source: impl Read + Send + 'static,
        options: &Options,
    ) -> Result<Self, ReadError> {
        Ok(Self::of_text(Input::new(name, source)?, options))
    }

    fn of_text(input: Input, options: &Options) -> Self {
        let (name, text, json) = (
            input.name.clone(),
            TextParser::new(options),
            JsonParser::new(options),
        );
        let file = TextFile { input, text, json };
        Self::over(name, Origin::Text(Box::new(file)), options)
    }

    fn over(name: String, origin: Origin, options: &Options) -> Self {
        Self {
            name,
            shape: options.shape(),
            origin,
            queue: RecordQueue::default(),
            ended: false,
            untried: Some(options.clone()),
        }
    }

    /// What messages call this file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Takes up to `max` puzzles, and none only at the end of the file.
    ///
    /// It never waits for a terminal or a pipe while it holds a puzzle. The puzzles before an error
    /// come first, and the next call returns the error.
    pub fn read_batch(&mut self, max: usize) -> Result<Batch, ReadError> {
        let mut batch = Batch {
            puzzles: Boards::with_capacity(self.shape.size(), max),
            lines: Vec::with_capacity(max),
        };
        while batch.puzzles.len() < max {
            self.untried.take_if(|_| !batch.puzzles.is_empty());
            if self.queue.next_is_fault() && !batch.puzzles.is_empty() {
                break;
            }
            if let Some(record) = self.take_found().transpose()? {
                batch.push(&record.puzzle, record.line);
                continue;
            }
            match &mut self.origin {
                _ if self.ended => break,
                Origin::Typed(typed, _) => match typed.read_into(&mut batch) {
                    Ok(has_row) => self.ended = !has_row,
                    Err(fault) => self.queue.fault(fault),
                },
                Origin::Text(file) => {
                    if let Some((input, layout)) = file.fast_path() {
                        fast::fill_batch(input, layout, &mut batch, max);
                    }
                    if batch.puzzles.len() < max
                        && !file.parse_buffered(&mut self.queue, &mut self.ended)
                    {
                        if file.input.may_wait && !batch.puzzles.is_empty() {
                            break;
                        }
                        file.refill(&mut self.queue);
                    }
                }
            }
        }
        self.untried.take_if(|_| !batch.puzzles.is_empty());
        Ok(batch)
    }

    fn take_found(&mut self) -> Option<Result<Record, ReadError>> {
        let mut item = self.queue.pop();
        match &item {
            Some(Ok(_)) if !self.may_pass_unseen() => self.untried = None,
            None if !self.ended => {}
            _ => {
                if let Some(remedy) = self.remedy() {
                    let line =
                        item.and_then(|item| item.map_or_else(|it| it.line(), |it| Some(it.line)));
                    item = Some(Err(Fault::fatal(line, remedy)));
                }
            }
        }
        Some(item?.map_err(|fault| {
            if fault.is_fatal() {
                self.ended = true;
                self.queue = RecordQueue::default();
            }
            fault.in_file(&self.name)
        }))
    }
}

impl Iterator for Reader {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.queue.is_empty() && !self.ended {
            match &mut self.origin {
                Origin::Typed(typed, _) => match typed.read().transpose() {
                    Some(item) => self.queue.push(item),
                    None => self.ended = true,
                },
                Origin::Text(file) => {
                    if let Some((input, layout)) = file.fast_path()
                        && let Some(record) = fast::next_record(input, layout)
                    {
                        return Some(Ok(record));
                    }
                    if !file.parse_buffered(&mut self.queue, &mut self.ended) {
                        file.refill(&mut self.queue);
                    }
                }
            }
        }
        self.take_found()
    }
}

impl TextFile {
    fn fast_path(&mut self) -> Option<(&mut Input, FastLayout<'_>)> {
        let layout = self.text.fast_layout().filter(|_| self.json.is_idle())?;
        Some((&mut self.input, layout))
    }

    fn refill(&mut self, queue: &mut RecordQueue) {
        if let Err(fault) = self.input.refill() {
            queue.fault(fault);
        }
    }

    /// Parses a line or a piece of JSON. Returns false if that takes more input.
    fn parse_buffered(&mut self, queue: &mut RecordQueue, ended: &mut bool) -> bool {
        if self.json.is_in_value() {
            return self.json.parse(&mut self.input, &mut self.text, queue);
        }
        let (length, is_whole) = match self.input.peek_line() {
            Peek::Line(length) => (length, true),
            Peek::TooLong => (MAX_LINE, false),
            Peek::Partial => return false,
            Peek::End => {
                self.text.finish(queue);
                *ended = true;
                return true;
            }
        };
        let (line, number) = (&self.input.buffered()[..length], self.input.line());
        if !self.text.is_in_table() && self.json.start_at(line, number) {
            return true;
        }
        if !is_whole {
            queue.fault(Fault::too_long(number));
            return true;
        }
        if self.json.is_idle() {
            self.text.read_line(line, number, queue);
        }
        self.input.skip_line(length);
        true
    }
}

//! Takes records from whichever parser the file needs.

use std::io::Read;
use std::path::Path;

use crate::board::FromCells;
use crate::error::{Fault, ReadError};
use crate::fast::{self, FastLayout};
use crate::input::{Input, Peek};
use crate::json::JsonParser;
use crate::limits::MAX_LINE;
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
    origin: Origin,
    queue: RecordQueue,
    ended: bool,
}

enum Origin {
    Text(Box<TextFile>),
    Typed(Box<TypedRecords>),
}

struct TextFile {
    input: Input,
    text: TextParser,
    json: JsonParser,
}

impl Reader {
    /// Opens a file, the folder of an HRM split, or standard input if the path is `-`.
    pub fn open(path: &Path, options: &Options) -> Result<Self, ReadError> {
        let Some(rows) = typed_rows(path, options.shape)? else {
            return Ok(Self::of_text(Input::open(path)?, options));
        };
        let origin = Origin::Typed(Box::new(TypedRecords::new(rows, options)));
        Ok(Self::over(path.display().to_string(), origin))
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
        Self::over(name, Origin::Text(Box::new(TextFile { input, text, json })))
    }

    fn over(name: String, origin: Origin) -> Self {
        Self {
            name,
            origin,
            queue: RecordQueue::default(),
            ended: false,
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
    pub fn read_batch<B: FromCells>(&mut self, max: usize) -> Result<Batch<B>, ReadError> {
        let mut batch = Batch {
            puzzles: Vec::with_capacity(max),
            lines: Vec::with_capacity(max),
        };
        while batch.puzzles.len() < max {
            if self.queue.next_is_fault() && !batch.puzzles.is_empty() {
                break;
            }
            if let Some(record) = self.take_found().transpose()? {
                batch.push(B::from_cells(&record.puzzle), record.line);
                continue;
            }
            match &mut self.origin {
                _ if self.ended => break,
                Origin::Typed(typed) => match typed.read_into(&mut batch) {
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
        Ok(batch)
    }

    fn take_found(&mut self) -> Option<Result<Record, ReadError>> {
        let item = self.queue.pop()?;
        Some(item.map_err(|fault| {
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
                Origin::Typed(typed) => match typed.read().transpose() {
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

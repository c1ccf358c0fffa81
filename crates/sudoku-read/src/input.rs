//! A file as a buffer of UTF-8 text, with its lines counted. A line ends at LF, CRLF or CR.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Fault, ReadError};
use crate::limits::MAX_LINE;
use crate::typed::open::workbook_in;
use crate::{foreign, workbook};

/// Small enough to stay in the cache between the read and the parse.
const READ_SIZE: usize = 128 << 10;

type Bytes = Box<dyn Read + Send>;

pub(crate) enum Peek {
    /// A line of this many bytes, without its end.
    Line(usize),
    /// The rest of the line hasn't arrived.
    Partial,
    TooLong,
    End,
}

pub(crate) struct Input {
    pub(crate) name: String,
    source: Bytes,
    /// Whether a refill may have to wait for a person or another program.
    pub(crate) may_wait: bool,
    /// The start of the text, for a second look.
    pub(crate) head: Vec<u8>,
    exhausted: bool,
    /// `buffer[start..end]` is unread, and `buffer[start..searched]` holds no line end.
    buffer: Vec<u8>,
    start: usize,
    searched: usize,
    end: usize,
    line: u64,
    /// The last byte taken was a CR, so an LF now belongs to it.
    after_cr: bool,
}

impl Input {
    pub(crate) fn open(path: &Path) -> Result<Self, ReadError> {
        if path == Path::new("-") {
            return Self::new("standard input", io::stdin());
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| unreadable(None, &error).in_file(&name))?;
        let may_wait = !file.metadata().is_ok_and(|metadata| metadata.is_file());
        let source: Bytes = match workbook_in(path).map(workbook::as_csv) {
            Some(Ok(csv)) => Box::new(Cursor::new(csv)),
            Some(Err(error)) => {
                return Err(unreadable(None, &io::Error::other(error)).in_file(&name));
            }
            None => Box::new(file),
        };
        Ok(Self {
            may_wait,
            ..Self::new(&name, source)?
        })
    }

    pub(crate) fn new(name: &str, source: impl Read + Send + 'static) -> Result<Self, ReadError> {
        Ok(Self {
            name: name.to_owned(),
            source: as_text(source).map_err(|error| unreadable(None, &error).in_file(name))?,
            may_wait: true,
            head: Vec::new(),
            exhausted: false,
            buffer: vec![0; READ_SIZE],
            start: 0,
            searched: 0,
            end: 0,
            line: 1,
            after_cr: false,
        })
    }

    /// Whether the buffer holds all that is left.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    /// The number of the line on which the unread text starts.
    pub(crate) fn line(&self) -> u64 {
        self.line
    }

    pub(crate) fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub(crate) fn peek_line(&mut self) -> Peek {
        let from = self.searched.max(self.start);
        let line_end = memchr::memchr2(b'\n', b'\r', &self.buffer[from..self.end]);
        self.searched = line_end.map_or(self.end, |offset| from + offset);
        match self.searched - self.start {
            length if length > MAX_LINE => Peek::TooLong,
            length if line_end.is_some() => Peek::Line(length),
            _ if !self.exhausted => Peek::Partial,
            0 => Peek::End,
            length => Peek::Line(length),
        }
    }

    /// Passes the line that [`Input::peek_line`] found, and its end.
    pub(crate) fn skip_line(&mut self, length: usize) {
        self.start += length;
        self.skip(self.buffered().len().min(1));
    }

    /// Passes `length` bytes that are known to hold `lines` line ends, and not to stop within one.
    pub(crate) fn skip_lines(&mut self, length: usize, lines: u64) {
        self.start += length;
        self.line += lines;
    }

    /// Passes any `length` bytes.
    pub(crate) fn skip(&mut self, length: usize) {
        self.line = self.line_at(length);
        self.after_cr = self.buffered()[..length]
            .last()
            .map_or(self.after_cr, |&byte| byte == b'\r');
        self.start += length;
        self.finish_crlf();
    }

    /// The number of the line that has this byte of the unread text.
    pub(crate) fn line_at(&self, at: usize) -> u64 {
        let text = &self.buffered()[..at];
        let is_end = |&at: &usize| text[at] == b'\r' || !text[..at].ends_with(b"\r");
        self.line
            + memchr::memchr2_iter(b'\n', b'\r', text)
                .filter(is_end)
                .count() as u64
    }

    fn finish_crlf(&mut self) {
        if self.after_cr && self.start < self.end {
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.after_cr = false;
        }
    }

    /// Reads once more. The caller has made sure that the unread text is within the limit.
    pub(crate) fn refill(&mut self) -> Result<(), Fault> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.searched = self.searched.saturating_sub(self.start);
        self.end -= self.start;
        self.start = 0;
        if self.end == self.buffer.len() {
            self.buffer.resize(self.end + self.end.min(8 << 20), 0);
        }
        let count = read_once(&mut self.source, &mut self.buffer[self.end..])
            .map_err(|error| unreadable(Some(self.line), &error))?;
        // A first value that is held whole is needed whole.
        if self.head.len() < READ_SIZE || (self.head.len() == self.end && self.end < 8 << 20) {
            self.head
                .extend_from_slice(&self.buffer[self.end..][..count]);
        }
        self.end += count;
        self.exhausted = count == 0;
        self.finish_crlf();
        Ok(())
    }
}

fn unreadable(line: Option<u64>, error: &io::Error) -> Fault {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => Fault::fatal(line, "the compressed data is cut short"),
        _ => Fault::fatal(line, format!("can't be read: {error}")),
    }
}

fn read_once(source: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// Unpacks gzip and zstd, known by their first bytes since a pipe has no name, and decodes.
fn as_text(mut source: impl Read + Send + 'static) -> io::Result<Bytes> {
    let (mut head, mut length) = ([0; 4], 0);
    while length < head.len() {
        let count = read_once(&mut source, &mut head[length..])?;
        length += count;
        let so_far = Cursor::new(head[..length].to_vec());
        if count == 0 {
            return Ok(Box::new(so_far));
        }
        // Whoever sent a line this short may be waiting for its answer.
        if head.contains(&b'\n') && head.is_ascii() {
            return Ok(Box::new(so_far.chain(source)));
        }
    }
    let mut whole = Cursor::new(head).chain(source);
    if let Some(cause) = foreign::refusal(&head) {
        let mut start = Vec::new();
        whole.by_ref().take(512).read_to_end(&mut start)?;
        return Err(io::Error::other(foreign::refusal(&start).unwrap_or(cause)));
    }
    let bytes: Bytes = match head {
        [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(whole)),
        // A zstd frame, or a skippable one.
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            Box::new(zstd::Decoder::new(whole)?)
        }
        _ => Box::new(whole),
    };
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok(Box::new(
        decoder.utf8_passthru(true).strip_bom(true).build(bytes),
    ))
}

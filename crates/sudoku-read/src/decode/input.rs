//! A file as a buffer of UTF-8 text, with its lines counted. A line ends at LF, CRLF or CR.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::foreign;
use crate::error::{ReadError, fatal};

/// Small enough to stay in the cache between the read and the parse.
const READ_SIZE: usize = 128 << 10;
/// How far after a stretch its last LF is sought. Many threads do so at once, and a file may have none.
const OVERHANG: u64 = 1 << 20;

pub(super) type Bytes = Box<dyn Read + Send>;

pub(crate) struct Input {
    source: Bytes,
    /// Whether a refill may have to wait for a person or another program.
    pub(crate) may_wait: bool,
    /// The start of the text, for a second look.
    pub(crate) head: Vec<u8>,
    /// Whether the buffer holds all that is left.
    pub(super) is_exhausted: bool,
    /// `buffer[start..end]` is unread, and `buffer[start..searched]` holds no line end.
    buffer: Vec<u8>,
    start: usize,
    searched: usize,
    end: usize,
    /// How much text came before the buffer's.
    before: u64,
    line: u64,
    /// The last byte taken was a CR, so an LF now belongs to it.
    after_cr: bool,
}

impl Input {
    pub(super) fn new(
        source: impl Read + Send + 'static,
        may_wait: bool,
    ) -> Result<Self, ReadError> {
        let text = as_text(source).map_err(|error| unreadable(None, &error))?;
        Ok(Self::over(text, may_wait))
    }

    fn over(source: Bytes, may_wait: bool) -> Self {
        Self {
            source,
            may_wait,
            head: Vec::new(),
            is_exhausted: false,
            buffer: vec![0; READ_SIZE],
            before: 0,
            start: 0,
            searched: 0,
            end: 0,
            line: 1,
            after_cr: false,
        }
    }

    /// One that has only what is [loaded](Self::load).
    pub(super) fn after_one_line() -> Self {
        let mut input = Self::over(Box::new(io::empty()), false);
        (input.is_exhausted, input.line) = (true, 2);
        input
    }

    /// Takes the lines that start in a stretch of a file, after its first byte, and returns where
    /// the last ends.
    pub(super) fn load(&mut self, mut file: &File, stretch: Range<u64>) -> Option<u64> {
        self.before = file.seek(SeekFrom::Start(stretch.start - 1)).ok()?;
        self.buffer.resize((stretch.end - self.before) as usize, 0);
        file.read_exact(&mut self.buffer).ok()?;
        if !self.buffer.ends_with(b"\n") {
            let mut rest = BufReader::new(file.take(OVERHANG));
            rest.read_until(b'\n', &mut self.buffer).ok()?;
        }
        self.start = memchr::memchr(b'\n', &self.buffer)? + 1;
        (self.searched, self.end) = (0, memchr::memrchr(b'\n', &self.buffer)? + 1);
        Some(self.before + self.end as u64)
    }

    /// Goes on from the start of a later line, in a file that holds the text as it is.
    pub(super) fn go_to(&mut self, mut file: File, offset: u64, line: u64) {
        (file.seek(SeekFrom::Start(offset))).expect("a stored file can be read at any place");
        (self.source, self.is_exhausted) = (Box::new(file), false);
        (self.before, self.line) = (offset, line);
        (self.start, self.searched, self.end) = (0, 0, 0);
    }

    /// How much text has been taken, unless a line's end may go on.
    pub(super) fn offset(&self) -> Option<u64> {
        (!self.after_cr).then_some(self.before + self.start as u64)
    }

    /// The number of the line on which the unread text starts.
    pub(crate) fn line(&self) -> u64 {
        self.line
    }

    pub(crate) fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The length of the next line without its end, and whether that is all of it.
    pub(super) fn peek_line(&mut self) -> (usize, bool) {
        let from = self.searched.max(self.start);
        let line_end = memchr::memchr2(b'\n', b'\r', &self.buffer[from..self.end]);
        self.searched = line_end.map_or(self.end, |offset| from + offset);
        let is_whole = line_end.is_some() || self.is_exhausted;
        (self.searched - self.start, is_whole)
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
        let last = self.buffered()[..length].last();
        self.after_cr = last.map_or(self.after_cr, |&byte| byte == b'\r');
        self.start += length;
        self.finish_crlf();
    }

    /// The number of the line that has this byte of the unread text.
    pub(crate) fn line_at(&self, at: usize) -> u64 {
        let text = &self.buffered()[..at];
        let is_end = |&at: &usize| text[at] == b'\r' || !text[..at].ends_with(b"\r");
        let ends = memchr::memchr2_iter(b'\n', b'\r', text).filter(is_end);
        self.line + ends.count() as u64
    }

    fn finish_crlf(&mut self) {
        if self.after_cr && self.start < self.end {
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.after_cr = false;
        }
    }

    /// Reads once more. The caller has made sure that the unread text is within the limit.
    pub(crate) fn refill(&mut self) -> Result<(), ReadError> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.searched = self.searched.saturating_sub(self.start);
        self.before += self.start as u64;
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
        self.is_exhausted = count == 0;
        self.finish_crlf();
        Ok(())
    }
}

fn unreadable(line: Option<u64>, error: &io::Error) -> ReadError {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => fatal(line, "the compressed data is cut short"),
        _ => fatal(line, format!("can't be read: {error}")),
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

#[test]
fn a_stretch_without_lf_is_soon_given_up() {
    let mut file = tempfile::tempfile().unwrap();
    io::copy(&mut io::repeat(b'\r').take(3 * OVERHANG), &mut file).unwrap();
    let mut input = Input::after_one_line();
    assert_eq!(input.load(&file, 1..1000), None);
    assert_eq!(input.buffer.len() as u64, 1000 + OVERHANG);
}

//! The reader must not panic, hang or hoard memory on any bytes. For text, its fast and general paths
//! must agree however the bytes arrive. For a typed file, every row must be a record or an error.

#![no_main]

use std::io::{self, Cursor, Read};
use std::path::Path;

use sudoku_read::{
    Detail, Options, PredictionReader, ReadError, Reader, Record, answer_in, find_boards,
};
use sudoku_sizes::Size;

/// A few bytes of Parquet can hold any number of rows.
const MAX_ROWS: usize = 2000;

/// Gives at most `.1` bytes a read, as a pipe may.
struct Drip(Cursor<Vec<u8>>, usize);

impl Read for Drip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

fn size_for(bytes: &[u8]) -> Size {
    Size::ALL[bytes.len() % Size::ALL.len()].into()
}

fn options(bytes: &[u8], detail: Detail) -> Options {
    Options {
        column: bytes.ends_with(b"2").then(|| "2".to_owned()),
        keep: vec!["id".to_owned(); bytes.len() % 2],
        detail,
        size: size_for(bytes),
        ..Options::default()
    }
}

fn read(bytes: &[u8], read_size: usize, detail: Detail) -> Vec<Result<Record, ReadError>> {
    let source = Drip(Cursor::new(bytes.to_vec()), read_size);
    let without_source = |record| Record {
        source: None,
        ..record
    };
    match Reader::new("input", source, &options(bytes, detail)) {
        Ok(reader) => reader.map(|item| item.map(without_source)).collect(),
        Err(error) => vec![Err(error)],
    }
}

fn check_text(bytes: &[u8]) {
    // Asking for the source turns the fast path off.
    let general = read(bytes, usize::MAX, Detail::Source);
    assert_eq!(read(bytes, usize::MAX, Detail::Solution), general);

    // How much of a broken archive comes out before its error is up to the decompressor.
    let dripped = read(bytes, 1 + bytes.len() % 7, Detail::Solution);
    let may_be_packed = matches!(bytes, [0x1f, 0x8b, ..] | [_, 0xb5 | 0x2a, ..]);
    // Another size is recognised by as much of the text as has arrived.
    let is_other_size = |items: &[Result<Record, ReadError>]| {
        matches!(items, [Err(error)] if error.cause().contains("give --size"))
    };
    if !may_be_packed && !is_other_size(&dripped) && !is_other_size(&general) {
        assert_eq!(dripped, general);
    }

    let size = size_for(bytes);
    let text = String::from_utf8_lossy(bytes);
    for board in find_boards(&text, size) {
        assert_eq!([board.cells.len(), board.spans.len()], [size.cells(); 2]);
        assert!(board.spans.is_sorted_by(|a, b| a.end <= b.start));
        assert!(
            board
                .spans
                .iter()
                .all(|span| text.get(span.clone()).is_some())
        );
    }
    assert!(answer_in(&text, size).is_none_or(|board| board.len() == size.cells()));
}

/// Rows are numbered without a gap, and as many are records or errors as are predictions.
fn check_typed(bytes: &[u8], path: &Path, predictions: Option<usize>) {
    for detail in [Detail::Puzzle, Detail::Source] {
        let Ok(reader) = Reader::open(path, &options(bytes, detail)) else {
            continue;
        };
        let items = Vec::from_iter(reader.take(MAX_ROWS));
        for (item, row) in items.iter().zip(1..) {
            let line = item
                .as_ref()
                .map_or_else(ReadError::line, |record| Some(record.line));
            assert_eq!(line, Some(row));
        }
        let is_whole = !matches!(items.last(), Some(Err(error)) if !error.is_damaged_record());
        assert!(!is_whole || predictions.is_none_or(|rows| rows == items.len()));
    }
}

// The fuzzer's hook stops at any panic, also at those of libraries that the reader catches.
libfuzzer_sys::fuzz_target!(init: sudoku_support::panics::hide_contained(), |bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let predictions = PredictionReader::open(file.path(), None, size_for(bytes)).and_then(|rows| {
        let answer = |value: sudoku_read::FieldValue| value.numbers(size_for(bytes));
        rows.take(MAX_ROWS).map(|row| Ok(answer(row?.value))).collect::<Result<Vec<_>, _>>()
    });
    match bytes {
        [b'P', b'A', b'R', b'1', ..] | [b'P', b'K', 3, 4, ..] | [0x93, b'N', b'U', b'M', ..] => {
            check_typed(bytes, file.path(), predictions.ok().map(|rows| rows.len()));
        }
        _ => check_text(bytes),
    }
});

//! The reader must not panic, and its fast and general paths must agree however the bytes arrive.

#![no_main]

use std::io::{self, Cursor, Read};

use sudoku_read::{Detail, Options, ReadError, Reader, Record};

/// Gives at most `.1` bytes a read, as a pipe may.
struct Drip(Cursor<Vec<u8>>, usize);

impl Read for Drip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

fn read(bytes: &[u8], read_size: usize, detail: Detail) -> Vec<Result<Record, ReadError>> {
    let options = Options {
        column: bytes.ends_with(b"2").then(|| "2".to_owned()),
        detail,
..Options::default()
    };
    let source = Drip(Cursor::new(bytes.to_vec()), read_size);
    let without_source = |record| Record {
        source: None,
        ..record
    };
    match Reader::new("input", source, &options) {
        Ok(reader) => reader.map(|item| item.map(without_source)).collect(),
        Err(error) => vec![Err(error)],
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Asking for the source turns the fast path off.
    let general = read(bytes, usize::MAX, Detail::Source);
    assert_eq!(read(bytes, usize::MAX, Detail::Solution), general);

    // How much of a broken archive comes out before its error is up to the decompressor.
    let dripped = read(bytes, 1 + bytes.len() % 7, Detail::Solution);
    let may_be_packed = matches!(bytes, [0x1f, 0x8b, ..] | [_, 0xb5 | 0x2a, ..]);
    if !may_be_packed {
        assert_eq!(dripped, general);
    }
});

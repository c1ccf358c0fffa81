//! Compression, encodings, limits and waiting.

use std::io::{self, Write};

use super::*;
use crate::limits::{MAX_BARE_LINE, MAX_DEPTH, MAX_LINE};

fn gzip(text: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

fn zstd(text: &[u8]) -> Vec<u8> {
    zstd::encode_all(text, 1).unwrap()
}

fn cause_of_last(items: &[Result<Record, ReadError>]) -> &str {
    let error = items.last().unwrap().as_ref().unwrap_err();
    assert!(!error.is_damaged_record(), "{error}");
    error.cause()
}

#[test]
fn compressed_files_are_read_to_their_last_member_or_reported_as_cut_short() {
    let text = expand("\u{feff}id,puzzle\n0,$P\n1,$S\n2,$P\n");
    let (head, tail) = text.as_bytes().split_at(120);
    for pack in [gzip, zstd] {
        let packed = [pack(head), pack(b""), pack(tail)].concat();
        assert_eq!(
            read(&packed, &Options::default()),
            read(&text, &Options::default())
        );
        let items = read(&packed[..packed.len() - 12], &Options::default());
        assert_eq!(items[0].as_ref().unwrap().line, 2);
        assert_eq!(cause_of_last(&items), "the compressed data is cut short");
    }
}

#[test]
fn utf16_is_decoded_and_other_bytes_do_no_harm_outside_boards() {
    let text = expand("\u{feff}note\tpuzzle\r\ncafé\t$P\r\n");
    let expected = read(&text, &Options::default());
    assert!(matches!(expected[..], [Ok(_)]));
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
        assert_eq!(read(gzip(&bytes), &Options::default()), expected);
    }
    let latin: Vec<u8> = text
        .chars()
        .skip(1)
        .map(|character| character as u8)
        .collect();
    assert_eq!(read(latin, &Options::default()), expected);
}

#[test]
fn endless_input_is_refused_at_the_limits() {
    let endless = |start: &str, byte| {
        read_from(
            Cursor::new(expand(start)).chain(io::repeat(byte)),
            &Options::default(),
        )
    };
    for start in ["", "$P\n", "{\"note\": \""] {
        assert!(
            cause_of_last(&endless(start, b'1')).contains("limit of 4 MiB"),
            "{start}"
        );
    }
    assert!(cause_of_last(&endless("id,puzzle\n\"", b'\n')).contains("limit of 4 MiB"));
    assert!(cause_of_last(&endless("", b'[')).contains("limit of 64 levels"));
}

#[test]
fn input_at_the_limits_is_read() {
    let padded = format!("$P{}\n", " ".repeat(MAX_BARE_LINE - 81));
    let nested = format!("{}\"$P\"{}", "[".repeat(MAX_DEPTH), "]".repeat(MAX_DEPTH));
    check(&[(&padded, "P"), (&nested, "P")]);
    check(&[
        (&format!(" {padded}"), "<1: …limit…>"),
        (&format!("[{nested}]"), "<1: …limit…>"),
    ]);
}

#[test]
fn a_json_list_may_be_longer_than_a_line_may() {
    let count = MAX_LINE / 80;
    let list = format!(
        "{{\"puzzles\":[{}]}}",
        vec![expand("\"$P\""); count].join(",")
    );
    assert_eq!(
        read(list, &Options::default()).iter().flatten().count(),
        count
    );
}

/// Stands for a pipe whose writer is waiting for an answer.
struct Stalled;

impl Read for Stalled {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waited while it held a board");
    }
}

#[test]
fn a_batch_is_handed_over_before_the_reader_waits() {
    let block = rows_of(PUZZLE, " ").join("\n");
    for sent in [
        "$P\n",
        "$P\r",
        "id,puzzle\n0,$P\n1,...",
        "[\"$P\",\n",
        &format!("{block}\n"),
        &format!("{block}\n\n1 2"),
    ] {
        let source = Cursor::new(expand(sent)).chain(Stalled);
        let batch = Reader::new("f", source, &Options::default())
            .unwrap()
            .read_batch(9)
            .unwrap();
        assert_eq!(
            batch.puzzles,
            vec![PUZZLE.parse::<sudoku_core::Puzzle>().unwrap()].into(),
            "{sent}"
        );
    }
}

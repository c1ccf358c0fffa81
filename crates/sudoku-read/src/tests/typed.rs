//! Every row of a typed file is a record or an error, under its own number.

use std::io::Write;

use super::{PUZZLE, expand};
use crate::{Options, RankReader, ReadError, Reader};

pub(super) fn npy(dtype: &str, sizes: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': {sizes}, }}\n");
    let length = (header.len() as u16).to_le_bytes();
    [&b"\x93NUMPY\x01\0"[..], &length, header.as_bytes(), data].concat()
}

pub(super) fn strings(rows: &[&str]) -> Vec<u8> {
    let padded: String = rows
        .iter()
        .map(|row| format!("{:\0<90}", expand(row)))
        .collect();
    npy("|S90", &format!("({},)", rows.len()), padded.as_bytes())
}

pub(super) fn npz(arrays: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, array) in arrays {
        archive
            .start_file(
                format!("{name}.npy"),
                zip::write::SimpleFileOptions::default(),
            )
            .unwrap();
        archive.write_all(array).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub(super) fn saved(bytes: &[u8]) -> tempfile::NamedTempFile {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    file
}

pub(super) fn open(bytes: &[u8], options: &Options) -> Result<Reader, ReadError> {
    Reader::open(saved(bytes).path(), options)
}

/// The numbers of the rows, as errors where they are damaged.
fn numbers(bytes: &[u8]) -> Vec<Result<u64, u64>> {
    let items = open(bytes, &Options::default()).unwrap();
    items
        .map(|item| {
            item.map(|record| record.line)
                .map_err(|error| error.line().unwrap())
        })
        .collect()
}

#[test]
fn rows_of_numbers_that_are_no_cells_are_reported() {
    let digits = PUZZLE.bytes().map(|byte| byte.saturating_sub(b'0'));
    let bytes = [255; 81].into_iter().chain(digits.clone()).chain([10; 81]);
    let file = npy("|u1", "(3, 81)", &bytes.collect::<Vec<_>>());
    assert_eq!(numbers(&file), [Err(1), Ok(2), Err(3)]);
    let floats = [f32::NAN; 81]
        .into_iter()
        .chain(digits.map(f32::from))
        .chain([0.5; 81]);
    let file = npy(
        ">f4",
        "(3, 9, 9)",
        &floats.flat_map(f32::to_be_bytes).collect::<Vec<_>>(),
    );
    assert_eq!(numbers(&file), [Err(1), Ok(2), Err(3)]);
}

#[test]
fn batches_of_an_array_stop_at_a_damaged_row() {
    let file = npy(
        "|u1",
        "(4, 81)",
        [[1; 81], [2; 81], [10; 81], [9; 81]].as_flattened(),
    );
    let mut reader = open(&file, &Options::default()).unwrap();
    let mut next = || {
        reader.read_batch(9).map(|batch| {
            (
                batch.puzzles.iter().last().map(|cells| cells[80]),
                batch.lines,
            )
        })
    };
    assert_eq!(next(), Ok((Some(2), vec![1, 2])));
    assert_eq!(next().unwrap_err().line(), Some(3));
    assert_eq!(next(), Ok((Some(9), vec![4])));
    assert_eq!(next(), Ok((None, vec![])));
}

#[test]
fn no_text_is_a_comment_a_gap_or_a_header() {
    let file = strings(&["", "$P", "# note", "board", "---", "$P"]);
    assert_eq!(
        numbers(&file),
        [Err(1), Ok(2), Err(3), Err(4), Err(5), Ok(6)]
    );
    let file = npz(&[
        (
            "tag",
            strings(&["# a", "// b", "two\nlines", "", "tag", "e"]),
        ),
        ("puzzle", strings(&["$P", "$P", "$P", "", "puzzle", "$P"])),
    ]);
    assert_eq!(numbers(&file), [Ok(1), Ok(2), Ok(3), Err(4), Err(5), Ok(6)]);
}

#[test]
fn ranks_come_from_their_column() {
    let file = saved(&npz(&[
        ("grid", strings(&["$S"; 3])),
        ("rank", strings(&["5", "12", ""])),
    ]));
    let mut reader = RankReader::open(file.path()).unwrap();
    assert_eq!(reader.read_batch(9), Ok(vec![5, 12]));
    assert_eq!(reader.read_batch(9).unwrap_err().line(), Some(3));
}

#[test]
fn damaged_headers_are_refused_at_once() {
    let nested = "[".repeat(60) + &"]".repeat(60);
    for (file, cause) in [
        (
            b"\x93NUMPY\x02\0\xff\xff\xff\xff{".to_vec(),
            "longer than 10000 bytes",
        ),
        (npy("|u1", &nested, &[]), "nested too deeply"),
        (npy("|u1", "(-1, 81)", &[]), "doesn't describe an array"),
        (npy("<i3", "(1, 81)", &[]), "doesn't describe an array"),
    ] {
        let error = open(&file, &Options::default()).err().unwrap();
        assert!(error.cause().contains(cause), "{error}");
    }
    let endless = open(
        &npy("|u1", &format!("({}, 81)", u64::MAX), &[]),
        &Options::default(),
    );
    assert!(
        endless
            .and_then(|mut reader| reader.next().unwrap())
            .is_err()
    );
}

//! Every type of column, through every format that has types or quotes.

use std::io::Write;
use std::sync::LazyLock;

use serde_json::json;
use sudoku_core::Puzzle;
use sudoku_dataset::{Length, Type, Values, Width};
use sudoku_sizes::{Boards, Size};

use super::*;

const TEXTS: [&str; 3] = ["plain", "a,\"b\"\\", ""];

const ALL: [Field; 6] = [
    Field::new("id", Type::Integer(Width::U64)),
    Field::new("small", Type::Integer(Width::U8)),
    Field::new("large", Type::Integer(Width::U32)),
    Field::new("rating", Type::Tenths),
    Field::new("text", Type::Text(Length::AtMost(7))),
    Field::new("puzzle", Type::Board(9)),
];

fn values(field: &Field) -> Values<'static> {
    static STRINGS: LazyLock<[String; 3]> = LazyLock::new(|| TEXTS.map(String::from));
    static BOARDS: LazyLock<Boards> =
        LazyLock::new(|| vec![puzzle(".").parse::<Puzzle>().unwrap(); 3].into());
    match field.name {
        "id" => Values::Integers(&[u64::MAX - 2, u64::MAX - 1, u64::MAX]),
        "small" => Values::Integers(&[253, 254, 255]),
        "large" => Values::Integers(&[u32::MAX as u64; 3]),
        "rating" => Values::Tenths(&[Some(71), None, Some(100)]),
        "text" => Values::Texts(&*STRINGS),
        _ => Values::Boards(&BOARDS),
    }
}

fn puzzle(blank: &str) -> String {
    format!("{}12", blank.repeat(79))
}

fn write(format: &str, columns: &[Field]) -> Vec<u8> {
    let table = Table {
        fields: columns.to_vec(),
        blank: b'_',
        header: true,
    };
    let encoder = format.parse::<Format>().unwrap().encoder(table).unwrap();
    let mut block = Block::default();
    block.buffers.resize(encoder.buffers(), Vec::new());
    let columns: Vec<_> = columns.iter().map(values).collect();
    encoder.encode(&columns, 0..3, &mut block.buffers);
    encoder.seal(&mut block).unwrap();

    let heads = encoder.heads(3).unwrap();
    let mut file = heads.buffers.concat();
    let scratch = Scratch {
        folder: &std::env::temp_dir(),
        remakes_boards: false,
    };
    match encoder.container(3, scratch).unwrap() {
        Some(mut container) => {
            container.add(&mut block, &mut file).unwrap();
            container.finish(&mut file, &|_, _| unreachable!()).unwrap();
        }
        None => {
            let mut unpacked = heads.unpacked;
            unpacked.add(block.unpacked);
            file.extend(block.buffers.concat());
            file.extend(encoder.tail(unpacked));
        }
    }
    file
}

fn fields(blank: &str) -> Vec<Vec<String>> {
    let row = |row: usize| {
        let (id, small) = (
            (u64::MAX - 2 + row as u64).to_string(),
            (253 + row).to_string(),
        );
        let fields = [
            &id,
            &small,
            "4294967295",
            ["7.1", "", "10.0"][row],
            TEXTS[row],
            &puzzle(blank),
        ];
        fields.map(str::to_owned).to_vec()
    };
    (0..3).map(row).collect()
}

#[test]
fn csv_is_what_the_csv_crate_writes() {
    for range in [0..6, 3..4, 4..5] {
        let columns = &ALL[range.clone()];
        let mut writer = ::csv::Writer::from_writer(Vec::new());
        writer
            .write_record(columns.iter().map(|column| column.name))
            .unwrap();
        for row in fields("_") {
            writer.write_record(&row[range.clone()]).unwrap();
        }
        assert_eq!(write("csv", columns), writer.into_inner().unwrap());
    }
}

#[test]
fn lines_are_the_same_together_and_one_by_one() {
    let starts = [
        0,
        990,
        1000,
        9990,
        19_990,
        123_400,
        1_999_990,
        u64::MAX - 36,
    ];
    for (&size, first) in Size::ALL.iter().cycle().zip(starts.repeat(Size::ALL.len())) {
        let side = size.side();
        let cells = (0..37 * side * side).map(|cell| (cell * cell / 7 % (side + 1)) as u8);
        let (cells, ids) = (Vec::from_iter(cells), Vec::from_iter(first..=first + 36));
        let fields = vec![ALL[0], Field::new("grid", Type::Board(side)), ALL[0]];
        for format in [Format::CSV, Format::JSONL] {
            let table = Table {
                fields: fields.clone(),
                blank: b'_',
                header: false,
            };
            let encoder = format.encoder(table).unwrap();
            let lines = |rows: usize| {
                let mut out = [b"before".to_vec()];
                for (ids, cells) in ids.chunks(rows).zip(cells.chunks(rows * size.cells())) {
                    let mut boards = Boards::new(size);
                    cells
                        .chunks(size.cells())
                        .for_each(|board| boards.push(board));
                    let (count, ids) = (ids.len() as u64, Values::Integers(ids));
                    let boards = Values::Boards(&boards);
                    encoder.encode(&[ids, boards, ids], 0..count, &mut out);
                }
                out
            };
            assert!(lines(37) == lines(1), "{format}, {side}, {first}");
        }
    }
}

#[test]
fn jsonl_has_numbers_nulls_and_strings() {
    let text = String::from_utf8(write("jsonl", &ALL)).unwrap();
    let rows: Vec<serde_json::Value> = text.lines().map(|line| line.parse().unwrap()).collect();
    let expected = json!({
        "id": u64::MAX - 1, "small": 254, "large": u32::MAX, "rating": null,
        "text": TEXTS[1], "puzzle": puzzle("_"),
    });
    assert_eq!(
        (rows.len(), &rows[1], &rows[0]["rating"]),
        (3, &expected, &json!(7.1))
    );
}

#[test]
fn binary_formats_read_back_field_for_field() {
    use sudoku_read::{Detail, Options, Reader, Source};
    let parquet = cfg!(feature = "parquet").then_some(("parquet", "_"));
    for (format, blank) in [("npz", "0")].into_iter().chain(parquet) {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(&write(format, &ALL)).unwrap();
        let options = Options {
            detail: Detail::Source,
            ..Options::default()
        };
        let read = Reader::open(file.path(), &options).unwrap().map(|record| {
            let Some(Source::Fields { fields, .. }) = record.unwrap().source else {
                panic!("{format} is a table");
            };
            Vec::from_iter(
                fields
                    .into_iter()
                    .map(|field| String::from_utf8(field).unwrap()),
            )
        });
        assert_eq!(read.collect::<Vec<_>>(), fields(blank), "{format}");
    }
}

#[cfg(unix)]
#[test]
fn a_zip_archive_can_pass_four_gibibytes() {
    use std::io::{Read, Seek, SeekFrom};
    // The large entry is a hole in the file, and takes no room.
    const LARGE: u64 = 5 << 30;
    let mut file = tempfile::tempfile().unwrap();
    let large = ("large".to_owned(), LARGE, 0);
    let small = ("small".to_owned(), 2, crc32fast::hash(b"hi"));
    let (mut bytes, data) = (Vec::new(), ["<hole>", "hi"]);
    let write = |at: usize, out: &mut dyn Write| Ok(out.write_all(data[at].as_bytes())?);
    zip::write(vec![large, small], &mut bytes, write).unwrap();
    let hole = bytes.windows(6).position(|it| it == b"<hole>").unwrap();
    file.write_all(&bytes[..hole]).unwrap();
    file.seek(SeekFrom::Current(LARGE as i64)).unwrap();
    file.write_all(&bytes[hole + 6..]).unwrap();

    let mut archive = ::zip::ZipArchive::new(file).unwrap();
    assert_eq!(archive.by_name("large").unwrap().size(), LARGE);
    let mut text = String::new();
    archive
        .by_name("small")
        .unwrap()
        .read_to_string(&mut text)
        .unwrap();
    assert_eq!(text, "hi");
}

#[test]
fn no_changed_byte_makes_reading_a_binary_file_panic() {
    use sudoku_read::{Options, Reader};
    let file = tempfile::NamedTempFile::new().unwrap();
    let parquet = cfg!(feature = "parquet").then_some("parquet");
    for format in ["npz"].into_iter().chain(parquet) {
        let intact = write(format, &ALL[3..]);
        let mut noticed = 0;
        for index in 0..intact.len() {
            let mut bytes = intact.clone();
            bytes[index] ^= 1 << (index % 8);
            file.as_file().set_len(0).unwrap();
            file.reopen().unwrap().write_all(&bytes).unwrap();
            let records = Reader::open(file.path(), &Options::default());
            noticed +=
                usize::from(!records.is_ok_and(|mut records| records.all(|record| record.is_ok())));
        }
        assert!(noticed > intact.len() / 4, "{format}: {noticed}");
    }
}

#[test]
fn a_field_needs_quotes_where_the_csv_crate_says_so() {
    for delimiter in *b",;\t| " {
        let dialect = csv_core::WriterBuilder::new().delimiter(delimiter).build();
        for field in (0..=u8::MAX).map(|byte| [b'a', byte, b'b']) {
            assert_eq!(
                needs_quotes(&field, delimiter),
                dialect.should_quote(&field)
            );
        }
    }
}

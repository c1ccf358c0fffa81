//! Every format, written by the program and read back.

use std::io::Read;

use sudoku_core::{Method, Puzzle, Stream};
use sudoku_read::{Options, Reader};

use crate::sandbox::Sandbox;

pub fn all() -> impl Iterator<Item = &'static str> {
    let always = [
        "csv",
        "txt",
        "jsonl",
        "csv.gz",
        "txt.zst",
        "jsonl.zst",
        "npy",
        "npz",
    ];
    always
        .into_iter()
        .chain(cfg!(feature = "parquet").then_some("parquet"))
}

fn read(sandbox: &Sandbox, name: &str) -> Result<Vec<(u64, Puzzle)>, String> {
    let reader = Reader::open(&sandbox.path(name), &Options::default());
    let records = reader.and_then(|reader| reader.collect::<Result<Vec<_>, _>>());
    let records = records.map_err(|error| error.to_string())?;
    Ok(records
        .into_iter()
        .map(|record| (record.line, record.puzzle.to_puzzle()))
        .collect())
}

fn assert_holds_grids(sandbox: &Sandbox, name: &str, rows: u64) {
    let stream = Stream::new(Method::Uniform, 5);
    let grids = (0..rows).map(|row| Puzzle::from(stream.get(row).unwrap()));
    let boards = read(sandbox, name)
        .unwrap()
        .into_iter()
        .map(|(_, board)| board);
    assert!(boards.eq(grids), "{name}");
}

#[test]
fn every_format_holds_the_stream_in_bytes_that_threads_and_pipes_leave_alone() {
    let sandbox = Sandbox::new();
    for format in all() {
        let name = format!("a.{format}");
        sandbox.stdout(&format!("grids -n 4500 --seed 5 --threads 1 -o {name}"));
        assert_holds_grids(&sandbox, &name, 4500);
        let piped = sandbox.run(&format!(
            "grids -n 4500 --seed 5 --threads 7 --format {format}"
        ));
        assert!(piped.stdout == sandbox.read(&name), "{format}");
    }
}

#[test]
fn every_format_holds_cells_and_can_be_empty() {
    let sandbox = Sandbox::new();
    for format in all() {
        sandbox.stdout(&format!(
            "grids -n 9 --seed 5 --columns cells -o cells.{format}"
        ));
        assert_holds_grids(&sandbox, &format!("cells.{format}"), 9);
        sandbox.stdout(&format!("grids -n 0 --seed 5 -o none.{format}"));
        assert!(
            format == "txt" || format == "jsonl" || sandbox.size(&format!("none.{format}")) > 0
        );
    }
}

#[test]
fn compressed_files_unpack_to_the_plain_bytes() {
    let sandbox = Sandbox::new();
    for rows in [0, 4500] {
        let make = |format| {
            sandbox
                .run(&format!("grids -n {rows} --seed 5 --format {format}"))
                .stdout
        };
        let mut unpacked = Vec::new();
        // This reader stops after one member.
        flate2::read::GzDecoder::new(&make("csv.gz")[..])
            .read_to_end(&mut unpacked)
            .unwrap();
        assert!(unpacked == make("csv"));
        assert!(zstd::decode_all(&make("txt.zst")[..]).unwrap() == make("txt"));
        let size = zstd::zstd_safe::get_frame_content_size(&make("txt.zst"));
        assert!(matches!(size, Ok(None)));
    }
}

/// A library's new version may compress differently. Stored manifests rely on these bytes.
#[test]
fn the_bytes_of_every_format_are_pinned() {
    let sandbox = Sandbox::new();
    let mut found = String::new();
    for format in all() {
        let rows = if format == "parquet" { 70_000 } else { 5000 };
        let bytes = sandbox
            .run(&format!("grids -n {rows} --seed 42 --format {format}"))
            .stdout;
        found += &format!("{format} {:08x}\n", crc32fast::hash(&bytes));
    }
    assert!(PINNED.starts_with(&found), "{found}");
}

const PINNED: &str = "\
csv e6e74886
txt 97dffc42
jsonl 057e47a7
csv.gz 84857105
txt.zst d28b3508
jsonl.zst 916649a5
npy 4e9fd215
npz a46f5b54
parquet 5994a213
";

#[test]
fn parts_join_to_the_whole() {
    let sandbox = Sandbox::new();
    sandbox.stdout("grids -n 25 --seed 5 --rows-per-file 10 --no-header -o a.b.csv");
    let parts = ["a.b-00000.csv", "a.b-00001.csv", "a.b-00002.csv"];
    assert_eq!(
        sandbox.files(),
        [&parts[..], &["a.b.csv.manifest.json"]].concat()
    );
    assert_eq!(
        parts.map(|part| sandbox.text(part).lines().count()),
        [10, 10, 5]
    );
    let joined = parts.map(|part| sandbox.text(part)).concat();
    assert_eq!(joined, sandbox.stdout("grids -n 25 --seed 5 --no-header"));
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    let sandbox = Sandbox::new();
    for (args, cause) in [
        ("-o a.npy --columns id,grid", "one board column"),
        ("-o a.txt --columns rank", "one board column"),
        ("-o a.xlsx", "can't be written"),
        ("--format npz.gz", "only csv, txt and jsonl"),
        ("--rows-per-file 10", "needs -o FILE"),
        ("--rows-per-file 0 -o a.csv", "at least 1"),
        ("--rows-per-file 1 -o a.csv", "the limit is 100,000"),
        ("--resume -o /dev/null", "needs -o FILE"),
    ] {
        sandbox.refuses(&format!("grids -n 1M {args}"), cause);
    }
    assert!(sandbox.files().is_empty());
}

#[test]
fn damaged_binary_files_are_reported() {
    let sandbox = Sandbox::new();
    for format in all().filter(|format| ["npy", "npz", "parquet"].contains(format)) {
        let bytes = sandbox
            .run(&format!("grids -n 50 --seed 5 --format {format}"))
            .stdout;
        sandbox.write("cut", &bytes[..bytes.len() - 100]);
        assert!(
            read(&sandbox, "cut").unwrap_err().contains("cut short"),
            "{format}"
        );
    }

    let mut npy = sandbox.run("grids -n 50 --seed 5 --format npy").stdout;
    npy[128 + 2 * 81] = 10;
    sandbox.write("ten", npy);
    assert!(read(&sandbox, "ten").unwrap_err().contains("line 3"));

    let mut npz = sandbox.run("grids -n 50 --seed 5 --format npz").stdout;
    npz[2000] = npz[2000] % 9 + 1;
    sandbox.write("changed", npz);
    assert!(read(&sandbox, "changed").unwrap_err().contains("CRC"));
}

//! Our prompts, chats and reasoning give their own puzzles and solutions when they are read.

use sudoku_read::{Cells, Detail, Options, Reader};

use crate::sandbox::Sandbox;

const MADE: &str = "puzzles -n 3 --seed 1 --clues 24 --force";

fn boards(sandbox: &Sandbox, flags: &str, file: &str) -> Vec<(Cells, Option<Cells>)> {
    sandbox.stdout(&format!("{MADE} {flags} -o {file}"));
    let options = Options {
        detail: Detail::Solution,
        ..Options::default()
    };
    let records = Reader::open(&sandbox.path(file), &options).unwrap();
    let records = records.map(|record| record.unwrap_or_else(|error| panic!("{flags}: {error}")));
    Vec::from_iter(records.map(|record| (record.puzzle, record.solution)))
}

#[test]
fn every_chat_reads_back() {
    let sandbox = Sandbox::new();
    let expected = boards(&sandbox, "", "plain.csv");
    for drawing in ["line", "rows", "pretty", "json"] {
        let reasonings = ["steps", "trace", "search_trace"].into_iter().cycle();
        for (blank, reasoning) in [".", "0", "_", "*", "-", "x"].into_iter().zip(reasonings) {
            let flags = format!(
                "--layout chat --drawing {drawing} --blank={blank} --reasoning {reasoning}"
            );
            assert_eq!(boards(&sandbox, &flags, "chat.jsonl"), expected, "{flags}");
        }
    }
}

#[test]
fn columns_of_text_read_back_in_every_format() {
    let sandbox = Sandbox::new();
    let pairs = boards(&sandbox, "", "plain.csv");
    let puzzles = Vec::from_iter(pairs.iter().map(|pair| (pair.0.clone(), None)));
    let grids = Vec::from_iter(pairs.iter().map(|pair| (pair.1.clone().unwrap(), None)));
    let files = [
        "a.csv",
        "a.jsonl",
        #[cfg(feature = "parquet")]
        "a.parquet",
    ];
    for (columns, expected) in [
        ("prompt", &puzzles),
        ("steps,search_trace,puzzle", &puzzles),
        ("completion --reasoning steps", &grids),
        ("search_trace,steps,solution", &grids),
        ("prompt,completion --drawing line", &pairs),
        ("id,completion,prompt --reasoning search_trace", &pairs),
        ("steps,prompt,solution --drawing json", &pairs),
        ("prompt,puzzle,completion,steps --drawing pretty", &pairs),
    ] {
        for file in files {
            let flags = format!("--columns {columns}");
            assert_eq!(&boards(&sandbox, &flags, file), expected, "{flags} {file}");
        }
    }
}

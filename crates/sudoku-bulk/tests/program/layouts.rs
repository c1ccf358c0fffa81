//! Puzzles as the loaders of other datasets expect them.

use serde_json::{Value, json};
use sudoku_read::{Detail, Options, Reader, files_in};

use crate::sandbox::Sandbox;

const PUZZLES: &str = "puzzles --seed 4";

fn rows(csv: &str) -> Vec<Vec<&str>> {
    csv.lines()
        .skip(1)
        .map(|line| line.split(',').collect())
        .collect()
}

/// The elements of an array file, once its header is found to declare this type and shape.
fn array(sandbox: &Sandbox, name: &str, dtype: &str, shape: &str) -> Vec<u8> {
    let mut bytes = sandbox.read(&format!("d/train/all__{name}.npy"));
    let elements = bytes.split_off(128);
    let header = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': {shape}, }}");
    assert_eq!(bytes[10..].trim_ascii_end(), header.as_bytes(), "{name}");
    elements
}

#[test]
fn kaggle_and_extreme_rename_our_columns() {
    let sandbox = Sandbox::new();
    let ours = sandbox.stdout(&format!("{PUZZLES} -n 9 --columns puzzle,solution,guesses"));
    let (mut kaggle, mut extreme) = (
        "quizzes,solutions\n".to_owned(),
        "source,question,answer,rating\n".to_owned(),
    );
    for row in rows(&ours) {
        kaggle += &format!("{},{}\n", row[0].replace('.', "0"), row[1]);
        extreme += &format!("sudoku-bulk,{}\n", row.join(","));
    }
    assert_eq!(
        sandbox.stdout(&format!("{PUZZLES} -n 9 --layout kaggle")),
        kaggle
    );
    assert_eq!(
        sandbox.stdout(&format!("{PUZZLES} -n 9 --layout extreme")),
        extreme
    );
}

#[test]
fn an_hrm_shard_has_shifted_digits_and_indices_of_its_own() {
    let sandbox = Sandbox::new();
    let args = format!("{PUZZLES} --split train=4,test=2 --augment 2 --shard 2/2");
    sandbox.stdout(&format!("{args} --layout hrm -o d"));
    sandbox.stdout(&format!(
        "{args} --columns puzzle,solution --blank 0 -o plain"
    ));
    let csv = sandbox.text("plain/train.csv");
    for (column, name) in ["inputs", "labels"].into_iter().enumerate() {
        let digits = rows(&csv).into_iter().flat_map(|row| row[column].bytes());
        let tokens: Vec<u8> = digits.map(|digit| digit - b'0' + 1).collect();
        assert_eq!(array(&sandbox, name, "|u1", "(6, 81)"), tokens);
    }
    for (name, values) in [
        ("puzzle_identifiers", vec![0; 6]),
        ("puzzle_indices", (0..=6).collect()),
        ("group_indices", vec![0, 3, 6]),
    ] {
        let bytes = array(&sandbox, name, "<i4", &format!("({},)", values.len()));
        assert_eq!(
            bytes,
            Vec::from_iter(values.into_iter().flat_map(i32::to_le_bytes))
        );
    }
    let parse = |name| sandbox.text(name).parse::<Value>().unwrap();
    let metadata = json!({
        "pad_id": 0, "ignore_label_id": 0, "blank_identifier_id": 0, "vocab_size": 11,
        "seq_len": 81, "num_puzzle_identifiers": 1, "total_groups": 2, "total_puzzles": 6,
        "mean_puzzle_examples": 1.0, "sets": ["all"],
    });
    assert_eq!(parse("d/train/dataset.json"), metadata);
    assert_eq!(parse("d/identifiers.json"), json!(["<blank>"]));
    assert_eq!(parse("d/manifest.json")["rows"], 9);

    let splits = files_in(&sandbox.path("d"));
    assert_eq!(
        splits,
        ["d/test", "d/train"].map(|split| sandbox.path(split))
    );
    let options = Options {
        detail: Detail::Solution,
        ..Options::default()
    };
    let records = Reader::open(&splits[1], &options)
        .unwrap()
        .map(Result::unwrap);
    let read = records.map(|row| {
        format!(
            "{},{},{}",
            row.puzzle.to_puzzle(),
            row.solution.as_ref().unwrap().to_puzzle(),
            row.group.unwrap()
        )
    });
    let written = rows(&csv).into_iter().enumerate();
    let written = written
        .map(|(index, row)| format!("{},{},{}", row[0].replace('0', "."), row[1], index / 3));
    assert_eq!(read.collect::<Vec<_>>(), written.collect::<Vec<_>>());
}

#[cfg(unix)]
#[test]
fn an_hrm_folder_survives_kills_and_a_lost_file() {
    let args = format!("{PUZZLES} --split train=300,test=100 --augment 9 --layout hrm -o d");
    let sandbox = crate::resume::survives_signals(5, &args);
    std::fs::remove_file(sandbox.path("d/test/all__labels.npy")).unwrap();
    sandbox.stdout("remake d --resume");
    assert_eq!(sandbox.stdout("verify d").lines().count(), 13);
}

#[test]
fn options_that_would_break_a_layout_are_refused() {
    let sandbox = Sandbox::new();
    for (args, cause) in [
        ("-n 5 --layout kaggle --blank .", "can't read --blank ."),
        ("-n 5 --layout kaggle --columns id", "--columns"),
        ("-n 5 --layout extreme -o a.npy", "one board column"),
        ("-n 5 --layout hrm", "-o DIR"),
        (
            "-n 5 --layout hrm -o d --rows-per-file 2",
            "fixes its files",
        ),
        ("-n 3G --layout hrm -o d", "32-bit"),
        ("-n 5 --layout hrm -o no/d", "there is no folder no"),
        ("-n 5 --columns trace -o a.npz", "length varies"),
    ] {
        sandbox.refuses(&format!("{PUZZLES} {args}"), cause);
    }
    assert!(sandbox.files().is_empty());
}

#[cfg(feature = "parquet")]
#[test]
fn the_configs_of_a_card_differ_between_datasets() {
    let configs = |options: &str| {
        let sandbox = Sandbox::new();
        sandbox.write("x.txt", sandbox.stdout("grids -n 1 --format txt"));
        sandbox.stdout(&format!("grids -n 2 {options} --layout hf -o data"));
        let card = sandbox.text("data/README.md");
        card.split("configs:")
            .nth(1)
            .unwrap()
            .split("---")
            .next()
            .unwrap()
            .to_owned()
    };
    assert_eq!(configs("--seed 1"), configs("--seed 1 --hash blake3"));
    assert_ne!(configs("--seed 1"), configs("--seed 2"));
    let excluding = "--seed 1 --exclude x.txt";
    assert_ne!(configs(excluding), configs(excluding));
}

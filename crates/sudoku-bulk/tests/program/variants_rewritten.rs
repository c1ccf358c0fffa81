//! `augment` and `annotate` on variants.

use std::collections::HashSet;

use serde_json::Value;
use sudoku_read::fpuzzle_in;
use sudoku_sizes::Fpuzzle;

use crate::sandbox::Sandbox;

const MAKE: &str = "puzzles --size 6 -n 3 --seed 1 --force --rules";

fn rows(text: &str) -> Vec<Value> {
    Vec::from_iter(text.lines().map(|line| serde_json::from_str(line).unwrap()))
}

fn puzzle(text: &Value) -> Fpuzzle {
    fpuzzle_in(text.as_str().unwrap()).unwrap().unwrap()
}

#[test]
fn all_columns_of_a_copy_show_one_puzzle() {
    let sandbox = Sandbox::new();
    let columns = "puzzle,solution,fpuzzles,link,guesses,depth";
    for rules in ["killer", "jigsaw", "thermo,antiknight"] {
        let mut expected = None;
        for extension in [
            "jsonl",
            "csv",
            #[cfg(feature = "parquet")]
            "parquet",
        ] {
            // Without a manifest, the puzzles state the size.
            sandbox.stdout(&format!(
                "{MAKE} {rules} --columns {columns} -o made.{extension}"
            ));
            sandbox.write("a", sandbox.read(&format!("made.{extension}")));
            sandbox.write("more", sandbox.stdout("augment a -k 3 --seed 1"));
            sandbox.stdout("annotate more --columns solution,guesses,depth --force -o more.jsonl");
            let mut puzzles = Vec::new();
            for row in rows(&sandbox.text("more.jsonl")) {
                let read = puzzle(&row["fpuzzles"]);
                let (board, text) = (read.puzzle(), |key: &str| {
                    row[key].to_string().replace('"', "")
                });
                assert_eq!(read, puzzle(&row["link"]));
                assert_eq!(text("puzzle"), read.clues.to_string());
                for (key, value) in [
                    ("solution", board.solve().unwrap().to_string()),
                    ("guesses", board.guesses().unwrap().to_string()),
                    ("depth", board.depth().unwrap().to_string()),
                ] {
                    assert_eq!(
                        [text(key), text(&format!("{key}_2"))],
                        [&*value; 2],
                        "{rules} {key}"
                    );
                }
                puzzles.push(board.fingerprint());
            }
            assert_eq!(puzzles.iter().collect::<HashSet<_>>().len(), 12);
            assert_eq!(puzzles, *expected.get_or_insert(puzzles.clone()));
        }
    }
}

#[test]
fn anyones_puzzle_keeps_its_notes_and_its_solution() {
    let sandbox = Sandbox::new();
    let made = rows(&sandbox.stdout(&format!("{MAKE} killer --format jsonl"))).remove(0);
    let mut own: Value = serde_json::from_str(made["fpuzzles"].as_str().unwrap()).unwrap();
    own["author"] = "Someone".into();
    own["solution"] = made["solution"].clone();
    for (text, place) in [
        (format!("{own:#}"), ""),
        (format!(r#"{{"id":7,"task":{own}}}"#), "/task"),
    ] {
        sandbox.write("a.json", text);
        let copies = rows(&sandbox.stdout("augment a.json -k 3 --seed 1"));
        let solutions = copies.iter().map(|row| {
            let object = row.pointer(place).unwrap();
            let read = Fpuzzle::parse(&object.to_string()).unwrap();
            assert_eq!(object["author"], "Someone");
            assert_eq!(read.solution, Some(read.puzzle().solve().unwrap()));
            read.solution
        });
        assert_eq!(solutions.collect::<HashSet<_>>().len(), 4);
    }
    sandbox.refuses("augment a.json -k 4 --seed 1", "only 3 distinct transforms");
}

#[test]
fn what_would_be_wrong_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.stdout(&format!("{MAKE} antiknight --layout chat -o chat.jsonl"));
    sandbox.refuses(
        "augment chat.jsonl --seed 1",
        "speaks of single cells in \"messages\"",
    );
    sandbox.refuses(
        "annotate chat.jsonl --columns search_trace",
        "line 1: search traces are only",
    );
}

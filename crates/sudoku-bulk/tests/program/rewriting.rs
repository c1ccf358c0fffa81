//! Whatever `augment` writes, a standard parser and our reader take back, with the right labels.

use std::fs;

use serde_json::{Value, json};

use crate::augment::pair;
use crate::sandbox::Sandbox;

/// Augments `in`, and returns the result once the audit has found 20 sound rows for each original.
#[track_caller]
fn augmented(sandbox: &Sandbox, originals: u64, name: &str) -> String {
    let text = sandbox.stdout("augment in -k 19 --seed 1");
    sandbox.write("out", &text);
    let output = sandbox.run("audit out --json");
    assert!(output.status.success(), "{name}: {output:?}\n{text}");
    let report =
        |output: &[u8]| serde_json::from_slice::<Value>(output).unwrap()["files"][0].take();
    let (before, after) = (
        report(&sandbox.run("audit in --json").stdout),
        report(&output.stdout),
    );
    let stored = before["stored_solutions"].as_u64().unwrap();
    let counts = ["rows", "classes", "stored_solutions"].map(|key| after[key].as_u64().unwrap());
    assert_eq!(counts, [20 * originals, originals, 20 * stored], "{name}");
    if text.starts_with('{') {
        assert!(
            text.lines().all(|line| line.parse::<Value>().is_ok()),
            "{name}: {text}"
        );
    }
    text
}

#[test]
fn every_sample_form_is_read_back() {
    let sandbox = Sandbox::new();
    let samples = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../sudoku-cli/tests/fixtures/read"
    );
    for sample in fs::read_dir(samples).unwrap().map(Result::unwrap) {
        fs::copy(sample.path(), sandbox.path("in")).unwrap();
        augmented(&sandbox, 3, &sample.file_name().to_string_lossy());
    }
}

#[test]
fn arrays_stay_json_whatever_they_mix() {
    let sandbox = Sandbox::new();
    let (puzzle, solution) = pair(0);
    let blanks = ["\".\"", "\"\"", "\"x\"", "null", "0", "-1"];
    for (blank, quote) in blanks
        .into_iter()
        .flat_map(|blank| [(blank, ""), (blank, "\"")])
    {
        let cell = |c| {
            if c == '0' {
                blank.to_owned()
            } else {
                format!("{quote}{c}{quote}")
            }
        };
        let cells = Vec::from_iter(puzzle.chars().map(cell)).join(", ");
        sandbox.write(
            "in",
            format!("{{\"puzzle\": [{cells}], \"solution\": {solution}}}"),
        );
        augmented(&sandbox, 1, &cells);
    }
    // A number can't start with a blank.
    sandbox.write("in", format!("{{\"puzzle\": {puzzle}}}"));
    augmented(&sandbox, 1, "a number");
}

#[test]
fn a_markdown_table_stays_one() {
    let sandbox = Sandbox::new();
    let (puzzle, solution) = pair(0);
    sandbox.write(
        "in",
        format!("| puzzle | solution |\n|:--|--:|\n| {puzzle} | {solution} |\n"),
    );
    let start = format!("|puzzle|solution|group|\n|---|---|---|\n|{puzzle}|{solution}|0|\n");
    assert!(augmented(&sandbox, 1, "Markdown").starts_with(&start));
    sandbox.write(
        "in",
        format!("puzzle | solution\n--- | ---\n{puzzle} | {solution}\n"),
    );
    assert!(augmented(&sandbox, 1, "no outer bars").starts_with(&start));
    sandbox.stdout("augment in -k 0 -o out.csv");
    assert_eq!(
        sandbox.text("out.csv"),
        format!("puzzle,solution,group\n{puzzle},{solution},0\n")
    );
}

#[test]
fn tables_without_a_header_are_read_back() {
    let sandbox = Sandbox::new();
    let (puzzle, solution) = pair(0);
    let cells = |board: &str| Vec::from_iter(board.chars().map(String::from)).join(",");
    for row in [
        cells(&puzzle),
        format!("{},{}", cells(&puzzle), cells(&solution)),
        format!("| {puzzle} | {solution} |"),
        format!("{puzzle} # easy"),
    ] {
        sandbox.write("in", &row);
        augmented(&sandbox, 1, &row);
    }
}

#[test]
fn boards_in_prompts_and_chats_are_rewritten_in_place() {
    let sandbox = Sandbox::new();
    for form in [
        "--layout chat",
        "--columns prompt,completion",
        "--columns puzzle,prompt,completion --format jsonl",
    ] {
        for drawing in ["rows", "line", "pretty", "json"] {
            let options = format!("{form} --drawing {drawing}");
            sandbox.write(
                "in",
                sandbox.stdout(&format!("puzzles -n 2 --seed 1 {options}")),
            );
            let text = augmented(&sandbox, 2, &options);
            assert_eq!(text.matches("Keep the given digits.").count(), 40);
        }
    }
    // The prompt beside a puzzle follows it.
    let puzzles = sandbox.stdout("annotate out --column prompt --columns puzzle");
    for row in puzzles.lines().map(|line| line.parse::<Value>().unwrap()) {
        assert_eq!(row["puzzle"], row["puzzle_2"]);
    }
}

#[test]
fn our_reasoning_in_a_chat_is_worked_out_anew() {
    let sandbox = Sandbox::new();
    for reasoning in ["trace", "steps", "search_trace"] {
        for form in [
            "--layout chat",
            "--columns prompt,completion --drawing json",
        ] {
            let make = format!("puzzles -n 2 --seed 1 --depth 1 {form} --reasoning {reasoning}");
            sandbox.write("in", sandbox.stdout(&make));
            augmented(&sandbox, 2, &make);
            sandbox.stdout(&format!(
                "annotate out --columns {reasoning} -o rows.jsonl --force"
            ));
            for line in sandbox.text("rows.jsonl").lines() {
                let row: Value = line.parse().unwrap();
                let reply = row
                    .get("completion")
                    .unwrap_or(&row["messages"][1]["content"]);
                let (said, _) = reply.as_str().unwrap().split_once("\n\n<answer>").unwrap();
                assert_eq!(row[reasoning], said, "{make}");
            }
        }
    }
}

#[test]
fn other_reasoning_about_cells_is_refused() {
    let sandbox = Sandbox::new();
    let chat = sandbox.stdout("puzzles -n 1 --seed 1 --layout chat --reasoning trace");
    sandbox.write("in", chat.replacen("hidden-single-box", "obvious", 1));
    sandbox.refuses(
        "augment in",
        "line 1 can't be augmented: its text speaks of single cells",
    );
    let (puzzle, solution) = pair(0);
    let answer = format!("Row 1, column 2 comes first. So: {solution}");
    sandbox.write(
        "in",
        json!({"question": puzzle, "answer": answer}).to_string(),
    );
    sandbox.refuses("augment in", "single cells");
}

#[test]
fn no_text_of_a_record_keeps_an_old_answer() {
    let sandbox = Sandbox::new();
    let (puzzle, solution) = pair(0);
    let question = format!("Solve this: {puzzle}");
    let chat = json!([{"role": "user", "content": question}, {"role": "assistant", "content": "It is 8."}]);
    for (record, cause) in [
        (
            json!({"puzzle": puzzle, "notes": format!("r1c2=3, so {solution}")}),
            "single cells",
        ),
        (
            json!({"question": question, "why": "Cell [0][1] is 3.", "answer": solution}),
            "single cells",
        ),
        (json!({"question": question, "answer": "8"}), "board"),
        (json!({"messages": chat}), "board"),
    ] {
        sandbox.write("in", record.to_string());
        sandbox.refuses("augment in", cause);
    }
}

#[test]
fn boards_at_any_depth_follow_the_puzzle() {
    let sandbox = Sandbox::new();
    let (puzzle, solution) = pair(0);
    let rows = |board: &str| {
        let digits = Vec::from_iter(board.bytes().map(|cell| cell - b'0'));
        json!(Vec::from_iter(digits.chunks(9)))
    };
    let record = |puzzle: &str, solution: &str| {
        let about = json!({"puzzle": rows(puzzle), "done": [rows(solution), solution], "k": 1});
        json!({"question": format!("Solve this: {puzzle}"), "answer": solution, "sketch": about, "group": 0})
    };
    sandbox.write("in", record(&puzzle, &solution).to_string());
    for line in augmented(&sandbox, 1, "nested").lines() {
        let row: Value = line.parse().unwrap();
        let puzzle = row["question"]
            .as_str()
            .unwrap()
            .trim_start_matches("Solve this: ");
        assert_eq!(row, record(puzzle, row["answer"].as_str().unwrap()));
    }
}

#[test]
fn a_lone_surrogate_ends_nothing() {
    let sandbox = Sandbox::new();
    let (puzzle, solution) = pair(0);
    let note = format!(r#""note":"Half \ud83d{}""#, " a face".repeat(20));
    let reply = format!(r#""reply":"Well \ud83d, it is {solution}""#);
    sandbox.write("in", format!(r#"{{"puzzle":"{puzzle}",{note},{reply}}}"#));
    let copies = sandbox.stdout("augment in --seed 1");
    assert_eq!(copies.matches(&note).count(), 2);
    assert_eq!(copies.matches(&solution).count(), 1);
    let annotated = sandbox.stdout("annotate in --columns clues");
    assert!(annotated.contains(&note) && annotated.contains(&reply));
}

#[test]
fn a_gzip_file_of_many_jobs_is_one_member() {
    let sandbox = Sandbox::new();
    sandbox.write("in", sandbox.stdout("grids -n 3000 --seed 1"));
    for command in ["augment in -k 2 --seed 1", "annotate in --columns clues"] {
        sandbox.stdout(&format!("{command} --threads 3 -o out.csv.gz --force"));
        let packed = sandbox.read("out.csv.gz");
        let first_member = std::io::read_to_string(flate2::read::GzDecoder::new(&packed[..]));
        assert!(
            first_member.unwrap() == sandbox.stdout(command),
            "{command}"
        );
    }
}

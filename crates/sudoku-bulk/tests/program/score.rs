//! `sudoku-bulk score`.

use serde_json::{Value, json};

use crate::augment::pair;
use crate::sandbox::{Sandbox, stderr};

#[track_caller]
pub fn score(sandbox: &Sandbox, args: &str) -> Value {
    serde_json::from_str(&sandbox.stdout(&format!("score --json {args}"))).unwrap()
}

#[track_caller]
pub fn counts(sandbox: &Sandbox, args: &str) -> [u64; 5] {
    let report = score(sandbox, args);
    [
        "rows",
        "solved",
        "malformed",
        "changed_clues",
        "broken_rules",
    ]
    .map(|key| report[key].as_u64().unwrap())
}

/// Five puzzles of ten blanks, with their solutions and a reply of each kind.
fn cases() -> Vec<[String; 3]> {
    let reply = |row, puzzle: &str, solution: &str| match row {
        0 => format!("Given {puzzle},\n<answer>{solution}</answer>"),
        1 => solution[1..].to_owned(),
        2 => puzzle.to_owned(),
        3 => "1".repeat(81),
        _ => String::new(),
    };
    let case = |row| {
        let (puzzle, solution) = pair(row);
        let reply = reply(row, &puzzle, &solution);
        [puzzle, solution, reply]
    };
    (0..5).map(case).collect()
}
const COUNTS: [u64; 5] = [5, 1, 2, 1, 1];

/// Writes `data.csv`, `replies.jsonl` in reverse order, and both together in two formats.
fn write_cases(sandbox: &Sandbox) {
    let mut files = ["id,puzzle,solution,kind\n", "", "puzzle,prediction\n", ""].map(String::from);
    for (id, [puzzle, solution, reply]) in cases().into_iter().enumerate() {
        files[0] += &format!("{id},{puzzle},{solution},{}\n", ["<b>x", "=1+1"][id % 2]);
        let line = json!({"id": id, "puzzle": puzzle, "response": reply});
        files[1] = format!("{line}\n{}", files[1]);
        files[2] += &format!("{puzzle},\"{reply}\"\n");
        files[3] += &format!(
            "{}\n",
            json!({"puzzle": puzzle, "solution": solution, "answer": reply})
        );
    }
    for (name, text) in ["data.csv", "replies.jsonl", "both.csv", "both.jsonl"]
        .iter()
        .zip(files)
    {
        sandbox.write(name, text);
    }
}

#[test]
fn each_kind_of_reply_is_counted_wherever_it_stands() {
    let sandbox = Sandbox::new();
    write_cases(&sandbox);
    let [puzzle, solution, _] = &cases()[3];
    let lucky = (puzzle.bytes().zip(solution.bytes())).filter(|&cell| cell == (b'0', b'1'));
    let accuracy = (10 + lucky.count()) as f64 / 50.0;
    for args in [
        "data.csv replies.jsonl",
        "data.csv both.csv --threads 1",
        "data.csv both.jsonl --prediction answer",
        "both.csv",
        "both.csv ./both.csv",
        "both.jsonl --prediction answer",
    ] {
        assert_eq!(counts(&sandbox, args), COUNTS, "{args}");
        assert_eq!(score(&sandbox, args)["blank_accuracy"], accuracy, "{args}");
    }
    sandbox.refuses(
        "score data.csv replies.jsonl --ignore-ids",
        "meets in order",
    );
    let text = sandbox.stdout("score both.csv");
    assert!(
        text.ends_with("Solved 20.00% of 5 (95% interval: 3.62% to 62.45%).\n"),
        "{text}"
    );
}

#[test]
fn a_dataset_never_answers_itself_unasked() {
    let sandbox = Sandbox::new();
    write_cases(&sandbox);
    sandbox.stdout("puzzles -n 5 --seed 1 -o ours.csv");
    sandbox.stdout("puzzles -n 5 --seed 1 --columns id,puzzle -o bare.csv");
    sandbox.write("copy.csv", sandbox.read("ours.csv"));
    for args in [
        "ours.csv",
        "ours.csv ours.csv",
        "ours.csv copy.csv",
        "ours.csv bare.csv",
        "both.jsonl",
    ] {
        sandbox.refuses(&format!("score {args}"), "--prediction");
    }
    sandbox.refuses("score ours.csv --prediction mine", "no column \"mine\"");
    assert_eq!(counts(&sandbox, "ours.csv --prediction solution")[1], 5);
}

#[test]
fn a_column_that_was_chosen_for_the_user_is_named() {
    let sandbox = Sandbox::new();
    write_cases(&sandbox);
    let said = |args: &str| stderr(&sandbox.run(&format!("score --quiet {args}")));
    assert!(said("data.csv replies.jsonl").contains("column \"response\" of replies.jsonl"));
    assert!(said("data.csv both.csv").contains("column \"prediction\" of both.csv"));
    assert!(said("both.csv").contains("column \"prediction\" of both.csv"));
    assert_eq!(said("both.csv --prediction prediction"), "");
}

#[test]
fn answers_to_other_puzzles_are_noticed() {
    let sandbox = Sandbox::new();
    sandbox.stdout("puzzles -n 4 --seed 1 -o a.csv");
    for (looks, name, column) in [
        ("", "b.csv", "solution"),
        ("", "b.npz", "solution"),
        ("--columns id,prompt,completion", "b.jsonl", "completion"),
        ("--layout chat", "chat.jsonl", "messages"),
    ] {
        sandbox.stdout(&format!("puzzles -n 4 --seed 2 {looks} -o {name}"));
        let args = format!("score a.csv {name} --prediction {column}");
        sandbox.refuses(&args, "another puzzle than row 1");
    }
    sandbox.stdout("puzzles -n 4 --seed 2 --columns solution -o b.txt");
    let output = sandbox.run("score a.csv b.txt");
    assert!(output.status.success());
    assert!(stderr(&output).contains("warning: most well-formed answers change the clues"));
}

#[test]
fn files_that_do_not_match_are_errors_and_leave_nothing() {
    let sandbox = Sandbox::new();
    write_cases(&sandbox);
    let before = sandbox.files();
    sandbox.stdout("grids -n 4 --seed 1 --columns grid -o four.txt");
    let short = "score data.csv four.txt --per-row rows.csv -o report.json";
    sandbox.refuses(short, "5 rows, but 4 predictions");
    assert_eq!(sandbox.files().len(), before.len() + 2);
    for (args, cause) in [
        ("four.txt both.csv", "4 rows, but 5 predictions"),
        ("both.csv --by colour", "nor is it one of ours"),
        (
            "data.csv both.csv --force --per-row both.csv",
            "is an input",
        ),
        ("data.csv both.csv --force -o data.csv", "is an input"),
        ("both.csv --per-row -", "another place"),
        ("both.csv --per-row a.txt -o a.txt", "another place"),
        ("both.csv --per-row a.parquet", ".csv or .jsonl"),
        ("both.csv --html a.html", "-o a.html"),
    ] {
        sandbox.refuses(&format!("score {args}"), cause);
    }
}

#[test]
fn datasets_are_scored_in_every_form_that_we_write() {
    let sandbox = Sandbox::new();
    let make = "puzzles --split train=3,test=4 --clues 40 --seed 1";
    sandbox.stdout(&format!("{make} --layout hrm -o hrm"));
    sandbox.write("tokens.npy", sandbox.read("hrm/test/all__labels.npy"));
    assert_eq!(counts(&sandbox, "hrm/test tokens.npy"), [4, 4, 0, 0, 0]);
    assert_eq!(counts(&sandbox, "hrm/test hrm/test/all__labels.npy")[1], 4);
    assert_eq!(
        counts(&sandbox, "hrm/test tokens.npy --numbers digits")[2],
        4
    );
    sandbox.refuses("score hrm tokens.npy", "such as hrm");

    for (looks, name) in [
        ("--rows-per-file 3 -o a.csv", "a.csv.manifest.json"),
        ("-o a.jsonl.zst", "a.jsonl.zst"),
        ("-o a.npz", "a.npz"),
        #[cfg(feature = "parquet")]
        ("-o a.parquet", "a.parquet"),
    ] {
        sandbox.stdout(&format!("{make} --only test {looks}"));
        assert_eq!(
            counts(&sandbox, &format!("{name} tokens.npy"))[1],
            4,
            "{name}"
        );
    }
    sandbox.stdout(&format!("{make} --only test --layout chat -o chat.jsonl"));
    assert_eq!(counts(&sandbox, "a.npz chat.jsonl")[1], 4);
}

#[test]
fn the_score_is_broken_down_by_the_files_column_or_by_ours() {
    let sandbox = Sandbox::new();
    write_cases(&sandbox);
    let groups = |by: &str| {
        let report = score(&sandbox, &format!("data.csv replies.jsonl --by {by}"));
        let group = |group: &Value| json!([group["value"], group["rows"], group["solved"]]);
        Value::from_iter(report["by"]["groups"].as_array().unwrap().iter().map(group))
    };
    assert_eq!(groups("Kind"), json!([["<b>x", 3, 1], ["=1+1", 2, 0]]));
    assert_eq!(groups("clues"), json!([["71", 5, 1]]));
    assert_eq!(groups("difficulty"), json!([["easy", 5, 1]]));
}

#[test]
fn users_text_stays_text_in_the_page_and_the_verdicts() {
    let sandbox = Sandbox::new();
    write_cases(&sandbox);
    let args = "score data.csv replies.jsonl --by kind";
    sandbox.stdout(&format!("{args} -o page.html --per-row rows.csv"));
    let page = sandbox.text("page.html");
    assert!(
        page.contains("&lt;b&gt;x") && !page.contains("<b>x"),
        "{page}"
    );
    let rows = sandbox.text("rows.csv");
    assert_eq!(
        Vec::from_iter(rows.lines().take(3)),
        [
            "row,id,solved,malformed,changed_clues,broken_rules,blanks,right_blanks,by",
            "1,0,true,false,false,false,10,10,<b>x",
            "2,1,false,true,false,false,10,0,'=1+1"
        ]
    );
    sandbox.stdout(&format!("{args} --per-row rows.jsonl"));
    let rows = sandbox.text("rows.jsonl");
    let second: Value = serde_json::from_str(rows.lines().nth(1).unwrap()).unwrap();
    assert_eq!(
        json!([second["by"], second["malformed"]]),
        json!(["=1+1", true])
    );
}

#[test]
fn boards_may_take_several_lines_each() {
    let sandbox = Sandbox::new();
    write_cases(&sandbox);
    let mut boards = Vec::from_iter(cases().into_iter().map(|[_, solution, _]| {
        Vec::from_iter((0..81).step_by(9).map(|at| &solution[at..at + 9])).join("\n")
    }));
    boards[1].remove(40);
    sandbox.write("drawn.txt", boards.join("\n\n"));
    assert_eq!(counts(&sandbox, "data.csv drawn.txt"), [5, 4, 1, 0, 0]);
}

#[test]
fn a_chat_is_a_dataset_too() {
    let sandbox = Sandbox::new();
    sandbox.stdout("puzzles -n 4 --seed 1 --layout chat -o chat.jsonl");
    sandbox.stdout("puzzles -n 4 --seed 1 -o a.csv");
    let args = "chat.jsonl a.csv --prediction solution";
    assert_eq!(counts(&sandbox, args), [4, 4, 0, 0, 0]);
    sandbox.refuses("score chat.jsonl ./chat.jsonl", "--prediction");
}

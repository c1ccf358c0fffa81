//! Several samples a puzzle, and files whose score would be wrong.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::score::{counts, score};

/// Writes `data.csv`, and returns its puzzles and solutions.
fn dataset(sandbox: &Sandbox, options: &str) -> Vec<(String, String)> {
    sandbox.stdout(&format!(
        "puzzles --seed 1 {options} --columns id,puzzle,solution -o data.csv"
    ));
    let pair = |line: &str| {
        let fields = Vec::from_iter(line.split(','));
        (fields[1].to_owned(), fields[2].to_owned())
    };
    sandbox.text("data.csv").lines().skip(1).map(pair).collect()
}

fn cells(board: &str) -> Vec<u8> {
    board
        .chars()
        .map(|mark| mark.to_digit(17).unwrap_or(0) as u8)
        .collect()
}

fn rows(board: &str) -> Vec<String> {
    let side = board.len().isqrt();
    (0..side)
        .map(|row| board[row * side..][..side].to_owned())
        .collect()
}

fn one_hot(board: &str) -> Vec<Vec<u8>> {
    let classes =
        |cell| Vec::from_iter((1..=board.len().isqrt() as u8).map(|it| u8::from(it == cell)));
    cells(board).into_iter().map(classes).collect()
}

fn npy(sizes: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({sizes}), }}\n");
    let length = (header.len() as u16).to_le_bytes();
    [&b"\x93NUMPY\x01\0"[..], &length, header.as_bytes(), data].concat()
}

#[test]
fn a_list_is_samples_unless_it_is_one_board_or_one_chat() {
    for (size, clues) in [(4, 8), (9, 50), (16, 200)] {
        let sandbox = Sandbox::new();
        let pairs = dataset(&sandbox, &format!("-n 1 --size {size} --clues {clues}"));
        let (puzzle, right) = &pairs[0];
        let (drawn, short) = (rows(right).join("\n"), &rows(right)[1..]);
        let said = |text: &str| json!({"role": "assistant", "content": text});
        let chat = |text: &str| json!([{"role": "user", "content": puzzle}, said(text)]);
        let choices = json!([{"index": 0, "message": said("No.")}, {"index": 1, "text": drawn}]);
        let squares = |board| Vec::from_iter(rows(board).iter().map(|row| cells(row)));
        for (answer, expected) in [
            (json!([puzzle, "No idea.", drawn]), [3, 1, 1]),
            (json!([[right, null, right]]), [3, 2, 1]),
            (json!([[drawn], ["No."]]), [2, 1, 1]),
            (json!(["No.", "I give up."]), [2, 0, 2]),
            (json!([null, ""]), [2, 0, 2]),
            (json!(["No.", puzzle]), [2, 0, 1]),
            (json!([puzzle, rows(puzzle).join("\n")]), [2, 0, 0]),
            (json!([chat(right), chat("No.")]), [2, 1, 1]),
            (json!({"choices": choices}), [2, 1, 1]),
            (choices, [2, 1, 1]),
            (json!([cells(right), cells(puzzle)]), [2, 1, 0]),
            (json!([squares(puzzle), squares(right)]), [2, 1, 0]),
            (json!([rows(right), rows(right)]), [2, 2, 0]),
            (json!([one_hot(right), one_hot(puzzle)]), [2, 1, 0]),
            (
                json!(format!("['No, it\\'s hard' {drawn:?}\n nan]")),
                [3, 1, 2],
            ),
            (json!(format!(r#"["\ud83d {right}", NaN]"#)), [2, 1, 1]),
            (json!([drawn]), [1, 1, 0]),
            (json!(rows(right)), [1, 1, 0]),
            (json!(short), [1, 0, 1]),
            (json!(squares(right)), [1, 1, 0]),
            (json!(one_hot(right)), [1, 1, 0]),
            (chat(right), [1, 1, 0]),
            (
                json!(format!("[Draft] {puzzle} [Final]\n{right}\n[End]")),
                [1, 1, 0],
            ),
            (json!([]), [1, 0, 1]),
        ] {
            sandbox.write(
                "a.jsonl",
                json!({"puzzle": puzzle, "generations": answer}).to_string(),
            );
            let quoted = answer
                .as_str()
                .map_or(answer.to_string(), str::to_owned)
                .replace('"', "\"\"");
            sandbox.write(
                "a.csv",
                format!("puzzle,generations\n{puzzle},\"{quoted}\"\n"),
            );
            for files in ["a.csv", "a.jsonl", "data.csv a.jsonl"] {
                let found = counts(&sandbox, &format!("{files} --size {size}"));
                assert_eq!(found[..3], expected, "{files}: {answer}");
            }
        }
    }
}

#[test]
fn lines_and_arrays_of_samples_give_the_same_report() {
    let sandbox = Sandbox::new();
    let pairs = dataset(&sandbox, "-n 1100 --clues 60");
    let answer = |id: usize, run: usize| {
        if id % 3 < run {
            &pairs[id].1
        } else {
            &pairs[id].0
        }
    };
    let by_row = || (0..1100).flat_map(|id| (0..3).map(move |run| (id, run)));
    let by_run = (0..3).flat_map(|run| (0..1100).map(move |id| (id, run)));
    let named = |(id, run)| format!("{}\n", json!({"id": id, "prediction": answer(id, run)}));
    let shown = |(id, run): (usize, _)| format!("{},{}\n", pairs[id].0, answer(id, run));
    sandbox.write("rows.jsonl", String::from_iter(by_row().map(named)));
    sandbox.write("runs.jsonl", String::from_iter(by_run.map(named)));
    sandbox.write(
        "shown.csv",
        "puzzle,prediction\n".to_owned() + &String::from_iter(by_row().map(shown)),
    );
    let all = Vec::from_iter(by_row().flat_map(|(id, run)| cells(answer(id, run))));
    sandbox.write("flat.npy", npy("1100, 3, 81", &all));
    sandbox.write("square.npy", npy("1100, 3, 9, 9", &all));

    let report = score(&sandbox, "data.csv rows.jsonl --per-row rows.csv");
    let figures = ["rows", "solved", "independent_rows"].map(|key| report[key].clone());
    assert_eq!(figures, [3300, 1101, 1100]);
    let verdicts = sandbox.text("rows.csv");
    assert!(verdicts.contains("right_blanks,sample\n1,0,false,false,false,false,21,0,1\n1,0,true"));
    for name in ["runs.jsonl", "shown.csv", "flat.npy", "square.npy"] {
        assert_eq!(
            score(
                &sandbox,
                &format!("data.csv {name} --force --per-row rows.csv")
            ),
            report
        );
        assert!(sandbox.text("rows.csv") == verdicts, "{name}");
    }
    let piped = sandbox.shell("cat rows.jsonl | $0 score data.csv - --json");
    assert_eq!(
        serde_json::from_slice::<Value>(&piped.stdout).unwrap(),
        report
    );

    sandbox.write(
        "more.jsonl",
        sandbox.text("runs.jsonl") + "{\"id\":-1,\"prediction\":\"\"}",
    );
    sandbox.refuses(
        "score data.csv more.jsonl",
        "line 3301 is for none of the rows",
    );
}

#[test]
fn as_many_samples_as_digits_are_not_one_hot() {
    let sandbox = Sandbox::new();
    let right = &dataset(&sandbox, "-n 1")[0].1;
    sandbox.write("nine.npy", npy("1, 9, 9, 9", &cells(right).repeat(9)));
    sandbox.write("hot.npy", npy("1, 9, 9, 9", &one_hot(right).concat()));
    assert_eq!(counts(&sandbox, "data.csv nine.npy")[..2], [9, 9]);
    assert_eq!(counts(&sandbox, "data.csv hot.npy")[..2], [1, 1]);
}

#[test]
fn answers_that_were_spoilt_on_their_way_are_refused() {
    for size in [4, 9] {
        let sandbox = Sandbox::new();
        let pairs = dataset(&sandbox, &format!("-n 5 --size {size}"));
        let refuses = |answer: &dyn Fn(usize, &str) -> String, cause| {
            let lines = (0..5).map(|id| format!("{id},\"{}\"\n", answer(id, &pairs[id].1)));
            sandbox.write(
                "a.csv",
                "id,prediction\n".to_owned() + &String::from_iter(lines),
            );
            sandbox.refuses(&format!("score data.csv a.csv --size {size}"), cause);
        };
        let float = |board: &str| board.parse::<f64>().unwrap();
        refuses(
            &|_, it| format!("{:.5E}", float(it)).replace('E', "E+"),
            "spreadsheet",
        );
        refuses(
            &|_, it| format!("{:.2e}", float(it)).replace('.', ","),
            "spreadsheet",
        );
        refuses(&|_, it| format!("{it}.0"), "spreadsheet");
        refuses(
            &|_, it| format!("{:0<1$}", &it[..15], it.len()),
            "spreadsheet",
        );
        refuses(&|id, _| pairs[4 - id].1.clone(), "another order");
        refuses(
            &|_, it| it.bytes().map(|byte| char::from(byte - 1)).collect(),
            "count from 0",
        );
        refuses(
            &|_, _| format!("{:?}", vec![vec![0.25; size]; size * size]),
            "argmax",
        );

        // A model that always gives one grid has earned its score.
        sandbox.write("same.txt", format!("{}\n", pairs[0].1).repeat(5));
        assert_eq!(
            counts(&sandbox, &format!("data.csv same.txt --size {size}"))[1],
            1
        );
        let labels = pairs
            .iter()
            .flat_map(|pair| cells(&pair.1))
            .map(|cell| cell - 1);
        sandbox.write(
            "a.npy",
            npy(&format!("5, {size}, {size}"), &Vec::from_iter(labels)),
        );
        let report = score(&sandbox, &format!("data.csv a.npy --size {size}"));
        assert_eq!(
            json!([report["solved"], report["labels"]]),
            json!([5, true])
        );
    }
}

#[test]
fn a_copy_of_a_chat_dataset_is_no_models_work() {
    let sandbox = Sandbox::new();
    sandbox.stdout("puzzles -n 4 --seed 1 --layout chat -o chat.jsonl");
    let text = sandbox.text("chat.jsonl");
    sandbox.write("copy.jsonl", text.replace("\":", "\": "));
    sandbox.refuses("score chat.jsonl copy.jsonl", "the dataset's own answers");
    assert_eq!(
        counts(&sandbox, "chat.jsonl copy.jsonl --prediction messages")[1],
        4
    );
    sandbox.write(
        "own.jsonl",
        text.replace(
            "assistant\",\"content\":\"",
            "assistant\",\"content\":\"So:\\n",
        ),
    );
    assert_eq!(counts(&sandbox, "chat.jsonl own.jsonl")[1], 4);
}

#[test]
fn a_shuffled_copy_is_none_either() {
    let sandbox = Sandbox::new();
    for looks in ["--layout chat", "--columns id,prompt,completion"] {
        let make = format!("puzzles -n 6 --seed 1 {looks} --force -o chat.jsonl");
        sandbox.stdout(&make);
        let text = sandbox.text("chat.jsonl");
        let lines = Vec::from_iter(text.split_inclusive('\n'));
        for order in [[3, 1, 5, 0, 2, 4], [0, 5, 4, 3, 2, 1]] {
            sandbox.write("copy.jsonl", order.map(|at| lines[at]).concat());
            sandbox.refuses("score chat.jsonl copy.jsonl", "the dataset's own answers");
        }
    }
}

#[test]
fn stored_solutions_show_the_shape_of_the_boxes() {
    let sandbox = Sandbox::new();
    let grid = "163524341265254613615432526341432156";
    sandbox.write(
        "a.csv",
        format!(
            "puzzle,solution,prediction\n{:.<36},{grid},{grid}\n",
            &grid[..6]
        ),
    );
    sandbox.refuses("score a.csv --size 6", "give --size 3x2");
    assert_eq!(counts(&sandbox, "a.csv --size 3x2")[1], 1);
}

/// A line for each of a row's samples: `s`olved, `m`alformed, or a wrong board for each other mark.
fn samples(pairs: &[(String, String)], marks: &[&str]) -> String {
    let mut lines = String::new();
    for (id, ((puzzle, solution), marks)) in pairs.iter().zip(marks).enumerate() {
        for mark in marks.chars() {
            let reply = match mark {
                's' => format!("<answer>{solution}</answer>"),
                'm' => "No idea.".to_owned(),
                _ => puzzle.replace('.', &mark.to_string()),
            };
            let line = json!({"id": id, "puzzle": puzzle, "prediction": reply, "half": id / 2});
            lines += &format!("{line}\n");
        }
    }
    lines
}

#[track_caller]
fn assert_near(found: &Value, expected: f64) {
    assert!(
        (found.as_f64().unwrap() - expected).abs() < 1e-12,
        "{found}"
    );
}

#[test]
fn pass_at_k_and_the_vote_are_means_over_the_puzzles_wherever_their_samples_stand() {
    let sandbox = Sandbox::new();
    let pairs = dataset(&sandbox, "-n 4");
    let lines = samples(&pairs, &["mmms", "s1s1", "1s12", "mmmmm"]);
    let turned = String::from_iter(lines.split_inclusive('\n').rev());
    sandbox.write("a.jsonl", lines);
    sandbox.write("turned.jsonl", turned);
    for files in ["data.csv a.jsonl", "data.csv turned.jsonl", "a.jsonl"] {
        let report = score(&sandbox, &format!("{files} --k 4,1,2"));
        assert_near(&report["pass_at"]["1"], 0.25);
        assert_near(&report["pass_at"]["2"], (0.5 + 5.0 / 6.0 + 0.5) / 4.0);
        assert_near(&report["pass_at"]["4"], 0.75);
        assert_near(&report["majority"], 1.5 / 4.0);
        assert_eq!(report["puzzles"], 4);
    }
    let groups = &score(&sandbox, "a.jsonl --k 4 --by half")["by"]["groups"];
    assert_eq!([0, 1].map(|at| &groups[at]["pass_at"]["4"]), [1.0, 0.5]);
    assert_eq!([0, 1].map(|at| &groups[at]["majority"]), [0.75, 0.0]);
    let text = sandbox.stdout("score a.jsonl --k 4 --by half");
    assert!(text.contains("pass@4 100%, majority 75.00%"), "{text}");

    assert_eq!(score(&sandbox, "a.jsonl").get("pass_at"), None);
    sandbox.refuses("score data.csv a.jsonl --k 1,5", "but row 1 has 4 samples");
    sandbox.refuses("score data.csv a.jsonl --k 0", "from 1");
}

#[test]
fn two_models_are_compared_row_by_row() {
    let sandbox = Sandbox::new();
    let pairs = dataset(&sandbox, "-n 4");
    sandbox.write("a.jsonl", samples(&pairs, &["s", "s", "s", "m"]));
    let other = samples(&pairs, &["ss", "1s", "mm", "m1"]);
    sandbox.write(
        "b.jsonl",
        String::from_iter(other.split_inclusive('\n').rev()),
    );
    for files in ["data.csv a.jsonl", "a.jsonl"] {
        let mut report = score(&sandbox, &format!("{files} --against b.jsonl --k 1"));
        let against = report.as_object_mut().unwrap().remove("against").unwrap();
        assert_eq!(report, score(&sandbox, &format!("{files} --k 1")));
        let found = ["rows", "solved", "wins", "losses"].map(|key| &against[key]);
        assert_eq!(found, [8, 3, 2, 0]);
        assert_eq!(
            [&against["difference"], &against["pass_at"]["1"]],
            [0.375; 2]
        );
    }
    let ends = |files: &str| {
        let interval = &score(&sandbox, files)["against"]["difference_interval"];
        [0, 1].map(|end| interval[end].as_f64().unwrap())
    };
    let [low, high] = ends("data.csv a.jsonl --against b.jsonl");
    assert_eq!(ends("data.csv b.jsonl --against a.jsonl"), [-high, -low]);
    let groups = &score(&sandbox, "a.jsonl --against b.jsonl --by half")["by"]["groups"];
    assert_eq!(
        [0, 1].map(|at| &groups[at]["against"]["difference"]),
        [0.25, 0.5]
    );
    let text = sandbox.stdout("score a.jsonl --against b.jsonl --by half");
    assert!(
        text.contains("Against b.jsonl: +37.50 points (95%"),
        "{text}"
    );

    let columns = "a.jsonl --against a.jsonl --against-prediction puzzle";
    assert_eq!(score(&sandbox, columns)["against"]["difference"], 0.75);
    sandbox.write("short.jsonl", samples(&pairs, &["s", "s", "s"]));
    let short = "score data.csv a.jsonl --against short.jsonl --per-row rows.csv";
    sandbox.refuses(short, "4 rows, but 3 predictions");
    assert!(!sandbox.path("rows.csv").exists());
    sandbox.refuses("score - a.jsonl --against b.jsonl", "twice");
    sandbox.refuses("score data.csv - --against -", "only one");
    let before = sandbox.read("b.jsonl");
    sandbox.refuses(
        "score a.jsonl --against b.jsonl --per-row b.jsonl --force",
        "b.jsonl",
    );
    assert_eq!(sandbox.read("b.jsonl"), before);
}

#[test]
fn transforms_leave_the_interval_of_a_difference_as_wide_as_their_originals() {
    let width = |copies: usize| {
        let sandbox = Sandbox::new();
        let pairs = dataset(&sandbox, &format!("-n 20 --augment {}", copies - 1));
        for (name, solved) in [("a.jsonl", 3..15), ("b.jsonl", 0..8)] {
            let mark = |row| ["m", "s"][usize::from(solved.contains(&(row / copies)))];
            let marks = Vec::from_iter((0..pairs.len()).map(mark));
            sandbox.write(name, samples(&pairs, &marks));
        }
        let report = score(&sandbox, "data.csv a.jsonl --against b.jsonl --ignore-ids");
        let interval = &report["against"]["difference_interval"];
        interval[1].as_f64().unwrap() - interval[0].as_f64().unwrap()
    };
    assert_near(&json!(width(10)), width(1));
}

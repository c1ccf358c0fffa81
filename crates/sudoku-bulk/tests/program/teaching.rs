//! The layouts for language models. The Python tests open them with the real libraries.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

#[test]
fn a_chat_is_a_prompt_and_its_completion() {
    let sandbox = Sandbox::new();
    let made = "puzzles -n 3 --seed 1 --reasoning steps";
    let chats = sandbox.stdout(&format!("{made} --layout chat"));
    let rows = sandbox.stdout(&format!(
        "{made} --columns prompt,completion,solution --format jsonl"
    ));
    assert_eq!(chats.lines().count(), 3);
    for (chat, row) in chats.lines().zip(rows.lines()) {
        let row: Value = row.parse().unwrap();
        let expected = json!({"messages": [
            {"role": "user", "content": row["prompt"]},
            {"role": "assistant", "content": row["completion"]},
        ]});
        assert_eq!(chat.parse::<Value>().unwrap(), expected);
        let (steps, answer) = row["completion"]
            .as_str()
            .unwrap()
            .split_once("<answer>")
            .unwrap();
        let digits: String = answer.chars().filter(char::is_ascii_digit).collect();
        assert!(
            steps.starts_with('[') && answer.ends_with("</answer>") && row["solution"] == digits
        );
    }
}

#[test]
fn a_template_is_kept_in_the_manifest_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let made = "puzzles -n 1 --seed 1 --layout chat --drawing line --template-file t.txt";
    sandbox.write("t.txt", "- \"Löse\"\n{board}");
    let clean = sandbox.stdout(made);
    assert!(clean.contains(r#""content":"- \"Löse\"\n"#), "{clean}");
    let windows = "\u{feff}- \"Löse\"\r\n{board}\r\n";
    sandbox.write("t.txt", windows);
    assert_eq!(sandbox.stdout(made), clean);
    sandbox.write(
        "t.txt",
        Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes)),
    );
    sandbox.stdout(&format!("{made} -o chat.jsonl"));
    std::fs::remove_file(sandbox.path("t.txt")).unwrap();
    assert_eq!(sandbox.stdout("remake chat.jsonl -o -"), clean);
}

#[test]
fn options_that_would_do_nothing_or_not_load_are_refused() {
    let sandbox = Sandbox::new();
    for (options, cause) in [
        ("-n 1 --layout chat -o a.csv", "--columns prompt,completion"),
        ("-n 1 --layout chat --columns id", "its own columns"),
        ("-n 1 --layout chat --template hello", "needs {board}"),
        (
            "-n 1 --reasoning steps",
            "--reasoning need the column prompt",
        ),
        (
            "-n 1 --system Hi --columns prompt",
            "needs the column messages",
        ),
        (
            "-n 1 --layout chat --reasoning-tag think",
            "needs --reasoning",
        ),
        (
            "-n 1 --layout chat --reasoning steps --reasoning-tag <think>",
            "without brackets",
        ),
        (
            "-n 1 --layout chat --reasoning steps --reasoning-tag answer",
            "needs others",
        ),
        ("-n 1 --layout trl --reasoning steps", "has no completion"),
        ("-n 1 --layout verl -o a.csv", "jsonl or parquet"),
        (
            "-n 1 --columns messages -o a.npz",
            "npz can't hold messages",
        ),
        ("-n 1 --layout hf", "need a folder"),
        ("-n 1 --layout hf --format csv -o d", "Parquet"),
        ("--split a-b=1 --layout hf -o d", "call it a_b"),
        ("--split all=1 --layout hf -o d", "all"),
    ] {
        sandbox.refuses(&format!("puzzles {options}"), cause);
    }
    assert!(sandbox.files().is_empty());
}

#[cfg(feature = "parquet")]
#[test]
fn the_command_on_a_card_makes_the_folder_again() {
    let (sandbox, again) = (Sandbox::new(), Sandbox::new());
    let template = r#"--template "$(printf 'a `b` $HOME '"'c'"'\n```\n# {board}')""#;
    let options = "--split train=5,no=2 --rows-per-file 3 --layout hf --columns id,puzzle,prompt";
    let made = sandbox.shell(&format!("$0 puzzles {options} {template} -o FOLDER"));
    assert!(made.status.success(), "{made:?}");
    let card = sandbox.text("FOLDER/README.md");
    assert!(
        card.contains("  - split: \"no\"\n    path: \"no-*.parquet\"\n"),
        "{card}"
    );
    let code = card.split_once("\n````sh\nsudoku-bulk ").unwrap().1;
    again.shell(&format!("$0 {}", code.strip_suffix("````\n").unwrap()));
    sandbox.assert_same_files(&again);
    sandbox.stdout("verify FOLDER");
    sandbox.stdout("remake FOLDER --force");
    sandbox.stdout("audit FOLDER");
    sandbox.stdout("grids --split train=9,test=1 --shard 1/3 --seed 1 --layout hf -o shard");
    assert!(!sandbox.text("shard/README.md").contains("\"test\""));
}

fn first_line(text: &str) -> Value {
    text.lines().next().unwrap().parse().unwrap()
}

#[test]
fn trainers_get_the_prompt_as_messages_and_the_answer_beside_it() {
    let sandbox = Sandbox::new();
    let made = "puzzles -n 1 --start 7 --seed 1 --format jsonl";
    let row = first_line(&sandbox.stdout(&format!("{made} --columns prompt,puzzle,solution")));
    let asked = |options: &str| first_line(&sandbox.stdout(&format!("{made} --layout {options}")));
    let user = json!({"role": "user", "content": row["prompt"]});
    let (puzzle, solution) = (&row["puzzle"], &row["solution"]);
    assert_eq!(
        asked("trl"),
        json!({"prompt": [user], "puzzle": puzzle, "solution": solution})
    );
    let expected = json!({
        "data_source": "sudoku",
        "prompt": [{"role": "system", "content": "\"Think\""}, user],
        "ability": "logic",
        "reward_model": {"style": "rule", "ground_truth": puzzle},
        "extra_info": {"index": 7, "puzzle": puzzle, "solution": solution},
    });
    assert_eq!(asked("verl --system \"Think\""), expected);
}

#[test]
fn the_column_messages_is_the_chat_with_its_system_message_and_tags() {
    let sandbox = Sandbox::new();
    let made = "puzzles -n 3 --seed 1 --format jsonl --reasoning trace";
    let tagged = format!("{made} --system a\"b --reasoning-tag think");
    let chats = sandbox.stdout(&format!("{tagged} --layout chat"));
    assert_eq!(
        chats,
        sandbox.stdout(&format!("{tagged} --columns messages"))
    );
    let plain = first_line(&sandbox.stdout(&format!("{made} --columns prompt,completion")));
    let (trace, answer) = plain["completion"]
        .as_str()
        .unwrap()
        .split_once("\n\n")
        .unwrap();
    let expected = json!({"messages": [
        {"role": "system", "content": "a\"b"},
        {"role": "user", "content": plain["prompt"]},
        {"role": "assistant", "content": format!("<think>\n{trace}\n</think>\n\n{answer}")},
    ]});
    assert_eq!(first_line(&chats), expected);
    // Each copy gets its own reasoning inside the tags.
    sandbox.write("chats.jsonl", &chats);
    let copies = sandbox.stdout("augment chats.jsonl -k 1 --seed 2");
    assert_eq!(copies.matches("<think>\\nr").count(), 6);
}

#[test]
fn conversations_read_back_with_their_solutions() {
    let sandbox = Sandbox::new();
    let parquet = cfg!(feature = "parquet").then_some("parquet");
    for (size, rows) in [(4, 1500), (9, 5)] {
        let made = format!("puzzles -n {rows} --size {size} --seed 1 --force");
        sandbox.stdout(&format!("{made} --columns solution -o answers.txt"));
        for format in ["jsonl"].into_iter().chain(parquet) {
            for form in ["--layout trl", "--layout verl", "--columns messages"] {
                let name = format!("rows.{format}");
                sandbox.stdout(&format!("{made} {form} --system Hello -o {name}"));
                let report = |command: String| sandbox.stdout(&command).parse::<Value>().unwrap();
                let audit = report(format!("audit {name} --json"));
                assert_eq!(audit["passed"], true, "{form} {format}");
                let score = report(format!("score {name} answers.txt --json"));
                assert_eq!(score["solved"], rows, "{form} {format}");
            }
        }
    }
}

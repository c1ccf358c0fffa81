//! `--layout chat` and `--layout hf`. The Python tests open the latter with the real library.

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

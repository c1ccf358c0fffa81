//! Finds and runs the shell examples in Markdown.
//!
//! - In a `console` block, each `$ command` runs as it stands and must print the lines under it.
//!   A line `...` stands for any lines, and `…` for the rest of a line.
//! - In an `sh` block, each command of ours must succeed, with counts such as `10M` cut to `10`.
//! - A command that ends in `# exit status 1` must have that status, and likewise for 2.
//! - A block whose language is followed by a name, as in `rust solver.rs`, is saved as that file.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

#[derive(Debug, PartialEq)]
struct Example {
    command: String,
    status: i32,
    /// Standard output, if the example shows it.
    shown: Option<Vec<String>>,
}

/// Runs a page's examples in order, with `path` as `PATH`, and returns their number.
pub fn follow(page: &str, folder: &Path, path: &OsStr) -> Result<usize> {
    for (opening, text) in blocks(page) {
        if let Some((_, name)) = opening.split_once(' ') {
            fs::write(folder.join(name), text)?;
        }
    }
    let examples = find(page);
    for example in &examples {
        let output = Command::new("bash")
            .args(["-o", "pipefail", "-c", &example.command])
            .env("PATH", path)
            .current_dir(folder)
            .output()?;
        let stdout = String::from_utf8_lossy(&output.stdout);
        let stderr = String::from_utf8_lossy(&output.stderr);
        let transcript = format!("\n$ {}\n{stdout}{stderr}", example.command);
        let status = output.status;
        ensure!(
            status.code() == Some(example.status),
            "{status}{transcript}"
        );
        if let Some(shown) = &example.shown {
            let printed = Vec::from_iter(stdout.lines());
            ensure!(
                matches(shown, &printed),
                "the page shows {shown:#?}{transcript}"
            );
        }
    }
    Ok(examples.len())
}

/// Each block of code: what follows its opening mark, and its text.
pub fn blocks(markdown: &str) -> impl Iterator<Item = (&str, &str)> {
    let blocks = markdown.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.split_once('\n'))
}

fn find(markdown: &str) -> Vec<Example> {
    let mut examples: Vec<Example> = Vec::new();
    let mut language = None;
    for line in markdown.replace("\\\n", " ").lines() {
        match (language, line.strip_prefix("```"), line.strip_prefix("$ ")) {
            (None, Some(name), _) => language = Some(name),
            (Some(_), Some(_), _) => language = None,
            (Some("console"), _, Some(command)) => {
                examples.push(example(command, Some(Vec::new())))
            }
            (Some("console"), _, None) => {
                let shown = examples.last_mut().and_then(|last| last.shown.as_mut());
                shown
                    .expect("a console block starts with `$ `")
                    .push(line.to_owned());
            }
            (Some("sh"), ..)
                if installed(line).starts_with("sudoku") && !line.starts_with("sudoku-dask") =>
            {
                examples.push(example(&shrunk(line), None));
            }
            _ => {}
        }
    }
    examples
}

fn example(command: &str, shown: Option<Vec<String>>) -> Example {
    Example {
        command: installed(command),
        status: command
            .rsplit_once("# exit status ")
            .map_or(0, |(_, status)| status.parse().unwrap()),
        shown,
    }
}

/// The command with the built programs in place of `cargo run`.
fn installed(command: &str) -> String {
    command
        .replace("cargo run --release -p sudoku-bulk --", "sudoku-bulk")
        .replace("cargo run --release -p sudoku-cli --", "sudoku")
}

/// Cuts `10M` to `10`, and `900k` to `90`.
fn shrunk(command: &str) -> String {
    let shrink = |piece: &str| {
        let word = piece.trim_end_matches([' ', '=', ',']);
        match word.strip_suffix(['k', 'M', 'G']).map(str::parse::<u32>) {
            Some(Ok(count @ ..100)) => format!("{count}{}", &piece[word.len()..]),
            Some(Ok(count)) => format!("{}{}", count / 10, &piece[word.len()..]),
            _ => piece.to_owned(),
        }
    };
    command
        .split_inclusive([' ', '=', ','])
        .map(shrink)
        .collect()
}

fn matches(shown: &[String], printed: &[&str]) -> bool {
    match (shown, printed) {
        ([], _) => printed.is_empty(),
        ([gap, rest @ ..], _) if gap == "..." => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        (_, []) => false,
        ([pattern, shown @ ..], [line, printed @ ..]) => {
            let same = match pattern.strip_suffix('…') {
                Some(start) => line.starts_with(start),
                None => line.trim_end() == pattern.trim_end(),
            };
            same && matches(shown, printed)
        }
    }
}

#[test]
fn both_kinds_of_block_are_found() {
    let markdown = "sudoku in prose
```sh
cargo test --workspace
cargo run --release -p sudoku-bulk -- grids --split a=900k,b=5M \\
-o 1k.d
```
```console
$ sudoku solve # exit status 1
none
```";
    let expected = [
        example("sudoku-bulk grids --split a=90,b=5  -o 1k.d", None),
        Example {
            command: "sudoku solve # exit status 1".into(),
            status: 1,
            shown: Some(vec!["none".into()]),
        },
    ];
    assert_eq!(find(markdown), expected);
}

#[test]
fn only_marked_places_may_differ() {
    let shown = ["id,grid", "0,12…", "...", "end"].map(String::from);
    assert!(matches(&shown, &["id,grid", "0,123", "end"]));
    assert!(matches(&shown, &["id,grid", "0,124", "1,", "2,", "end"]));
    assert!(!matches(&shown, &["id,grid", "0,133", "end"]));
    assert!(!matches(&shown, &["id,grid", "0,123", "end", "more"]));
    assert!(!matches(&shown, &["id,grid", "0,123"]));
}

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

/// A command, and its standard output if the page shows it.
type Example = (String, Option<Vec<String>>);

/// Runs a page's examples in order, with `path` as `PATH`, and returns their number.
pub fn follow(page: &str, folder: &Path, path: &OsStr) -> Result<usize> {
    for (opening, text) in blocks(page) {
        if let Some((_, name)) = opening.split_once(' ') {
            fs::write(folder.join(name), text)?;
        }
    }
    let examples = find(page);
    for (command, shown) in &examples {
        let mut bash = Command::new("bash");
        bash.args(["-o", "pipefail", "-c", command]);
        let output = bash.env("PATH", path).current_dir(folder).output()?;
        let [stdout, stderr] =
            [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
        let (status, transcript) = (output.status, format!("\n$ {command}\n{stdout}{stderr}"));
        let expected = command.rsplit_once("# exit status ");
        let expected = expected.map_or(Ok(0), |(_, status)| status.parse())?;
        ensure!(status.code() == Some(expected), "{status}{transcript}");
        if let Some(shown) = shown {
            let is_same = matches(shown, &Vec::from_iter(stdout.lines()));
            ensure!(is_same, "the page shows {shown:#?}{transcript}");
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
    let is_ours = |line: &str| line.starts_with("sudoku") && !line.starts_with("sudoku-dask");
    for (language, text) in blocks(&markdown.replace("\\\n", " ")) {
        for line in text.lines() {
            match (language, line.strip_prefix("$ ")) {
                ("console", Some(command)) => examples.push((installed(command), Some(Vec::new()))),
                ("console", None) => match examples.last_mut() {
                    Some((_, Some(shown))) => shown.push(line.to_owned()),
                    _ => panic!("a console block starts with `$ `"),
                },
                ("sh", _) if is_ours(&installed(line)) => {
                    examples.push((shrunk(&installed(line)), None))
                }
                _ => {}
            }
        }
    }
    examples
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
    String::from_iter(command.split_inclusive([' ', '=', ',']).map(shrink))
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

#[cfg(test)]
mod tests {
    use super::*;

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
            ("sudoku-bulk grids --split a=90,b=5  -o 1k.d".into(), None),
            (
                "sudoku solve # exit status 1".into(),
                Some(vec!["none".into()]),
            ),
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
}

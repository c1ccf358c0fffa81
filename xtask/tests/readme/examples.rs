//! Finds the examples in Markdown.
//!
//! - In a `console` block, each `$ command` runs as it stands and must print the lines under it.
//!   A line `...` stands for any lines, and `…` for the rest of a line.
//! - In an `sh` block, each command of ours must succeed, with counts such as `10M` cut to `10`.
//! - A command that ends in `# exit status 1` must have that status, and likewise for 2.
//! - A block whose language is followed by a name, as in `rust solver.rs`, is saved as that file.

#[derive(Debug, PartialEq)]
pub struct Example {
    pub command: String,
    pub status: i32,
    /// Standard output, if the example shows it.
    pub shown: Option<Vec<String>>,
}

pub fn find(markdown: &str) -> Vec<Example> {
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

/// The names and texts of the blocks that are files.
pub fn files(markdown: &str) -> impl Iterator<Item = (&str, &str)> {
    markdown
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| {
            let (opening, text) = block.split_once('\n')?;
            Some((opening.split_once(' ')?.1, text))
        })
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

pub fn matches(shown: &[String], printed: &[&str]) -> bool {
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

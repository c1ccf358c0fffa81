//! Runs the shell examples of the README and of each guide, in order, in an empty folder for each.
//!
//! They use the programs that `cargo test --workspace` has just built. After a narrower command,
//! run `cargo build` first.
#![cfg(unix)]

mod examples;

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

#[test]
fn the_readmes_examples_do_what_it_shows() {
    follow(include_str!("../../../README.md"));
}

#[test]
fn the_guides_examples_do_what_they_show() {
    let guides = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("docs/guides");
    for guide in fs::read_dir(guides).unwrap() {
        follow(&fs::read_to_string(guide.unwrap().path()).unwrap());
    }
}

fn follow(page: &str) {
    let programs = Path::new(env!("CARGO_BIN_EXE_xtask")).with_file_name("");
    for name in ["sudoku", "sudoku-bulk"] {
        assert!(
            programs.join(name).exists(),
            "{name} is not built: run `cargo test --workspace`"
        );
    }
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let folder = tempfile::tempdir().unwrap();

    for (name, text) in examples::files(page) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let examples = examples::find(page);
    assert!(!examples.is_empty());
    for example in examples {
        let output = Command::new("bash")
            .args(["-o", "pipefail", "-c", &example.command])
            .env("PATH", &path)
            .current_dir(&folder)
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let stdout = String::from_utf8_lossy(&output.stdout);
        let stderr = String::from_utf8_lossy(&output.stderr);
        let transcript = format!("\n$ {}\n{stdout}{stderr}", example.command);
        assert_eq!(output.status.code(), Some(example.status), "{transcript}");
        if let Some(shown) = &example.shown {
            let printed: Vec<&str> = stdout.lines().collect();
            assert!(
                examples::matches(shown, &printed),
                "the page shows {shown:#?}{transcript}"
            );
        }
    }
}

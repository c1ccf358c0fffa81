//! Runs the shell examples of the README and of each guide, in order, in an empty folder for each.
//!
//! They use the programs that `cargo test --workspace` has just built. After a narrower command,
//! run `cargo build` first.
#![cfg(unix)]

use std::path::Path;
use std::{env, fs};

#[test]
fn the_readmes_examples_do_what_it_shows() {
    follow(include_str!("../../README.md"));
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
    let followed = xtask::examples::follow(page, folder.path(), path.as_ref());
    assert_ne!(followed.unwrap(), 0);
}

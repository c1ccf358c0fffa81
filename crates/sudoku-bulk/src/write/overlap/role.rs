//! What the names of files and folders say that their rows are for.

use std::path::{self, Path};

use itertools::Itertools;
use sudoku_support::words::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Train,
    Val,
    Test,
}

impl Role {
    /// Its name in `--only`.
    pub(super) fn split(self) -> &'static str {
        ["train", "val", "test"][self as usize]
    }

    /// Looser than the rule for the names of splits, since it moves no row.
    fn of_word(word: &str) -> Option<Self> {
        let starts = |starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
        match word {
            _ if starts(&["train", "pretrain"]) => Some(Self::Train),
            _ if starts(&["test", "holdout", "heldout"]) || word == "held" => Some(Self::Test),
            _ if starts(&["valid", "eval"]) => Some(Self::Val),
            "val" | "valset" | "dev" | "devset" => Some(Self::Val),
            _ => None,
        }
    }

    /// The role that a path shows, unless it shows none or several.
    pub(super) fn of(path: &Path) -> Option<Self> {
        let words = words(&path.to_string_lossy());
        (words.iter().filter_map(|word| Self::of_word(word)))
            .all_equal_value()
            .ok()
    }
}

/// The roles of two paths, if they differ. The folders that hold both say nothing.
pub(super) fn of_both(one: &Path, other: &Path) -> Option<[Role; 2]> {
    let [one, other] = [one, other].map(plain);
    let common = one.ancestors().find(|folder| other.starts_with(folder))?;
    let [one, other] = [&one, &other].map(|path| Role::of(path.strip_prefix(common).ok()?));
    Some([one?, other?]).filter(|[one, other]| one != other)
}

/// From the root, and without `..`.
fn plain(path: &Path) -> path::PathBuf {
    let mut plain = path::PathBuf::new();
    for part in path::absolute(path).unwrap_or_default().components() {
        match part {
            path::Component::ParentDir => _ = plain.pop(),
            part => plain.push(part),
        }
    }
    plain
}

#[test]
fn only_the_names_that_differ_count() {
    let roles = |one: &str, other: &str| of_both(one.as_ref(), other.as_ref());
    for (one, other) in [
        ("train.csv", "test.csv"),
        ("Training-set/a.csv", "Training-set/../hardTest/a.csv"),
        ("tests/a/train2.csv", "tests/b/held_out.csv"),
    ] {
        assert_eq!(roles(one, other), Some([Role::Train, Role::Test]));
    }
    assert_eq!(roles("dev.csv", "test.csv"), Some([Role::Val, Role::Test]));
    for other in [
        "latest.csv",
        "train.parquet",
        "values.csv",
        "test/train.csv",
    ] {
        assert_eq!(roles("train.csv", other), None, "{other}");
    }
}

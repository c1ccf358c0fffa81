//! The rules of ARCHITECTURE.md that the compiler doesn't enforce.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

fn crates() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("crates")
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let found = fs::read_dir(folder).into_iter().flatten();
    found.map(|entry| entry.unwrap().path())
}

/// The text of a module with its children, less tests and comments.
fn code(path: &Path) -> String {
    if path.file_stem().is_some_and(|name| name == "tests") {
        return String::new();
    } else if path.is_dir() {
        return entries(path).map(|inner| code(&inner)).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.split("mod tests {").next().unwrap().lines();
    lines
        .filter(|line| !line.trim().starts_with("//"))
        .collect()
}

/// The first names of the paths that follow `prefix`, alone or in braces.
fn imported(code: &str, prefix: &str) -> BTreeSet<String> {
    let name = |path: &str| {
        let mut words = path
            .trim()
            .split(|c: char| !c.is_alphanumeric() && c != '_');
        words.next().unwrap().to_owned()
    };
    let names = |rest: &str| match rest.strip_prefix('{') {
        Some(list) => list
            .split(';')
            .next()
            .unwrap()
            .split(',')
            .map(name)
            .collect(),
        None => vec![name(rest)],
    };
    code.split(prefix).skip(1).flat_map(names).collect()
}

/// The module behind each name that the root of `folder` re-exports.
fn re_exports(folder: &Path) -> BTreeMap<String, String> {
    let root = fs::read_to_string(folder.join("lib.rs")).unwrap_or_default();
    let mut homes = BTreeMap::new();
    for statement in root.split("\npub use ").skip(1) {
        let statement = statement.split(';').next().unwrap();
        let module = statement.split("::").next().unwrap();
        let names = imported(statement, &format!("{module}::"));
        homes.extend(names.into_iter().map(|name| (name, module.to_owned())));
    }
    homes
}

/// The pairs of modules in `folder`, or further down, that name each other.
fn mutual_imports(folder: &Path, prefix: &str) -> Vec<String> {
    let mut imports = BTreeMap::new();
    let (mut pairs, homes) = (Vec::new(), re_exports(folder));
    for path in entries(folder) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let home = |name| homes.get(&name).cloned().unwrap_or(name);
        let mut others = BTreeSet::from_iter(imported(&code(&path), prefix).into_iter().map(home));
        if path.is_dir() {
            pairs.extend(mutual_imports(&path, &format!("{prefix}{name}::")));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            others.extend(imported(&code(&path), "super::"));
        }
        imports.insert(name, others);
    }
    for (a, others) in &imports {
        let imports_back = |b: &&String| a < *b && imports.get(*b).is_some_and(|b| b.contains(a));
        let pair = |b| format!("{}: {a} and {b}", folder.display());
        pairs.extend(others.iter().filter(imports_back).map(pair));
    }
    pairs
}

#[test]
fn no_two_modules_import_each_other() {
    let pairs = entries(&crates()).flat_map(|path| mutual_imports(&path.join("src"), "crate::"));
    assert_eq!(Vec::from_iter(pairs), [""; 0]);
}

#[test]
fn a_mutual_import_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.rs"), "use crate::{b::B, c};").unwrap();
    fs::write(folder.path().join("b.rs"), "use crate::A;").unwrap();
    fs::write(folder.path().join("lib.rs"), "mod a;\npub use a::{A, Z};").unwrap();
    fs::write(folder.path().join("c.rs"), "// crate::a").unwrap();
    let pairs = mutual_imports(folder.path(), "crate::");
    assert!(matches!(&pairs[..], [pair] if pair.ends_with("a and b")));
}

#[test]
fn libraries_know_no_command_line_terminal_or_files() {
    for name in ["support", "dataset", "judge"] {
        let folder = crates().join(format!("sudoku-{name}"));
        let text = code(&folder.join("src")) + &code(&folder.join("Cargo.toml"));
        for word in [
            "clap",
            "indicatif",
            "sudoku-program",
            "std::fs",
            "stdout",
            "stderr",
            "println!",
        ] {
            assert!(!text.contains(word), "sudoku-{name} has {word}");
        }
    }
}

#[test]
fn python_stands_on_the_libraries_but_for_its_scripts() {
    let folder = crates().join("sudoku-py");
    let files = entries(&folder.join("src")).filter(|path| !path.ends_with("programs.rs"));
    let text = String::from_iter(files.map(|path| code(&path))) + &code(&folder.join("Cargo.toml"));
    for word in ["clap", "sudoku-program", "sudoku_bulk::", "sudoku_cli::"] {
        assert!(!text.contains(word), "sudoku-py has {word}");
    }
}

/// Their messages reach Python too, so they name an option through `spelling`.
#[test]
fn libraries_name_no_flag_in_a_message() {
    let table = code(&crates().join("sudoku-dataset/src/options/table.rs"));
    for name in ["dataset", "read", "judge", "py", "wasm"] {
        let text = code(&crates().join(format!("sudoku-{name}/src"))).replace(&table, "");
        let mut after_hyphens = text.split(" --").skip(1);
        let flag = after_hyphens.find(|rest| rest.starts_with(char::is_alphabetic));
        assert_eq!(flag.and_then(|rest| rest.split(' ').next()), None, "{name}");
    }
}

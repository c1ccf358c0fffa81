//! manual.md: the examples of a release's manual, each page's under a line `% PAGE`.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use xtask::examples::{blocks, follow};

use super::sandbox::Sandbox;
use crate::shell::{self, root};

/// `line` names a page of `source`. After a colon, it may make the files that the page presumes.
pub fn record(source: &Path, line: &str) -> Result<String> {
    let (name, setup) = line.split_once(": ").unwrap_or((line, ""));
    let mut page = format!("% {name}\n");
    if !setup.is_empty() {
        page += &format!("```console\n$ {setup}\n```\n");
    }
    for (opening, text) in blocks(&fs::read_to_string(source.join(name))?) {
        // PyTorch is too heavy to ask for, and the cluster that a page names doesn't exist.
        if opening != "text" && !text.contains("import DataLoader") && !text.contains("tcp://") {
            page += &format!("```{opening}\n{text}```\n");
        }
    }
    Ok(page)
}

/// The Rust examples, as tests for the release's api.rs to include.
pub fn rust_tests(manual: &str) -> String {
    let test = |(number, (_, text)): (usize, (_, &str))| {
        let body = text.replace("\n# Ok", "\nOk");
        let end = match () {
            () if body.contains("fn main()") => "main()\n",
            () if body.contains("\nOk") => "",
            () => "Ok::<(), ()>(())\n",
        };
        format!(
            "#[test]\nfn example_{number}() {{\nlet example = || {{\n{body}{end}}};\nexample().unwrap();\n}}\n"
        )
    };
    let examples = blocks(manual).filter(|(opening, _)| *opening == "rust");
    examples.enumerate().map(test).collect()
}

/// Runs a page's shell examples, and then those in Python.
pub fn check(sandbox: &Sandbox, page: &str) -> Result<()> {
    let check = || {
        follow(page, &sandbox.folder, &sandbox.path)?;
        for (language, runner) in [("python", &[][..]), ("pycon", &["-m", "doctest"])] {
            let ours = blocks(page).filter(|(opening, _)| opening.starts_with(language));
            let script = String::from_iter(ours.map(|(_, text)| format!("{text}\n")));
            if !script.is_empty() {
                fs::write(sandbox.folder.join("examples.txt"), script)?;
                shell::output(python(sandbox)?.args(runner).arg("examples.txt"))?;
            }
        }
        anyhow::Ok(())
    };
    check().with_context(|| page.lines().next().unwrap_or_default().to_owned())
}

/// `$SUDOKU_PYTHON` or `python3`, with the working tree's two packages before any installed ones.
pub fn python(sandbox: &Sandbox) -> Result<Command> {
    let packages = [
        sandbox.folder.with_file_name("python"),
        root().join("python"),
    ];
    let mut python = Command::new(env::var_os("SUDOKU_PYTHON").unwrap_or_else(|| "python3".into()));
    python
        .current_dir(&sandbox.folder)
        .env("PATH", &sandbox.path)
        .env("PYTHONPATH", env::join_paths(packages)?)
        .env("HF_HOME", sandbox.folder.join("cache"))
        .env("HF_HUB_OFFLINE", "1");
    Ok(python)
}

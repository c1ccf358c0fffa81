//! `cargo xtask gate` checks the working tree against what `cargo xtask record` has kept of each
//! release, in xtask/releases. See docs/contributing.md.

mod manual;
mod matrix;
mod outputs;
mod sandbox;
mod stored;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

use crate::shell::{self, Check, root};
use matrix::Line;
use sandbox::Sandbox;

/// Oldest first. Only the last one's manual and names are held.
const RELEASES: [&str; 2] = ["14a8f89", "ecff061"];

/// The releases that a check is made of, and the check, which counts what has passed.
type Run = (&'static [&'static str], fn(&Release) -> Result<usize>);

#[rustfmt::skip]
const CHECKS: &[Check<Run>] = &[
    ("outputs", "commands give the released rows, reports and status",     (&RELEASES, check_outputs)),
    ("stored",  "datasets verify, remake and resume to their bytes",       (&RELEASES, check_stored)),
    ("manual",  "pages' examples in the shell and in Python work",         (&[RELEASES[1]], check_manual)),
    ("api",     "languages have their documented names; saved games open", (&[RELEASES[1]], check_api)),
];

/// A check that fails doesn't stop the others.
pub fn run(names: &[OsString]) -> Result<ExitCode> {
    let checks = shell::select(CHECKS, names)?;
    shell::run(&mut cargo("build --lib --bin sudoku --bin sudoku-bulk"))?;
    let mut status = ExitCode::SUCCESS;
    for (check, proves, (releases, run)) in checks {
        for name in releases {
            let started = Instant::now();
            match run(&Release::new(name, &root().join("target/debug"), check)?) {
                Ok(count) => {
                    let seconds = started.elapsed().as_secs();
                    println!("== {check} of {name}: {count} {proves} ({seconds} s)");
                }
                Err(error) => {
                    println!("== {check} of {name} FAILED: {error:#}");
                    status = ExitCode::FAILURE;
                }
            }
        }
    }
    Ok(status)
}

/// Naming a test selects the features of `cargo test --workspace`, so that its build is reused.
fn cargo(arguments: &str) -> Command {
    let options = "--quiet --workspace --test released --target-dir target";
    let mut cargo = shell::cargo(&format!("{arguments} {options}"));
    cargo.current_dir(root());
    cargo
}

fn check_outputs(release: &Release) -> Result<usize> {
    let lines = release.upgraded("outputs.tsv")?;
    Ok(release.each(lines.lines(), outputs::check)?.len())
}

fn check_stored(release: &Release) -> Result<usize> {
    let lines = fs::read_to_string(release.kept.join("stored.jsonl"))?;
    Ok(release.each(lines.lines(), stored::check)?.len())
}

fn check_manual(release: &Release) -> Result<usize> {
    release.add_python_package()?;
    let pages = format!("\n{}", release.upgraded("manual.md")?);
    let pages = pages.split("\n% ").skip(1);
    Ok(release.each(pages, manual::check)?.len())
}

fn check_api(release: &Release) -> Result<usize> {
    release.add_python_package()?;
    let script = release.upgraded("api.py")?;
    let done = release.each(["Rust", "Python"], |sandbox, language| match language {
        "Rust" => shell::output(&mut cargo("test")),
        _ => shell::output(manual::python(sandbox)?.args(["-c", &script])),
    });
    Ok(done?.len())
}

/// Runs a release's matrix with its own programs, and keeps what they give.
pub fn record(arguments: &[OsString]) -> Result<ExitCode> {
    let [name, source, programs] = arguments else {
        bail!("usage: cargo xtask record RELEASE CHECKOUT FOLDER_OF_PROGRAMS");
    };
    let source = fs::canonicalize(source)?;
    let release = Release::new(&name.to_string_lossy(), programs.as_ref(), "record")?;
    let matrix = fs::read_to_string(release.kept.join("matrix.txt"))?;
    let lines = matrix::lines(&matrix);
    let under = |words: &'static [&str]| {
        let is_under = |line: &&Line| words.iter().any(|word| line.heading.contains(word));
        lines.iter().filter(is_under)
    };

    let inputs = release.sandbox("in")?;
    let places = format!("SOURCE={source:?} KEPT={:?}", release.kept);
    for Line { command, .. } in under(&["inputs"]) {
        let done = inputs.run(&format!("{places}; {command}"), 0);
        done.with_context(|| command.clone())?;
    }
    let kept_inputs = shell::empty_folder(release.kept.join("in"))?;
    sandbox::write(&kept_inputs, &inputs.files()?)?;

    let keep = |file, words, record: &(dyn Fn(&Sandbox, &Line) -> Result<String> + Sync)| {
        let text = release.each(under(words), |sandbox, line| {
            record(sandbox, line).with_context(|| line.command.clone())
        })?;
        if !text.is_empty() {
            fs::write(release.kept.join(file), text.concat())?;
        }
        anyhow::Ok(text.concat())
    };
    let outputs = &["rows", "report", "status"];
    keep("outputs.tsv", outputs, &outputs::record)?;
    keep("stored.jsonl", &["stored"], &stored::record)?;
    let pages = keep("manual.md", &["manual"], &|_, line| {
        manual::record(&source, &line.command)
    })?;
    if !pages.is_empty() {
        fs::write(release.kept.join("examples.rs"), manual::rust_tests(&pages))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// What is kept of a release, and a place to try it with some programs.
struct Release {
    kept: PathBuf,
    programs: PathBuf,
    scratch: PathBuf,
}

impl Release {
    fn new(name: &str, programs: &Path, task: &str) -> Result<Self> {
        // Or else others on `PATH` would stand in.
        for program in ["sudoku", "sudoku-bulk"].map(|name| programs.join(name)) {
            ensure!(program.is_file(), "there is no {}", program.display());
        }
        let release = Self {
            kept: root().join("xtask/releases").join(name),
            programs: programs.canonicalize()?,
            scratch: shell::empty_folder(root().join(format!("target/gate/{name}-{task}")))?,
        };
        if release.kept.join("in").exists() {
            let inputs = sandbox::read(&release.kept.join("in"))?;
            sandbox::write(&release.scratch.join("in"), &inputs)?;
        }
        Ok(release)
    }

    /// A kept file, after the upgrade steps that users are asked to take.
    fn upgraded(&self, file: &str) -> Result<String> {
        let mut sed = Command::new("sed");
        sed.args(["-E", "-f", "../upgrades.sed", file]);
        sed.current_dir(&self.kept);
        Ok(String::from_utf8(shell::output(&mut sed)?)?)
    }

    fn add_python_package(&self) -> Result<()> {
        let mut files = sandbox::read(&root().join("crates/sudoku-py/python"))?;
        let name = format!("{DLL_PREFIX}sudoku_py{DLL_SUFFIX}");
        let library = fs::read(self.programs.join(name))?;
        files.insert("sudoku_bulk/_native.abi3.so".into(), library);
        sandbox::write(&self.scratch.join("python"), &files)
    }

    fn sandbox(&self, name: &str) -> Result<Sandbox> {
        Ok(Sandbox {
            folder: shell::empty_folder(self.scratch.join(name))?,
            path: shell::path_with(&self.programs)?,
        })
    }

    /// Works on each item in a folder of its own, which stays only if that fails.
    fn each<T: Send, R: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(&Sandbox, T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let attempt = |(index, item): (usize, T)| {
            let sandbox = self.sandbox(&(index + 1).to_string())?;
            let report = |error: &_| println!("{}\n  {error:#}", sandbox.folder.display());
            let result = work(&sandbox, item).inspect_err(report)?;
            fs::remove_dir_all(&sandbox.folder)?;
            anyhow::Ok(result)
        };
        let items = Vec::from_iter(items).into_par_iter().with_max_len(1);
        let results: Vec<_> = items.enumerate().map(attempt).collect();
        let failures = results.iter().filter(|result| result.is_err()).count();
        ensure!(failures == 0, "{failures} of {}", results.len());
        results.into_iter().collect()
    }
}

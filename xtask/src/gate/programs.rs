//! The checks that run the commands of the matrix with a release's programs and with today's.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::matrix::section;
use super::outcome::{
    Files, Outcome, read_files, same_files, same_output, same_report, same_status,
};
use crate::release::{self, Release};
use crate::shell;

pub fn bytes(release: &Release) -> Result<()> {
    let (released, today) = sides(release)?;
    let inputs = shell::empty_folder(released.folder.with_file_name("in"))?;
    for command in section("inputs") {
        let mut bash = released.bash(&command)?;
        shell::run(bash.current_dir(&inputs).env("CRATES", release.crates()?))?;
    }
    let compare = |name, status, same: fn(&Outcome, &Outcome) -> Result<()>| {
        each(name, |command| {
            let was = released.expect(command, status)?;
            same(&was, &today.run(command, &Files::new())?)
        })
    };
    let failures = compare("outputs", 0, same_output)
        + compare("datasets", 0, same_output)
        + compare("shortfalls", 1, same_output)
        + compare("clean reports", 0, same_report)
        + compare("failing reports", 1, same_report)
        + compare("prose", 0, same_status)
        + compare("failing prose", 1, same_status)
        + compare("refusals", 2, same_status);
    none_failed(failures)
}

pub fn manifests(release: &Release) -> Result<()> {
    let (released, today) = sides(release)?;
    let check = |command: &str| {
        let whole = released.expect(command, 0)?;
        let mut manifests = whole.files.clone();
        manifests.retain(|path, _| path.to_string_lossy().ends_with("manifest.json"));
        let manifest = manifests.keys().next().context("no manifest")?.display();
        for (verb, files) in [("verify", &whole.files), ("remake", &manifests)] {
            let after = today.run(&format!("sudoku-bulk {verb} {manifest}"), files)?;
            same_files(&whole, &after).context(verb)?;
        }
        Ok(())
    };
    none_failed(each("datasets", check) + each("remade only", check))
}

pub fn resume(release: &Release) -> Result<()> {
    let (released, today) = sides(release)?;
    none_failed(each("killed", |command| {
        let whole = released.expect(command, 0)?;
        // The system kills the run three quarters of the way through its largest file.
        let kib = whole.files.values().map(Vec::len).max().unwrap_or(0) * 3 / 4 / 1024;
        let doomed = format!("ulimit -c 0 -f {kib}; exec {command} --threads 1");
        let mut killed = released.run(&doomed, &Files::new())?;
        ensure!(killed.status.is_none(), "the release wasn't killed");
        let command = format!("{command} --resume");
        same_files(&whole, &today.run(&command, &killed.files)?)?;

        // Starting again gives the same bytes too, but would wipe out a mark in the saved rows.
        let marked = mark_saved_rows(&mut killed.files)?;
        ensure!(!marked.is_empty(), "the release saved nothing");
        let resumed = today.run(&command, &killed.files)?.files;
        for (path, saved) in marked {
            let is_kept = resumed
                .get(&path)
                .is_some_and(|file| file.starts_with(&saved));
            ensure!(is_kept, "{} was started again", path.display());
        }
        Ok(())
    }))
}

/// Changes the last byte that the journal vouches for in each file, and the journal to match.
/// Returns the saved part of each, under the name that it will have.
fn mark_saved_rows(files: &mut Files) -> Result<Files> {
    let is_journal = |path: &&PathBuf| path.extension() == Some("resume".as_ref());
    let journal = files.keys().find(is_journal).context("no journal")?.clone();
    let mut text = String::from_utf8(files[&journal].clone())?;
    let mut marked = Files::new();
    for line in text
        .clone()
        .lines()
        .skip(1)
        .collect::<Vec<_>>()
        .iter()
        .rev()
    {
        let entry: Value = serde_json::from_str(line)?;
        let field = |key| entry[key].as_str().context("an unknown journal");
        let (name, length) = (
            field("path")?,
            entry["bytes"].as_u64().unwrap_or(0) as usize,
        );
        let path = journal.with_file_name(name);
        if length == 0 || marked.contains_key(&path) {
            continue;
        }
        let partial = journal.with_file_name(format!("{name}.partial"));
        let stored = if files.contains_key(&path) {
            &path
        } else {
            &partial
        };
        let saved = &mut files.get_mut(stored).context("a lost file")?[..length];
        saved[length - 1] ^= 1;
        let hash = Sha256::digest(&saved).into_iter();
        let hash: String = hash.map(|byte| format!("{byte:02x}")).collect();
        text = text.replace(field("sha256")?, &hash);
        marked.insert(path, saved.to_vec());
    }
    files.insert(journal, text.into());
    Ok(marked)
}

/// Checks each command of a section, and reports and counts those that fail.
fn each(name: &str, check: impl Fn(&str) -> Result<()>) -> usize {
    let commands = section(name);
    let failures = commands
        .iter()
        .filter_map(|command| Some((command, check(command).err()?)))
        .map(|(command, error)| println!("$ {command}\n  {error:#}"))
        .count();
    println!(
        "{name}: {} of {} pass",
        commands.len() - failures,
        commands.len()
    );
    failures
}

fn none_failed(failures: usize) -> Result<()> {
    ensure!(failures == 0, "{failures} commands");
    Ok(())
}

/// One version's programs, and the folder that they work in.
struct Side {
    programs: PathBuf,
    folder: PathBuf,
}

fn sides(release: &Release) -> Result<(Side, Side)> {
    let side = |programs, name| Side {
        programs,
        folder: release.folder().join("runs").join(name),
    };
    Ok((
        side(release.programs()?, "released"),
        side(release::todays_programs()?, "today"),
    ))
}

impl Side {
    fn bash(&self, command: &str) -> Result<Command> {
        let mut bash = Command::new("bash");
        bash.args(["-euo", "pipefail", "-c", command])
            .env("PATH", shell::path_with(&self.programs)?);
        Ok(bash)
    }

    /// Runs a command in a folder that holds only `files`.
    fn run(&self, command: &str, files: &Files) -> Result<Outcome> {
        let folder = shell::empty_folder(self.folder.clone())?;
        for (path, bytes) in files {
            fs::create_dir_all(folder.join(path).with_file_name(""))?;
            fs::write(folder.join(path), bytes)?;
        }
        let output = self.bash(command)?.current_dir(&folder).output()?;
        Ok(Outcome {
            status: output.status.code(),
            stdout: output.stdout,
            stderr: String::from_utf8_lossy(&output.stderr).into(),
            files: read_files(&folder)?,
        })
    }

    /// Without a known status, a mistyped command would pass by failing on both sides.
    fn expect(&self, command: &str, status: i32) -> Result<Outcome> {
        let outcome = self.run(command, &Files::new())?;
        let (found, stderr) = (outcome.status, outcome.stderr.trim());
        ensure!(
            found == Some(status),
            "the matrix expects status {status} of the release, not {found:?}: {stderr}"
        );
        Ok(outcome)
    }
}

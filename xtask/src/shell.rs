//! Running other programs.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// The top of the working tree.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")
}

/// Makes a folder, or empties it.
pub fn empty_folder(folder: PathBuf) -> Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// `PATH`, with `folder` first.
pub fn path_with(folder: &Path) -> Result<OsString> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = [folder.into()].into_iter().chain(env::split_paths(&path));
    Ok(env::join_paths(folders)?)
}

/// The Cargo that started us, with the words of `arguments`.
pub fn cargo(arguments: &str) -> Command {
    cargo_at(
        &env::var_os("CARGO").unwrap_or_else(|| "cargo".into()),
        arguments,
    )
}

/// Any other Cargo.
pub fn cargo_at(program: &OsStr, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace());
    // `cargo run` describes this package in the environment. Build scripts that watch those
    // variables would run again, and rebuild everything above them.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

/// Runs a program that must succeed.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_run(command))?;
    ensure!(status.success(), "failed: {command:?}");
    Ok(())
}

/// The standard output of a program that must succeed.
pub fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output().with_context(|| cannot_run(command))?;
    let said = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{said}");
    Ok(output.stdout)
}

fn cannot_run(command: &Command) -> String {
    format!("cannot run {:?}", command.get_program())
}

/// A check's name, what it proves, and what runs it.
pub type Check<Run> = (&'static str, &'static str, Run);

/// The checks that are named, or else all.
pub fn select<Run: Copy>(all: &[Check<Run>], names: &[OsString]) -> Result<Vec<Check<Run>>> {
    let known = Vec::from_iter(all.iter().map(|check| check.0)).join(", ");
    let is_named = |check: &Check<Run>| names.is_empty() || names.contains(&check.0.into());
    let checks = Vec::from_iter(all.iter().copied().filter(is_named));
    ensure!(checks.len() >= names.len(), "the checks are {known}");
    Ok(checks)
}

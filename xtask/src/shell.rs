//! Running other programs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus};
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

/// The full path of a folder that must hold both programs, or others on `PATH` would stand in.
pub fn programs_in(folder: &Path) -> Result<PathBuf> {
    for program in ["sudoku", "sudoku-bulk"].map(|name| folder.join(name)) {
        ensure!(program.is_file(), "there is no {}", program.display());
    }
    Ok(folder.canonicalize()?)
}

/// `PATH`, with `folder` first.
pub fn path_with(folder: &Path) -> Result<OsString> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = [folder.into()].into_iter().chain(env::split_paths(&path));
    Ok(env::join_paths(folders)?)
}

/// The Cargo that started us, with the words of `arguments`.
pub fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args(arguments.split_whitespace());
    command
}

/// Runs a program that reports its own errors, and adopts its exit status.
pub fn hand_over(command: &mut Command) -> Result<ExitCode> {
    let code = status(command)?
        .code()
        .and_then(|code| u8::try_from(code).ok());
    Ok(ExitCode::from(code.unwrap_or(2)))
}

/// Runs a program that must succeed.
pub fn run(command: &mut Command) -> Result<()> {
    ensure!(status(command)?.success(), "failed: {command:?}");
    Ok(())
}

fn status(command: &mut Command) -> Result<ExitStatus> {
    command
        .status()
        .with_context(|| format!("cannot run {:?}", command.get_program()))
}

//! Measures a process, and for its memory does so from a fresh copy of this program.
//!
//! Linux starts a child's peak memory at its parent's, and ours holds lists of puzzles. A copy
//! that has only just started is smaller than anything that it measures.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::{Child, Command};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use wait4::{ResUse, Wait4};

use super::sample::Sample;

const FLAG: &str = "--meter";

/// How a process ended, and what it cost.
#[derive(Serialize, Deserialize)]
pub struct Reading {
    /// `None` if a signal ended the process.
    pub status: Option<i32>,
    /// The status or signal, in words.
    pub ending: String,
    /// The cost, as that of one item.
    pub sample: Sample,
}

/// A command that runs `program` and writes its reading to a file. It needs a `main` that calls
/// [`serve_if_asked`], which that of `sudoku` can't, as it also runs inside Python.
pub(super) fn around(program: &OsStr, reading: &Path) -> Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.arg(FLAG).arg(reading).arg(program);
    Ok(command)
}

pub(super) fn read(reading: &Path) -> Result<Reading> {
    Ok(serde_json::from_slice(&fs::read(reading)?)?)
}

/// Acts as the meter if this process was started as one.
pub fn serve_if_asked() -> Option<Result<()>> {
    match &env::args_os().collect::<Vec<_>>()[..] {
        [_, flag, reading, program, arguments @ ..] if flag == FLAG => {
            Some(serve(reading, program, arguments))
        }
        _ => None,
    }
}

fn serve(reading: &OsStr, program: &OsStr, arguments: &[OsString]) -> Result<()> {
    let (child, started) = start(Command::new(program).args(arguments))?;
    let (mut found, peak_bytes) = wait(child, started)?;
    found.sample.peak_bytes = Some(peak_bytes);
    Ok(fs::write(reading, serde_json::to_vec(&found)?)?)
}

pub(super) fn start(command: &mut Command) -> Result<(Child, Instant)> {
    let started = Instant::now();
    Ok((command.spawn().context("can't be run")?, started))
}

/// The peak memory comes apart, since only a meter's is true.
pub(super) fn wait(mut child: Child, started: Instant) -> Result<(Reading, u64)> {
    let ResUse { status, rusage } = child.wait4()?;
    let reading = Reading {
        sample: Sample::new(1, started.elapsed(), rusage.utime + rusage.stime),
        status: status.code(),
        ending: status.to_string(),
    };
    Ok((reading, rusage.maxrss))
}

//! Measures a process, and for its memory does so from a fresh copy of this program.
//!
//! Linux starts a child's peak memory at its parent's, and ours holds lists of puzzles. A copy
//! that has only just started is smaller than anything that it measures.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Instant;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use wait4::Wait4;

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

impl Reading {
    pub(super) fn without_memory(mut self) -> Self {
        self.sample.peak_bytes = None;
        self
    }
}

/// Copies of this program as meters. Only a program whose `main` calls [`serve_if_asked`] may use
/// it, which `sudoku` can't, as it also runs inside Python.
#[derive(Clone, Copy, Debug)]
pub struct Meter;

impl Meter {
    /// A command that runs `inner`, and the file that it writes its reading to.
    pub(super) fn around(self, inner: &Command) -> Result<(Command, NamedTempFile)> {
        let (mut command, file) = (Command::new(env::current_exe()?), NamedTempFile::new()?);
        let variables = inner.get_envs();
        command.envs(variables.filter_map(|(name, value)| Some((name, value?))));
        command.arg(FLAG).arg(file.path());
        command.arg(inner.get_program()).args(inner.get_args());
        Ok((command, file))
    }
}

pub(super) fn read(reading: &Path) -> Result<Reading> {
    Ok(serde_json::from_slice(&fs::read(reading)?)?)
}

/// Acts as the meter if a [`Meter`] started this process.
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
    let json = serde_json::to_vec(&wait(child, started)?)?;
    Ok(fs::write(reading, json)?)
}

pub(super) fn start(command: &mut Command) -> Result<(Child, Instant)> {
    let started = Instant::now();
    Ok((command.spawn().context("can't be run")?, started))
}

pub(super) fn wait(mut child: Child, started: Instant) -> Result<Reading> {
    let usage = child.wait4()?;
    Ok(Reading {
        sample: Sample {
            items: 1,
            wall: started.elapsed(),
            cpu: usage.rusage.utime + usage.rusage.stime,
            peak_bytes: Some(usage.rusage.maxrss),
        },
        status: usage.status.code(),
        ending: usage.status.to_string(),
    })
}

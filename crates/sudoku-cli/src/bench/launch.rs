//! One run of another program, which may fail in any way.

use std::ffi::OsStr;
use std::io::{self, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

use super::meter::{self, Reading};

/// Enough of stderr to show why a program failed.
const KEPT_ERRORS: u64 = 4096;

/// A program that is about to run.
pub struct Launch {
    /// Takes its arguments and standard input.
    pub command: Command,
    /// Where its meter writes, if it has one.
    metered: Option<NamedTempFile>,
}

/// What a program that ended in time left behind.
pub struct Ended {
    pub reading: Reading,
    pub stdout: String,
    /// Only its start.
    stderr: String,
}

impl Ended {
    /// What it said on stderr, if anything, to end a message with.
    pub fn complaint(&self) -> String {
        match self.stderr.trim_end() {
            "" => String::new(),
            said => format!("; on stderr it said:\n{said}"),
        }
    }
}

impl Launch {
    /// Only a [meter] measures its memory.
    pub fn new(program: impl AsRef<OsStr>, has_meter: bool) -> Result<Self> {
        let metered = has_meter.then(NamedTempFile::new).transpose()?;
        let command = match &metered {
            Some(file) => meter::around(program.as_ref(), file.path())?,
            None => Command::new(program),
        };
        Ok(Self { command, metered })
    }

    /// Runs it to its end, or stops it with its process group after `timeout`. It may print `output`
    /// bytes, or with `None` any, which are thrown away. An error goes on from the program's name.
    pub fn run(mut self, output: Option<u64>, timeout: Option<Duration>) -> Result<Ended> {
        let command = &mut self.command;
        let guard = timeout.map(|_| Guard::over(command)).transpose()?;
        command.stdout(output.map_or(Stdio::null(), |_| Stdio::piped()));
        let (mut child, started) = meter::start(command.stderr(Stdio::piped()))?;

        let most = output.unwrap_or(0);
        let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
        // Closing the pipe stops a program that prints without end.
        let stdout = aside(move || stdout.map(|mut it| read(&mut it, most.saturating_add(1))));
        let stderr = aside(move || {
            stderr.map(|mut it| {
                let kept = read(&mut it, KEPT_ERRORS)?;
                io::copy(&mut it, &mut io::sink()).map(|_| kept)
            })
        });
        let ending = aside(move || meter::wait(child, started));
        let timeout = timeout.unwrap_or(Duration::MAX);
        let (reading, _) = match ending.recv_timeout(timeout) {
            Err(RecvTimeoutError::Timeout) => bail!(
                "did not finish in {} s, and was stopped; --timeout allows more",
                timeout.as_secs()
            ),
            ended => ended??,
        };
        // What it left running would keep the pipes open.
        drop(guard);

        let collect = |pipe: Receiver<Option<io::Result<_>>>| -> Result<Vec<u8>> {
            let Ok(read) = pipe.recv_timeout(timeout) else {
                bail!("ended, but left a process that holds its output open and can't be stopped");
            };
            Ok(read.transpose()?.unwrap_or_default())
        };
        let [stdout, stderr] = [collect(stdout)?, collect(stderr)?];
        if stdout.len() as u64 > most {
            bail!("printed more than {most} bytes, far more than its answers need");
        }
        let [stdout, stderr] = [stdout, stderr].map(|it| String::from_utf8_lossy(&it).into_owned());
        let reading = match self.metered {
            Some(file) => meter::read(file.path())
                .with_context(|| format!("could not be measured\n{}", stderr.trim_end()))?,
            None => reading,
        };
        Ok(Ended {
            reading,
            stdout,
            stderr,
        })
    }
}

/// Does work that may never end on a thread of its own.
fn aside<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Receiver<T> {
    let (sender, result) = mpsc::channel();
    thread::spawn(move || sender.send(work()).ok());
    result
}

fn read(pipe: &mut impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.take(most).read_to_end(&mut bytes).map(|_| bytes)
}

/// The leader of a new process group, which kills that group when its standard input closes. That
/// happens when it is dropped, and also when we are interrupted, which the group would not hear of.
struct Guard(Child);

impl Guard {
    #[cfg(unix)]
    fn over(command: &mut Command) -> Result<Self> {
        use std::os::unix::process::CommandExt;

        let leader = Command::new("sh")
            .args(["-c", "read -r line; kill -s KILL 0"])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        let guard = Self(leader.context("needs `sh`, which can't be run")?);
        command.process_group(guard.0.id().try_into()?);
        Ok(guard)
    }

    #[cfg(not(unix))]
    fn over(_: &mut Command) -> Result<Self> {
        bail!("needs a Unix shell; on Windows, use WSL")
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        // Waiting closes its standard input first.
        let _ = self.0.wait();
    }
}

//! One run of another program, which may fail in any way.

use std::io::{self, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::meter::{self, Meter, Reading};

/// Enough of stderr to show why a program failed.
const KEPT_ERRORS: u64 = 4096;

/// How to run a program.
pub struct Launch {
    /// Its standard input.
    pub stdin: Stdio,
    /// The most bytes of standard output to accept. With `None` it is thrown away.
    pub output: Option<u64>,
    /// The time after which it is stopped, with its process group.
    pub timeout: Option<Duration>,
    /// Without one, its memory is not measured.
    pub meter: Option<Meter>,
}

/// What a program that ended in time left behind.
pub struct Ended {
    /// Its status and cost.
    pub reading: Reading,
    /// Its standard output, if that was kept.
    pub stdout: String,
    /// The start of its stderr.
    pub stderr: String,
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
    /// Runs `command` to its end. An error's message goes on from the program's name.
    pub fn run(self, command: Command) -> Result<Ended> {
        let (mut command, report) = match self.meter {
            Some(meter) => meter.around(&command).map(|(it, file)| (it, Some(file)))?,
            None => (command, None),
        };
        let guard = self.timeout.map(|_| Guard::over(&mut command));
        let guard = guard.transpose()?;
        let stdout = self.output.map_or(Stdio::null(), |_| Stdio::piped());
        command.stdin(self.stdin).stdout(stdout);
        let (mut child, started) = meter::start(command.stderr(Stdio::piped()))?;

        let most = self.output.unwrap_or(0);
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
        let timeout = self.timeout.unwrap_or(Duration::MAX);
        let reading = match ending.recv_timeout(timeout) {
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
        let reading = match report {
            Some(file) => meter::read(file.path())
                .with_context(|| format!("could not be measured\n{}", stderr.trim_end()))?,
            None => reading.without_memory(),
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

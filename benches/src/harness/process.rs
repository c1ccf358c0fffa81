//! A command line that can be run, and measured, any number of times.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Result, anyhow, ensure};
use sudoku_cli::bench::launch::{Ended, Launch};
use sudoku_cli::bench::{Measure, Sample, meter::Meter};

use super::cargo;

/// A program and its arguments. Unless asked for, its standard output is thrown away.
#[derive(Clone, Debug)]
pub struct Process {
    program: Program,
    arguments: Vec<OsString>,
    environment: Vec<(&'static str, OsString)>,
    input: Option<PathBuf>,
    output_folder: Option<PathBuf>,
    may_answer_no: bool,
}

#[derive(Clone, Debug)]
enum Program {
    Package(&'static str),
    Path(PathBuf),
}

impl Process {
    /// The release build of `sudoku-bulk`, with the words of `arguments`.
    pub fn bulk(arguments: &str) -> Self {
        Self::of(Program::Package("sudoku-bulk")).words(arguments)
    }

    /// The release build of `sudoku`, with the words of `arguments`.
    pub fn sudoku(arguments: &str) -> Self {
        Self::of(Program::Package("sudoku-cli")).words(arguments)
    }

    /// Any other program.
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self::of(Program::Path(program.into()))
    }

    fn of(program: Program) -> Self {
        Self {
            program,
            arguments: Vec::new(),
            environment: Vec::new(),
            input: None,
            output_folder: None,
            may_answer_no: false,
        }
    }

    /// Adds each word as an argument.
    pub fn words(self, words: &str) -> Self {
        words.split_whitespace().fold(self, Self::arg)
    }

    /// Adds one argument, such as a path.
    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.arguments.push(argument.as_ref().to_owned());
        self
    }

    /// Sets an environment variable.
    pub fn env(mut self, name: &'static str, value: impl AsRef<OsStr>) -> Self {
        self.environment.push((name, value.as_ref().to_owned()));
        self
    }

    /// Gives the process a file as its standard input.
    pub fn input(mut self, path: impl Into<PathBuf>) -> Self {
        self.input = Some(path.into());
        self
    }

    /// Names the scratch folder that the process writes into. It is made empty before each run
    /// and removed after a timed one, so that no run pays for deleting or flushing another's files.
    pub fn writes_into(mut self, folder: impl Into<PathBuf>) -> Self {
        self.output_folder = Some(folder.into());
        self
    }

    /// Accepts exit status 1, a negative answer, as well as 0.
    pub fn may_answer_no(mut self) -> Self {
        self.may_answer_no = true;
        self
    }

    /// Runs the process for the files that it writes.
    pub fn run(&self) -> Result<()> {
        self.execute(None).map(drop)
    }

    /// Runs the process for its standard output.
    pub fn output(&self) -> Result<String> {
        Ok(self.execute(Some(u64::MAX))?.stdout)
    }

    /// Runs the process, and keeps up to `output` bytes of its standard output.
    pub(crate) fn execute(&self, output: Option<u64>) -> Result<Ended> {
        let program = match &self.program {
            Program::Package(name) => cargo::executable(&format!("build --release -p {name}"))?,
            Program::Path(path) => path.clone(),
        };
        self.remove_output()?;
        if let Some(folder) = &self.output_folder {
            fs::create_dir_all(folder)?;
        }
        let stdin = match &self.input {
            Some(path) => File::open(path)?.into(),
            None => Stdio::null(),
        };
        let mut command = Command::new(&program);
        command.args(&self.arguments);
        command.envs(self.environment.iter().cloned());
        let launch = Launch {
            stdin,
            output,
            timeout: None,
            meter: Some(Meter),
        };
        let words = self.arguments.join(OsStr::new(" "));
        let line = format!("`{} {}`", program.display(), words.display());
        let ended = launch
            .run(command)
            .map_err(|fault| anyhow!("{line} {fault:#}"))?;
        let status = ended.reading.status;
        let accepted = status == Some(0) || self.may_answer_no && status == Some(1);
        ensure!(accepted, "{line} failed{}", ended.complaint());
        Ok(ended)
    }

    fn remove_output(&self) -> Result<()> {
        match &self.output_folder {
            Some(folder) if folder.exists() => Ok(fs::remove_dir_all(folder)?),
            _ => Ok(()),
        }
    }
}

impl Measure for Process {
    fn measure(&self, items: u64) -> Result<Sample> {
        let sample = self.execute(None)?.reading.sample;
        self.remove_output()?;
        Ok(Sample { items, ..sample })
    }
}

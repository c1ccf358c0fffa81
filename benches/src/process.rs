//! A command line that can be run, and measured, any number of times.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;
use sudoku_cli::bench::launch::{Ended, Launch};
use sudoku_cli::bench::{Case, Sample};

#[derive(Clone)]
pub struct Process {
    /// The program and its arguments.
    line: Vec<OsString>,
    output_folder: Option<PathBuf>,
    highest_status: i32,
}

impl Process {
    pub fn new(program: impl Into<OsString>) -> Self {
        Self {
            line: vec![program.into()],
            output_folder: None,
            highest_status: 0,
        }
    }

    /// Adds each word as an argument.
    pub fn words(self, words: &str) -> Self {
        words.split_whitespace().fold(self, Self::arg)
    }

    pub fn arg(mut self, argument: impl Into<OsString>) -> Self {
        self.line.push(argument.into());
        self
    }

    /// Adds `-o` and a name in a folder that is removed after each timed run, so that no run pays
    /// for deleting or flushing another's files.
    pub fn writing(mut self, folder: &Path, name: &str) -> Self {
        self.output_folder = Some(folder.to_owned());
        self.arg("-o").arg(folder.join(name))
    }

    /// Accepts exit status 1, a negative answer, as well as 0.
    pub fn may_answer_no(mut self) -> Self {
        self.highest_status = 1;
        self
    }

    /// Runs it once, for its standard output or its files.
    pub fn output(&self) -> Result<String> {
        Ok(self.run(Some(u64::MAX))?.stdout)
    }

    /// The whole process as the handling of `items` items, with its output thrown away.
    pub fn case(self, name: &str, items: u64) -> Case {
        Case::new(name, move |_| {
            let sample = self.run(None)?.reading.sample;
            self.output_folder.iter().try_for_each(fs::remove_dir_all)?;
            Ok(Sample { items, ..sample })
        })
    }

    /// For whoever watches it run.
    pub fn command(&self) -> Result<Command> {
        self.output_folder.iter().try_for_each(fs::create_dir_all)?;
        let mut command = Command::new(&self.line[0]);
        command.args(&self.line[1..]).stdin(Stdio::null());
        Ok(command)
    }

    fn run(&self, output: Option<u64>) -> Result<Ended> {
        self.output_folder.iter().try_for_each(fs::create_dir_all)?;
        let mut launch = Launch::new(&self.line[0], true)?;
        launch.command.args(&self.line[1..]).stdin(Stdio::null());
        let (line, ended) = (self.line.join(OsStr::new(" ")), launch.run(output, None));
        let ended = ended.map_err(|fault| anyhow!("{line:?} {fault:#}"))?;
        let is_fine = (ended.reading.status).is_some_and(|it| it <= self.highest_status);
        ensure!(is_fine, "{line:?} failed{}", ended.complaint());
        Ok(ended)
    }
}

/// Runs Cargo with the words of `arguments`, and returns a program that it built.
pub fn build(arguments: &str) -> Result<PathBuf> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    // `cargo run` describes this package in the environment. Build scripts that watch those
    // variables would run again, and rebuild everything above them.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(&name);
        }
    }
    let output = cargo
        .args(arguments.split_whitespace())
        .arg("--message-format=json-render-diagnostics")
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "`cargo {arguments}` failed");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    (messages.map_while(Result::ok))
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .with_context(|| format!("`cargo {arguments}` built no program"))
}

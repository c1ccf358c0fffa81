//! A scratch folder to run the program in. Arguments are given as one string, split at spaces.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_sudoku-bulk");

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(args.split_whitespace()).current_dir(&self.0);
        command
    }

    pub fn run(&self, args: &str) -> Output {
        self.command(args).output().unwrap()
    }

    /// Runs a shell script in which `$0` is the program.
    pub fn shell(&self, script: &str) -> Output {
        let mut command = Command::new("sh");
        command.args(["-c", script, PROGRAM]).current_dir(&self.0);
        command.output().unwrap()
    }

    /// The stdout of a run that must succeed.
    #[track_caller]
    pub fn stdout(&self, args: &str) -> String {
        let output = self.run(args);
        assert!(output.status.success(), "{args}: {}", stderr(&output));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Checks that a run ends with status 2, no output and a message that contains `cause`.
    #[track_caller]
    pub fn refuses(&self, args: &str, cause: &str) {
        let output = self.run(args);
        let message = stderr(&output);
        assert_eq!(output.status.code(), Some(2), "{args}: {message}");
        assert!(message.contains(cause), "{args}: {message}");
        assert!(output.stdout.is_empty(), "{args}");
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub fn assert_same_files(&self, other: &Self) {
        assert_eq!(self.files(), other.files());
        for name in self.files() {
            assert!(self.read(&name) == other.read(&name), "{name} differs");
        }
    }

    /// Another sandbox with the same files.
    pub fn copy(&self) -> Self {
        let copy = Self::new();
        for (name, bytes) in self.contents() {
            fs::create_dir_all(copy.path(&name).with_file_name("")).unwrap();
            copy.write(&name, bytes);
        }
        copy
    }

    /// Every file's name and bytes.
    pub fn contents(&self) -> Vec<(String, Vec<u8>)> {
        let with_bytes = |name: String| (name.clone(), self.read(&name));
        self.files().into_iter().map(with_bytes).collect()
    }

    /// A file's size, or 0 if it is missing.
    pub fn size(&self, name: &str) -> u64 {
        self.path(name).metadata().map_or(0, |found| found.len())
    }

    /// Every file, by its path from the sandbox, sorted.
    pub fn files(&self) -> Vec<String> {
        fn visit(folder: &Path, prefix: &str, names: &mut Vec<String>) {
            for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
                let name = format!("{prefix}{}", entry.file_name().display());
                match entry.file_type().unwrap().is_dir() {
                    true => visit(&entry.path(), &format!("{name}/"), names),
                    false => names.push(name),
                }
            }
        }
        let mut names = Vec::new();
        visit(self.0.path(), "", &mut names);
        names.sort();
        names
    }
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[track_caller]
pub fn wait_until(mut done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !done() {
        assert!(started.elapsed() < Duration::from_secs(120), "gave up");
        std::thread::sleep(Duration::from_millis(1));
    }
}

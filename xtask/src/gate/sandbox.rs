//! Runs commands in folders of their own, and sums up what they leave.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Result, ensure};

use crate::shell;

/// Contents by relative path.
pub type Files = BTreeMap<String, Vec<u8>>;

/// A folder to work in, with a release's inputs at `../in`, and the programs to use there.
pub struct Sandbox {
    pub folder: PathBuf,
    pub path: OsString,
}

impl Sandbox {
    /// Leaves nothing in the folder but `files`.
    pub fn fill(&self, files: &Files) -> Result<()> {
        write(&shell::empty_folder(self.folder.clone())?, files)
    }

    pub fn bash(&self, command: &str) -> Result<Output> {
        let mut bash = Command::new("bash");
        bash.args(["-euo", "pipefail", "-c", command]);
        bash.env("PATH", &self.path).current_dir(&self.folder);
        Ok(bash.output()?)
    }

    /// The standard output of a command that must end with `status`.
    pub fn run(&self, command: &str, status: i32) -> Result<Vec<u8>> {
        let output = self.bash(command)?;
        let (found, stderr) = (output.status, String::from_utf8_lossy(&output.stderr));
        let is_expected = found.code() == Some(status);
        ensure!(is_expected, "{found}, not {status}: {}", stderr.trim());
        Ok(output.stdout)
    }

    pub fn files(&self) -> Result<Files> {
        read(&self.folder)
    }

    /// A hash of the rows that a command gave, whatever their compression, manifest or card.
    pub fn rows(&self, stdout: Vec<u8>) -> Result<String> {
        let mut files = self.files()?;
        files.retain(|path, _| !is_manifest(path) && !path.ends_with("README.md"));
        for (path, bytes) in &mut files {
            let program = match path.rsplit('.').next() {
                Some("gz") => "gzip",
                Some("zst") => "zstd",
                _ => continue,
            };
            *bytes = self.run(&format!("{program} -dc {path}"), 0)?;
        }
        files.insert("-".into(), stdout);
        Ok(hash(&files))
    }
}

pub fn is_manifest(path: &str) -> bool {
    path.ends_with("manifest.json")
}

pub fn hash(files: &Files) -> String {
    let mut hasher = blake3::Hasher::new();
    for (path, bytes) in files {
        hasher.update(format!("{path} {}\n", bytes.len()).as_bytes());
        hasher.update(bytes);
    }
    hasher.finalize().to_hex()[..16].into()
}

pub fn read(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (entry.path(), entry.file_name().display().to_string());
        if path.is_dir() {
            let inner = read(&path)?.into_iter();
            files.extend(inner.map(|(path, bytes)| (format!("{name}/{path}"), bytes)));
        } else {
            files.insert(name, fs::read(path)?);
        }
    }
    Ok(files)
}

pub fn write(folder: &Path, files: &Files) -> Result<()> {
    for (path, bytes) in files {
        fs::create_dir_all(folder.join(path).with_file_name(""))?;
        fs::write(folder.join(path), bytes)?;
    }
    Ok(())
}

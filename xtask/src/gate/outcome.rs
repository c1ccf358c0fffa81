//! What a command leaves behind, and the ways to compare two of those.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// Contents by relative path.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

#[derive(Clone)]
pub struct Outcome {
    /// `None` after a signal.
    pub status: Option<i32>,
    pub stdout: Vec<u8>,
    /// Only shown, since its wording isn't promised.
    pub stderr: String,
    pub files: Files,
}

pub fn read_files(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (entry.path(), PathBuf::from(entry.file_name()));
        if path.is_dir() {
            let inner = read_files(&path)?.into_iter();
            files.extend(inner.map(|(path, bytes)| (name.join(path), bytes)));
        } else {
            files.insert(name, fs::read(path)?);
        }
    }
    Ok(files)
}

pub fn same_status(released: &Outcome, today: &Outcome) -> Result<()> {
    let (was, is, stderr) = (released.status, today.status, today.stderr.trim());
    ensure!(was == is, "the status was {was:?} and is {is:?}: {stderr}");
    Ok(())
}

pub fn same_files(released: &Outcome, today: &Outcome) -> Result<()> {
    same_status(released, today)?;
    let (was, is) = (released.files.keys(), today.files.keys());
    ensure!(
        was.clone().eq(is.clone()),
        "the files were {was:?} and are {is:?}"
    );
    for (path, bytes) in &released.files {
        same_bytes(bytes, &today.files[path]).with_context(|| path.display().to_string())?;
    }
    Ok(())
}

pub fn same_output(released: &Outcome, today: &Outcome) -> Result<()> {
    same_files(released, today)?;
    same_bytes(&released.stdout, &today.stdout).context("stdout")
}

/// A JSON report may gain fields, and its floats may move by rounding.
pub fn same_report(released: &Outcome, today: &Outcome) -> Result<()> {
    same_files(released, today)?;
    let parse = |outcome: &Outcome| serde_json::from_slice(&outcome.stdout);
    same_fields(&parse(released)?, &parse(today)?)
}

fn same_bytes(was: &[u8], is: &[u8]) -> Result<()> {
    let at = was.iter().zip(is).take_while(|(a, b)| a == b).count();
    let show = |bytes: &[u8]| {
        bytes[at..bytes.len().min(at + 24)]
            .escape_ascii()
            .to_string()
    };
    ensure!(
        was == is,
        "byte {at} began \"{}\" and begins \"{}\"",
        show(was),
        show(is)
    );
    Ok(())
}

fn same_fields(was: &Value, is: &Value) -> Result<()> {
    match (was, is) {
        (Value::Object(was), Value::Object(is)) => was.iter().try_for_each(|(key, was)| {
            let is = is.get(key).with_context(|| format!("{key} is gone"))?;
            same_fields(was, is).with_context(|| key.clone())
        }),
        (Value::Array(was), Value::Array(is)) if was.len() == is.len() => was
            .iter()
            .zip(is)
            .try_for_each(|(was, is)| same_fields(was, is)),
        _ => {
            let floats = was.as_f64().zip(is.as_f64()).filter(|_| was.is_f64());
            let is_near = floats.is_some_and(|(was, is)| (was - is).abs() <= 1e-9);
            ensure!(was == is || is_near, "was {was} and is {is}");
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outcome(stdout: &str) -> Outcome {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("d")).unwrap();
        fs::write(folder.path().join("d/a.csv"), "123").unwrap();
        Outcome {
            status: Some(0),
            stdout: stdout.into(),
            stderr: String::new(),
            files: read_files(folder.path()).unwrap(),
        }
    }

    #[test]
    fn any_change_but_to_stderr_is_noticed() {
        let released = outcome("456");
        let passes = |change: fn(&mut Outcome)| {
            let mut today = released.clone();
            change(&mut today);
            same_output(&released, &today).is_ok()
        };
        assert!(passes(|today| today.stderr.push('!')));
        assert!(!passes(|today| today.status = Some(1)));
        assert!(!passes(|today| today.stdout[2] ^= 1));
        assert!(!passes(|today| today.stdout.push(b'\n')));
        assert!(!passes(|today| today.files.clear()));
        assert!(!passes(|today| today.files.extend([("b".into(), vec![])])));
        assert!(!passes(|today| today
            .files
            .get_mut(Path::new("d/a.csv"))
            .unwrap()[1] ^= 1));
    }

    #[test]
    fn a_report_may_only_gain_fields_and_round_otherwise() {
        let released = outcome(r#"{"f":[{"n":3,"p":0.5,"x":null}]}"#);
        let passes = |today| same_report(&released, &outcome(today)).is_ok();
        assert!(passes(r#"{"f":[{"n":3,"p":0.5000000001,"x":null,"y":1}]}"#));
        assert!(!passes(r#"{"f":[{"n":3,"p":0.50000001,"x":null}]}"#));
        assert!(!passes(r#"{"f":[{"n":4,"p":0.5,"x":null}]}"#));
        assert!(!passes(r#"{"f":[{"n":3,"p":0.5}]}"#));
        assert!(!passes(r#"{"f":[]}"#));
    }
}

//! stored.jsonl: each line has a dataset's command, its manifest, and a hash of all its files.
//!
//! The files themselves aren't kept, since what `remake` gives is the same if it has that hash.
//! Nor are those that a killed run left: they are starts of these, so their lengths are enough.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::matrix::Line;
use super::sandbox::{Files, Sandbox, hash, is_manifest};

pub fn record(sandbox: &Sandbox, Line { heading, command }: &Line) -> Result<String> {
    sandbox.run(command, 0)?;
    let whole = sandbox.files()?;
    let path = whole.keys().find(|path| is_manifest(path));
    let path = path.context("no manifest")?;
    let manifest = str::from_utf8(&whole[path])?;
    let mut sample =
        json!({"command": command, "hash": hash(&whole), "manifest": manifest, "path": path});
    if heading.contains(&"killed") {
        // The system kills the run three quarters of the way through its largest file.
        let kib = whole.values().map(Vec::len).max().unwrap_or(0) * 3 / 4 / 1024;
        sandbox.fill(&Files::new())?;
        let output = sandbox.bash(&format!("ulimit -c 0 -f {kib}; exec {command} --threads 1"))?;
        ensure!(output.status.code().is_none(), "the run wasn't killed");
        let mut left = sandbox.files()?;
        for (path, bytes) in &left {
            sample["left"][path] = match path.ends_with(".resume") {
                true => str::from_utf8(bytes)?.into(),
                false => bytes.len().into(),
            };
        }
        ensure!(left == leftovers(&sample, &whole)?, "it left other bytes");
        stain(&mut left)?;
    }
    Ok(format!("{sample}\n"))
}

pub fn check(sandbox: &Sandbox, line: &str) -> Result<()> {
    let sample: Value = line.parse()?;
    let (command, path) = (text(&sample, "command")?, text(&sample, "path")?);
    let ends_whole = |files: &Files, step: &str| {
        sandbox.fill(files)?;
        sandbox.run(step, 0)?;
        let files = sandbox.files()?;
        ensure!(
            hash(&files) == sample["hash"],
            "other bytes than the release's"
        );
        Ok(files)
    };
    let check = || {
        let manifest = Files::from([(path.into(), text(&sample, "manifest")?.into())]);
        let resume = format!("{command} --resume");
        let whole =
            ends_whole(&manifest, &format!("sudoku-bulk remake {path}")).context("remake")?;
        ends_whole(&whole, &format!("sudoku-bulk verify {path}")).context("verify")?;
        ends_whole(&manifest, &resume).context("--resume of missing files")?;
        if sample["left"].is_object() {
            let mut left = leftovers(&sample, &whole)?;
            ends_whole(&left, &resume).context("--resume after a kill")?;
            // Starting again gives the same bytes too, but would wash out a stain.
            let (path, saved) = stain(&mut left)?;
            sandbox.fill(&left)?;
            sandbox.run(&resume, 0)?;
            ensure!(
                sandbox.files()?[&path].starts_with(&saved),
                "{path} was started again"
            );
        }
        Ok(())
    };
    check().with_context(|| command.to_owned())
}

fn text<'a>(object: &'a Value, key: &str) -> Result<&'a str> {
    object[key].as_str().with_context(|| format!("no {key}"))
}

/// What the killed run left.
fn leftovers(sample: &Value, whole: &Files) -> Result<Files> {
    let left = sample["left"].as_object().into_iter().flatten();
    left.map(|(path, kept)| {
        let file = whole.get(path.trim_end_matches(".partial"));
        let start = || file?.get(..kept.as_u64()? as usize);
        let bytes = kept.as_str().map(str::as_bytes).or_else(start);
        Ok((path.clone(), bytes.context(path.clone())?.into()))
    })
    .collect()
}

/// Changes the last byte that the journal vouches for, and the journal to match. Returns that
/// file's final name and its saved part.
fn stain(files: &mut Files) -> Result<(String, Vec<u8>)> {
    let name = files.keys().find(|path| path.ends_with(".resume"));
    let name = name.context("no journal")?.clone();
    let journal = String::from_utf8(files[&name].clone())?;
    let mut marks = journal.lines().flat_map(str::parse::<Value>);
    let mark = marks.rfind(|mark| mark["bytes"].as_u64() > Some(0));
    let mark = mark.context("the run saved nothing")?;
    let folder = name.trim_end_matches(|letter| letter != '/');
    let path = format!("{folder}{}", text(&mark, "path")?);
    let file = files.iter_mut().find(|(name, _)| name.starts_with(&path));
    let length = mark["bytes"].as_u64().unwrap_or(0) as usize;
    let saved = &mut file.context("a lost file")?.1[..length];
    saved[length - 1] ^= 1;
    let saved = saved.to_vec();
    let sha256 = Sha256::digest(&saved).into_iter();
    let sha256 = String::from_iter(sha256.map(|byte| format!("{byte:02x}")));
    let journal = match mark["sha256"].as_str() {
        Some(old) => journal.replace(old, &sha256),
        None => journal.replace(text(&mark, "blake3")?, &blake3::hash(&saved).to_hex()),
    };
    files.insert(name, journal.into());
    Ok((path, saved))
}

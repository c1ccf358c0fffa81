//! Builds programs on first use, so that a filtered run compiles only what it needs.

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};

/// Runs Cargo with the words of `arguments`, once a run, and returns the program that it built.
pub fn executable(arguments: &str) -> Result<PathBuf> {
    static BUILT: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
    if !built.contains_key(arguments) {
        built.insert(arguments.to_owned(), build(arguments)?);
    }
    Ok(built[arguments].clone())
}

/// Runs Cargo with the words of `arguments`, for its standard output.
pub fn output(arguments: &str) -> Result<String> {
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
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "`cargo {arguments}` failed");
    Ok(String::from_utf8(output.stdout)?)
}

fn build(arguments: &str) -> Result<PathBuf> {
    let messages = output(&format!(
        "{arguments} --message-format=json-render-diagnostics"
    ))?;
    serde_json::Deserializer::from_str(&messages)
        .into_iter::<serde_json::Value>()
        .map_while(Result::ok)
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .with_context(|| format!("`cargo {arguments}` built no program"))
}

//! Other Rusts than the installed one. They come from conda-forge and live under `target/platforms`,
//! so they are the same for everyone and leave the installed Rust alone.

use std::process::Command;

use anyhow::{Context, Result};

use crate::shell;

/// The newest Rust for which conda-forge has the standard libraries of both targets.
pub const CROSS_RUST: &str = "1.94.0";
pub const AARCH64: &str = "aarch64-unknown-linux-gnu";
pub const WASM32: &str = "wasm32-unknown-unknown";

pub fn require(program: &str, remedy: &str) -> Result<()> {
    let found = Command::new(program).arg("--version").output().map(drop);
    found.with_context(|| format!("cannot run {program} (to get it: {remedy})"))
}

/// A command of this version's Cargo, which is fetched if need be, for a `target` or this machine.
pub fn cargo(version: &str, target: Option<&str>, arguments: &str) -> Result<Command> {
    let prefix = shell::root().join(format!("target/platforms/rust-{version}"));
    let has_target = target.is_none_or(|it| prefix.join("lib/rustlib").join(it).exists());
    if !(prefix.join("bin/cargo").exists() && has_target) {
        require("micromamba", "see https://mamba.readthedocs.io")?;
        let cross = [AARCH64, WASM32].map(|it| format!("rust-std-{it}={version}"));
        let mut create = Command::new("micromamba");
        create.args(["create", "--yes", "--quiet", "--channel", "conda-forge"]);
        create.arg("--prefix").arg(&prefix);
        create.arg(format!("rust={version}"));
        shell::run(create.args(cross.iter().filter(|_| target.is_some())))?;
    }
    let mut cargo = shell::cargo_at(prefix.join("bin/cargo").as_ref(), arguments);
    cargo.arg("--locked");
    cargo.args(target.map(|target| format!("--target={target}")));
    cargo.env("PATH", shell::path_with(&prefix.join("bin"))?);
    cargo.env("CARGO_TARGET_DIR", prefix.join("build"));
    Ok(cargo)
}

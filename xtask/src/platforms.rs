//! `cargo xtask platforms`: checks other machines and compilers than this one.
//!
//! The compilers come from conda-forge and live under `target/platforms`, so the checks are the
//! same for everyone and leave the installed Rust alone.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Result, bail};

use crate::shell;

/// The newest Rust for which conda-forge has the standard libraries of both targets.
const CROSS_RUST: &str = "1.94.0";
const LIBRARIES_RUST: &str = "1.89";
const AARCH64: &str = "aarch64-unknown-linux-gnu";
const WASM32: &str = "wasm32-unknown-unknown";

struct Check {
    name: &'static str,
    proves: &'static str,
    run: fn() -> Result<()>,
}

const CHECKS: &[Check] = &[
    Check {
        name: "aarch64",
        proves: "sudoku-core's tests pass on an emulated Arm processor",
        run: aarch64,
    },
    Check {
        name: "wasm32",
        proves: "sudoku-core builds for WebAssembly, with and without std and SIMD",
        run: wasm32,
    },
    Check {
        name: "old-x86",
        proves: "the pinned streams hold on an emulated x86-64 processor without AVX",
        run: old_x86,
    },
    Check {
        name: "old-rust",
        proves: "every crate compiles with the oldest Rust that it declares",
        run: old_rust,
    },
];

/// Runs the checks that are named, or all.
pub fn run(names: &[OsString]) -> Result<ExitCode> {
    if !names
        .iter()
        .all(|name| CHECKS.iter().any(|check| name == check.name))
    {
        let line = |check: &Check| format!("\n  {:<10}{}", check.name, check.proves);
        let lines: String = CHECKS.iter().map(line).collect();
        bail!("usage: cargo xtask platforms [CHECK…]\n\nChecks:{lines}");
    }
    for check in CHECKS {
        if names.is_empty() || names.iter().any(|name| name == check.name) {
            (check.run)()?;
            println!("== {}: {}", check.name, check.proves);
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn aarch64() -> Result<()> {
    let linker = "aarch64-linux-gnu-gcc";
    require(
        linker,
        "apt-get install gcc-aarch64-linux-gnu libc6-dev-arm64-cross",
    )?;
    require("qemu-aarch64", "apt-get install qemu-user")?;
    shell::run(
        Toolchain::cross()?
            .cargo(&format!(
                "test -p sudoku-core --release --all-features --lib --tests --target {AARCH64}"
            ))?
            .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", linker)
            .env(
                "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER",
                "qemu-aarch64 -L /usr/aarch64-linux-gnu",
            ),
    )
}

fn wasm32() -> Result<()> {
    let toolchain = Toolchain::cross()?;
    let build = |features| {
        toolchain.cargo(&format!(
            "build -p sudoku-core --target {WASM32} {features}"
        ))
    };
    shell::run(&mut build("--no-default-features")?)?;
    shell::run(build("--all-features")?.env("RUSTFLAGS", "-C target-feature=+simd128"))
}

fn old_x86() -> Result<()> {
    require("qemu-x86_64", "apt-get install qemu-user")?;
    shell::run(
        shell::cargo("test --package sudoku-core --lib --tests pinned").env(
            "CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER",
            "qemu-x86_64 -cpu Nehalem",
        ),
    )
}

fn old_rust() -> Result<()> {
    // sudoku-dataset brings the other libraries. Cargo refuses any that declares a newer Rust.
    let toolchain = Toolchain::install(LIBRARIES_RUST, &[])?;
    shell::run(&mut toolchain.cargo("check -p sudoku-dataset -p sudoku-core --all-features")?)?;
    let toolchain = Toolchain::install(env!("CARGO_PKG_RUST_VERSION"), &[])?;
    shell::run(&mut toolchain.cargo("check --workspace --all-features")?)
}

fn require(program: &str, remedy: &str) -> Result<()> {
    match Command::new(program).arg("--version").output() {
        Ok(_) => Ok(()),
        Err(error) => bail!("cannot run {program} ({error}); to get it: {remedy}"),
    }
}

struct Toolchain {
    prefix: PathBuf,
}

impl Toolchain {
    fn cross() -> Result<Self> {
        Self::install(CROSS_RUST, &[AARCH64, WASM32])
    }

    fn install(version: &str, targets: &[&str]) -> Result<Self> {
        let prefix = shell::root().join(format!("target/platforms/rust-{version}"));
        let has_target = |target| prefix.join("lib/rustlib").join(target).exists();
        if !(prefix.join("bin/cargo").exists() && targets.iter().all(has_target)) {
            require("micromamba", "see https://mamba.readthedocs.io")?;
            shell::run(
                Command::new("micromamba")
                    .args(["create", "--yes", "--quiet", "--channel", "conda-forge"])
                    .arg("--prefix")
                    .arg(&prefix)
                    .arg(format!("rust={version}"))
                    .args(
                        targets
                            .iter()
                            .map(|target| format!("rust-std-{target}={version}")),
                    ),
            )?;
        }
        Ok(Self { prefix })
    }

    /// This toolchain's Cargo.
    fn cargo(&self, arguments: &str) -> Result<Command> {
        let programs = self.prefix.join("bin");
        let mut command = Command::new(programs.join("cargo"));
        command
            .args(arguments.split_whitespace())
            .arg("--locked")
            .env("PATH", shell::path_with(&programs)?)
            .env("CARGO_TARGET_DIR", self.prefix.join("build"));
        Ok(command)
    }
}

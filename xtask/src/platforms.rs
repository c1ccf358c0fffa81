//! `cargo xtask platforms`: checks other machines and compilers than this one.

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;

use crate::shell::{self, Check};
use crate::toolchain::{AARCH64, CROSS_RUST, WASM32, cargo, require};

const LIBRARIES_RUST: &str = "1.89";

type Run = fn() -> Result<()>;

#[rustfmt::skip]
const CHECKS: &[Check<Run>] = &[
    ("aarch64",  "sudoku-core's tests pass on an emulated Arm processor",               aarch64),
    ("wasm32",   "sudoku-core builds for WebAssembly, with and without std and SIMD",   wasm32),
    ("old-x86",  "the pinned streams hold on an emulated x86-64 processor without AVX", old_x86),
    ("old-rust", "every crate compiles with the oldest Rust that it declares",          old_rust),
];

pub fn run(names: &[OsString]) -> Result<ExitCode> {
    for (name, proves, run) in shell::select(CHECKS, names)? {
        run()?;
        println!("== {name}: {proves}");
    }
    Ok(ExitCode::SUCCESS)
}

fn aarch64() -> Result<()> {
    let (linker, packages) = (
        "aarch64-linux-gnu-gcc",
        "gcc-aarch64-linux-gnu libc6-dev-arm64-cross",
    );
    require(linker, &format!("apt-get install {packages}"))?;
    require("qemu-aarch64", "apt-get install qemu-user")?;
    let runner = "qemu-aarch64 -L /usr/aarch64-linux-gnu";
    let mut test = cargo(CROSS_RUST, Some(AARCH64), "test -p sudoku-core")?;
    test.args(["--release", "--all-features", "--lib", "--tests"]);
    test.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", linker);
    shell::run(test.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", runner))
}

fn wasm32() -> Result<()> {
    let build = || cargo(CROSS_RUST, Some(WASM32), "build -p sudoku-core");
    shell::run(build()?.arg("--no-default-features"))?;
    let simd = "-C target-feature=+simd128";
    shell::run(build()?.arg("--all-features").env("RUSTFLAGS", simd))
}

fn old_x86() -> Result<()> {
    require("qemu-x86_64", "apt-get install qemu-user")?;
    let runner = "qemu-x86_64 -cpu Nehalem";
    let mut test = shell::cargo("test --package sudoku-core --lib --tests pinned");
    shell::run(test.env("CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER", runner))
}

fn old_rust() -> Result<()> {
    // sudoku-dataset brings the other libraries. Cargo refuses any that declares a newer Rust.
    let libraries = "check -p sudoku-dataset -p sudoku-core --all-features";
    shell::run(&mut cargo(LIBRARIES_RUST, None, libraries)?)?;
    let everything = "check --workspace --all-features";
    shell::run(&mut cargo(
        env!("CARGO_PKG_RUST_VERSION"),
        None,
        everything,
    )?)
}

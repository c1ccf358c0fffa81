//! Development commands, run as `cargo xtask COMMAND`.

mod gate;
mod platforms;
mod serve;
mod shell;
mod toolchain;
mod web;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Result, anyhow};

const USAGE: &str = "Usage: cargo xtask COMMAND [ARGUMENT…]

Commands:
  agreement   Compare our ratings with those of published lists
  bench       Measure speed and memory; see `cargo xtask bench --help`
  gate        Check that what was released still works, and what it stored still opens
  platforms   Check other processors and the oldest Rust
  record      Record what a release's programs do, for the gate
  web         Build the web page and the JavaScript package; --serve [PORT] also serves the page";

fn main() -> ExitCode {
    let name = env::args_os().nth(1).unwrap_or("help".into());
    let arguments = Vec::from_iter(env::args_os().skip(2));
    let status = match name.to_str() {
        Some("agreement") => measure("agreement", &arguments),
        Some("bench") => measure("sudoku-benches", &arguments),
        Some("gate") => gate::run(&arguments),
        Some("platforms") => platforms::run(&arguments),
        Some("record") => gate::record(&arguments),
        Some("web") => web::run(&arguments),
        Some("help" | "--help" | "-h") => {
            println!("{USAGE}");
            Ok(ExitCode::SUCCESS)
        }
        _ => Err(anyhow!("no command {name:?}\n\n{USAGE}")),
    };
    status.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

/// Hands over to a program of the benchmarks' package, which reports its own errors.
fn measure(program: &str, arguments: &[OsString]) -> Result<ExitCode> {
    let command = format!("run --release --package sudoku-benches --bin {program} --");
    let status = shell::cargo(&command).args(arguments).status()?;
    Ok(ExitCode::from(status.code().unwrap_or(2) as u8))
}

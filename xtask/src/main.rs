//! Development commands, run as `cargo xtask COMMAND`.

mod gate;
mod platforms;
mod shell;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;

struct Task {
    name: &'static str,
    about: &'static str,
    run: fn(&[OsString]) -> Result<ExitCode>,
}

const TASKS: &[Task] = &[
    Task {
        name: "agreement",
        about: "Compare our ratings with those of published lists",
        run: agreement,
    },
    Task {
        name: "bench",
        about: "Measure speed and memory; see `cargo xtask bench --help`",
        run: bench,
    },
    Task {
        name: "gate",
        about: "Check that what was released still works, and what it stored still opens",
        run: gate::run,
    },
    Task {
        name: "platforms",
        about: "Check other processors and the oldest Rust",
        run: platforms::run,
    },
    Task {
        name: "record",
        about: "Record what a release's programs do, for the gate",
        run: gate::record,
    },
];

fn main() -> ExitCode {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let name = arguments.first().cloned().unwrap_or_else(|| "help".into());
    if let Some(task) = TASKS.iter().find(|task| name == task.name) {
        return (task.run)(&arguments[1..]).unwrap_or_else(|error| {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        });
    }
    if ["help", "--help", "-h"].iter().any(|help| name == *help) {
        print!("{}", usage());
        return ExitCode::SUCCESS;
    }
    eprint!("error: no command {name:?}\n\n{}", usage());
    ExitCode::from(2)
}

fn usage() -> String {
    let mut text = String::from("Usage: cargo xtask COMMAND [ARGUMENT…]\n\nCommands:\n");
    for task in TASKS {
        text += &format!("  {:<12}{}\n", task.name, task.about);
    }
    text
}

fn agreement(arguments: &[OsString]) -> Result<ExitCode> {
    measure("agreement", arguments)
}

fn bench(arguments: &[OsString]) -> Result<ExitCode> {
    measure("sudoku-benches", arguments)
}

/// Hands over to a program of the benchmarks' package.
fn measure(program: &str, arguments: &[OsString]) -> Result<ExitCode> {
    let command = format!("run --release --package sudoku-benches --bin {program} --");
    shell::hand_over(shell::cargo(&command).args(arguments))
}

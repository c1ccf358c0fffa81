//! `cargo xtask gate`: checks the working tree against every release. See docs/releases.md.

mod interfaces;
mod matrix;
mod outcome;
mod programs;

use std::ffi::OsString;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, bail};

use crate::release::{RELEASES, Release};

type Check = fn(&Release) -> Result<()>;

#[rustfmt::skip]
const CHECKS: &[(&str, Check, &str)] = &[
    ("bytes",     programs::bytes,       "commands give the same output, files and status"),
    ("manifests", programs::manifests,   "released datasets verify, and remake to their bytes"),
    ("resume",    programs::resume,      "killed runs are continued to the same bytes"),
    ("features",  interfaces::features,  "the released Cargo features exist"),
    ("api",       interfaces::api_tests, "the released tests of sudoku-core pass"),
    ("dask",      interfaces::dask,      "the released tests of sudoku_dask pass"),
    ("semver",    interfaces::semver,    "cargo-semver-checks finds no break in sudoku-core"),
];

/// Runs the checks that are named, or all. One that fails doesn't stop the others.
pub fn run(names: &[OsString]) -> Result<ExitCode> {
    if !names
        .iter()
        .all(|name| CHECKS.iter().any(|check| name == check.0))
    {
        let line = |(name, _, proves): &(_, _, _)| format!("\n  {name:<11}{proves}");
        let lines: String = CHECKS.iter().map(line).collect();
        bail!("usage: cargo xtask gate [CHECK…]\n\nChecks:{lines}");
    }
    let mut status = ExitCode::SUCCESS;
    for release in RELEASES {
        release.source()?;
        for (name, check, proves) in CHECKS {
            if !names.is_empty() && !names.iter().any(|wanted| wanted == name) {
                continue;
            }
            let (started, title) = (Instant::now(), format!("{name} of {}", release.name()));
            match check(release) {
                Ok(()) => println!("== {title}: {proves} ({} s)", started.elapsed().as_secs()),
                Err(error) => {
                    println!("== {title} FAILED: {error:#}");
                    status = ExitCode::FAILURE;
                }
            }
        }
    }
    Ok(status)
}

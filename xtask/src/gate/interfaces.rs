//! The checks of what programs are written against: features, sudoku-core's API and `sudoku_dask`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::release::{self, Release};
use crate::shell::{self, root};

/// It must know the format of the JSON that the toolchain's rustdoc writes.
const SEMVER_CHECKS: &str = "0.51.0";

/// A release may accept more requests. Where a released test expects such a one to be refused, it
/// gets in its place a request that still is, with the same message.
const ACCEPTED_SINCE: [(&str, &str); 1] = [(
    "rating(tenths(95..=110)),",
    "rating(tenths(95..=110)).symmetry(Symmetry::Mirror),",
)];

pub fn features(release: &Release) -> Result<()> {
    for name in ["sudoku-core", "sudoku-bulk", "sudoku-cli"] {
        let was = features_of(&release.crates()?.join(name))?;
        let is = features_of(&root().join("crates").join(name))?;
        for feature in was.as_object().context("no features")?.keys() {
            ensure!(is.get(feature).is_some(), "{name} has lost `{feature}`");
        }
        for feature in was["default"].as_array().into_iter().flatten() {
            let is_kept = is["default"]
                .as_array()
                .is_some_and(|on| on.contains(feature));
            ensure!(is_kept, "{name} no longer has {feature} by default");
        }
    }
    Ok(())
}

fn features_of(package: &Path) -> Result<Value> {
    let output = shell::cargo("read-manifest").current_dir(package).output();
    let output = output.with_context(|| package.display().to_string())?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{stderr}");
    Ok(serde_json::from_slice::<Value>(&output.stdout)?["features"].take())
}

/// Builds the release's tests as a package of their own, which uses today's crate as anyone would.
pub fn api_tests(release: &Release) -> Result<()> {
    let tests = release.crates()?.join("sudoku-core/tests/api/main.rs");
    let refusals = tests.with_file_name("puzzles/refusals.rs");
    for (accepted, refused) in ACCEPTED_SINCE {
        let text = fs::read_to_string(&refusals)?;
        fs::write(&refusals, text.replace(accepted, refused))?;
    }
    let (name, core) = (release.name(), root().join("crates/sudoku-core"));
    let manifest = format!(
        r#"
        package = {{ name = "api-{name}", edition = "2024" }}
        test = [{{ name = "api", path = {tests:?} }}]
        profile.dev = {{ debug = "line-tables-only", package.sudoku-core.opt-level = 2 }}
        [workspace]
        [dependencies]
        sudoku-core.path = {core:?}
        rand_core = "0.10"
        rand_xoshiro = "0.8"
        serde_json = "1"
        "#
    );
    let package = shell::empty_folder(release.folder().join("api"))?;
    fs::write(package.join("Cargo.toml"), manifest)?;
    fs::copy(root().join("Cargo.lock"), package.join("Cargo.lock"))?;
    shell::run(
        shell::cargo("test --quiet --test api")
            .current_dir(package)
            .env("CARGO_TARGET_DIR", root().join("target")),
    )
}

pub fn dask(release: &Release) -> Result<()> {
    let venv = root().join("target/venv");
    if !venv.join("bin/pip").exists() {
        shell::run(Command::new("python3").args(["-m", "venv"]).arg(&venv))?;
    }
    shell::run(
        Command::new(venv.join("bin/pip"))
            .args(["install", "--quiet", "--disable-pip-version-check", "-r"])
            .arg(root().join("python/requirements-test.txt")),
    )?;
    // From the tests' own folder, the release's package isn't on Python's path.
    shell::run(
        Command::new(venv.join("bin/pytest"))
            .args(["-q", "test_cli.py", "test_driver.py"])
            .current_dir(release.source()?.join("python/tests"))
            .env("PYTHONPATH", root().join("python"))
            .env("PATH", shell::path_with(&release::todays_programs()?)?),
    )
}

pub fn semver(release: &Release) -> Result<()> {
    let tools = root().join("target/tools");
    // It runs for seconds and compiles for minutes, so it gets the cheapest build. Its own debug
    // profile would optimise all its dependencies.
    shell::run(
        shell::cargo("install --locked --debug --config profile.dev.debug=false")
            .args(["--config", "profile.dev.package.'*'.opt-level=0"])
            .args(["cargo-semver-checks", "--version", SEMVER_CHECKS, "--root"])
            .arg(&tools),
    )?;
    for features in ["--all-features", "--only-explicit-features"] {
        // Whatever the version number says, a release may only add.
        shell::run(
            Command::new(tools.join("bin/cargo-semver-checks"))
                .args(["semver-checks", "--release-type", "minor", features])
                .arg("--baseline-root")
                .arg(release.crates()?.join("sudoku-core"))
                .current_dir(root().join("crates/sudoku-core")),
        )?;
    }
    Ok(())
}

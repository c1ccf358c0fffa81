//! Released commits, unpacked and built from git history.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Result, ensure};

use crate::shell::{self, root};

/// Every release, oldest first.
pub const RELEASES: &[Release] = &[Release {
    commit: "14a8f89c1e3e45e950608fa45660b7e8dd8b3a04",
}];

#[derive(PartialEq)]
pub struct Release {
    commit: &'static str,
}

impl Release {
    pub fn name(&self) -> &str {
        &self.commit[..7]
    }

    /// Where all that is made from this release is kept between runs.
    pub fn folder(&self) -> PathBuf {
        root().join("target/releases").join(self.name())
    }

    /// The release's files, with `crates` under the name that [`Self::crates`] gives.
    pub fn source(&self) -> Result<PathBuf> {
        let source = self.folder().join("source");
        if source.exists() {
            return Ok(source);
        }
        let git = |arguments: &[&str]| {
            let mut git = Command::new("git");
            git.current_dir(root()).args(arguments).arg(self.commit);
            git
        };
        ensure!(
            git(&["cat-file", "-e"])
                .stderr(Stdio::null())
                .status()?
                .success(),
            "this checkout lacks the released commit {}; in a shallow clone, run `git fetch --unshallow`",
            self.name()
        );
        let draft = shell::empty_folder(self.folder().join("draft"))?;
        let archive = self.folder().join("source.tar");
        shell::run(git(&["archive"]).stdout(fs::File::create(&archive)?))?;
        shell::run(
            Command::new("tar")
                .arg("-xf")
                .arg(&archive)
                .current_dir(&draft),
        )?;

        // Cargo knows a package by its path within the workspace. Under today's paths, the
        // release's crates and today's would pass for each other in the build folder they share.
        let crates = self.crates_name();
        fs::rename(draft.join("crates"), draft.join(&crates))?;
        let manifest = fs::read_to_string(draft.join("Cargo.toml"))?;
        let manifest = manifest.replace("\"crates/", &format!("\"{crates}/"));
        fs::write(draft.join("Cargo.toml"), manifest)?;
        fs::rename(draft, &source)?;
        Ok(source)
    }

    /// The folder of the release's crates.
    pub fn crates(&self) -> Result<PathBuf> {
        Ok(self.source()?.join(self.crates_name()))
    }

    fn crates_name(&self) -> String {
        format!("crates-{}", self.name())
    }

    /// The folder of the release's two programs, optimised. `SUDOKU_RELEASED` may name the newest's.
    pub fn programs(&self) -> Result<PathBuf> {
        if let Some(folder) = env::var_os("SUDOKU_RELEASED")
            && RELEASES.last() == Some(self)
        {
            return shell::programs_in(folder.as_ref());
        }
        // Compiled dependencies are shared with today's builds; the finished programs are not.
        shell::run(
            shell::cargo("build --release --locked -p sudoku-bulk -p sudoku-cli")
                .current_dir(self.source()?)
                .env("CARGO_BUILD_BUILD_DIR", root().join("target"))
                .env("CARGO_TARGET_DIR", self.folder()),
        )?;
        shell::programs_in(&self.folder().join("release"))
    }
}

/// The folder of the working tree's two programs, unless `SUDOKU_TODAY` names one.
pub fn todays_programs() -> Result<PathBuf> {
    if let Some(folder) = env::var_os("SUDOKU_TODAY") {
        return shell::programs_in(folder.as_ref());
    }
    // Naming a test selects the features of `cargo test --workspace`, so that its build is reused.
    let build =
        "build --workspace --bin sudoku --bin sudoku-bulk --test readme --target-dir target";
    shell::run(shell::cargo(build).current_dir(root()))?;
    shell::programs_in(&root().join("target/debug"))
}

//! `cargo xtask web`: builds the page, with the JavaScript package inside it, into `target/web`.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, bail};

use crate::toolchain::{self, CROSS_RUST, WASM32};
use crate::{serve, shell};

const USUAL_PORT: u16 = 8000;
/// Vectors, and as much stack as a thread of the programs has.
const FLAGS: &str = "-C target-feature=+simd128 -C link-arg=-zstack-size=2097152";

pub fn run(arguments: &[OsString]) -> Result<ExitCode> {
    let words = Vec::from_iter(arguments.iter().map(|it| it.to_str().unwrap_or_default()));
    let port = match words[..] {
        [] => None,
        ["--serve"] => Some(USUAL_PORT),
        ["--serve", port] => Some(port.parse().context("expected a port from 0 to 65535")?),
        _ => bail!("the usage is: cargo xtask web [--serve [PORT]]"),
    };
    let (module, root) = (compile()?, shell::root());
    let site = shell::empty_folder(root.join("target/web"))?;
    fs::copy(root.join("web/index.html"), site.join("index.html"))?;
    for folder in ["page", "package"] {
        fs::create_dir(site.join(folder))?;
        for file in fs::read_dir(root.join("web").join(folder))? {
            let file = file?;
            fs::copy(file.path(), site.join(folder).join(file.file_name()))?;
        }
    }
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(root.join(licence), site.join("package").join(licence))?;
    }
    fs::copy(
        root.join("docs/javascript.md"),
        site.join("package/README.md"),
    )?;
    fs::copy(module, site.join("package/sudoku.wasm"))?;
    eprintln!("The page is in target/web, and the package in target/web/package.");
    port.map_or(Ok(()), |port| serve::folder(&site, port))?;
    Ok(ExitCode::SUCCESS)
}

/// Returns the path of the module.
fn compile() -> Result<PathBuf> {
    let build = "build --package sudoku-wasm --profile web";
    let mut cargo = match has_own_target()? {
        true => shell::cargo(&format!("{build} --locked --target {WASM32}")),
        false => toolchain::cargo(CROSS_RUST, Some(WASM32), build).with_context(|| {
            format!("cannot fetch a Rust for WebAssembly; try `rustup target add {WASM32}`")
        })?,
    };
    let folder = shell::root().join("target/wasm");
    cargo
        .env("RUSTFLAGS", FLAGS)
        .arg("--target-dir")
        .arg(&folder);
    shell::run(&mut cargo)?;
    Ok(folder.join(WASM32).join("web/sudoku_wasm.wasm"))
}

fn has_own_target() -> Result<bool> {
    let mut rustc = Command::new("rustc");
    let folder = shell::output(rustc.args(["--print", "target-libdir", "--target", WASM32]))?;
    Ok(Path::new(String::from_utf8(folder)?.trim_end()).exists())
}

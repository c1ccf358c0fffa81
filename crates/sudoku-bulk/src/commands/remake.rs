//! `sudoku-bulk remake`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use itertools::chain;
use sudoku_core::Stream;
use sudoku_judge::exclude::sha256;
use sudoku_program::output::{folder_of, locate_manifest};
use sudoku_program::report::{Answer, note};
use sudoku_read::inputs::inputs;
use sudoku_read::manifest::{ExcludedFile, Manifest, Origin};

use crate::make::RunArgs;
use crate::released::Released;
use crate::write::{Run, refuse_link};

/// Make a dataset again from its manifest
///
/// The exit status is 1 if a file comes out other than the manifest says. Then nothing is replaced.
#[derive(Args, Debug)]
pub(super) struct Remake {
    /// A manifest, or the dataset's file or folder
    manifest: PathBuf,

    /// File or folder to write; /dev/null only checks a single file [default: the original name, beside the manifest]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    /// Where a file is now that the dataset excludes [default: as recorded, or beside the manifest]
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,

    /// Where a file is now that the dataset takes its puzzles from [default: likewise]
    #[arg(long, value_name = "FILE")]
    from: Vec<PathBuf>,

    #[command(flatten)]
    run: RunArgs,
}

impl Remake {
    pub(super) fn run(self) -> Result<Answer> {
        let path = locate_manifest(&self.manifest);
        let manifest = Manifest::read(&path)?;
        let version = manifest.origin.stream_version;
        ensure!(
            version == Stream::VERSION,
            "{} was made with stream version {version}, which needs a newer sudoku-bulk",
            path.display()
        );
        let (mut spec, released) = Released::stored(&manifest.origin)
            .with_context(|| format!("the arguments in {} can't be used", path.display()))?;
        let find_all = |files: &[_], given, role| -> Result<_> {
            files
                .iter()
                .map(|it| find(it, given, &path, role))
                .collect()
        };
        let Origin {
            excluded, sources, ..
        } = &manifest.origin;
        spec.rows.exclude = find_all(excluded, &self.exclude, ["excludes", "--exclude"])?;
        spec.rows.from = find_all(sources, &self.from, ["is made from", "--from"])?;
        let output = match (self.output, &manifest.output, spec.form.format) {
            (Some(output), Some(name), Some(format))
                if !output.ends_with(name) && format.is_misnamed_by(&output) =>
            {
                let output = output.display();
                bail!(
                    "the dataset is {format}, which {output} doesn't name; remake doesn't convert"
                )
            }
            (Some(output), ..) => output,
            (None, Some(name), _) => {
                let beside = path.with_file_name(name);
                refuse_link(beside.is_symlink().then_some(&beside))?;
                beside
            }
            (None, None, _) => folder_of(&path).to_owned(),
        };
        Run::new(spec, released, self.run, Some((&path, &manifest)))?.write(Some(&output))
    }
}

/// Finds a file that a manifest records, by its hash: among those `given`, under its recorded path,
/// or beside the manifest.
fn find(
    file: &ExcludedFile,
    given: &[PathBuf],
    manifest: &Path,
    [verb, flag]: [&str; 2],
) -> Result<PathBuf> {
    let recorded = Path::new(&file.path);
    let names = [recorded, recorded.file_name().unwrap_or_default().as_ref()];
    let given = inputs(given, note)?.into_iter().map(|input| input.path);
    let beside = names.map(|name| manifest.with_file_name(name));
    let is_it = |hash: String| hash.eq_ignore_ascii_case(&file.sha256);
    let found = chain!(given, [recorded.to_owned()], beside).find(|it| sha256(it).is_ok_and(is_it));
    found.with_context(|| {
        let ExcludedFile { path, sha256 } = file;
        format!(
            "the dataset {verb} {path}, which is missing or has changed; \
             name the file with the SHA-256 {sha256} after {flag}"
        )
    })
}

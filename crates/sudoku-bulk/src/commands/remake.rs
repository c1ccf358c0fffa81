//! `sudoku-bulk remake`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use sudoku_core::Stream;
use sudoku_judge::exclude::sha256;
use sudoku_program::output::{folder_of, locate_manifest};
use sudoku_program::report::{Answer, note};
use sudoku_read::inputs::inputs;
use sudoku_read::manifest::{ExcludedFile, Manifest};

use crate::make::RunArgs;
use crate::released::Released;
use crate::write::write_as;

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
        let find = |file| find(file, &self.exclude, &path);
        let excluded = manifest.origin.excluded.iter().map(find);
        spec.rows.exclude = excluded.collect::<Result<_>>()?;
        if let (Some(output), Some(name), Some(format)) =
            (&self.output, &manifest.output, spec.form.format)
        {
            ensure!(
                output.ends_with(name) || !format.is_misnamed_by(output),
                "the dataset is {format}, which {} doesn't name; remake doesn't convert",
                output.display()
            );
        }
        let output = match (self.output, &manifest.output) {
            (Some(output), _) => output,
            (None, Some(name)) => {
                let beside = path.with_file_name(name);
                ensure!(
                    !beside.is_symlink(),
                    "{} is a link, which remake doesn't follow; choose another place with -o",
                    beside.display()
                );
                beside
            }
            (None, None) => folder_of(&path).to_owned(),
        };
        write_as(
            (spec, released),
            Some(&output),
            self.run,
            Some((&path, &manifest)),
        )
    }
}

/// Finds a file that a manifest records, by its hash: among those `given`, under its recorded path,
/// or beside the manifest.
fn find(file: &ExcludedFile, given: &[PathBuf], manifest: &Path) -> Result<PathBuf> {
    let recorded = Path::new(&file.path);
    let beside = [
        recorded.as_os_str(),
        recorded.file_name().unwrap_or_default(),
    ];
    let given = inputs(given, note)?.into_iter().map(|input| input.path);
    let mut places = given
        .chain([recorded.to_owned()])
        .chain(beside.map(|name| manifest.with_file_name(name)));
    let found =
        places.find(|path| sha256(path).is_ok_and(|hash| hash.eq_ignore_ascii_case(&file.sha256)));
    found.with_context(|| {
        let ExcludedFile { path, sha256 } = file;
        format!(
            "the dataset excludes {path}, which is missing or has changed; \
             name the file with the SHA-256 {sha256} after --exclude"
        )
    })
}

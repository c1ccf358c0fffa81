//! `sudoku-bulk remake`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use sudoku_core::Stream;
use sudoku_program::output::folder_of;
use sudoku_program::report::Answer;

use crate::arguments::{Make, RunArgs};
use crate::exclude;
use crate::manifest::Manifest;
use crate::write::write;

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
        let path = Manifest::locate(&self.manifest);
        let manifest = Manifest::read(&path)?;
        let version = manifest.origin.stream_version;
        ensure!(
            version == Stream::VERSION,
            "{} was made with stream version {version}, which needs a newer sudoku-bulk",
            path.display()
        );
        let mut command = Make::parse(&manifest.origin.arguments)
            .with_context(|| format!("the arguments in {} can't be used", path.display()))?;

        // Where and how to write is the user's say, whatever the manifest holds.
        let dataset = command.dataset_mut();
        dataset.run = self.run;
        let find = |file| exclude::find(file, &self.exclude, &path);
        dataset.exclude = manifest
            .origin
            .excluded
            .iter()
            .map(find)
            .collect::<Result<_>>()?;
        if let (Some(output), Some(name), Some(format)) =
            (&self.output, &manifest.output, dataset.format)
        {
            ensure!(
                output.ends_with(name) || !format.is_misnamed_by(output),
                "the dataset is {format}, which {} doesn't name; remake doesn't convert",
                output.display()
            );
        }
        dataset.output = Some(match (self.output, &manifest.output) {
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
        });
        write(&command, Some((&path, &manifest)))
    }
}

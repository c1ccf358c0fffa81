//! `sudoku-bulk remake`.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::{Args, FromArgMatches, Subcommand};
use sudoku_core::Stream;
use sudoku_program::output::folder_of;
use sudoku_program::report::Answer;

use super::Make;
use crate::dataset::RunArgs;
use crate::manifest::Manifest;

/// Make a dataset again from its manifest
///
/// The exit status is 1 if a file comes out other than the manifest says.
#[derive(Args, Debug)]
pub(super) struct Remake {
    /// A manifest, or the dataset's file or folder
    manifest: PathBuf,

    /// File or folder to write; /dev/null only checks a single file [default: the original name, beside the manifest]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    #[command(flatten)]
    run: RunArgs,
}

impl Remake {
    pub(super) fn run(self) -> Result<Answer> {
        let path = Manifest::locate(&self.manifest);
        let manifest = Manifest::read(&path)?;
        let version = manifest.recipe.stream_version;
        ensure!(
            version == Stream::VERSION,
            "{} was made with stream version {version}, which needs a newer sudoku-bulk",
            path.display()
        );
        let mut command = parse(&manifest.recipe.arguments).map_err(|error| {
            let message = error.to_string();
            let cause = message
                .lines()
                .next()
                .unwrap_or_default()
                .trim_start_matches("error: ");
            anyhow!("the arguments in {} can't be used: {cause}", path.display())
        })?;

        // Where and how to write is the user's say, whatever the manifest holds.
        let dataset = command.dataset();
        dataset.run = self.run;
        if let (Some(output), Some(name), Some(format)) =
            (&self.output, &manifest.output, dataset.format)
        {
            ensure!(
                output.ends_with(name) || !format.belies(output),
                "the dataset is {format}, which {} doesn't name; remake doesn't convert",
                output.display()
            );
        }
        dataset.output = Some(self.output.unwrap_or_else(|| match &manifest.output {
            Some(name) => path.with_file_name(name),
            None => folder_of(&path).to_owned(),
        }));
        dataset.expected = Some(manifest);
        command.run()
    }
}

fn parse(arguments: &[String]) -> Result<Make, clap::Error> {
    let parser = clap::Command::new("sudoku-bulk").no_binary_name(true);
    Make::from_arg_matches(&Make::augment_subcommands(parser).try_get_matches_from(arguments)?)
}

//! The rows that a command would write, for a caller that wants them as values.

use std::ops::Range;

use anyhow::{Result, bail};
use sudoku_dataset::{Dataset, Recipe};
use sudoku_judge::classes::Ambiguous;

use crate::arguments::Make;
use crate::exclude;

/// One split of a `grids` or `puzzles` command, ready to make rows.
pub struct Unstored {
    /// What the arguments ask for.
    pub recipe: Recipe,
    /// Its rows.
    pub dataset: Dataset,
    /// Those of them that the command takes.
    pub ids: Range<u64>,
    /// How many rows an original makes, with its transforms.
    pub group_rows: u64,
    /// The SHA-256 of each file of `--exclude`.
    pub excluded: Vec<String>,
}

impl Unstored {
    /// Opens what `arguments` describe, which must include a seed. The `classes` are excluded as
    /// well as those of the files.
    pub fn open(arguments: &[String], classes: Vec<u64>) -> Result<Self> {
        let command = Make::parse(arguments)?;
        let (args, mut spec) = (command.dataset(), command.spec()?);
        let [selection] = &spec.selections()?[..] else {
            bail!("choose one of the splits with --only");
        };
        let threads = args.run.threads.get();
        let files = exclude::load(
            &mut spec.recipe,
            &args.exclude,
            classes,
            Ambiguous::AllSolutions,
            threads,
            true,
        )?;
        Ok(Self {
            dataset: spec.open(selection)?,
            group_rows: u64::from(spec.recipe.augment.of(selection.split.as_deref())) + 1,
            recipe: spec.recipe,
            ids: selection.ids.clone(),
            excluded: files.into_iter().map(|file| file.sha256).collect(),
        })
    }
}

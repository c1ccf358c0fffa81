//! The rows that a command would write, for a caller that wants them as values.

use std::ops::Range;

use anyhow::{Result, bail};
use sudoku_dataset::{Dataset, Exclusion, Recipe};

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
    pub fn open(arguments: &[String], mut classes: Vec<u64>) -> Result<Self> {
        let command = Make::parse(arguments)?;
        let (args, spec) = (command.dataset(), command.spec()?);
        let [selection] = &spec.selections()?[..] else {
            bail!("choose one of the splits with --only");
        };
        let files = exclude::collect(&args.exclude, args.run.threads.get(), true, &mut classes)?;
        let mut recipe = spec.recipe;
        recipe.exclude = Exclusion::from_class_hashes(classes);
        let split = selection.split.as_deref();
        Ok(Self {
            dataset: recipe.open(split)?,
            group_rows: u64::from(recipe.augment.of(split)) + 1,
            recipe,
            ids: selection.ids.clone(),
            excluded: files.into_iter().map(|file| file.sha256).collect(),
        })
    }
}

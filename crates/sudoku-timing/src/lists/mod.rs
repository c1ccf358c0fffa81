//! Lists of puzzles to time: made from seeds, or the user's own.

mod hard;
mod recipes;
mod seeded;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sudoku_core::{Puzzle, Transform};

use crate::timing::Timing;
use recipes::Recipe;
use seeded::Dice;

/// The files of a `--corpus` folder that count as lists.
const EXTENSIONS: [&str; 10] = [
    "txt", "csv", "tsv", "sdm", "sdk", "ss", "json", "jsonl", "gz", "zst",
];

/// A shorter list is repeated under new transforms, so that branch predictors cannot learn it.
const FEWEST_PUZZLES: usize = 2_000;

/// A list that can be loaded.
pub struct Source {
    /// That of a seeded list, or the stem of a file.
    pub name: String,
    origin: Origin,
}

enum Origin {
    Seeds(&'static Recipe),
    File(PathBuf),
}

/// Puzzles in random order, each under a random transform of its own.
pub struct List {
    /// That of its source.
    pub name: String,
    /// At least one.
    pub puzzles: Vec<Puzzle>,
}

fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.metadata()?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(path)? {
        let file = entry?.path();
        let extension = file.extension().unwrap_or_default();
        if file.is_file()
            && EXTENSIONS
                .iter()
                .any(|known| extension.eq_ignore_ascii_case(known))
        {
            files.push(file);
        }
    }
    ensure!(
        !files.is_empty(),
        "no file in it ends in .{}",
        EXTENSIONS.join(", .")
    );
    files.sort();
    Ok(files)
}

impl Source {
    /// The lists of `--corpus` or, without it, the seeded ones.
    pub fn all(corpus: &[PathBuf]) -> Result<Vec<Self>> {
        if corpus.is_empty() {
            return Ok(Self::seeded().collect());
        }
        let mut sources: Vec<Source> = Vec::new();
        for path in corpus {
            for file in files(path).with_context(|| format!("cannot read {}", path.display()))? {
                let stem = file.file_stem().unwrap_or_default().to_string_lossy();
                let name = match sources.iter().any(|source| source.name == stem) {
                    true => file.display().to_string(),
                    false => stem.into_owned(),
                };
                let origin = Origin::File(file);
                sources.push(Source { name, origin });
            }
        }
        Ok(sources)
    }

    /// The lists that are made from seeds.
    pub fn seeded() -> impl Iterator<Item = Self> {
        recipes::RECIPES.iter().map(|recipe| Self {
            name: recipe.name.to_owned(),
            origin: Origin::Seeds(recipe),
        })
    }

    /// The file that it reads, if any.
    pub fn file(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Seeds(_) => None,
            Origin::File(path) => Some(path),
        }
    }

    /// Makes the list, with `read` for the puzzles of a file.
    pub fn load(&self, timing: Timing, read: fn(&Path) -> Result<Vec<Puzzle>>) -> Result<List> {
        let shrink = timing.size(1, 20);
        let (mut originals, length) = match &self.origin {
            Origin::Seeds(recipe) => (recipe.make(shrink), recipe.length),
            Origin::File(path) => {
                let puzzles = read(path)?;
                ensure!(!puzzles.is_empty(), "{} has no puzzles", path.display());
                let length = puzzles.len().max(FEWEST_PUZZLES);
                (puzzles, length)
            }
        };
        Dice::new(0).shuffle(&mut originals);
        let indexed = (0..).zip(originals.iter().cycle().take(length / shrink));
        Ok(List {
            name: self.name.clone(),
            puzzles: indexed
                .map(|(index, puzzle)| Transform::from_seed(1, index).apply(puzzle))
                .collect(),
        })
    }
}

/// The puzzles, one a line.
pub fn text<'a>(puzzles: impl IntoIterator<Item = &'a Puzzle>) -> Vec<u8> {
    let mut text = Vec::new();
    for puzzle in puzzles {
        text.extend(puzzle.to_ascii(b'.'));
        text.push(b'\n');
    }
    text
}

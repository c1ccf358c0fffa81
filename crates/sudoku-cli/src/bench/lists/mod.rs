//! Lists of puzzles to time: made from seeds, or the user's own.

mod hard;
mod seeded;

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sudoku_core::{Puzzle, Transform};
use sudoku_read::{Options, Reader};

use crate::bench::timing::Timing;
use crate::input::read_all;
use seeded::Dice;
pub use seeded::controls;

/// The files of a `--corpus` folder that count as lists.
const EXTENSIONS: [&str; 10] = [
    "txt", "csv", "tsv", "sdm", "sdk", "ss", "json", "jsonl", "gz", "zst",
];

/// A shorter list is repeated under new transforms, so that branch predictors cannot learn it.
const FEWEST_PUZZLES: usize = 2_000;

/// A seeded list's name, its length once it is repeated under transforms, the number of its distinct
/// puzzles, and their maker.
type Recipe = (
    &'static str,
    usize,
    usize,
    fn(&mut Dice, usize) -> Vec<Puzzle>,
);

/// They depend only on seeds, and on facts such as numbers of solutions and the reference search's
/// guesses. So tuning a solver never changes the puzzles that it is timed on.
#[rustfmt::skip]
const RECIPES: [Recipe; 6] = [
    ("easy",       50_000, 2_000, |dice, count| dice.many(count, seeded::easy)),
    ("typical",    30_000, 3_000, |dice, count| dice.many(count, seeded::typical)),
    ("hard",        4_000,   200, hard::from_typical),
    ("hardest",     4_000,   200, hard::from_deep),
    ("multiple",   30_000, 2_000, |dice, count| dice.many(count, seeded::multiple)),
    ("unsolvable", 30_000, 2_000, |dice, count| dice.many(count, seeded::unsolvable)),
];

/// A list that can be loaded.
pub struct Source {
    /// That of a seeded list, or the stem of a file.
    pub name: String,
    /// The file that it reads, if any.
    pub file: Option<PathBuf>,
}

/// Puzzles to put to solvers.
#[derive(Default)]
pub struct List {
    /// At least one.
    pub puzzles: Vec<Puzzle>,
    /// The user's file, and a line for each of its puzzles, which a longer list goes round.
    origin: Option<(String, Vec<u64>)>,
    is_disguised: bool,
    /// How many puzzles were cut off its end.
    pub(super) cut: usize,
}

impl List {
    pub fn of(puzzles: impl Into<Vec<Puzzle>>) -> Self {
        Self {
            puzzles: puzzles.into(),
            ..Self::default()
        }
    }

    /// All the puzzles of a file, as they stand in it.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let mut reader = Reader::open(path, &Options::default())?;
        let (puzzles, lines) = read_all(&mut reader)?;
        ensure!(!puzzles.is_empty(), "{} has no puzzles", reader.name());
        let origin = Some((reader.name().to_owned(), lines));
        Ok(Self {
            origin,
            ..Self::of(puzzles)
        })
    }

    /// `length` puzzles in random order, each under a random transform of its own.
    fn disguised(mut self, length: usize) -> Self {
        // Equal dice give equal orders.
        Dice::new(0).shuffle(&mut self.puzzles);
        if let Some((_, lines)) = &mut self.origin {
            Dice::new(0).shuffle(lines);
        }
        self.is_disguised = true;
        let indexed = (0..).zip(self.puzzles.iter().cycle().take(length));
        let disguise = |(index, puzzle)| Transform::from_seed(1, index).apply(puzzle);
        self.puzzles = indexed.map(disguise).collect();
        self
    }

    /// How many puzzles it stands for. Those of a file count however often the list has them.
    pub(super) fn total(&self) -> usize {
        let in_file = self.origin.as_ref().map(|(_, lines)| lines.len());
        in_file.unwrap_or(self.puzzles.len() + self.cut)
    }

    /// Puts the user's file and lines before a fault in these puzzles, which go round the list.
    pub(super) fn locate(&self, puzzles: Range<usize>, fault: anyhow::Error) -> anyhow::Error {
        let Some((file, lines)) = &self.origin else {
            return fault;
        };
        let line = |index| lines[index % self.puzzles.len() % lines.len()];
        let (first, last) = (line(puzzles.start), line(puzzles.end - 1));
        fault.context(match (puzzles.len(), self.is_disguised) {
            (1, false) => format!("{file}, line {first}"),
            (1, true) => format!("{file}, line {first}, under a transform"),
            (_, false) => format!("{file}, lines {first} to {last}"),
            (_, true) => format!("{file}, shuffled"),
        })
    }
}

fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.metadata()?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(path)? {
        let file = entry?.path();
        let extension = file.extension().unwrap_or_default();
        let is_known = EXTENSIONS
            .iter()
            .any(|it| extension.eq_ignore_ascii_case(it));
        if is_known && file.is_file() {
            files.push(file);
        }
    }
    let known = EXTENSIONS.join(", .");
    ensure!(!files.is_empty(), "no file in it ends in .{known}");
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
                let file = Some(file);
                sources.push(Source { name, file });
            }
        }
        Ok(sources)
    }

    /// The lists that are made from seeds.
    pub fn seeded() -> impl Iterator<Item = Self> {
        RECIPES.into_iter().map(|recipe| Self {
            name: recipe.0.to_owned(),
            file: None,
        })
    }

    /// The list that solvers are timed on, which is shuffled and transformed.
    pub fn load(&self, timing: Timing) -> Result<List> {
        let shrink = timing.size(1, 20);
        if let Some(path) = &self.file {
            let list = List::read(path)?;
            let length = list.puzzles.len().max(FEWEST_PUZZLES);
            return Ok(list.disguised(length / shrink));
        }
        let recipe = RECIPES.into_iter().find(|recipe| recipe.0 == self.name);
        let (_, length, distinct, make) = recipe.context("no seeded list has that name")?;
        Ok(List::of(make(&mut Dice::new(1), distinct / shrink)).disguised(length / shrink))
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

#[cfg(test)]
mod tests {
    use anyhow::anyhow;
    use sudoku_core::solver::Variant;
    use sudoku_core::{Cell, Grid};

    use super::*;

    #[test]
    fn each_list_has_the_number_of_solutions_that_its_name_says() {
        for ((name, .., make), solutions) in RECIPES.into_iter().zip([1, 1, 1, 1, 2, 0]) {
            let puzzles = make(&mut Dice::new(1), 3);
            assert_eq!(puzzles.len(), 3, "{name}");
            assert!(puzzles.iter().all(|puzzle| puzzle.clash().is_none()));
            for puzzle in &puzzles {
                let count = Variant::Dlx.solver().count(puzzle, 2).answer;
                assert_eq!(count, Ok(solutions), "{name}");
            }
        }
    }

    #[test]
    fn a_disguised_puzzle_is_traced_to_its_line() {
        // Line N has N blanks, which no transform changes.
        let mut puzzle = Puzzle::from(Grid::first());
        let puzzles = Vec::from_iter(Cell::all().take(30).map(|cell| {
            puzzle.set(cell, None);
            puzzle
        }));
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, text(&puzzles)).unwrap();
        let list = List::read(file.path()).unwrap().disguised(100);
        for (index, puzzle) in list.puzzles.iter().cycle().enumerate().take(250) {
            let place = list.locate(index..index + 1, anyhow!("wrong")).to_string();
            let line = format!(", line {}, under", 81 - puzzle.clue_count());
            assert!(place.contains(&line), "{place}");
        }
    }
}

//! The files that the arguments stand for.

mod file;
mod folder;
mod listing;
mod made;
mod recorded;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use sudoku_support::count;
use sudoku_support::words::printable;

use crate::manifest::files_of;
pub use file::{InputFile, Records};
use folder::Contents;
pub use listing::{Input, Listing, Whole, run_of};
use made::{Made, Neighbours};
pub use recorded::{Recorded, settle};

/// A note names this many of the files that were passed over.
const MAX_NAMED: usize = 20;

/// A file, folder or manifest, and the side that the user put it on.
pub struct Argument {
    /// Where it is.
    pub path: PathBuf,
    /// The side's name.
    pub side: Option<String>,
}

impl Argument {
    /// One without a side.
    pub fn plain(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            side: None,
        }
    }
}

/// What all spellings of a file's name have in common. A link to it is another file, so that a test
/// set which is a link to the training set leaks. Standard input has none.
pub fn identity(path: &Path) -> Option<PathBuf> {
    let folder = Path::new(".").join(path.parent()?).canonicalize().ok()?;
    Some(folder.join(path.file_name()?)).filter(|_| path != "-")
}

/// A manifest stands for the files that it lists, and a folder for all data in and below it. A file
/// that several arguments stand for comes once, so `data` and `data/*` both work. `note` is told of
/// files that were passed over.
pub fn inputs(arguments: &[PathBuf], note: impl Fn(String)) -> Result<Vec<InputFile>> {
    let plain = arguments.iter().map(|path| Argument::plain(path));
    inputs_on_sides(&Vec::from_iter(plain), note)
}

/// Files that stand for nothing else, each with what a manifest beside it says.
pub fn alone(paths: &[PathBuf]) -> Vec<InputFile> {
    let mut neighbours = Neighbours::default();
    let file = |path: &PathBuf| InputFile::alone(path.clone(), &mut neighbours);
    paths.iter().map(file).collect()
}

/// Like [`inputs`], for arguments that may have sides.
pub fn inputs_on_sides(arguments: &[Argument], note: impl Fn(String)) -> Result<Vec<InputFile>> {
    let (mut listed, mut unlisted, mut neighbours) =
        (Vec::new(), Vec::new(), Neighbours::default());
    for argument in arguments {
        let found = Contents::of(&argument.path)?;
        note_passed_over(&found.passed_over, &note);
        let is_empty = found.manifests.is_empty() && found.unlisted.is_empty();
        ensure!(!is_empty, "{} holds no boards", argument.path.display());
        for manifest in &found.manifests {
            let files = Made::listed(manifest)?.into_iter();
            listed.extend(files.map(|file| (InputFile::listed(file), argument)));
        }
        let alone = |path| (InputFile::alone(path, &mut neighbours), argument);
        unlisted.extend(found.unlisted.into_iter().map(alone));
    }

    // The side that a file is given by name holds even if its folder is named too.
    let mut sides: HashMap<_, _> = (arguments.iter().rev())
        .filter_map(|argument| Some((identity(&argument.path)?, (argument.side.as_deref(), false))))
        .collect();
    let mut inputs = Vec::new();
    for (mut file, argument) in listed.into_iter().chain(unlisted) {
        let mut side = argument.side.as_deref();
        if let Some(identity) = identity(&file.path) {
            let (known, is_taken) = sides.entry(identity).or_insert((side, false));
            if side.is_none() && file.path != argument.path {
                side = *known;
            } else if side != *known {
                let [first, second] = [*known, side].map(|side| {
                    side.map_or("without a side".to_owned(), |name| format!("in {name}"))
                });
                let file = file.path.display();
                bail!("{file} is named both {first} and {second}; a file has one side");
            }
            if std::mem::replace(is_taken, true) {
                continue;
            }
        }
        if let Some(name) = side {
            file.part_of = Some(Listing::on_side(name.to_owned(), file.part_of));
        }
        inputs.push(file);
    }

    // A slip in the last name shouldn't show only after hours on the first.
    let (stdin, files): (Vec<_>, Vec<_>) = inputs.iter().partition(|input| input.path == *"-");
    ensure!(stdin.len() < 2, "standard input can be read only once");
    for InputFile { path, .. } in files {
        fs::metadata(path).with_context(|| format!("can't read {}", path.display()))?;
    }
    Ok(inputs)
}

fn note_passed_over(paths: &[PathBuf], note: impl Fn(String)) {
    let name = |path: &PathBuf| printable(&path.to_string_lossy());
    let mut names = Vec::from_iter(paths.iter().take(MAX_NAMED).map(name));
    let more = (paths.len() - names.len()) as u64;
    names.extend((more > 0).then(|| count::of(more, "other")));
    if !names.is_empty() {
        note(format!("passed over as no data: {}", names.join(", ")));
    }
}

/// Those of `files` if they are the parts of one split. Otherwise the error ends in `advice`.
pub fn one_split(path: &Path, files: Vec<InputFile>, advice: &str) -> Result<Vec<InputFile>> {
    let mut firsts = Vec::from_iter(&files);
    firsts.dedup_by(|a, b| a.whole().is_some() && a.whole() == b.whole());
    if let [first, .., last] = firsts[..] {
        let [path, first, last] = [path, &first.path, &last.path].map(Path::display);
        bail!("{path} holds several sets of rows, such as {first} and {last}; {advice}");
    }
    Ok(files)
}

/// Every file behind these arguments, with manifests and all that they list, for outputs to spare.
pub fn files_behind(arguments: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for path in arguments {
        let found = Contents::of(path)?;
        for manifest in found.manifests {
            paths.extend(files_of(&manifest)?);
            paths.push(manifest);
        }
        paths.extend(found.unlisted);
    }
    Ok(paths)
}

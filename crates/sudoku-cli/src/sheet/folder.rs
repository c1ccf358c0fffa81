//! A drawing of each board in a folder, which gets its name only when it is complete.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sudoku_program::output::{Inputs, folder_of, sync};

use super::args::SheetArgs;
use super::order::{Grade, Item};
use super::rules;
use super::words::Words;

const INDEX: &str = "index.csv";
const COLUMNS: &str = "number,puzzle_file,solution_file,tier,rating,depth,clues,rules\n";

pub(super) struct Folder {
    /// With links resolved, so that replacing it keeps them.
    path: PathBuf,
    force: bool,
    inputs: Inputs,
}

impl Folder {
    /// Checks that the folder may be written, and changes nothing.
    pub fn reserve(given: &Path, force: bool, inputs: Inputs) -> Result<Self> {
        let (name, parent) = (given.display(), folder_of(given));
        ensure!(
            parent.is_dir(),
            "can't write to {name}: there is no folder {}",
            parent.display()
        );
        let path = given.canonicalize().unwrap_or_else(|_| given.to_owned());
        ensure!(
            !std::env::current_dir().is_ok_and(|current| current == path),
            "{name} is the current folder; -o needs a folder of the drawings' own"
        );
        let folder = Self {
            path,
            force,
            inputs,
        };
        folder.check().map(|_| folder)
    }

    /// Whether there is a folder to replace. It may hold nothing but the files of an earlier run.
    fn check(&self) -> Result<bool> {
        let name = self.path.display();
        let failed = || format!("can't write to {name}");
        match self.path.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(false),
            found => ensure!(
                found.with_context(failed)?.is_dir(),
                "{name} is not a folder"
            ),
        }
        let files = fs::read_dir(&self.path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let files = files.with_context(failed)?;
        let index = fs::read(self.path.join(INDEX)).unwrap_or_default();
        let index = String::from_utf8_lossy(index.strip_prefix(COLUMNS.as_bytes()).unwrap_or(&[]));
        let drawings = index.lines().flat_map(|row| row.split(',').skip(1).take(2));
        let ours = Vec::from_iter(drawings.chain((!index.is_empty()).then_some(INDEX)));
        for file in &files {
            self.inputs.check(&file.path())?;
            ensure!(
                file.file_type()?.is_file() && ours.iter().any(|it| file.file_name() == *it),
                "{name} holds {}, which is not from an earlier run; choose a new folder",
                file.file_name().display()
            );
        }
        ensure!(
            self.force || files.is_empty(),
            "{name} already exists; add --force to replace it"
        );
        Ok(true)
    }

    pub fn fill(self, items: &[Item], args: &SheetArgs) -> Result<()> {
        let failed = || format!("can't write to {}", self.path.display());
        let work = tempfile::Builder::new()
            .suffix(".partial")
            .tempdir_in(folder_of(&self.path));
        let mut work = work.with_context(failed)?;
        let [new, old] = ["new", "old"].map(|name| work.path().join(name));
        write_files(&new, items, args).with_context(failed)?;
        let replaces = self.check()?;
        if replaces {
            fs::set_permissions(&new, self.path.metadata()?.permissions()).with_context(failed)?;
            fs::rename(&self.path, &old).with_context(failed)?;
        }
        let renamed = fs::rename(&new, &self.path).with_context(failed);
        if renamed.is_err() && replaces && fs::rename(&old, &self.path).is_err() {
            work.disable_cleanup(true);
            return renamed.with_context(|| format!("the earlier files are in {}", old.display()));
        }
        renamed
    }
}

fn write_files(folder: &Path, items: &[Item], args: &SheetArgs) -> Result<()> {
    fs::create_dir(folder)?;
    let write = |name: &str, text: &str| {
        let mut file = File::create_new(folder.join(name))?;
        file.write_all(text.as_bytes()).and_then(|()| sync(&file))
    };
    // Names of one length sort in the puzzles' order.
    let digits = items.last().map_or(0, |it| it.number.to_string().len());
    let (digits, mut index) = (digits.max(3), COLUMNS.to_owned());
    for item in items {
        write!(index, "{},", item.number)?;
        for (kind, is_left_out, answers) in [
            ("puzzle", args.solutions_only, &[][..]),
            ("solution", args.no_solutions, item.entry.solution.cells()),
        ] {
            if !is_left_out {
                let name = format!("{kind}-{:0digits$}.svg", item.number);
                write(&name, &item.board().to_svg_file(answers))?;
                index += &name;
            }
            index += ",";
        }
        if let Some(chapter) = item.chapter() {
            index += &chapter.name(&Words::default());
        }
        match item.grade {
            Some(Grade::Rated(rating)) => write!(index, ",{rating}")?,
            _ => index += ",",
        }
        let rules = rules::of(item).join(" ").replace('"', "\"\"");
        writeln!(index, ",{},{},\"{rules}\"", item.depth()?, item.clues())?;
    }
    Ok(write(INDEX, &index)?)
}

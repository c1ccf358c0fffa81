//! Sheets for a printer, from a handout to a book: pages of puzzles, then pages of solutions.
//!
//! `order` numbers the puzzles, `plan` deals them onto pages, and `page` and its parts draw
//! those in SVG, in millimetres. The two kinds of `document` only hold the pages differently.
//! A sheet of classic 9×9 puzzles has the same bytes in every release.

mod args;
mod boards;
mod document;
mod folder;
mod how;
mod matter;
mod order;
mod page;
mod paper;
mod plan;
mod rules;
mod text;
mod words;

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use sudoku_program::args::OutputFile;
use sudoku_program::output::{Inputs, Output};
use sudoku_program::progress::Progress;
use sudoku_support::count;

pub use args::SheetArgs;
use folder::Folder;
pub use order::{Entry, is_for_children, put_repeats_last};
use plan::Plan;
use words::Words;

/// Far more than anyone prints. A sheet is held in memory, and so is the browser's drawing of it.
const MOST_PUZZLES: u64 = 1000;

/// What is written.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Markup {
    /// A sheet to print from a browser, with the solutions on pages of their own
    Html,
    /// The same pages in one drawing, one below another
    Svg,
    /// A folder with a drawing of each puzzle and solution, for a layout program
    SvgFiles,
    /// The sheet's fixed words, to edit and give to --words
    Words,
}

impl Markup {
    /// The kind that a file's extension names, if any.
    pub fn of_path(path: &Path) -> Result<Option<Self>> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(match extension.to_str() {
            Some("html" | "htm") => Some(Self::Html),
            Some("svg") => Some(Self::Svg),
            Some("pdf") => bail!("for a PDF, write an .html sheet and print it from a browser"),
            _ => None,
        })
    }
}

/// Refuses more puzzles than a sheet holds.
pub fn check_size(puzzles: u64) -> Result<()> {
    ensure!(
        puzzles <= MOST_PUZZLES,
        "a sheet holds at most {}; make several smaller ones",
        count::of(MOST_PUZZLES, "puzzle")
    );
    Ok(())
}

/// A sheet that waits for its puzzles. Its options and its output are checked before those are made.
pub struct Printer<'a> {
    args: &'a SheetArgs,
    markup: Markup,
    words: Words,
    destination: Destination,
}

enum Destination {
    File(Output),
    Folder(Folder),
}

impl<'a> Printer<'a> {
    /// `inputs` are the files that the puzzles come from.
    pub fn open(
        args: &'a SheetArgs,
        markup: Markup,
        output: &OutputFile,
        inputs: impl Iterator<Item = &'a Path>,
    ) -> Result<Self> {
        let inputs = Inputs::new(inputs.chain(args.pages.words.as_deref()));
        let words = Words::of(&args.pages)?;
        let destination = if markup == Markup::SvgFiles {
            args.pages.check_unused()?;
            let path = output.path.as_deref().filter(|path| *path != "-");
            let path = path.context("--format svg-files needs a folder; give -o FOLDER")?;
            Destination::Folder(Folder::reserve(path, output.force, inputs)?)
        } else {
            args.pages.frame()?;
            Destination::File(output.create(&inputs)?)
        };
        Ok(Self {
            args,
            markup,
            words,
            destination,
        })
    }

    pub fn progress(&self, total: Option<u64>, quiet: bool) -> Progress {
        match &self.destination {
            Destination::File(output) => output.progress("puzzle", total, quiet),
            Destination::Folder(_) => Progress::new("puzzle", total, quiet),
        }
    }

    /// `origin` is the foot of a handout's pages, unless the user has one.
    pub fn print(mut self, entries: Vec<Entry>, origin: &str) -> Result<()> {
        let first = entries.first();
        let size = (first
            .context("there is no puzzle to put on a sheet")?
            .puzzle)
            .size();
        let (args, words) = (self.args, &mut self.words);
        let origin = match is_for_children(size) || args.pages.is_book() {
            true => "",
            false => origin,
        };
        if is_for_children(size) {
            words.leave_out_label();
        }
        let needs_grades = match self.markup {
            Markup::Html | Markup::Svg => args.pages.chapters || words.label_needs_grade(),
            Markup::SvgFiles => true,
            Markup::Words => false,
        };
        let items = order::arrange(entries, args, needs_grades)?;
        let mut output = match self.destination {
            Destination::Folder(folder) => return folder.fill(&items, args),
            Destination::File(output) => output,
        };
        let sentences = rules::all(&items);
        words.warn_of_unused_rules(&sentences);
        let plan = || Plan::new(&items, args, words, origin);
        let text = match self.markup {
            Markup::Words => words.list(&sentences),
            Markup::Html => document::html(&plan()?)?,
            _ => document::svg(&plan()?)?,
        };
        output.write_all(text.as_bytes())?;
        output.finish()
    }
}

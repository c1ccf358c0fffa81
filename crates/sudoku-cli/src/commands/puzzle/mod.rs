//! `sudoku puzzle`.

mod rows;

use anyhow::{Result, bail};
use clap::{Arg, Args, ValueEnum};
use sudoku_core::Method;
use sudoku_dataset::Kind;
use sudoku_dataset::options::{Options, Section, TABLE, words};
use sudoku_program::args::OutputFile;
use sudoku_program::flags::{AFTER_TABLES, Given, flags};
use sudoku_program::output::Inputs;
use sudoku_program::report::Answer;
use sudoku_sizes::BoardRef;

use super::generate::seeded;
use crate::answers::{Answers, Reply};
use crate::format::{Format, FormatArg};
use crate::input::{Input, show_size};
use crate::sheet::{self, Entry, Markup, SheetArgs};
use crate::solving::NONE;

/// Print puzzles, the same as `sudoku-bulk puzzles` writes for the seed, or a sheet for a printer
#[derive(Args, Debug)]
#[command(
    next_display_order = AFTER_TABLES,
    args = table_flags(),
    mut_arg("rows", |arg| arg.default_value("1").help("Number of puzzles, such as 12, 500k or 1_000_000")),
    mut_arg("size", show_size),
    mut_arg("files", |arg| arg.help("Files of solved grids to carve a puzzle from, in place of seeded ones; - is standard input").conflicts_with_all(["rows", "method", "start"])),
    mut_arg("column", |arg| arg.help("Column or JSON key that holds the grids: a name, or a number from 1").requires("files")),
)]
pub struct MakePuzzles {
    #[command(flatten)]
    given: Given,

    #[command(flatten)]
    output: OutputFile,

    /// How to print puzzles [default: by -o's extension; else pretty on a terminal, or line]
    #[arg(long)]
    format: Option<Presentation>,

    #[command(flatten)]
    input: Input,

    #[command(flatten, next_help_heading = "Sheets")]
    sheet: SheetArgs,
}

/// `--size` is that of the input, whose manifests may give it too.
fn table_flags() -> Vec<Arg> {
    let own = TABLE.iter().filter(|opt| match opt.section {
        Section::Boards | Section::Puzzles => opt.name != "size",
        _ => opt.name == "start",
    });
    Vec::from_iter(flags(own, 0).into_iter().map(|arg| arg.help_heading(None)))
}

#[derive(Clone, Copy, Debug)]
enum Presentation {
    Text(Format),
    Sheet(Markup),
}

impl ValueEnum for Presentation {
    fn value_variants<'a>() -> &'a [Self] {
        &[
            Self::Text(Format::Line),
            Self::Text(Format::Rows),
            Self::Text(Format::Pretty),
            Self::Text(Format::Json),
            Self::Sheet(Markup::Html),
            Self::Sheet(Markup::Svg),
        ]
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        match self {
            Self::Text(format) => format.to_possible_value(),
            Self::Sheet(markup) => markup.to_possible_value(),
        }
    }
}

impl MakePuzzles {
    pub fn run(self) -> Result<Answer> {
        let presentation = self.presentation()?;
        let given = self
            .given
            .0
            .clone()
            .with("size", self.input.size_of_named().name());
        let options = Options::read(Kind::Puzzles, given)?;
        match presentation {
            Presentation::Sheet(_) => sheet::check_size(options.rows.unwrap_or(1))?,
            Presentation::Text(_) => self.sheet.check_unused()?,
        }
        let files = &self.input.files;
        let inputs = Inputs::new(files.paths().filter(|_| files.are_named()));
        let (output, options) = (self.output.create(&inputs)?, &seeded(options)?);
        let total = options.rows.filter(|_| !files.are_named());
        let progress = output.progress("puzzle", total, files.quiet.quiet);
        let answers = |format| Answers::new(format, output, progress);
        match presentation {
            Presentation::Text(format) => self.print(options, format, answers(format)),
            // This format adds nothing to what it prints.
            Presentation::Sheet(markup) => self.draw(options, markup, answers(Format::Line)),
        }
    }

    fn presentation(&self) -> Result<Presentation> {
        let (None, Some(path)) = (self.format, &self.output.path) else {
            let usual = Presentation::Text(FormatArg::default().get());
            return Ok(self.format.unwrap_or(usual));
        };
        if let Some(markup) = Markup::of_path(path)? {
            return Ok(Presentation::Sheet(markup));
        }
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(match extension.to_str() {
            Some("json") => Presentation::Text(Format::Json),
            Some("" | "txt" | "sdm") => Presentation::Text(Format::Line),
            _ => bail!(
                "{path:?} doesn't end in .txt, .json, .html or .svg; give --format, \
                 or use `sudoku-bulk puzzles` for tables and arrays"
            ),
        })
    }

    fn print(&self, options: &Options, format: Format, mut answers: Answers) -> Result<Answer> {
        let outcome = rows::make(options, &self.input, |entries, reply| {
            for entry in entries {
                match entry {
                    Some(entry) => push(entry, format, options.recipe.chat.blank, &mut reply.text),
                    None => format.word(NONE, &mut reply.text),
                }
            }
            answers.print(reply)
        });
        answers.finish(outcome)
    }

    fn draw(&self, options: &Options, markup: Markup, mut answers: Answers) -> Result<Answer> {
        let mut entries = Vec::new();
        rows::make(options, &self.input, |more, reply| {
            entries.extend(more.iter().flatten().cloned());
            sheet::check_size(entries.len() as u64)?;
            answers.print(reply)
        })?;
        let named = TABLE.iter().filter(|opt| match opt.name {
            "rows" | "blank" => false,
            "method" => options.recipe.method != Method::Uniform,
            _ => matches!(opt.section, Section::Boards | Section::Puzzles),
        });
        let mut origin = format!("sudoku puzzle {}", words(named, options).join(" "));
        if self.input.files.are_named() {
            origin += " FILE";
        }
        let text = self.sheet.draw(markup, &entries, &origin)?.into_bytes();
        answers.print(&mut Reply {
            text,
            ..Reply::default()
        })?;
        answers.finish(Ok(()))
    }
}

/// A variant is f-puzzles' JSON, unless it is drawn for a person. Then the sentence that the reader
/// refuses comes first, so that its board never passes for a classic one.
fn push(entry: &Entry, format: Format, blank: char, text: &mut Vec<u8>) {
    let puzzle = BoardRef::new(&entry.rules, entry.puzzle.cells());
    if !entry.rules.is_classic() {
        if format != Format::Pretty {
            return format.puzzle(puzzle, text);
        }
        let (words, link) = (entry.rules.words(), sudoku_dataset::link(puzzle));
        format.begin_item(text);
        text.extend(format!("Further rules apply.\n{words}\n{link}\n").bytes());
    }
    let start = text.len();
    format.cells(puzzle, text);
    let blanks = text[start..].iter_mut().filter(|mark| **mark == b'.');
    blanks.for_each(|mark| *mark = blank as u8);
}

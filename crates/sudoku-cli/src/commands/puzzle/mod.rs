//! `sudoku puzzle`.

mod rows;

use std::mem::take;

use anyhow::{Result, bail};
use clap::{Arg, Args, ValueEnum};
use sudoku_core::Method;
use sudoku_dataset::Kind;
use sudoku_dataset::options::{Options, Section, TABLE, words};
use sudoku_program::args::OutputFile;
use sudoku_program::flags::{AFTER_TABLES, Given, flags};
use sudoku_program::output::Inputs;
use sudoku_program::progress::Progress;
use sudoku_program::report::Answer;
use sudoku_sizes::BoardRef;

use super::generate::seeded;
use crate::answers::Answers;
use crate::format::{Format, FormatArg};
use crate::input::{Input, show_size};
use crate::sheet::{self, Entry, Markup, Printer, SheetArgs};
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

    #[command(flatten)]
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
            Self::Sheet(Markup::SvgFiles),
            Self::Sheet(Markup::Words),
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
        let files = &self.input.files;
        let inputs = files.paths().filter(|_| files.are_named());
        let (total, quiet) = (
            options.rows.filter(|_| !files.are_named()),
            files.quiet.quiet,
        );
        match presentation {
            Presentation::Text(format) => {
                self.sheet.check_unused()?;
                let output = self.output.create(&Inputs::new(inputs))?;
                let options = seeded(options)?;
                let progress = output.progress("puzzle", total, quiet);
                self.print(&options, format, Answers::new(format, output, progress))
            }
            Presentation::Sheet(markup) => {
                sheet::check_size(options.rows.unwrap_or(1))?;
                let printer = Printer::open(&self.sheet, markup, &self.output, inputs)?;
                let options = seeded(options)?;
                let (entries, answer) = self.gather(&options, &printer.progress(total, quiet))?;
                printer
                    .print(entries, &self.origin(&options))
                    .map(|()| answer)
            }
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

    /// The puzzles of a sheet, and whether every grid had one.
    fn gather(&self, options: &Options, progress: &Progress) -> Result<(Vec<Entry>, Answer)> {
        let (mut entries, mut is_fine) = (Vec::new(), true);
        rows::make(options, &self.input, |more, reply| {
            entries.extend(more.iter().flatten().cloned());
            sheet::check_size(entries.len() as u64)?;
            let reply = take(reply);
            reply.notes.iter().for_each(|note| progress.note(note));
            progress.advance(reply.items);
            is_fine &= !reply.is_negative;
            reply.error.map_or(Ok(()), Err)
        })?;
        let files = &self.input.files;
        let takes_any_row = self.sheet.keep_repeats || files.are_named();
        if sheet::is_for_children(options.recipe.size) && !takes_any_row {
            let free = rows::replace_repeats(&mut entries, options, files.threads.get())?;
            if let Some(row) = free {
                progress.note(format_args!(
                    "skipped rows with an earlier one's solution; \
                     a further sheet has new puzzles from --start {row}"
                ));
            }
        }
        Ok((entries, Answer::fine_if(is_fine)))
    }

    /// The command that gives these puzzles again.
    fn origin(&self, options: &Options) -> String {
        let named = TABLE.iter().filter(|opt| match opt.name {
            "rows" | "blank" => false,
            "method" => options.recipe.method != Method::Uniform,
            _ => matches!(opt.section, Section::Boards | Section::Puzzles),
        });
        let mut origin = format!("sudoku puzzle {}", words(named, options).join(" "));
        if self.input.files.are_named() {
            origin += " FILE";
        }
        origin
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

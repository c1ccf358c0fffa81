//! `sudoku puzzle`.

mod rows;

use std::io::Write;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use sudoku_core::Method;
use sudoku_program::args::blank_parser;
use sudoku_program::args::{OutputFile, Seed, method_parser};
use sudoku_program::output::{Inputs, Output};
use sudoku_program::progress::Progress;
use sudoku_program::report::Answer;
use sudoku_program::request::{self, RequestArgs};
use sudoku_sizes::Size;
use sudoku_support::count;

use crate::format::{Format, FormatArg};
use crate::input::{Input, show_size};
use crate::sheet::{self, Markup, SheetArgs};
use crate::solving::NONE;

/// Print puzzles, the same as `sudoku-bulk puzzles` writes for the seed, or a sheet for a printer
#[derive(Args, Debug)]
#[command(
    mut_arg("size", show_size),
    mut_arg("files", |arg| arg.help("Files of solved grids to carve a puzzle from, in place of seeded ones; - is standard input")),
    mut_arg("column", |arg| arg.help("Column or JSON key that holds the grids: a name, or a number from 1").requires("files")),
)]
pub struct MakePuzzles {
    /// Number of puzzles, such as 12, 500k or 1_000_000
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1, value_parser = count::parse, allow_negative_numbers = true, conflicts_with = "files")]
    rows: u64,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    request_args: RequestArgs,

    #[command(flatten)]
    output: OutputFile,

    /// How to print puzzles [default: by -o's extension; else pretty on a terminal, or line]
    #[arg(long)]
    format: Option<Presentation>,

    /// Character for a blank in text
    #[arg(long, value_name = "CHAR", default_value = ".", value_parser = blank_parser())]
    blank: u8,

    #[command(flatten)]
    input: Input,

    /// `uniform` draws from all grids; `shuffle` gives only transforms of one grid
    #[arg(long, default_value_t = Method::Uniform, value_parser = method_parser(), conflicts_with = "files")]
    method: Method,

    /// Number of the first row
    #[arg(long, value_name = "ROW", default_value_t = 0, value_parser = count::parse, allow_negative_numbers = true, conflicts_with = "files")]
    start: u64,

    #[command(flatten, next_help_heading = "Sheets")]
    sheet: SheetArgs,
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
        match presentation {
            Presentation::Sheet(_) => sheet::check_size(self.rows)?,
            Presentation::Text(_) => self.sheet.check_unused()?,
        }
        let files = &self.input.files;
        let inputs = Inputs::new(files.paths().filter(|_| files.are_named()));
        let mut output = self.output.create(&inputs)?;
        let seed = self.seed.or_draw()?;
        let answer = match presentation {
            Presentation::Text(format) => self.print(seed, format, &mut output)?,
            Presentation::Sheet(markup) => self.draw(seed, markup, &mut output)?,
        };
        output.finish()?;
        Ok(answer)
    }

    fn total(&self) -> Option<u64> {
        (!self.input.files.are_named()).then_some(self.rows)
    }

    fn presentation(&self) -> Result<Presentation> {
        let (None, Some(path)) = (self.format, &self.output.path) else {
            return Ok(self
                .format
                .unwrap_or(Presentation::Text(FormatArg::default().get())));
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

    fn print(&self, seed: u64, format: Format, output: &mut Output) -> Result<Answer> {
        let (mut items, mut text) = (0, Vec::new());
        let progress = output.progress("puzzle", self.total(), self.input.files.quiet.quiet);
        let answer = self.make(seed, &progress, |rows| {
            text.clear();
            for row in rows {
                match row {
                    Ok(entry) => {
                        format.board(items, entry.puzzle.size(), entry.puzzle.cells(), &mut text)
                    }
                    Err(_) => format.word(items, NONE, &mut text),
                }
                items += 1;
            }
            for mark in text.iter_mut().filter(|mark| **mark == b'.') {
                *mark = self.blank;
            }
            output.write_all(&text)?;
            Ok(output.flush()?)
        });
        // The puzzles before an error stay usable.
        if answer.is_ok() || items > 0 {
            output.write_all(format.ending(items).as_bytes())?;
        }
        answer
    }

    fn draw(&self, seed: u64, markup: Markup, output: &mut Output) -> Result<Answer> {
        let mut entries = Vec::new();
        let progress = Progress::new("puzzle", self.total(), self.input.files.quiet.quiet);
        let answer = self.make(seed, &progress, |rows| {
            entries.extend(rows.iter().flatten());
            sheet::check_size(entries.len() as u64)
        })?;
        drop(progress);
        let method = (self.method != Method::Uniform).then(|| self.method.to_string());
        let size = self.input.size();
        let side = (size != Size::default()).then(|| size.name());
        let options = [
            ("--size", side),
            ("--seed", Some(seed.to_string())),
            ("--method", method),
        ];
        let options =
            (options.into_iter()).chain(request::options(&self.request_args.request(size)?));
        let mut origin = format!("sudoku puzzle {}", request::words(options).join(" "));
        if self.input.files.are_named() {
            origin += " FILE";
        }
        let page = self.sheet.draw(markup, &entries, &origin)?;
        output.write_all(page.as_bytes())?;
        Ok(answer)
    }
}

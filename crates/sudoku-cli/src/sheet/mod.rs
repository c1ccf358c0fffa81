//! Sheets for a printer: pages of puzzles, then pages of solutions.
//!
//! Every page is drawn in SVG, in millimetres. The two kinds of document only hold them differently.

mod page;
mod rules;

use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use sudoku_support::count;

pub use page::Entry;
use page::{Page, Paper, Side, escape};

/// Far more than anyone prints. A sheet is held in memory, and so is the browser's drawing of it.
const MOST_PUZZLES: u64 = 1000;
/// The most puzzles and solutions on a page, unless told otherwise. Small paper takes one step down
/// this list, and so do large boards.
const MOST_ON_A_PAGE: [(usize, usize); 3] = [(6, 12), (2, 6), (1, 4)];

/// Marks need larger cells, and their rules need room.
const MOST_WITH_MARKS: (usize, usize) = (4, 6);

/// The kind of document.
#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Markup {
    /// A sheet to print from a browser, with the solutions on pages of their own
    Html,
    /// The same pages in one drawing, one below another
    Svg,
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

/// The options of sheets.
#[derive(Args, Debug, Default, PartialEq)]
#[command(about = None, long_about = None)]
pub struct SheetArgs {
    /// Heading of each page [default: Sudoku]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Puzzles on a page [default: the fewest of these that hold them all, at most 6; fewer on A5,
    /// for large boards and for variants]
    #[arg(long, value_name = "N", value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|n| n.parse::<usize>()))]
    per_page: Option<usize>,

    /// Size of the pages [default: a4]
    #[arg(long, ignore_case = true)]
    paper: Option<Paper>,

    /// Line at the foot of each page [default: none; `sudoku puzzle` puts its options there]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    footer: Option<String>,

    /// Leave out the pages of solutions
    #[arg(long)]
    no_solutions: bool,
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

impl SheetArgs {
    /// Refuses these options where there is no sheet to apply them to.
    pub fn check_unused(&self) -> Result<()> {
        ensure!(
            *self == Self::default(),
            "--title, --per-page, --paper, --footer and --no-solutions are for sheets; \
             add --format html or --format svg"
        );
        Ok(())
    }

    /// The whole document. `origin` is the foot of each page, unless the user has one.
    pub fn draw(&self, markup: Markup, entries: &[Entry], origin: &str) -> Result<String> {
        ensure!(!entries.is_empty(), "there is no puzzle to put on a sheet");
        let paper = self.paper.unwrap_or(Paper::A4);
        let title = self.title.as_deref().unwrap_or("Sudoku");
        let fitting = |most: usize| {
            let mut layouts = page::LAYOUTS.iter().map(|(across, down)| across * down);
            layouts
                .find(|&slots| slots >= entries.len().min(most))
                .unwrap_or(most)
        };
        let is_large = entries[0].puzzle.size().side() > 9;
        let (puzzles, solutions) =
            MOST_ON_A_PAGE[usize::from(paper == Paper::A5) + usize::from(is_large)];
        let (puzzles, solutions) = match entries.iter().all(|entry| entry.rules.is_classic()) {
            true => (puzzles, solutions),
            false => (
                puzzles.min(MOST_WITH_MARKS.0),
                solutions.min(MOST_WITH_MARKS.1),
            ),
        };
        let sides = [
            Some((Side::Puzzles, self.per_page.unwrap_or(fitting(puzzles)))),
            (!self.no_solutions).then(|| (Side::Solutions, fitting(solutions).max(4))),
        ];
        let footer = self.footer.as_deref().unwrap_or(origin);
        let pages = sides.into_iter().flatten().flat_map(|(side, slots)| {
            entries.chunks(slots).map(move |entries| Page {
                paper,
                title,
                footer,
                side,
                slots,
                entries,
            })
        });
        let pages: Vec<_> = pages.collect();
        let (width, height) = paper.size();
        let (title, style) = (escape(title), page::STYLE);
        let printing = format!("@page{{size:{width}mm {height}mm;margin:0}}");

        let mut text = String::new();
        match markup {
            Markup::Html => {
                writeln!(
                    text,
                    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
                     <title>{title}</title>\n<style>{printing}{HTML_STYLE}{style}</style>\n<body>"
                )?;
                for (number, page) in (1..).zip(&pages) {
                    writeln!(text, "<svg {}>", viewport(width, height))?;
                    page.draw(number, pages.len(), &mut text)?;
                    text.push_str("</svg>\n");
                }
                text.push_str("</body>\n</html>\n");
            }
            Markup::Svg => {
                writeln!(
                    text,
                    "<svg xmlns=\"http://www.w3.org/2000/svg\" {}>\n\
                     <title>{title}</title>\n<style>{printing}{style}</style>",
                    viewport(width, height * pages.len() as f64)
                )?;
                for (index, page) in pages.iter().enumerate() {
                    let top = height * index as f64;
                    writeln!(text, "<g transform=\"translate(0 {top:.1})\">")?;
                    page.draw(index + 1, pages.len(), &mut text)?;
                    text.push_str("</g>\n");
                }
                text.push_str("</svg>\n");
            }
        }
        Ok(text)
    }
}

const HTML_STYLE: &str = "body{margin:0}svg{display:block;margin:auto}svg+svg{break-before:page}\
    @media screen{body{background:#ddd}svg{margin:8mm auto;box-shadow:0 1px 4px #888}}";

fn viewport(width: f64, height: f64) -> String {
    format!(
        "width=\"{width:.1}mm\" height=\"{height:.1}mm\" viewBox=\"0 0 {width:.1} {height:.1}\""
    )
}

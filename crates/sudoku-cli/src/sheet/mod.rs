//! Sheets for a printer: pages of puzzles, then pages of solutions.
//!
//! Every page is drawn in SVG, in millimetres. The two kinds of document only hold them differently.

mod page;

use std::fmt::Write;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use sudoku_support::count;

pub use page::Entry;
use page::{Page, Paper, Side, escape};

/// Far more than anyone prints. A sheet is held in memory, and so is the browser's drawing of it.
const MOST_PUZZLES: u64 = 1000;
const SOLUTIONS_A_PAGE: usize = 12;

/// The kind of document.
#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Markup {
    /// A sheet to print from a browser, with the solutions on pages of their own
    Html,
    /// The same pages in one drawing, one below another
    Svg,
}

/// The options of sheets.
#[derive(Args, Debug)]
#[command(about = None, long_about = None)]
pub struct SheetArgs {
    /// Heading of each page [default: Sudoku]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Puzzles on a page [default: the fewest of these that hold them all, at most 6]
    #[arg(long, value_name = "N", value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|n| n.parse::<usize>()))]
    per_page: Option<usize>,

    /// Size of the pages [default: a4]
    #[arg(long, ignore_case = true)]
    paper: Option<Paper>,
}

/// Refuses more puzzles than a sheet holds.
pub fn check_size(puzzles: u64) -> Result<()> {
    ensure!(
        puzzles <= MOST_PUZZLES,
        "a sheet holds at most {}; make several, with --start or from several files",
        count::of(MOST_PUZZLES, "puzzle")
    );
    Ok(())
}

impl SheetArgs {
    /// Refuses these options where there is no sheet to apply them to.
    pub fn check_unused(&self) -> Result<()> {
        ensure!(
            self.title.is_none() && self.per_page.is_none() && self.paper.is_none(),
            "--title, --per-page and --paper are for sheets; add --format html or --format svg"
        );
        Ok(())
    }

    /// The whole document. `origin` is a line for the foot of each page.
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
        let sides = [
            (Side::Puzzles, self.per_page.unwrap_or(fitting(6))),
            (Side::Solutions, fitting(SOLUTIONS_A_PAGE).max(4)),
        ];
        let pages = sides.into_iter().flat_map(|(side, slots)| {
            entries.chunks(slots).map(move |entries| Page {
                paper,
                title,
                origin,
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

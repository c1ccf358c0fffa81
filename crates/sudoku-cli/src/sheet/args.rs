//! The options of sheets.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};

use super::paper::{Frame, Paper, length};

/// The options that every kind of sheet takes.
#[derive(Args, Debug, Default, PartialEq)]
#[command(about = None, long_about = None, next_help_heading = "Sheets")]
pub struct SheetArgs {
    /// Put the easiest first: by rating, or else by depth, and then from most clues to fewest
    #[arg(long)]
    pub(super) sort: bool,

    /// Number of the first puzzle [default: 1, or one more than --start]
    #[arg(long, value_name = "N")]
    pub(super) first_number: Option<u32>,

    /// At 4×4 and 6×6, take puzzles as they come, even if their solution has already appeared
    #[arg(long)]
    pub keep_repeats: bool,

    /// Leave out the solutions
    #[arg(long, conflicts_with = "solutions_per_page")]
    pub(super) no_solutions: bool,

    /// Leave out the puzzles
    #[arg(long, conflicts_with_all = ["no_solutions", "per_page"])]
    pub(super) solutions_only: bool,

    #[command(flatten)]
    pub(super) pages: PageArgs,
}

/// The options that need pages.
#[derive(Args, Debug, Default, PartialEq)]
#[command(about = None, long_about = None)]
pub(super) struct PageArgs {
    /// Heading of each page [default: Sudoku]
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,

    /// Text above each puzzle, or `none`. It may hold {tier}, {rating}, {depth}, {difficulty},
    /// {clues} and {clues-text}; with {number}, it replaces "No. 1" too [default: "{difficulty},
    /// {clues-text}"; none at 4×4 and 6×6]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub label: Option<String>,

    /// Line at the foot of each page [default: none; `sudoku puzzle` puts its options there, except
    /// in books and at 4×4 and 6×6]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub footer: Option<String>,

    /// Replace a fixed word, as in easy=leicht; may repeat. `--format words` lists them
    #[arg(long, value_name = "NAME=TEXT")]
    pub word: Vec<String>,

    /// File of such replacements, one a line
    #[arg(long, value_name = "FILE")]
    pub words: Option<PathBuf>,

    /// Puzzles on a page [default: up to 6; fewer on small paper, for large boards and for variants]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=100))]
    pub per_page: Option<u8>,

    /// Solutions on a page [default: up to 12, and fewer likewise]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=100))]
    pub solutions_per_page: Option<u8>,

    /// Size of the pages: a3, a4, a5, a6, b5, letter, legal, or a width and height such as 6x9in or
    /// 170x240mm [default: a4]
    #[arg(long, value_name = "SIZE")]
    pub paper: Option<Paper>,

    /// Margin on every side, such as 15mm or 0.5in [default: 8mm to 16mm, by the paper]
    #[arg(long, value_name = "LENGTH", value_parser = length, allow_hyphen_values = true)]
    pub margin: Option<f64>,

    /// Make facing pages, and add this to their inner margin, such as 6mm
    #[arg(long, value_name = "LENGTH", value_parser = length, allow_hyphen_values = true, help_heading = "Books")]
    pub binding: Option<f64>,

    /// Number of the first page; odd pages are on the right [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), help_heading = "Books")]
    pub first_page: Option<u32>,

    /// Group the puzzles in a chapter for each tier, or for each level where there are no ratings
    #[arg(long, help_heading = "Books")]
    pub chapters: bool,

    /// Add a page with the rules that the puzzles have
    #[arg(long, help_heading = "Books")]
    pub rules_page: bool,

    /// Add a title page and, with --chapters, the contents
    #[arg(long, help_heading = "Books")]
    pub title_page: bool,

    /// Text under the title
    #[arg(
        long,
        value_name = "TEXT",
        requires = "title_page",
        help_heading = "Books"
    )]
    pub subtitle: Option<String>,

    /// Name at the foot of the title page
    #[arg(
        long,
        value_name = "TEXT",
        requires = "title_page",
        help_heading = "Books"
    )]
    pub author: Option<String>,

    /// Small print on the back of the title page, such as the copyright
    #[arg(
        long,
        value_name = "TEXT",
        requires = "title_page",
        help_heading = "Books"
    )]
    pub imprint: Option<String>,
}

impl SheetArgs {
    /// Refuses these options where there is no sheet to apply them to.
    pub fn check_unused(&self) -> Result<()> {
        ensure!(
            *self == Self::default(),
            "options such as --title, --paper and --sort are for sheets; \
             add --format html or --format svg"
        );
        Ok(())
    }
}

impl PageArgs {
    pub fn check_unused(&self) -> Result<()> {
        ensure!(
            *self == Self::default(),
            "--format svg-files draws bare boards, so of the options of sheets it takes only \
             --sort, --first-number, --keep-repeats, --no-solutions and --solutions-only"
        );
        Ok(())
    }

    /// A book has running heads and references, where a handout has a large heading.
    pub fn is_book(&self) -> bool {
        let has_matter = self.chapters || self.rules_page || self.title_page;
        has_matter || self.binding.is_some() || self.first_page.is_some()
    }

    pub fn frame(&self) -> Result<Frame> {
        Frame::new(self.paper.unwrap_or_default(), self.margin, self.binding)
    }
}

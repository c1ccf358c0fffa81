//! One page of a sheet, as SVG elements in millimetres.

use std::fmt::Write;

use anyhow::Result;
use clap::ValueEnum;
use sudoku_sizes::{Board, Boards, Feature};

/// Boards across and down, for each number that a page may hold.
pub(super) const LAYOUTS: [(usize, usize); 5] = [(1, 1), (1, 2), (2, 2), (2, 3), (3, 4)];

pub(super) const STYLE: &str = "text{font-family:Helvetica,Arial,sans-serif}\
    .clue{font-weight:bold}.answer,.small{fill:#555}";

const HEADING: f64 = 14.0;
const FOOT: f64 = 6.0;
const GAP: f64 = 9.0;
const CAPTION: f64 = 6.0;
/// The room that a puzzle's caption needs, and the number of the page.
const CAPTION_WIDTH: f64 = 60.0;
const NUMBER_WIDTH: f64 = 14.0;

/// A puzzle on a sheet.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// Counted from 0; the sheet counts from 1.
    pub row: u64,
    pub puzzle: Board,
    pub solution: Board,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Paper {
    A4,
    A5,
    Letter,
}

impl Paper {
    pub(super) fn size(self) -> (f64, f64) {
        match self {
            Self::A4 => (210.0, 297.0),
            Self::A5 => (148.0, 210.0),
            Self::Letter => (215.9, 279.4),
        }
    }

    fn margin(self) -> f64 {
        if self == Self::A5 { 12.0 } else { 16.0 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Puzzles,
    Solutions,
}

pub(super) struct Page<'a> {
    pub(super) paper: Paper,
    pub(super) title: &'a str,
    pub(super) footer: &'a str,
    pub(super) side: Side,
    /// How many boards the page has room for.
    pub(super) slots: usize,
    pub(super) entries: &'a [Entry],
}

impl Page<'_> {
    /// Appends the page, which is number `number` of `pages`.
    pub(super) fn draw(&self, number: usize, pages: usize, svg: &mut String) -> Result<()> {
        let ((width, height), margin) = (self.paper.size(), self.paper.margin());
        writeln!(
            svg,
            r#"<rect width="{width}" height="{height}" fill="white"/>"#
        )?;
        self.draw_margins(number, pages, svg)?;

        let mut layouts = LAYOUTS.into_iter();
        let layout = layouts.find(|(across, down)| across * down >= self.slots);
        let (across, down) = layout.unwrap_or((1, self.slots));
        let step_x = (width - 2.0 * margin + GAP) / across as f64;
        let step_y = (height - 2.0 * margin - HEADING - FOOT + GAP) / down as f64;
        let size = (step_x - GAP).min(step_y - GAP - CAPTION);
        for (slot, entry) in self.entries.iter().enumerate() {
            let left = margin + step_x * (slot % across) as f64 + (step_x - GAP - size) / 2.0;
            let top = margin + HEADING + CAPTION + step_y * (slot / across) as f64;
            writeln!(svg, r#"<g transform="translate({left:.2} {top:.2})">"#)?;
            self.draw_caption(entry, size, svg)?;
            self.draw_board(entry, size, svg)?;
            svg.push_str("</g>\n");
        }
        Ok(())
    }

    fn draw_margins(&self, number: usize, pages: usize, svg: &mut String) -> Result<()> {
        let ((width, height), margin) = (self.paper.size(), self.paper.margin());
        let heading = match self.side {
            Side::Puzzles => self.title.to_owned(),
            Side::Solutions => format!("{}: solutions", self.title),
        };
        let room = width - 2.0 * margin;
        let size = (room / ems(&heading)).min(8.0);
        // Letters that aren't bold are narrower.
        let fitting = (room - NUMBER_WIDTH) / (0.8 * ems(self.footer));
        let small = ((100.0 * fitting).floor() / 100.0).min(2.6);
        let (centre, right) = (width / 2.0, width - margin);
        let (top, bottom) = (margin + 6.0, height - margin + 2.0);
        let (heading, footer) = (escape(&heading), escape(self.footer));
        Ok(writeln!(
            svg,
            r#"<text x="{centre}" y="{top}" font-size="{size:.2}" font-weight="bold" text-anchor="middle">{heading}</text>
<text class="small" x="{margin}" y="{bottom:.1}" font-size="{small}">{footer}</text>
<text class="small" x="{right:.1}" y="{bottom:.1}" font-size="2.6" text-anchor="end">{number} / {pages}</text>"#
        )?)
    }

    fn draw_caption(&self, entry: &Entry, size: f64, svg: &mut String) -> Result<()> {
        let number = entry.row + 1;
        let scale = match self.side {
            Side::Puzzles => (size / CAPTION_WIDTH).min(1.0),
            Side::Solutions => 1.0,
        };
        let [large, small] = [3.8, 3.2].map(|font| font * scale);
        writeln!(
            svg,
            r#"<text y="-2" font-size="{large:.1}" font-weight="bold">No. {number}</text>"#
        )?;
        if self.side == Side::Puzzles {
            let (difficulty, clues) = (difficulty(&entry.puzzle)?, entry.puzzle.clue_count());
            writeln!(
                svg,
                r#"<text class="small" x="{size:.2}" y="-2" font-size="{small:.1}" text-anchor="end">{difficulty}, {clues} clues</text>"#
            )?;
        }
        Ok(())
    }

    /// Draws in units of a tenth of a cell.
    fn draw_board(&self, entry: &Entry, width: f64, svg: &mut String) -> Result<()> {
        let size = entry.puzzle.size();
        let end = 10 * size.side();
        let scale = width / end as f64;
        writeln!(
            svg,
            r#"<g transform="scale({scale:.4})" font-size="6.4" text-anchor="middle">"#
        )?;
        let boxes = (size.box_rows(), size.box_columns());
        for ((rows, columns), colour, width) in [((1, 1), "#777", 0.2), (boxes, "black", 0.7)] {
            let mut path = String::new();
            for at in (0..=end).step_by(10) {
                if at % (10 * rows) == 0 {
                    write!(path, "M0 {at}H{end}")?;
                }
                if at % (10 * columns) == 0 {
                    write!(path, "M{at} 0V{end}")?;
                }
            }
            writeln!(
                svg,
                r#"<path d="{path}" stroke="{colour}" stroke-width="{width}" stroke-linecap="square"/>"#
            )?;
        }
        let (clues, blanks): (Vec<_>, _) =
            (0..size.cells()).partition(|&cell| entry.puzzle.cells()[cell] != 0);
        draw_digits("clue", &clues, &entry.solution, svg)?;
        if self.side == Side::Solutions {
            draw_digits("answer", &blanks, &entry.solution, svg)?;
        }
        svg.push_str("</g>\n");
        Ok(())
    }
}

/// The rating if the puzzle's rules offer one, and otherwise the depth.
fn difficulty(puzzle: &Board) -> Result<String> {
    let mut batch = Boards::new(puzzle.size());
    if !batch.rules().offers(Feature::Ratings) {
        return Ok(format!("depth {}", puzzle.depth()?));
    }
    batch.push(puzzle.cells());
    let rating = batch.board(0).for_rating()?.rate()?.rating;
    Ok(format!("{} ({rating})", rating.tier()))
}

/// The width of bold text, by which a long one shrinks to fit: Latin letters are about 0.6 em wide,
/// and others up to 1.
fn ems(text: &str) -> f64 {
    text.chars()
        .map(|c| if c.is_ascii() { 0.62 } else { 1.0 })
        .sum::<f64>()
        .max(0.62)
}

/// One element places all the digits, since browsers are slow to print thousands of elements.
fn draw_digits(class: &str, cells: &[usize], grid: &Board, svg: &mut String) -> Result<()> {
    let side = grid.size().side();
    let list = |item: &dyn Fn(&usize) -> String| Vec::from_iter(cells.iter().map(item)).join(" ");
    let x = list(&|cell| format!("{}", 10 * (cell % side) + 5));
    let y = list(&|cell| format!("{}.3", 10 * (cell / side) + 7));
    let digit = |&cell: &usize| char::from(Board::symbol(grid.cells()[cell], b'.'));
    let digits = String::from_iter(cells.iter().map(digit));
    Ok(writeln!(
        svg,
        r#"<text class="{class}" x="{x}" y="{y}">{digits}</text>"#
    )?)
}

/// Text that stays text between tags. XML can't hold most control characters even when escaped.
pub(super) fn escape(text: &str) -> String {
    let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let text = text.replace(is_forbidden, " ").replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}

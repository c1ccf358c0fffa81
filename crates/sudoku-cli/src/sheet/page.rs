//! One page of a sheet, as SVG elements in millimetres.

use std::fmt::Write;

use anyhow::Result;
use clap::ValueEnum;
use sudoku_core::{Cell, Grid, Puzzle};

/// Boards across and down, for each number that a page may hold.
pub(super) const LAYOUTS: [(usize, usize); 5] = [(1, 1), (1, 2), (2, 2), (2, 3), (3, 4)];

pub(super) const STYLE: &str = "text{font-family:Helvetica,Arial,sans-serif}\
    .clue{font-weight:bold}.answer,.small{fill:#555}";

const MARGIN: f64 = 16.0;
const HEADING: f64 = 14.0;
const FOOT: f64 = 6.0;
const GAP: f64 = 9.0;
const CAPTION: f64 = 6.0;

/// A puzzle on a sheet.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// Counted from 0; the sheet counts from 1.
    pub row: u64,
    pub puzzle: Puzzle,
    pub solution: Grid,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(super) enum Paper {
    A4,
    Letter,
}

impl Paper {
    pub(super) fn size(self) -> (f64, f64) {
        match self {
            Self::A4 => (210.0, 297.0),
            Self::Letter => (215.9, 279.4),
        }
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
    pub(super) origin: &'a str,
    pub(super) side: Side,
    /// How many boards the page has room for.
    pub(super) slots: usize,
    pub(super) entries: &'a [Entry],
}

impl Page<'_> {
    /// Appends the page, which is number `number` of `pages`.
    pub(super) fn draw(&self, number: usize, pages: usize, svg: &mut String) -> Result<()> {
        let (width, height) = self.paper.size();
        writeln!(
            svg,
            r#"<rect width="{width}" height="{height}" fill="white"/>"#
        )?;
        self.draw_margins(number, pages, svg)?;

        let mut layouts = LAYOUTS.into_iter();
        let layout = layouts.find(|(across, down)| across * down >= self.slots);
        let (across, down) = layout.unwrap_or((1, self.slots));
        let step_x = (width - 2.0 * MARGIN + GAP) / across as f64;
        let step_y = (height - 2.0 * MARGIN - HEADING - FOOT + GAP) / down as f64;
        let size = (step_x - GAP).min(step_y - GAP - CAPTION);
        for (slot, entry) in self.entries.iter().enumerate() {
            let left = MARGIN + step_x * (slot % across) as f64 + (step_x - GAP - size) / 2.0;
            let top = MARGIN + HEADING + CAPTION + step_y * (slot / across) as f64;
            writeln!(svg, r#"<g transform="translate({left:.2} {top:.2})">"#)?;
            self.draw_caption(entry, size, svg)?;
            self.draw_board(entry, size, svg)?;
            svg.push_str("</g>\n");
        }
        Ok(())
    }

    fn draw_margins(&self, number: usize, pages: usize, svg: &mut String) -> Result<()> {
        let (width, height) = self.paper.size();
        let heading = match self.side {
            Side::Puzzles => self.title.to_owned(),
            Side::Solutions => format!("{}: solutions", self.title),
        };
        // A long heading shrinks to fit: Latin letters are about 0.6 em wide, and others up to 1.
        let ems: f64 = heading
            .chars()
            .map(|c| if c.is_ascii() { 0.62 } else { 1.0 })
            .sum();
        let size = ((width - 2.0 * MARGIN) / ems).min(8.0);
        let (centre, right) = (width / 2.0, width - MARGIN);
        let (top, bottom) = (MARGIN + 6.0, height - MARGIN + 2.0);
        let (heading, origin) = (escape(&heading), escape(self.origin));
        Ok(writeln!(
            svg,
            r#"<text x="{centre}" y="{top}" font-size="{size:.2}" font-weight="bold" text-anchor="middle">{heading}</text>
<text class="small" x="{MARGIN}" y="{bottom:.1}" font-size="2.6">{origin}</text>
<text class="small" x="{right:.1}" y="{bottom:.1}" font-size="2.6" text-anchor="end">{number} / {pages}</text>"#
        )?)
    }

    fn draw_caption(&self, entry: &Entry, size: f64, svg: &mut String) -> Result<()> {
        let number = entry.row + 1;
        writeln!(
            svg,
            r#"<text y="-2" font-size="3.8" font-weight="bold">No. {number}</text>"#
        )?;
        if self.side == Side::Puzzles {
            let rating = entry.puzzle.rate()?.rating;
            let (tier, clues) = (rating.tier(), entry.puzzle.clue_count());
            writeln!(
                svg,
                r#"<text class="small" x="{size:.2}" y="-2" font-size="3.2" text-anchor="end">{tier} ({rating}), {clues} clues</text>"#
            )?;
        }
        Ok(())
    }

    /// Draws in units of a tenth of a cell.
    fn draw_board(&self, entry: &Entry, size: f64, svg: &mut String) -> Result<()> {
        let scale = size / 90.0;
        writeln!(
            svg,
            r#"<g transform="scale({scale:.4})" font-size="6.4" text-anchor="middle">"#
        )?;
        for (step, colour, width) in [(10, "#777", 0.2), (30, "black", 0.7)] {
            let lines = (0..=90).step_by(step);
            let path: String = lines.map(|at| format!("M0 {at}H90M{at} 0V90")).collect();
            writeln!(
                svg,
                r#"<path d="{path}" stroke="{colour}" stroke-width="{width}" stroke-linecap="square"/>"#
            )?;
        }
        let (clues, blanks): (Vec<_>, _) =
            Cell::all().partition(|&cell| entry.puzzle.get(cell).is_some());
        draw_digits("clue", &clues, &entry.solution, svg)?;
        if self.side == Side::Solutions {
            draw_digits("answer", &blanks, &entry.solution, svg)?;
        }
        svg.push_str("</g>\n");
        Ok(())
    }
}

/// One element places all the digits, since browsers are slow to print thousands of elements.
fn draw_digits(class: &str, cells: &[Cell], grid: &Grid, svg: &mut String) -> Result<()> {
    let list = |item: &dyn Fn(Cell) -> String, gap| {
        let items: Vec<_> = cells.iter().map(|&cell| item(cell)).collect();
        items.join(gap)
    };
    let x = list(&|cell| format!("{}", 10 * cell.column() + 5), " ");
    let y = list(&|cell| format!("{}.3", 10 * cell.row() + 7), " ");
    let digits = list(&|cell| grid.get(cell).to_string(), "");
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

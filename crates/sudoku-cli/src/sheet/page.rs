//! One page of a sheet, as SVG elements in millimetres.

use std::fmt::Write;

use anyhow::{Context, Result};
use clap::ValueEnum;
use sudoku_sizes::{Board, BoardRef, Feature, Rules};
use sudoku_support::count;

use super::rules::{Paragraph, shared_and_own};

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
#[derive(Clone, Debug)]
pub struct Entry {
    /// Counted from 0; the sheet counts from 1.
    pub row: u64,
    pub rules: Rules,
    pub puzzle: Board,
    pub solution: Board,
}

impl Entry {
    fn board(&self) -> BoardRef<'_> {
        BoardRef::new(&self.rules, self.puzzle.cells())
    }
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
        let with_rules = self.entries.iter().filter(|_| self.side == Side::Puzzles);
        let (shared, own) = shared_and_own(with_rules.map(|entry| &entry.rules));
        let (room_x, room_y) = (width - 2.0 * margin, height - 2.0 * margin - HEADING - FOOT);
        let shared = Paragraph::fitting(&shared, room_x, room_y / 4.0);
        draw_paragraph(&shared, (margin, margin + HEADING - 3.0), svg)?;

        let step_x = (room_x + GAP) / across as f64;
        let step_y = (room_y - shared.height() + GAP) / down as f64;
        let (slot_x, slot_y) = (step_x - GAP, step_y - GAP - CAPTION);
        let own = Vec::from_iter(
            own.iter()
                .map(|it| Paragraph::fitting(it, slot_x, slot_y / 3.0)),
        );
        let size = slot_x.min(slot_y - own.iter().map(Paragraph::height).fold(0.0, f64::max));
        for (slot, entry) in self.entries.iter().enumerate() {
            let indent = (slot_x - size) / 2.0;
            let left = margin + step_x * (slot % across) as f64 + indent;
            let top =
                margin + HEADING + shared.height() + CAPTION + step_y * (slot / across) as f64;
            writeln!(svg, r#"<g transform="translate({left:.2} {top:.2})">"#)?;
            self.draw_caption(entry, size, svg)?;
            let answers = match self.side {
                Side::Puzzles => &[],
                Side::Solutions => entry.solution.cells(),
            };
            svg.push_str(&entry.board().to_svg_group(answers, size));
            if let Some(rules) = own.get(slot) {
                draw_paragraph(rules, (-indent, size + 1.0), svg)?;
            }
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
            let (difficulty, clues) = (difficulty(entry.board())?, entry.puzzle.clue_count());
            let clues = match clues {
                0 => "no clues".to_owned(),
                _ => count::of(clues as u64, "clue").to_string(),
            };
            writeln!(
                svg,
                r#"<text class="small" x="{size:.2}" y="-2" font-size="{small:.1}" text-anchor="end">{difficulty}, {clues}</text>"#
            )?;
        }
        Ok(())
    }
}

/// The rating if the puzzle's rules offer one, and otherwise the depth.
fn difficulty(puzzle: BoardRef) -> Result<String> {
    if !puzzle.rules().offers(Feature::Ratings) {
        let depth = puzzle
            .depth()
            .context("the search for a puzzle's depth gave up")?;
        return Ok(format!("depth {depth}"));
    }
    let rating = puzzle.for_rating()?.rate()?.rating;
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

fn draw_paragraph(paragraph: &Paragraph, (x, top): (f64, f64), svg: &mut String) -> Result<()> {
    for (y, line) in paragraph.lines() {
        let (y, font, line) = (top + y, paragraph.font, escape(line));
        writeln!(
            svg,
            r#"<text x="{x:.2}" y="{y:.2}" font-size="{font:.2}">{line}</text>"#
        )?;
    }
    Ok(())
}

/// Text that stays text between tags. XML can't hold most control characters even when escaped.
pub(super) fn escape(text: &str) -> String {
    let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let text = text.replace(is_forbidden, " ").replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}

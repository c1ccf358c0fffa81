//! A book's title page, imprint, contents and openings. Each takes its page's left margin.

use std::fmt::Write;

use anyhow::Result;
use sudoku_sizes::BoardRef;

use super::plan::{Page, Part, Plan, Side};
use super::text::Anchor::{End, Middle, Start};
use super::text::{BOLD, SMALL, Type};

/// A horizontal line.
pub(super) fn rule(x: f64, y: f64, length: f64, weight: f64) -> String {
    format!(
        "<path d=\"M{x:.2} {y:.2}h{length:.2}\" stroke=\"black\" stroke-width=\"{weight:.2}\"/>\n"
    )
}

/// Display type grows with the page. This is 1 on A5.
pub(super) fn scale(plan: &Plan) -> f64 {
    (plan.frame.width() / 120.0).min(plan.frame.height() / 186.0)
}

/// Running text grows less.
pub(super) fn text_size(plan: &Plan) -> f64 {
    3.7 * scale(plan).sqrt()
}

/// The first puzzle is its ornament.
pub(super) fn title(plan: &Plan, left: f64) -> Result<String> {
    let (width, height, scale) = (plan.frame.width(), plan.frame.height(), scale(plan));
    let (centre, at) = (left + width / 2.0, |share| {
        plan.frame.margin + share * height
    });
    let mut large = Type(14.0 * scale, BOLD, Middle);
    // A long word shrinks, rather than being broken.
    let words = plan.title.split_whitespace().map(|word| large.width(word));
    large.0 *= (0.99 * width / words.fold(1.0, f64::max)).clamp(0.5, 1.0);
    let title = large.fit(std::slice::from_ref(&plan.title), width, 0.24 * height)?;
    let medium = Type(5.0 * scale, "", Middle);
    let subtitle = medium.fit(plan.args.subtitle.as_slice(), width, 0.11 * height)?;
    let author = medium.fit(plan.args.author.as_slice(), width, 0.1 * height)?;
    let size = 62.0 * scale;
    Ok(format!(
        "{}{}{}{}{}",
        title.draw(centre, at(0.26) - title.height())?,
        rule(centre - 12.0 * scale, at(0.31), 24.0 * scale, 0.8 * scale),
        subtitle.draw(centre, at(0.335))?,
        placed(
            plan.items[0].board(),
            &[],
            centre - size / 2.0,
            at(0.49),
            size
        ),
        author.draw(centre, at(0.98) - author.height())?,
    ))
}

pub(super) fn imprint(plan: &Plan, left: f64) -> Result<String> {
    let (frame, text) = (plan.frame, plan.args.imprint.as_slice());
    let text = Type(2.8, "", Start).fit(text, frame.width(), frame.height() - 1.0)?;
    text.draw(left, frame.margin + frame.height() - 1.0 - text.height())
}

/// A heading, and where the text under it starts.
pub(super) fn heading(plan: &Plan, word: &str, left: f64) -> Result<(String, f64)> {
    let (width, scale) = (plan.frame.width(), scale(plan));
    let y = plan.frame.margin + 14.0 * scale;
    let line = Type(8.0 * scale, BOLD, Start).line(&plan.words.get(word), (left, y), width)?;
    let svg = line + &rule(left, y + 4.0 * scale, width, 0.5);
    Ok((svg, y + 9.0 * scale))
}

/// Such as "Puzzles 1–20".
fn span(plan: &Plan, part: &Part) -> String {
    match &plan.items[part.items.clone()] {
        [first, .., last] => (plan.words).with(
            "puzzles",
            &[("first", &first.number), ("last", &last.number)],
        ),
        only => plan.words.with("number", &[("number", &only[0].number)]),
    }
}

pub(super) fn contents(plan: &Plan, left: f64) -> Result<String> {
    let (mut svg, mut y) = heading(plan, "contents", left)?;
    let (width, font) = (plan.frame.width(), 1.15 * text_size(plan));
    let rules = (Page::Rules, plan.words.get("how"), String::new());
    let parts = plan.parts.iter().enumerate().map(|(index, part)| {
        let span = Some(span(plan, part)).filter(|_| part.side == Side::Puzzles);
        (
            Page::Opening(index),
            part.name.clone(),
            span.unwrap_or_default(),
        )
    });
    for (page, name, span) in [rules].into_iter().chain(parts) {
        let Some(number) = plan.find(|it| *it == page) else {
            continue;
        };
        y += 11.0 * scale(plan);
        let (span_at, right) = ((left + 0.42 * width, y), (left + width, y));
        svg += &Type(font, BOLD, Start).line(&name, (left, y), 0.39 * width)?;
        svg += &Type(0.85 * font, SMALL, Start).line(&span, span_at, 0.44 * width)?;
        svg += &Type(font, "", End).line(&number.to_string(), right, 0.12 * width)?;
    }
    Ok(svg)
}

/// A chapter shows its place among the others in a row of cells.
pub(super) fn opening(plan: &Plan, index: usize, left: f64) -> Result<String> {
    let (part, width, scale) = (&plan.parts[index], plan.frame.width(), scale(plan));
    let (centre, y) = (
        left + width / 2.0,
        plan.frame.margin + 0.4 * plan.frame.height(),
    );
    let mut svg = Type(14.0 * scale, BOLD, Middle).line(&part.name, (centre, y), width)?;
    svg += &rule(
        centre - 12.0 * scale,
        y + 8.0 * scale,
        24.0 * scale,
        0.8 * scale,
    );
    let under = (centre, y + 18.0 * scale);
    svg += &Type(5.0 * scale, "", Middle).line(&span(plan, part), under, width)?;
    let chapters = plan.parts.iter().filter(|it| it.side == Side::Puzzles);
    let (chapters, cell, step) = (chapters.count(), 4.0 * scale, 6.0 * scale);
    let start = centre - (step * (chapters as f64 - 1.0) + cell) / 2.0;
    for place in (0..chapters).filter(|_| part.side == Side::Puzzles && chapters > 1) {
        let (x, y) = (start + step * place as f64, y - 22.0 * scale);
        let fill = if place <= index { "black" } else { "none" };
        writeln!(
            svg,
            r#"<path d="M{x:.2} {y:.2}h{cell:.2}v{cell:.2}h-{cell:.2}z" fill="{fill}" stroke="black" stroke-width="0.3"/>"#
        )?;
    }
    Ok(svg)
}

pub(super) fn placed(board: BoardRef, answers: &[u8], x: f64, y: f64, size: f64) -> String {
    let board = board.to_svg_group(answers, size);
    format!("<g transform=\"translate({x:.2} {y:.2})\">\n{board}</g>\n")
}

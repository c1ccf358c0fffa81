//! A book's page of rules.

use std::iter::successors;

use anyhow::{Result, bail};
use sudoku_dataset::{Kind, Recipe};
use sudoku_sizes::{Board, BoardRef, Request, Size};

use super::matter::{heading, placed, scale, text_size};
use super::plan::Plan;
use super::rules;
use super::text::Anchor::{Middle, Start};
use super::text::{BOLD, SMALL, Type};

const SMALLEST_FONT: f64 = 1.5;
/// Any order that doesn't look like a rule.
const SCATTERED: [u8; 16] = [3, 12, 8, 1, 15, 6, 10, 4, 9, 14, 2, 16, 7, 11, 5, 13];

/// One that no book's own puzzles are likely to have.
const EXAMPLE_SEED: u64 = 0x0072_756c_6573;

/// The rules of the book's size and variants. The text shrinks until it fits, but only a little for
/// the sake of the pictures.
pub(super) fn draw(plan: &Plan, left: f64) -> Result<String> {
    let bottom = plan.frame.margin + plan.frame.height() - 6.0;
    let fonts = || successors(Some(text_size(plan)), |font| Some(0.95 * font));
    let with_pictures = fonts().take(5).map(|font| (font, true));
    let legible = fonts().take_while(|&font| font >= SMALLEST_FONT);
    for (font, has_pictures) in with_pictures.chain(legible.map(|font| (font, false))) {
        let (svg, end) = rules_in(plan, left, font, has_pictures)?;
        if end <= bottom {
            return Ok(svg);
        }
    }
    bail!("the rules don't fit on a page; give a larger --paper")
}

/// The page in this size of type, and where it ends.
fn rules_in(plan: &Plan, left: f64, font: f64, has_pictures: bool) -> Result<(String, f64)> {
    let (words, size) = (plan.words, plan.items[0].entry.puzzle.size());
    let has_boxes = !plan.items.iter().all(|it| it.entry.rules.has_regions());
    let digits = match size.side() {
        side @ ..=9 => format!("1–{side}"),
        side => format!("1–9, A–{}", char::from(Board::symbol(side as u8, b'.'))),
    };
    let (mut svg, mut y) = heading(plan, "how", left)?;
    let say = |text: String, style, y: &mut f64| {
        let paragraph = Type(font, style, Start).fit(&[text], plan.frame.width(), f64::MAX)?;
        let top = std::mem::replace(y, *y + paragraph.height() + 0.55 * font);
        paragraph.draw(left, top)
    };
    svg += &say(words.with("how-digits", &[("digits", &digits)]), "", &mut y)?;
    svg += &say(words.get("how-lines"), "", &mut y)?;
    if has_boxes {
        svg += &say(
            words.with("how-boxes", &[("cells", &size.side())]),
            "",
            &mut y,
        )?;
    }
    svg += &say(words.get("how-unique"), "", &mut y)?;
    let span = 120.0 * scale(plan);
    let pictures = left + (plan.frame.width() - span) / 2.0;
    if has_pictures && has_boxes {
        svg += &houses(plan, size, (pictures, y + 2.0 * font), span, font)?;
        y += 0.3 * span + 4.5 * font;
    }
    if has_pictures && plan.items.iter().all(|it| it.entry.rules.is_classic()) {
        svg += &example(plan, size, (pictures, y + 1.5 * font), span, font)?;
        y += 0.475 * span + 3.0 * font;
    }
    let mut some = rules::all(plan.items);
    some.retain(|sentence| !plan.known_rules.contains(sentence));
    for (word, sentences) in [("how-all", &plan.known_rules), ("how-some", &some)] {
        if !sentences.is_empty() {
            y += font;
            svg += &say(words.get(word), BOLD, &mut y)?;
        }
        for sentence in sentences {
            svg += &say(words.rule(sentence), "", &mut y)?;
        }
    }
    Ok((svg, y))
}

/// Three boards side by side, with a full row, column and box.
fn houses(
    plan: &Plan,
    size: Size,
    (left, top): (f64, f64),
    span: f64,
    font: f64,
) -> Result<String> {
    let (side, width) = (size.side(), 0.3 * span);
    let (rows, columns, cell) = (size.box_rows(), size.box_columns(), width / side as f64);
    let houses = [
        ("row", 1..2, 0..side),
        ("column", 0..side, 1..2),
        ("box", rows..2 * rows, columns..2 * columns),
    ];
    let mut svg = String::new();
    for (place, (word, rows, columns)) in houses.into_iter().enumerate() {
        let x = left + 0.35 * span * place as f64;
        let [dx, dy, wide, high] =
            [columns.start, rows.start, columns.len(), rows.len()].map(|it| cell * it as f64);
        svg += &format!(
            "<path d=\"M{:.2} {:.2}h{wide:.2}v{high:.2}h-{wide:.2}z\" fill=\"#ddd\"/>\n",
            x + dx,
            top + dy
        );
        let digits = SCATTERED.into_iter().filter(|&it| usize::from(it) <= side);
        let house = rows.flat_map(|row| columns.clone().map(move |column| side * row + column));
        let mut cells = vec![0; size.cells()];
        for (cell, digit) in house.zip(digits.cycle().skip(place)) {
            cells[cell] = digit;
        }
        svg += &placed(BoardRef::new(&size.into(), &cells), &[], x, top, width);
        svg += &caption(plan, word, (x, top), width, font)?;
    }
    Ok(svg)
}

/// An easy puzzle beside its solution.
fn example(
    plan: &Plan,
    size: Size,
    (left, top): (f64, f64),
    span: f64,
    font: f64,
) -> Result<String> {
    let (mut recipe, clues) = (
        Recipe::new(Kind::Puzzles, EXAMPLE_SEED),
        u8::try_from(size.cells() * 5 / 9)?,
    );
    (recipe.size, recipe.request) = (size, Request::new().clues(clues..=clues));
    let (row, rules, width) = (recipe.open(None)?.get(0)?, size.into(), 0.475 * span);
    let boards = [
        ("example", left, &[][..]),
        ("example-solved", left + span - width, row.solution.cells()),
    ];
    let puzzle = BoardRef::new(&rules, row.puzzle.cells());
    let draw = |(word, x, answers)| {
        Ok(placed(puzzle, answers, x, top, width) + &caption(plan, word, (x, top), width, font)?)
    };
    boards.into_iter().map(draw).collect()
}

/// A word under a board.
fn caption(plan: &Plan, word: &str, (x, top): (f64, f64), width: f64, font: f64) -> Result<String> {
    let under = (x + width / 2.0, top + width + 1.5 * font);
    Type(0.85 * font, SMALL, Middle).line(&plan.words.get(word), under, width)
}

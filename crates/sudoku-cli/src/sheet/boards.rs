//! The boards of one page, with their captions and rules.

use std::fmt::Write;
use std::ops::Range;

use anyhow::{Result, ensure};

use super::order::Item;
use super::plan::{Part, Plan, Side};
use super::rules;
use super::text::{Anchor, BOLD, Paragraph, SMALL, Type, check_legible, escape};

/// Under a book's puzzle, for the page of its solution.
const REFERENCE: f64 = 3.0;
/// The room that a puzzle's usual caption needs.
const CAPTION_WIDTH: f64 = 60.0;
const SMALLEST_CELL: f64 = 1.8;
const RULES: Type = Type(3.0, "", Anchor::Start);

/// The room between boards and above them, and the scale of captions.
struct Spacing {
    gap: f64,
    caption: f64,
    scale: f64,
}

impl Spacing {
    fn of(plan: &Plan, part: &Part) -> Self {
        let is_book = plan.args.is_book();
        let (gap, caption, scale) = match part.side {
            _ if part.slots > 12 => (4.0, 4.5, 0.72),
            Side::Solutions if is_book || plan.args.solutions_per_page.is_some() => (5.0, 5.0, 0.8),
            _ if is_book => (8.0, 5.0, 1.0),
            _ => (9.0, 6.0, 1.0),
        };
        Self {
            gap,
            caption,
            scale,
        }
    }

    /// The boards across and down that let `slots` of them be largest.
    fn layout(&self, slots: usize, width: f64, height: f64) -> (usize, usize) {
        let size = |&(across, down): &(usize, usize)| {
            let share = |room: f64, boards: usize| (room + self.gap) / boards as f64;
            share(width, across).min(share(height, down) - self.caption)
        };
        let layouts = (1..=slots).map(|across| (across, slots.div_ceil(across)));
        let best = layouts.min_by(|a, b| size(b).total_cmp(&size(a)));
        best.expect("a page has a slot")
    }
}

pub(super) fn draw(plan: &Plan, part: &Part, range: Range<usize>, left: f64) -> Result<String> {
    let (items, is_book) = (&plan.items[range.clone()], plan.args.is_book());
    let spacing @ Spacing { gap, caption, .. } = Spacing::of(plan, part);
    let (heading, foot) = if is_book { (8.5, 7.5) } else { (14.0, 6.0) };
    let top = plan.frame.margin + heading;
    let (room_x, room_y) = (plan.frame.width(), plan.frame.height() - heading - foot);
    let (across, down) = spacing.layout(part.slots, room_x, room_y);
    let has_references = is_book && part.side == Side::Puzzles;
    let solution_page = |index| (plan.page_of(index, Side::Solutions)).filter(|_| has_references);
    let reference = solution_page(range.start).map_or(0.0, |_| REFERENCE);

    let with_rules = if part.side == Side::Puzzles {
        items
    } else {
        &[]
    };
    let on_the_page = rules::shared(with_rules);
    let state = |sentences: &[String], known: &[String], width, height| {
        let new = sentences.iter().filter(|it| !known.contains(it));
        let new = Vec::from_iter(new.map(|it| plan.words.rule(it)));
        RULES.fit(&new, width, height)
    };
    let shared = state(&on_the_page, &plan.known_rules, room_x, room_y / 4.0)?;
    let mut svg = shared.draw(left, top - 3.0)?;

    let step_x = (room_x + gap) / across as f64;
    let step_y = (room_y - shared.height() + gap) / down as f64;
    let (slot_x, slot_y) = (step_x - gap, step_y - gap - caption - reference);
    let own = |item| state(&rules::of(item), &on_the_page, slot_x, slot_y / 3.0);
    let own = with_rules.iter().map(own).collect::<Result<Vec<_>>>()?;
    let free_y = slot_y - own.iter().map(Paragraph::height).fold(0.0, f64::max);
    let size = slot_x.min(free_y);
    check_cells(size, part, &items[0])?;
    let lowering = if is_book { (free_y - size) / 2.0 } else { 0.0 };

    for (slot, (item, index)) in items.iter().zip(range).enumerate() {
        let indent = (slot_x - size) / 2.0;
        let x = left + step_x * (slot % across) as f64 + indent;
        let y = top + shared.height() + caption + step_y * (slot / across) as f64 + lowering;
        writeln!(svg, r#"<g transform="translate({x:.2} {y:.2})">"#)?;
        svg += &draw_caption(plan, part.side, index, size, &spacing)?;
        let answers = match part.side {
            Side::Puzzles => &[],
            Side::Solutions => item.entry.solution.cells(),
        };
        svg += &item.board().to_svg_group(answers, size);
        if let Some(page) = solution_page(index) {
            let text = plan.words.with("see-solution", &[("page", &page)]);
            svg += &Type(2.4, SMALL, Anchor::End).line(&text, (size, size + 3.6), size)?;
        }
        if let Some(rules) = own.get(slot) {
            svg += &rules.draw(-indent, size + 1.0 + reference)?;
        }
        svg += "</g>\n";
    }
    Ok(svg)
}

fn check_cells(size: f64, part: &Part, item: &Item) -> Result<()> {
    let option = match part.side {
        Side::Puzzles => "--per-page",
        Side::Solutions => "--solutions-per-page",
    };
    ensure!(
        size / item.entry.puzzle.size().side() as f64 >= SMALLEST_CELL,
        "with {option} {}, cells would be under {SMALLEST_CELL} mm wide; give fewer, or a larger \
         --paper",
        part.slots
    );
    Ok(())
}

/// The number on the left. On the right is a puzzle's label, or in a book the page of a solution's
/// puzzle.
fn draw_caption(
    plan: &Plan,
    side: Side,
    index: usize,
    size: f64,
    spacing: &Spacing,
) -> Result<String> {
    let (item, words, is_book) = (&plan.items[index], plan.words, plan.args.is_book());
    let label = || words.label(|placeholder| item.value(placeholder, words));
    let is_numbered = words.label_has("number");
    let name = match is_numbered {
        true => label()?,
        false => words.with("number", &[("number", &item.number)]),
    };
    let remark = match (side, plan.page_of(index, Side::Puzzles)) {
        (Side::Puzzles, _) if !is_numbered => label()?,
        (Side::Solutions, Some(page)) if is_book => words.with("see-puzzle", &[("page", &page)]),
        _ => String::new(),
    };
    let (bold, plain) = (
        Type(3.8, BOLD, Anchor::Start),
        Type(3.2, SMALL, Anchor::End),
    );
    let needed = match side {
        _ if is_book || !words.are_usual() => bold.width(&name) + plain.width(&remark) + 3.0,
        Side::Puzzles => CAPTION_WIDTH,
        Side::Solutions => 0.0,
    };
    let scale = (size / needed).min(spacing.scale);
    let (large, small, y) = (bold.0 * scale, plain.0 * scale, -spacing.caption / 3.0);
    match remark.is_empty() {
        true => check_legible(large, &name)?,
        false => check_legible(small, &remark)?,
    }
    let (y, name, remark) = ((10.0 * y).round() / 10.0, escape(&name), escape(&remark));
    let mut svg = format!("<text y=\"{y}\" font-size=\"{large:.1}\"{BOLD}>{name}</text>\n");
    if !remark.is_empty() {
        writeln!(
            svg,
            r#"<text class="small" x="{size:.2}" y="{y}" font-size="{small:.1}" text-anchor="end">{remark}</text>"#
        )?;
    }
    Ok(svg)
}

//! One page as SVG elements: its head and its foot, around what `boards`, `how` or `matter` draws.

use anyhow::Result;

use super::paper::Paper;
use super::plan::{Page, Part, Plan, Side};
use super::text::{Anchor, BOLD, SMALL, Type, escape};
use super::{boards, how, matter};

/// The room for a handout's page number.
const NUMBER_WIDTH: f64 = 14.0;

pub(super) fn draw(plan: &Plan, index: usize) -> Result<String> {
    let (Paper { width, height }, number) = (plan.frame.paper, plan.number(index));
    let left = plan.frame.left(number);
    let content = match &plan.pages[index] {
        Page::Blank => String::new(),
        Page::Title => matter::title(plan, left)?,
        Page::Imprint => matter::imprint(plan, left)?,
        Page::Contents => matter::contents(plan, left)? + &book_foot(plan, number)?,
        Page::Rules => how::draw(plan, left)? + &book_foot(plan, number)?,
        Page::Opening(part) => matter::opening(plan, *part, left)?,
        Page::Boards(part, items) => {
            let part = &plan.parts[*part];
            let margins = match plan.args.is_book() {
                true => running_head(plan, part, number)? + &book_foot(plan, number)?,
                false => handout_margins(plan, part, number),
            };
            margins + &boards::draw(plan, part, items.clone(), left)?
        }
    };
    Ok(format!(
        "<rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n{content}"
    ))
}

fn handout_margins(plan: &Plan, part: &Part, number: u64) -> String {
    let (Paper { width, height }, margin) = (plan.frame.paper, plan.frame.margin);
    let heading = match part.side {
        Side::Puzzles => plan.title.clone(),
        Side::Solutions => format!("{}: {}", plan.title, part.name),
    };
    // Latin letters in bold are about 0.6 em wide, and others up to 1.
    let ems = |text: &str| {
        let each = text.chars().map(|c| if c.is_ascii() { 0.62 } else { 1.0 });
        each.sum::<f64>().max(0.62)
    };
    let pages = plan.pages.len();
    let page = (plan.words).with("page-of", &[("page", &number), ("pages", &pages)]);
    let number_width = match plan.words.are_usual() {
        true => NUMBER_WIDTH,
        false => Type(2.6, SMALL, Anchor::End).width(&page) + 4.0,
    };
    let room = plan.frame.width();
    let size = (room / ems(&heading)).min(8.0);
    let fitting = (room - number_width) / (0.8 * ems(plan.footer));
    let small = ((100.0 * fitting).floor() / 100.0).clamp(0.0, 2.6);
    let (centre, right) = (width / 2.0, width - margin);
    let (top, bottom) = (margin + 6.0, height - margin + 2.0);
    let [heading, footer, page] = [&heading, plan.footer, &page].map(escape);
    format!(
        r#"<text x="{centre}" y="{top}" font-size="{size:.2}" font-weight="bold" text-anchor="middle">{heading}</text>
<text class="small" x="{margin}" y="{bottom:.1}" font-size="{small}">{footer}</text>
<text class="small" x="{right:.1}" y="{bottom:.1}" font-size="2.6" text-anchor="end">{page}</text>
"#
    )
}

/// The part's name is at the outer edge, where a reader who leafs through the book sees it.
fn running_head(plan: &Plan, part: &Part, number: u64) -> Result<String> {
    let (frame, top) = (plan.frame, plan.frame.margin);
    let rule = matter::rule(frame.left(number), top + 4.2, frame.width(), 0.2);
    Ok(across(plan, number, top + 2.4, &plan.title, &part.name)? + &rule)
}

/// It stays within the margins, since printers refuse a book with anything outside them.
fn book_foot(plan: &Plan, number: u64) -> Result<String> {
    let y = plan.frame.margin + plan.frame.height() - 0.8;
    across(plan, number, y, plan.footer, &number.to_string())
}

/// A line with one text at the page's inner edge, and one at its outer.
fn across(plan: &Plan, number: u64, y: f64, inner: &str, outer: &str) -> Result<String> {
    let (left, width) = (plan.frame.left(number), plan.frame.width());
    let mut ends = [(left, Anchor::Start), (left + width, Anchor::End)];
    if plan.frame.is_left_hand(number) {
        ends.reverse();
    }
    let [small, bold] = [Type(2.8, SMALL, ends[0].1), Type(3.0, BOLD, ends[1].1)];
    let outer_room = bold.width(outer).min(width / 2.0);
    let inner = small.line(inner, (ends[0].0, y), width - outer_room - 4.0)?;
    Ok(inner + &bold.line(outer, (ends[1].0, y), outer_room)?)
}

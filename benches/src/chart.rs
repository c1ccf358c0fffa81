//! The solvers' results as an SVG chart: a panel of bars for each list.

use sudoku_cli::bench::table::{rate, ratio};
use sudoku_core::Backend;
use sudoku_core::solver::Variant;
use svg::Document;
use svg::node::element::{Group, Rectangle, Text, Title};

use crate::groups::solvers::{CRATE, PROGRAM};
use crate::harness::Row;

const PANELS_ACROSS: usize = 3;
const MARGIN: f64 = 20.0;
const HEADING: f64 = 70.0;
const LINE: f64 = 19.0;
// A panel's width is made of these three.
const NAME_WIDTH: f64 = 92.0;
const BAR_WIDTH: f64 = 112.0;
const VALUE_WIDTH: f64 = 100.0;
const PANEL_WIDTH: f64 = NAME_WIDTH + BAR_WIDTH + VALUE_WIDTH;
/// Characters that fit in `NAME_WIDTH`.
const LONGEST_NAME: usize = 13;

const INK: &str = "#1f2328";
const FAINT_INK: &str = "#59636e";
const OUR_BAR: &str = "#1f6fd0";
const OTHER_BAR: &str = "#a4acb5";

/// `rows` are those of the solvers group, and `conditions` says where they were measured.
pub fn render(rows: &[Row], conditions: &str) -> Document {
    let rows: Vec<Row> = rows.iter().filter(|row| is_shown(row)).cloned().collect();
    let lists: Vec<&[Row]> = rows.chunk_by(|a, b| a.comparison == b.comparison).collect();
    let most_bars = lists.iter().map(|list| list.len()).max().unwrap_or(0);
    let panel_height = (most_bars + 2) as f64 * LINE;
    let width = 2.0 * MARGIN + PANELS_ACROSS as f64 * PANEL_WIDTH;
    let height = HEADING + lists.len().div_ceil(PANELS_ACROSS) as f64 * panel_height + LINE;

    let title = "Puzzles a second on one thread, searching on to a second solution";
    let key = "Ours are blue. × is the ratio to the sudoku crate. Each panel has its own scale. \
               sudoku count and outside programs also start, read and print.";
    let mut chart = Document::new()
        .set("viewBox", (0.0, 0.0, width, height))
        .set("width", width)
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("font-size", 12)
        .set("fill", INK)
        .add(Title::new(title))
        .add(bar(0.0, 0.0, width, height, "white"))
        .add(
            text(title, MARGIN, 30.0)
                .set("font-size", 17)
                .set("font-weight", "bold"),
        )
        .add(text(key, MARGIN, 50.0).set("fill", FAINT_INK))
        .add(text(conditions, MARGIN, height - 14.0).set("fill", FAINT_INK));
    for (index, list) in lists.into_iter().enumerate() {
        let x = MARGIN + (index % PANELS_ACROSS) as f64 * PANEL_WIDTH;
        let y = HEADING + (index / PANELS_ACROSS) as f64 * panel_height;
        chart = chart.add(panel(list).set("transform", format!("translate({x} {y})")));
    }
    chart
}

fn panel(list: &[Row]) -> Group {
    let mut rows: Vec<&Row> = list.iter().collect();
    rows.sort_by(|a, b| b.per_second.total_cmp(&a.per_second));
    let heading = text(
        &clipped(&list[0].comparison, 2 * LONGEST_NAME),
        NAME_WIDTH,
        12.0,
    );
    let mut panel = Group::new().add(heading.set("font-size", 14).set("font-weight", "bold"));
    for (index, row) in rows.iter().enumerate() {
        let top = (index + 1) as f64 * LINE;
        let length = (BAR_WIDTH * row.per_second / rows[0].per_second)
            .round()
            .max(1.0);
        let colour = if is_ours(&row.case) {
            OUR_BAR
        } else {
            OTHER_BAR
        };
        let name = text(
            &clipped(&row.case, LONGEST_NAME),
            NAME_WIDTH - 6.0,
            top + 11.0,
        );
        panel = panel
            .add(name.set("text-anchor", "end"))
            .add(bar(NAME_WIDTH, top, length, 14.0, colour))
            .add(text(&value(row), NAME_WIDTH + length + 5.0, top + 11.0));
    }
    panel
}

fn value(row: &Row) -> String {
    let bound = if row.note.starts_with("at most") {
        "< "
    } else {
        ""
    };
    match row.ratio.filter(|_| row.case != CRATE && bound.is_empty()) {
        Some(times) => format!("{} · {}", rate(row.per_second), ratio(times)),
        None => format!("{bound}{}", rate(row.per_second)),
    }
}

/// Back ends for old processors would crowd the chart, unless this processor is one of those.
fn is_shown(row: &Row) -> bool {
    !row.case.contains(" sse") || row.case.ends_with(Backend::best().name())
}

fn is_ours(case: &str) -> bool {
    let variant = case.split(' ').next().unwrap_or_default();
    case == PROGRAM || variant.parse::<Variant>().is_ok()
}

fn clipped(name: &str, longest: usize) -> String {
    let printable = name.chars().filter(|character| !character.is_control());
    match name.chars().count() > longest {
        true => printable.take(longest - 1).chain(['…']).collect(),
        false => printable.collect(),
    }
}

fn text(content: &str, x: f64, y: f64) -> Text {
    Text::new(content).set("x", x).set("y", y)
}

fn bar(x: f64, y: f64, width: f64, height: f64, colour: &str) -> Rectangle {
    let corner = Rectangle::new().set("x", x).set("y", y);
    corner
        .set("width", width)
        .set("height", height)
        .set("fill", colour)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_are_to_scale_and_names_stay_text() {
        let row = |case: &str, per_second| Row {
            case: case.into(),
            per_second,
            ..Row::default()
        };
        let chart = render(&[row("<b>&", 250.0), row("dlx", 1000.0)], "").to_string();
        let bars: Vec<&str> = chart
            .lines()
            .filter(|line| line.contains(r#"height="14""#))
            .collect();
        assert!(bars[0].contains(r#"width="112""#) && bars[0].contains(OUR_BAR));
        assert!(bars[1].contains(r#"width="28""#) && bars[1].contains(OTHER_BAR));
        assert!(chart.contains("&lt;b&gt;&amp;") && !chart.contains("<b>"));
    }
}

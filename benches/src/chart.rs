//! The solvers' results as an SVG chart: a panel of bars for each list.

use sudoku_cli::bench::Row;
use sudoku_cli::bench::table::{rate, ratio};
use sudoku_core::Backend;
use sudoku_core::solver::Variant;

use crate::groups::solvers::{CRATE, PROGRAM};

const TITLE: &str = "Puzzles a second on one thread, searching on to a second solution";
const KEY: &str = "Ours are blue. × is the ratio to the sudoku crate. Each panel has its own scale. \
                   sudoku count and outside programs also start, read and print.";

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

const OUR_BAR: &str = "#1f6fd0";
const OTHER_BAR: &str = "#a4acb5";

/// `rows` are those of the solvers group, and `conditions` says where they were measured.
pub fn render(rows: &[Row], conditions: &str) -> String {
    let mut rows = Vec::from_iter(rows.iter().filter(|row| is_shown(row)));
    let lists = Vec::from_iter(rows.chunk_by_mut(|a, b| a.comparison == b.comparison));
    let most_bars = lists.iter().map(|list| list.len()).max().unwrap_or(0);
    let panel_height = (most_bars + 2) as f64 * LINE;
    let width = 2.0 * MARGIN + PANELS_ACROSS as f64 * PANEL_WIDTH;
    let foot = HEADING + lists.len().div_ceil(PANELS_ACROSS) as f64 * panel_height + 5.0;
    let height = foot + 14.0;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}"
 font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#1f2328">
<title>{TITLE}</title>
<rect width="{width}" height="{height}" fill="white"/>
<text x="{MARGIN}" y="30" font-size="17" font-weight="bold">{TITLE}</text>
<text x="{MARGIN}" y="50" fill="#59636e">{KEY}</text>
<text x="{MARGIN}" y="{foot}" fill="#59636e">{conditions}</text>
"##
    );
    for (index, list) in lists.into_iter().enumerate() {
        let x = MARGIN + (index % PANELS_ACROSS) as f64 * PANEL_WIDTH + NAME_WIDTH;
        let y = HEADING + (index / PANELS_ACROSS) as f64 * panel_height;
        svg += &format!(
            "<g transform=\"translate({x} {y})\">\n{}</g>\n",
            panel(list)
        );
    }
    svg + "</svg>\n"
}

/// The bars start at 0, with their names to the left.
fn panel(rows: &mut [&Row]) -> String {
    rows.sort_by(|a, b| b.per_second.total_cmp(&a.per_second));
    let heading = label(&rows[0].comparison, 2 * LONGEST_NAME);
    let mut svg = format!(r#"<text y="12" font-size="14" font-weight="bold">{heading}</text>"#);
    for (row, place) in rows.iter().zip(1u32..) {
        let length = (BAR_WIDTH * row.per_second / rows[0].per_second).round();
        let (length, top) = (length.max(1.0), f64::from(place) * LINE);
        let colour = if is_ours(row) { OUR_BAR } else { OTHER_BAR };
        let (name, value, y) = (label(&row.case, LONGEST_NAME), value(row), top + 11.0);
        svg += &format!(
            r#"
<text x="-6" y="{y}" text-anchor="end">{name}</text>
<rect y="{top}" width="{length}" height="14" fill="{colour}"/>
<text x="{length}" dx="5" y="{y}">{value}</text>"#
        );
    }
    svg
}

fn value(row: &Row) -> String {
    let rate = rate(row.per_second);
    match row.ratio {
        _ if row.note.starts_with("at most") => format!("&lt; {rate}"),
        Some(times) if row.case != CRATE => format!("{rate} · {}", ratio(times)),
        _ => rate,
    }
}

/// Back ends for old processors would crowd the chart, unless this processor is one of those.
fn is_shown(row: &Row) -> bool {
    !row.case.contains(" sse") || row.case.ends_with(Backend::best().name())
}

fn is_ours(row: &Row) -> bool {
    let variant = row.case.split(' ').next().unwrap_or_default();
    row.case == PROGRAM || variant.parse::<Variant>().is_ok()
}

/// A name, cut to a length and escaped.
fn label(name: &str, longest: usize) -> String {
    let printable = name.chars().filter(|character| !character.is_control());
    let name: String = match name.chars().count() > longest {
        true => printable.take(longest - 1).chain(['…']).collect(),
        false => printable.collect(),
    };
    name.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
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
        let chart = render(&[row("<b>&", 250.0), row("dlx", 1000.0)], "");
        let bars: Vec<&str> = chart
            .lines()
            .filter(|line| line.contains(r#"height="14""#))
            .collect();
        assert!(bars[0].contains(r#"width="112""#) && bars[0].contains(OUR_BAR));
        assert!(bars[1].contains(r#"width="28""#) && bars[1].contains(OTHER_BAR));
        assert!(chart.contains("&lt;b&gt;&amp;") && !chart.contains("<b>"));
    }
}

//! The report as one page, with no script and nothing fetched.

use std::fmt::{self, Write};

use sudoku_support::count;

use super::content::{Chart, Check, Page};

const HEAD: &str = concat!(
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n",
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n",
);
const STYLE: &str = include_str!("page.css");

/// A chart's measures, in pixels: labels, then bars, then room for the longest bar's value.
const CHARACTER: usize = 8;
const GAP: usize = 6;
const BARS: f64 = 274.0;
const ROW: usize = 20;

/// Text that stays text, in an element or an attribute.
fn escape(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    let text = text.replace('>', "&gt;").replace('"', "&quot;");
    text.replace('\'', "&#39;")
}

pub(crate) fn html(page: &Page) -> Result<String, fmt::Error> {
    let (title, class, verdict) = (page.title, class(page.has_failed), escape(&page.verdict));
    let mut out = format!(
        "{HEAD}<title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n\
         <h1>{title}</h1>\n<p class=\"verdict {class}\">{verdict}</p>\n"
    );
    for advice in &page.advice {
        writeln!(out, "<p class=\"advice\">{}</p>", escape(advice))?;
    }
    for section in &page.sections {
        let (title, summary) = (escape(&section.title), escape(&section.summary));
        writeln!(
            out,
            "<section>\n<h2>{title} <small>{summary}</small></h2>\n<table>"
        )?;
        for check in &section.checks {
            write_check(check, &mut out)?;
        }
        writeln!(out, "</table>\n<div class=\"charts\">")?;
        for chart in &section.charts {
            write_chart(chart, &mut out)?;
        }
        writeln!(out, "</div>\n</section>")?;
    }
    writeln!(out, "</body>\n</html>")?;
    Ok(out)
}

fn class(is_bad: bool) -> &'static str {
    if is_bad { "bad" } else { "good" }
}

fn write_check(check: &Check, out: &mut String) -> fmt::Result {
    let (class, name, count) = (
        class(check.has_failed),
        check.name,
        count::grouped(check.count),
    );
    let remark = escape(&check.remark);
    write!(
        out,
        "<tr class=\"{class}\"><th>{name}</th><td class=\"count\">{count}</td><td>{remark}"
    )?;
    for example in &check.examples {
        write!(out, "<div>{}</div>", escape(example))?;
    }
    writeln!(out, "</td></tr>")
}

fn write_chart(chart: &Chart, out: &mut String) -> fmt::Result {
    let (title, summary) = (chart.title, escape(&chart.summary));
    let [labels, texts] = chart.widths().map(|width| (width * CHARACTER + GAP) as f64);
    let width = labels + BARS + texts;
    writeln!(
        out,
        "<figure style=\"width: {width}px\">\n<figcaption><b>{title}</b>: {summary}</figcaption>"
    )?;
    if !chart.bars.is_empty() {
        let height = chart.bars.len() * ROW;
        writeln!(
            out,
            r#"<svg viewBox="0 0 {width} {height}" role="img" aria-label="{title}">"#
        )?;
        write_bars(chart, labels, out)?;
        writeln!(out, "</svg>")?;
    }
    writeln!(out, "</figure>")
}

fn write_bars(chart: &Chart, start: f64, out: &mut String) -> fmt::Result {
    let scale = BARS / chart.scale();
    if let Some(limit) = chart.limit {
        let (x, height) = (start + limit * scale, chart.bars.len() * ROW);
        writeln!(out, r#"<line x1="{x:.1}" x2="{x:.1}" y2="{height}"/>"#)?;
    }
    for (top, bar) in (0..).step_by(ROW).zip(&chart.bars) {
        let class = class(chart.limit.is_some_and(|limit| bar.value > limit));
        let (label, text) = (escape(&bar.label), escape(&bar.text));
        let width = (bar.value * scale).max(1.0);
        let (left, right) = (start - GAP as f64, start + width + GAP as f64);
        let (y, baseline) = (top + 2, top + 14);
        writeln!(
            out,
            r#"<text x="{left}" y="{baseline}" text-anchor="end">{label}</text>"#
        )?;
        writeln!(
            out,
            r#"<rect class="{class}" x="{start}" y="{y}" width="{width:.1}" height="16"/>"#
        )?;
        writeln!(out, r#"<text x="{right:.1}" y="{baseline}">{text}</text>"#)?;
    }
    Ok(())
}

//! The report as one page, with no script and nothing fetched.

use sudoku_support::count;

use super::content::{Chart, Check, Page, Section};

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

pub(crate) fn html(page: &Page) -> String {
    let (title, class, verdict) = (page.title, class(page.has_failed), escape(&page.verdict));
    let advice = |text: &&str| format!("<p class=\"advice\">{}</p>\n", escape(text));
    let advice = String::from_iter(page.advice.iter().map(advice));
    let sections = String::from_iter(page.sections.iter().map(section));
    format!(
        "{HEAD}<title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n\
         <h1>{title}</h1>\n<p class=\"verdict {class}\">{verdict}</p>\n\
         {advice}{sections}</body>\n</html>\n"
    )
}

fn class(is_bad: bool) -> &'static str {
    if is_bad { "bad" } else { "good" }
}

fn section(section: &Section) -> String {
    let (title, summary) = (escape(&section.title), escape(&section.summary));
    let checks = String::from_iter(section.checks.iter().map(check));
    let charts = String::from_iter(section.charts.iter().map(chart));
    format!(
        "<section>\n<h2>{title} <small>{summary}</small></h2>\n<table>\n{checks}</table>\n\
         <div class=\"charts\">\n{charts}</div>\n</section>\n"
    )
}

fn check(check: &Check) -> String {
    let (class, name) = (class(check.has_failed), check.name);
    let (count, remark) = (count::grouped(check.count), escape(&check.remark));
    let example = |text: &String| format!("<div>{}</div>", escape(text));
    let examples = String::from_iter(check.examples.iter().map(example));
    format!(
        "<tr class=\"{class}\"><th>{name}</th><td class=\"count\">{count}</td>\
         <td>{remark}{examples}</td></tr>\n"
    )
}

fn chart(chart: &Chart) -> String {
    let (title, summary) = (chart.title, escape(&chart.summary));
    let [labels, texts] = chart.widths().map(|width| (width * CHARACTER + GAP) as f64);
    let (width, height) = (labels + BARS + texts, chart.bars.len() * ROW);
    let mut out = format!(
        "<figure style=\"width: {width}px\">\n<figcaption><b>{title}</b>: {summary}</figcaption>\n"
    );
    if chart.bars.is_empty() {
        return out + "</figure>\n";
    }
    out += &format!("<svg viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"{title}\">\n");
    let scale = BARS / chart.scale();
    if let Some(x) = chart.limit.map(|limit| labels + limit * scale) {
        out += &format!("<line x1=\"{x:.1}\" x2=\"{x:.1}\" y2=\"{height}\"/>\n");
    }
    for (top, bar) in (0..).step_by(ROW).zip(&chart.bars) {
        let class = class(chart.limit.is_some_and(|limit| bar.value > limit));
        let (label, text) = (escape(&bar.label), escape(&bar.text));
        let width = (bar.value * scale).max(1.0);
        let (left, right) = (labels - GAP as f64, labels + width + GAP as f64);
        let (y, baseline) = (top + 2, top + 14);
        out += &format!(
            "<text x=\"{left}\" y=\"{baseline}\" text-anchor=\"end\">{label}</text>\n\
             <rect class=\"{class}\" x=\"{labels}\" y=\"{y}\" width=\"{width:.1}\" height=\"16\"/>\n\
             <text x=\"{right:.1}\" y=\"{baseline}\">{text}</text>\n"
        );
    }
    out + "</svg>\n</figure>\n"
}

//! The two files that hold a sheet's pages.

use std::fmt::Write;

use anyhow::Result;

use super::page;
use super::paper::Paper;
use super::plan::Plan;
use super::text::escape;

const STYLE: &str = "text{font-family:Helvetica,Arial,sans-serif}\
    .clue{font-weight:bold}.answer,.small{fill:#555}";
const HTML_STYLE: &str = "body{margin:0}svg{display:block;margin:auto}svg+svg{break-before:page}\
    @media screen{body{background:#ddd}svg{margin:8mm auto;box-shadow:0 1px 4px #888}}";
/// Each line runs in the direction of its own script.
const ANY_SCRIPT: &str = "text{unicode-bidi:plaintext}";

pub(super) fn html(plan: &Plan) -> Result<String> {
    let (Paper { width, height }, language) = (plan.frame.paper, plan.words.get("language"));
    let mut text = format!(
        "<!DOCTYPE html>\n<html lang=\"{language}\">\n<meta charset=\"utf-8\">\n{}\n<body>\n",
        head(plan, HTML_STYLE)
    );
    for index in 0..plan.pages.len() {
        let page = page::draw(plan, index)?;
        writeln!(text, "<svg {}>\n{page}</svg>", viewport(width, height))?;
    }
    Ok(text + "</body>\n</html>\n")
}

pub(super) fn svg(plan: &Plan) -> Result<String> {
    let Paper { width, height } = plan.frame.paper;
    let mut text = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {}>\n{}\n",
        viewport(width, height * plan.pages.len() as f64),
        head(plan, "")
    );
    for index in 0..plan.pages.len() {
        let (top, page) = (height * index as f64, page::draw(plan, index)?);
        writeln!(text, "<g transform=\"translate(0 {top:.1})\">\n{page}</g>")?;
    }
    Ok(text + "</svg>\n")
}

fn head(plan: &Plan, own_style: &str) -> String {
    let (Paper { width, height }, title) = (plan.frame.paper, escape(&plan.title));
    let is_english = plan.words.are_usual() && !plan.args.is_book();
    let scripts = if is_english { "" } else { ANY_SCRIPT };
    format!(
        "<title>{title}</title>\n\
         <style>@page{{size:{width}mm {height}mm;margin:0}}{own_style}{STYLE}{scripts}</style>"
    )
}

fn viewport(width: f64, height: f64) -> String {
    format!(
        "width=\"{width:.1}mm\" height=\"{height:.1}mm\" viewBox=\"0 0 {width:.1} {height:.1}\""
    )
}

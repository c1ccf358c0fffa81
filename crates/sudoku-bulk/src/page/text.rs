//! The report for a terminal.

use sudoku_support::count;

use super::content::{Bar, Chart, Check, Page};

const BAR_WIDTH: f64 = 30.0;
/// Bars that end within a character, by eighths.
const BAR_ENDS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

pub(crate) fn text(page: &Page) -> String {
    let mut lines = Vec::new();
    if !page.advice.is_empty() {
        lines.push(page.verdict.clone());
        let item = |advice: &&str| format!("- {}", advice.replace('\n', "\n  "));
        lines.extend(page.advice.iter().map(item).chain([String::new()]));
    }
    for section in &page.sections {
        lines.push(format!("{}: {}", section.title, section.summary));
        (section.checks.iter()).for_each(|check| add_check(check, &mut lines));
        (section.charts.iter()).for_each(|chart| add_chart(chart, &mut lines));
        lines.push(String::new());
    }
    // A long report leaves only its end on the screen.
    format!("{}\n{}\n", lines.join("\n"), page.verdict)
}

fn add_check(check: &Check, lines: &mut Vec<String>) {
    let sign = if check.has_failed { '✗' } else { ' ' };
    let count = count::grouped(check.count);
    let line = format!("{sign} {:<20} {count:>11}  {}", check.name, check.remark);
    lines.push(line.trim_end().to_owned());
    lines.extend(check.examples.iter().map(|it| format!("      {it}")));
}

fn add_chart(chart: &Chart, lines: &mut Vec<String>) {
    lines.push(format!("  {}: {}", chart.title, chart.summary));
    let (scale, [labels, texts]) = (chart.scale(), chart.widths());
    for Bar { label, value, text } in &chart.bars {
        let eighths = (value / scale * BAR_WIDTH * 8.0).ceil() as usize;
        let (whole, end) = ("█".repeat(eighths / 8), BAR_ENDS[eighths % 8]);
        let line = format!("    {label:>labels$} {text:>texts$}  {whole}{end}");
        lines.push(line.trim_end().to_owned());
    }
}

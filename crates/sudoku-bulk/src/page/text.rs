//! The report for a terminal.

use std::fmt::{self, Write};

use sudoku_support::count;

use super::content::{Bar, Chart, Check, Page};

const BAR_WIDTH: f64 = 30.0;
/// Bars that end within a character, by eighths.
const BAR_ENDS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

pub(crate) fn text(page: &Page) -> Result<String, fmt::Error> {
    let mut out = String::new();
    if !page.advice.is_empty() {
        writeln!(out, "{}", page.verdict)?;
        for advice in &page.advice {
            writeln!(out, "- {}", advice.replace('\n', "\n  "))?;
        }
        writeln!(out)?;
    }
    for section in &page.sections {
        writeln!(out, "{}: {}", section.title, section.summary)?;
        for check in &section.checks {
            write_check(check, &mut out)?;
        }
        for chart in &section.charts {
            write_chart(chart, &mut out)?;
        }
        writeln!(out)?;
    }
    // A long report leaves only its end on the screen.
    writeln!(out, "{}", page.verdict)?;
    Ok(out)
}

fn write_check(check: &Check, out: &mut String) -> fmt::Result {
    let sign = if check.has_failed { '✗' } else { ' ' };
    let line = format!(
        "{sign} {:<20} {:>11}  {}",
        check.name,
        count::grouped(check.count),
        check.remark
    );
    writeln!(out, "{}", line.trim_end())?;
    let mut examples = check.examples.iter();
    examples.try_for_each(|example| writeln!(out, "      {example}"))
}

fn write_chart(chart: &Chart, out: &mut String) -> fmt::Result {
    writeln!(out, "  {}: {}", chart.title, chart.summary)?;
    let (scale, [labels, texts]) = (chart.scale(), chart.widths());
    for bar in &chart.bars {
        let eighths = (bar.value / scale * BAR_WIDTH * 8.0).ceil() as usize;
        let (whole, end) = ("█".repeat(eighths / 8), BAR_ENDS[eighths % 8]);
        let Bar { label, text, .. } = bar;
        let line = format!("    {label:>labels$} {text:>texts$}  {whole}{end}");
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

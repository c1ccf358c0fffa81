//! The score in words and bars, for the text and the page alike.

use sudoku_judge::score::{Breakdown, MAX_GROUPS, Report, Score};
use sudoku_program::report::printable;
use sudoku_support::count;

use crate::page::{Chart, Check, Page, Section};

const MAX_LABEL: usize = 24;

pub(crate) fn page(name: &str, report: &Report) -> Page {
    let (total, counts) = (&report.total, report.total.counts);
    let of_rows = |name, count| Check::new(name, count, percent(count as f64 / counts.rows as f64));
    let checks = vec![
        of_rows("solved", counts.solved),
        of_rows("malformed", counts.malformed),
        of_rows("changed clues", counts.changed_clues),
        of_rows("broken rules", counts.broken_rules),
        Check::new("right blanks", counts.right_blanks, blanks(total).1),
        Check::new("independent rows", total.independent_rows, ""),
    ];
    let notation = match (report.tokens, report.labels) {
        (true, _) => ", read as HRM tokens",
        (_, true) => ", read as labels from 0",
        _ => "",
    };
    let mut section = Section::new(name, count::of(counts.rows, "answer") + notation, checks);
    section.charts.extend(report.by.iter().flat_map(charts));
    Page {
        title: "Sudoku score",
        verdict: format!("Solved {}.", solved(total, "95% interval: ").1),
        advice: Vec::new(),
        has_failed: false,
        sections: vec![section],
    }
}

/// Only all is 100%, and only none is 0%.
fn percent(share: f64) -> String {
    match share {
        0.0 | 1.0 => format!("{}%", 100.0 * share),
        _ => format!("{:.2}%", (100.0 * share).clamp(0.01, 99.99)),
    }
}

/// The share of rows solved, and its words.
fn solved(score: &Score, interval: &str) -> (f64, String) {
    let share = score.counts.solved as f64 / score.counts.rows as f64;
    let [low, high] = score.solved_interval.map(percent);
    let (rows, draws) = (score.counts.rows, score.independent_rows);
    let mut range = format!("{interval}{low} to {high}");
    if draws < rows {
        range += &format!(", from {}", count::of(draws, "independent row"));
    }
    let rows = count::grouped(rows);
    (share, format!("{} of {rows} ({range})", percent(share)))
}

/// Likewise for blanks that are filled right.
fn blanks(score: &Score) -> (f64, String) {
    let blanks = count::grouped(score.counts.blanks);
    match score.blank_accuracy {
        Some(share) => (share, format!("{} of {blanks}", percent(share))),
        None => (0.0, "no blanks".to_owned()),
    }
}

fn label(value: &str) -> String {
    let shown = printable(value);
    match shown.char_indices().nth(MAX_LABEL) {
        Some((end, _)) => format!("{}…", &shown[..end]),
        None if shown.is_empty() => "(empty)".to_owned(),
        None => shown,
    }
}

fn charts(by: &Breakdown) -> [Chart; 2] {
    let mut summary = format!("by {}", printable(&by.column));
    if by.others.is_some() {
        summary += &format!(", for its first {}", count::of(MAX_GROUPS as u64, "value"));
    }
    let chart = |title, remark: &str, measure: fn(&Score) -> (f64, String)| {
        let groups = by.groups.iter().map(|it| (label(&it.value), &it.score));
        let others = by.others.iter().map(|score| ("(others)".to_owned(), score));
        let bars = groups.chain(others).map(|(label, score)| {
            let (value, text) = measure(score);
            (label, value, text)
        });
        Chart {
            whole: Some(1.0),
            ..Chart::new(title, format!("{summary}{remark}"), bars)
        }
    };
    [
        chart("solved", ", with 95% intervals", |score| solved(score, "")),
        chart("right blanks", "", blanks),
    ]
}

//! The score in words and bars, for the text and the page alike.

use sudoku_judge::score::{Breakdown, MAX_GROUPS, Report, Score};
use sudoku_program::report::printable;
use sudoku_support::count;

use crate::page::{Bar, Chart, Check, Page, Section};

const MAX_LABEL: usize = 24;

pub(crate) fn page(name: &str, report: &Report) -> Page {
    let (total, counts) = (&report.total, report.total.counts);
    let check = |name, count, remark| Check {
        name,
        count,
        remark,
        ..Check::default()
    };
    let of_rows = |name, count| check(name, count, percent(count as f64 / counts.rows as f64));
    let checks = vec![
        of_rows("solved", counts.solved),
        of_rows("malformed", counts.malformed),
        of_rows("changed clues", counts.changed_clues),
        of_rows("broken rules", counts.broken_rules),
        check("right blanks", counts.right_blanks, blanks(total)),
        check("independent rows", total.independent_rows, String::new()),
    ];
    let notation = match (report.tokens, report.labels) {
        (true, _) => ", read as HRM tokens",
        (_, true) => ", read as labels from 0",
        _ => "",
    };
    Page {
        advice: Vec::new(),
        title: "Sudoku score",
        verdict: format!("Solved {}.", solved(total, "95% interval: ")),
        has_failed: false,
        sections: vec![Section {
            title: printable(name),
            summary: count::of(counts.rows, "answer") + notation,
            checks,
            charts: report.by.iter().flat_map(charts).collect(),
        }],
    }
}

/// Only all is 100%, and only none is 0%.
fn percent(share: f64) -> String {
    match share {
        0.0 | 1.0 => format!("{}%", 100.0 * share),
        _ => format!("{:.2}%", (100.0 * share).clamp(0.01, 99.99)),
    }
}

fn solved(score: &Score, interval: &str) -> String {
    let (solved, rows) = (score.counts.solved, score.counts.rows);
    let [low, high] = score.solved_interval.map(percent);
    let draws = match score.independent_rows {
        draws if draws < rows => format!(", from {}", count::of(draws, "independent row")),
        _ => String::new(),
    };
    format!(
        "{} of {} ({interval}{low} to {high}{draws})",
        percent(solved as f64 / rows as f64),
        count::grouped(rows)
    )
}

fn blanks(score: &Score) -> String {
    match score.blank_accuracy {
        Some(share) => format!(
            "{} of {}",
            percent(share),
            count::grouped(score.counts.blanks)
        ),
        None => "no blanks".to_owned(),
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
    let chart = |title, remark: &str, measure: fn(&Score) -> (f64, String)| {
        let groups = by
            .groups
            .iter()
            .map(|group| (label(&group.value), &group.score));
        let others = by.others.iter().map(|score| ("(others)".to_owned(), score));
        let bars = groups.chain(others).map(|(label, score)| {
            let (value, text) = measure(score);
            Bar { label, value, text }
        });
        let cut = match by.others {
            Some(_) => format!(", for its first {}", count::of(MAX_GROUPS as u64, "value")),
            None => String::new(),
        };
        Chart {
            title,
            summary: format!("by {}{cut}{remark}", printable(&by.column)),
            bars: bars.collect(),
            limit: None,
            are_shares: true,
        }
    };
    [
        chart("solved", ", with 95% intervals", |score| {
            let share = score.counts.solved as f64 / score.counts.rows as f64;
            (share, solved(score, ""))
        }),
        chart("right blanks", "", |score| {
            (score.blank_accuracy.unwrap_or(0.0), blanks(score))
        }),
    ]
}

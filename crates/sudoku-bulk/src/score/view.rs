//! The score in words and bars, for the text and the page alike.

use sudoku_judge::score::{Breakdown, Lead, MAX_GROUPS, Report, Sampled, Score};
use sudoku_program::report::printable;
use sudoku_support::count;

use crate::page::{Chart, Check, Page, Section};

const MAX_LABEL: usize = 24;

/// `other` is the name of the model that it is compared with, if there is one.
pub(crate) fn page(name: &str, other: &str, report: &Report) -> Page {
    let notation = match (report.tokens, report.labels) {
        (true, _) => ", read as HRM tokens",
        (_, true) => ", read as labels from 0",
        _ => "",
    };
    let mut sections = vec![section(name, &report.total, notation)];
    sections[0].charts.extend(report.by.iter().flat_map(charts));
    let mut verdict = format!("Solved {}.", solved(&report.total, "95% interval: ").1);
    if let Some(against) = &report.total.against {
        let mut section = section(other, &against.score, "");
        section.checks.extend([
            Check::new("rows done worse", against.lead.wins, ""),
            Check::new("rows done better", against.lead.losses, ""),
        ]);
        let chart = |by| chart(by, "solved", ", with the lead over it", their_solved);
        section.charts.extend(report.by.iter().map(chart));
        sections.push(section);
        let lead = points(&against.lead, "95% interval: ");
        verdict += &format!(" Against {}: {lead}.", printable(other));
    }
    Page {
        title: "Sudoku score",
        verdict,
        advice: Vec::new(),
        has_failed: false,
        sections,
    }
}

fn section(name: &str, score: &Score, remark: &str) -> Section {
    let counts = score.counts;
    let of_rows = |name, count| Check::new(name, count, percent(count as f64 / counts.rows as f64));
    let checks = vec![
        of_rows("solved", counts.solved),
        of_rows("malformed", counts.malformed),
        of_rows("changed clues", counts.changed_clues),
        of_rows("broken rules", counts.broken_rules),
        Check::new("right blanks", counts.right_blanks, blanks(score).1),
        Check::new("independent rows", score.independent_rows, ""),
    ];
    let mut section = Section::new(name, count::of(counts.rows, "answer") + remark, checks);
    section.charts.extend(score.sampled.iter().map(|sampled| {
        let bars = sampled_shares(sampled).map(|(label, share)| (label, share, percent(share)));
        Chart {
            whole: Some(1.0),
            ..Chart::new(
                "samples together",
                count::of(sampled.puzzles, "puzzle"),
                bars,
            )
        }
    }));
    section
}

fn sampled_shares(sampled: &Sampled) -> impl Iterator<Item = (String, f64)> {
    let passes = sampled.pass_at.iter();
    let passes = passes.filter_map(|(k, &share)| Some((format!("pass@{k}"), share?)));
    passes.chain([("majority".to_owned(), sampled.majority)])
}

fn points(lead: &Lead, interval: &str) -> String {
    let (mean, [low, high]) = (lead.difference, lead.difference_interval);
    let [mean, low, high] = [mean, low, high].map(|it| 100.0 * it);
    format!("{mean:+.2} points ({interval}{low:+.2} to {high:+.2})")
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

/// Likewise for the other model's share.
fn their_solved(score: &Score) -> (f64, String) {
    (score.against.as_ref()).map_or_else(Default::default, |against| {
        let (share, lead) = (solved(&against.score, "").0, points(&against.lead, ""));
        (share, format!("{}, {lead}", percent(share)))
    })
}

/// Likewise for the vote, after each pass@k.
fn voted(score: &Score) -> (f64, String) {
    (score.sampled.as_ref()).map_or_else(Default::default, |sampled| {
        let words = sampled_shares(sampled).map(|(name, it)| format!("{name} {}", percent(it)));
        (sampled.majority, Vec::from_iter(words).join(", "))
    })
}

fn charts(by: &Breakdown) -> Vec<Chart> {
    let mut charts = vec![
        chart(by, "solved", ", with 95% intervals", |it| solved(it, "")),
        chart(by, "right blanks", "", blanks),
    ];
    if by.groups.iter().any(|it| it.score.sampled.is_some()) {
        charts.push(chart(by, "majority", "", voted));
    }
    charts
}

fn chart(
    by: &Breakdown,
    title: &'static str,
    remark: &str,
    measure: fn(&Score) -> (f64, String),
) -> Chart {
    let mut summary = format!("by {}", printable(&by.column));
    if by.others.is_some() {
        summary += &format!(", for its first {}", count::of(MAX_GROUPS as u64, "value"));
    }
    let groups = by.groups.iter().map(|it| (label(&it.value), &it.score));
    let others = by.others.iter().map(|score| ("(others)".to_owned(), score));
    let bars = groups.chain(others).map(|(label, score)| {
        let (value, text) = measure(score);
        (label, value, text)
    });
    Chart {
        whole: Some(1.0),
        ..Chart::new(title, summary + remark, bars)
    }
}

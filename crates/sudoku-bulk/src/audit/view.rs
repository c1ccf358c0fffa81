//! The report in words and bars, for the text and the page alike.

use sudoku_judge::audit::{Fault, FileReport, Finding, FindingWithBaseline, Leak, Report, Rule};
use sudoku_program::report::printable;
use sudoku_support::count;

use super::verdict::{advice, verdict};
use crate::page::{Chart, Check, Page, Section};

/// Many files can make very many pairs. The JSON report has more.
const MAX_LEAKS: usize = 20;

pub(crate) fn page(report: &Report) -> Page {
    Page {
        title: "Sudoku dataset audit",
        verdict: verdict(report),
        advice: advice(report),
        has_failed: !report.passed,
        sections: sections(report),
    }
}

fn sections(report: &Report) -> Vec<Section> {
    let mut sections = Vec::from_iter(report.size.zip(report.rule).map(rule_section));
    sections.extend(report.files.iter().map(file_section));
    sections.extend(report.leaks.iter().take(MAX_LEAKS).map(leak_section));
    let summary = match (report.leaks.len(), report.leaking_files) {
        (pairs, Some(files)) => {
            let (files, pairs) = (count::of(files, "file"), count::grouped(pairs as u64));
            format!("{files} have a leak; --json lists {pairs} of their pairs")
        }
        (0, None) if report.files.len() > 1 => "no leak".to_owned(),
        (0..=MAX_LEAKS, None) => return sections,
        (pairs, None) => {
            count::of((pairs - MAX_LEAKS) as u64, "pair") + " more with a leak; --json lists all"
        }
    };
    sections.push(Section::new("Between files", summary, Vec::new()));
    sections
}

fn rule_section((side, rule): (usize, Rule)) -> Section {
    let rule = match rule {
        Rule::Both => "by class and by solution: a class is a puzzle with all its transforms",
        Rule::Class => "by class: a class is a puzzle with all its transforms",
        Rule::Solution => "by solution: a class is all puzzles with one solution",
        Rule::Grid => "by grid: each grid is a class of its own",
        Rule::SolutionClass => "by a hash of the solution that no transform changes",
    };
    let title = format!("{side}×{side} boards");
    Section::new(&title, format!("compared {rule}"), Vec::new())
}

fn file_section(file: &FileReport) -> Section {
    let mut checks = Vec::from_iter(file.faults.iter().map(|(&fault, found)| {
        let remark = match (fault, file.stored_solutions) {
            (Fault::MismatchedSolutions, 0) => "no solutions are stored".to_owned(),
            (Fault::MismatchedSolutions, stored) => format!("of {} stored", count::grouped(stored)),
            _ => String::new(),
        };
        check(fault.name(), found, remark)
    }));
    checks.push(Check {
        has_failed: false,
        ..check_with_baseline("equivalent rows", &file.equivalent_rows)
    });
    if let rows @ 1.. = file.variants {
        checks.push(Check::new("variants", rows, "judged by their own rules"));
    }
    if let rows @ 1.. = file.grouped_transforms {
        let remark = "equivalent within their group";
        checks.push(Check::new("grouped transforms", rows, remark));
    }
    if let Some(rows) = file.hidden_by_groups {
        let remark = "most rows; if they are no augmentation, use --ignore-groups";
        checks.push(Check::new("hidden by groups", rows, remark));
    }
    if let Some(rows) = file.promised_rows {
        let remark = "by the manifest, but the file has ".to_owned() + &count::grouped(file.rows);
        checks.push(Check {
            has_failed: true,
            ..Check::new("promised rows", rows, remark)
        });
    }
    let (rows, classes) = (count::of(file.rows, "row"), count::grouped(file.classes));
    let plural = if file.classes == 1 { "" } else { "es" };
    let side = String::from_iter(file.side.iter().map(|side| format!(" ({side})")));
    let summary = format!("{rows} in {classes} class{plural}");
    let charts = [clues(file), uniformity(file), ratings(file)];
    Section {
        charts: charts.into_iter().flatten().collect(),
        ..Section::new(&format!("{}{side}", file.name), summary, checks)
    }
}

fn leak_section(leak: &Leak) -> Section {
    let check = |name, found| check(name, found, String::new());
    let (mut summary, mut checks) = ("repeats within one side", Vec::new());
    if !leak.same_side {
        summary = "leak";
        checks.push(check_with_baseline("shared classes", &leak.shared_classes));
        checks.extend((leak.shared_solutions.iter()).map(|it| check("shared solutions", it)));
        let families = check("shared families", &leak.shared_families);
        checks.extend(families.has_failed.then_some(families));
    }
    checks.push(check("identical boards", &leak.identical_boards));
    Section::new(&leak.files.join(" and "), summary.to_owned(), checks)
}

fn check(name: &'static str, found: &Finding, remark: String) -> Check {
    Check {
        has_failed: found.count > 0,
        examples: Vec::from_iter(found.first.iter().map(|it| printable(&it.to_string()))),
        ..Check::new(name, found.count, remark)
    }
}

fn check_with_baseline(name: &'static str, finding: &FindingWithBaseline) -> Check {
    let remark = match finding.expected_by_chance {
        None => String::new(),
        Some(..0.005) => "none expected by chance".to_owned(),
        Some(rows @ ..10.0) => format!("{rows:.2} expected by chance"),
        Some(rows) => count::grouped(rows.round() as u64) + " expected by chance",
    };
    check(name, &finding.found, remark)
}

fn counted(label: impl ToString, rows: u64) -> (String, f64, String) {
    (label.to_string(), rows as f64, count::grouped(rows))
}

fn clues(file: &FileReport) -> Option<Chart> {
    let (least, most) = file.clues.keys().next().zip(file.clues.keys().last())?;
    let counts = (file.clues.iter()).map(|(&clues, &rows)| (clues as u64, rows));
    let total: u64 = counts.clone().map(|(clues, rows)| clues * rows).sum();
    let mean = total as f64 / file.clues.values().sum::<u64>() as f64;
    let summary = match least == most {
        true => format!("{least} in every row"),
        false => format!("{least} to {most}, {mean:.2} on average"),
    };
    let bars = counts.map(|(clues, rows)| counted(clues, rows));
    Some(Chart::new("clues", summary, bars.filter(|_| least < most)))
}

fn ratings(file: &FileReport) -> Option<Chart> {
    let tiers = Vec::from_iter(file.ratings.chunk_by(|a, b| a.tier == b.tier).map(|tier| {
        let puzzles = tier.iter().map(|rating| rating.count).sum();
        format!("{} {}", count::grouped(puzzles), tier[0].tier)
    }));
    let bars = file.ratings.iter().map(|it| counted(&it.rating, it.count));
    (!tiers.is_empty()).then(|| Chart::new("ratings", tiers.join(", "), bars))
}

fn uniformity(file: &FileReport) -> Option<Chart> {
    let found = file.uniformity.as_ref()?;
    let grids = count::of(found.grids, "grid");
    let summary = match found.looks_uniform.zip(found.limit) {
        None => format!("can't be judged from {grids}"),
        Some((is_uniform, limit)) => format!(
            "{grids} {} uniform (chi-square of band classes: {} expected, limit {limit})",
            if is_uniform { "look" } else { "are not" },
            found.degrees_of_freedom,
        ),
    };
    let text = |value| match value {
        ..1000.0 => format!("{value:.1}"),
        large => count::grouped(large as u64),
    };
    let bars = (found.tests.iter()).map(|it| (it.place.into(), it.chi_square, text(it.chi_square)));
    Some(Chart {
        limit: found.limit,
        ..Chart::new("uniformity", summary, bars)
    })
}

//! The report in words and bars, for the text and the page alike.

use sudoku_judge::audit::{
    FileReport, Finding, FindingWithBaseline, GAVE_UP, Leak, MISMATCHED, Report, Rule, Uniformity,
};
use sudoku_program::report::printable;
use sudoku_support::count;

use super::verdict::{advice, verdict};
use crate::page::{Bar, Chart, Check, Page, Section};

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
    let rule = report.size.zip(report.rule).map(rule_section);
    let mut sections = Vec::from_iter(
        rule.into_iter()
            .chain(report.files.iter().map(file_section)),
    );
    sections.extend(report.leaks.iter().take(MAX_LEAKS).map(leak_section));
    let summary = match (report.leaks.len(), report.leaking_files) {
        (pairs, Some(files)) => format!(
            "{} have a leak; --json lists {} of their pairs",
            count::of(files, "file"),
            count::grouped(pairs as u64)
        ),
        (0, None) if report.files.len() > 1 => "no leak".to_owned(),
        (0..=MAX_LEAKS, None) => return sections,
        (pairs, None) => format!(
            "{} more with a leak; --json lists all",
            count::of((pairs - MAX_LEAKS) as u64, "pair")
        ),
    };
    sections.push(Section {
        title: "Between files".to_owned(),
        summary,
        ..Section::default()
    });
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
    Section {
        title: format!("{side}×{side} boards"),
        summary: format!("compared {rule}"),
        ..Section::default()
    }
}

fn file_section(file: &FileReport) -> Section {
    let mut checks = Vec::from(file.faults().map(|(name, found)| check(name, found)));
    checks.retain(|check| check.name != GAVE_UP || check.has_failed);
    if let Some(check) = checks.iter_mut().find(|check| check.name == MISMATCHED) {
        check.remark = match file.stored_solutions {
            0 => "no solutions are stored".to_owned(),
            stored => format!("of {} stored", count::grouped(stored)),
        };
    }
    checks.push(Check {
        has_failed: false,
        ..check_with_baseline("equivalent rows", &file.duplicates.equivalent_rows)
    });
    if file.duplicates.grouped_transforms > 0 {
        checks.push(Check {
            name: "grouped transforms",
            count: file.duplicates.grouped_transforms,
            remark: "equivalent within their group".to_owned(),
            ..Check::default()
        });
    }
    checks.extend(file.hidden_by_groups.map(|count| Check {
        name: "hidden by groups",
        count,
        remark: "most rows; if they are no augmentation, use --ignore-groups".to_owned(),
        ..Check::default()
    }));
    checks.extend(file.promised_rows.map(|count| Check {
        name: "promised rows",
        count,
        has_failed: true,
        remark: format!(
            "by the manifest, but the file has {}",
            count::grouped(file.rows)
        ),
        ..Check::default()
    }));
    let charts = [
        clues(file),
        file.uniformity.as_ref().map(uniformity),
        ratings(file),
    ];
    let classes = if file.classes == 1 {
        "class"
    } else {
        "classes"
    };
    let side = (file.side.as_ref()).map_or_else(String::new, |side| format!(" ({side})"));
    Section {
        title: printable(&format!("{}{side}", file.name)),
        summary: format!(
            "{} in {} {classes}",
            count::of(file.rows, "row"),
            count::grouped(file.classes)
        ),
        checks,
        charts: charts.into_iter().flatten().collect(),
    }
}

fn leak_section(leak: &Leak) -> Section {
    let classes = check_with_baseline("shared classes", &leak.shared_classes);
    let boards = check("identical boards", &leak.identical_boards);
    let solutions = (leak.shared_solutions.iter()).map(|found| check("shared solutions", found));
    let families = Some(check("shared families", &leak.shared_families));
    let shared = [classes].into_iter().chain(solutions);
    let shared = shared.chain(families.filter(|check| check.has_failed));
    let (summary, checks) = match leak.same_side {
        true => ("repeats within one side", vec![boards]),
        false => ("leak", shared.chain([boards]).collect()),
    };
    Section {
        title: printable(&leak.files.join(" and ")),
        summary: summary.to_owned(),
        checks,
        charts: Vec::new(),
    }
}

fn check(name: &'static str, found: &Finding) -> Check {
    let examples = found
        .first
        .iter()
        .map(|example| printable(&example.to_string()));
    Check {
        name,
        count: found.count,
        has_failed: found.count > 0,
        remark: String::new(),
        examples: examples.collect(),
    }
}

fn check_with_baseline(name: &'static str, finding: &FindingWithBaseline) -> Check {
    let expected = finding.expected_by_chance.map(|expected| match expected {
        ..0.005 => "none".to_owned(),
        expected @ ..10.0 => format!("{expected:.2}"),
        expected => count::grouped(expected.round() as u64),
    });
    Check {
        remark: expected.map_or_else(String::new, |rows| rows + " expected by chance"),
        ..check(name, &finding.found)
    }
}

fn counted(label: String, rows: u64) -> Bar {
    Bar {
        label,
        value: rows as f64,
        text: count::grouped(rows),
    }
}

fn clues(file: &FileReport) -> Option<Chart> {
    let (&least, &most) = file.clues.keys().next().zip(file.clues.keys().last())?;
    let counts = file
        .clues
        .iter()
        .map(|(&clues, &rows)| (clues as u64, rows));
    let rows: u64 = file.clues.values().sum();
    let total: u64 = counts.clone().map(|(clues, rows)| clues * rows).sum();
    let bars = counts.map(|(clues, rows)| counted(clues.to_string(), rows));
    Some(Chart {
        title: "clues",
        summary: match least == most {
            true => format!("{least} in every row"),
            false => format!(
                "{least} to {most}, {:.2} on average",
                total as f64 / rows as f64
            ),
        },
        bars: bars.filter(|_| least < most).collect(),
        limit: None,
        are_shares: false,
    })
}

fn ratings(file: &FileReport) -> Option<Chart> {
    let tiers: Vec<_> = (file.ratings.chunk_by(|a, b| a.tier == b.tier))
        .map(|tier| {
            let puzzles = tier.iter().map(|rating| rating.count).sum();
            format!("{} {}", count::grouped(puzzles), tier[0].tier)
        })
        .collect();
    let bars = file
        .ratings
        .iter()
        .map(|each| counted(each.rating.clone(), each.count));
    (!tiers.is_empty()).then(|| Chart {
        title: "ratings",
        summary: tiers.join(", "),
        bars: bars.collect(),
        limit: None,
        are_shares: false,
    })
}

fn uniformity(found: &Uniformity) -> Chart {
    let grids = count::of(found.grids, "grid");
    let summary = match found.looks_uniform.zip(found.limit) {
        None => format!("can't be judged from {grids}"),
        Some((is_uniform, limit)) => format!(
            "{grids} {} uniform (chi-square of band classes: {} expected, limit {limit})",
            if is_uniform { "look" } else { "are not" },
            found.degrees_of_freedom,
        ),
    };
    let bars = found.tests.iter().map(|test| Bar {
        label: test.place.to_owned(),
        value: test.chi_square,
        text: match test.chi_square {
            ..1000.0 => format!("{:.1}", test.chi_square),
            large => count::grouped(large as u64),
        },
    });
    Chart {
        title: "uniformity",
        summary,
        bars: bars.collect(),
        limit: found.limit,
        are_shares: false,
    }
}

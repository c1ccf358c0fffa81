//! What an audit comes to, and what to do about it.

use sudoku_judge::audit::{FileReport, Leak, Report};
use sudoku_support::count;

pub(super) fn verdict(report: &Report) -> String {
    let mut files = report.files.iter();
    match files.any(|file| file.hidden_by_groups.is_some()) {
        true => outcome(report) + " But groups hide most rows of a file; see --ignore-groups.",
        false => outcome(report),
    }
}

fn outcome(report: &Report) -> String {
    let are_one_side = |pair: &[FileReport]| pair[0].side.is_some() && pair[0].side == pair[1].side;
    match (report.passed, report.files.windows(2).all(are_one_side)) {
        (true, true) => return "Passed: no wrong rows, no repeats.".to_owned(),
        (true, false) => return "Passed: no wrong rows, no repeats, no leaks.".to_owned(),
        (false, _) => {}
    }
    let mut totals = report.files[0].faults().map(|(name, _)| (name, 0));
    for file in &report.files {
        for ((_, total), (_, found)) in totals.iter_mut().zip(file.faults()) {
            *total += found.count;
        }
    }
    let (within, across): (Vec<&Leak>, _) = report.leaks.iter().partition(|leak| leak.same_side);
    let repeated = within.iter().map(|leak| leak.identical_boards.count);
    let shared = across.iter().map(|leak| leak.shared_classes.found.count);
    let between_files = match report.leaking_files {
        Some(files) => vec![("files with a leak", files)],
        None => vec![
            ("repeats within a side", repeated.sum()),
            ("shared classes", shared.sum()),
        ],
    };
    let miscounted = (report.files.iter()).filter(|file| file.promised_rows.is_some());
    let found: Vec<_> = (totals.into_iter())
        .chain([("wrong row counts", miscounted.count() as u64)])
        .chain(between_files)
        .filter(|&(_, count)| count > 0)
        .map(|(name, count)| format!("{name} ({})", count::grouped(count)))
        .collect();
    format!("Failed: {}.", found.join(", "))
}

/// A step for each kind of finding: first those that fail the audit, then those that don't.
pub(super) fn advice(report: &Report) -> Vec<&'static str> {
    let any = |has: fn(&FileReport) -> bool| report.files.iter().any(has);
    let shares = |same_side| report.leaks.iter().any(|leak| leak.same_side == same_side);
    let has_unsided = any(|file| file.side.is_none());
    let steps = [
        (
            any(|file| file.promised_rows.is_some()),
            "A file has lost or gained rows since it was made. Copy it again, or make it again\n\
             with `sudoku-bulk remake`.",
        ),
        (
            any(|file| file.wrong.unreadable_rows.count > 0),
            "Mend the unreadable rows, or export the file again with its boards as text.",
        ),
        (
            any(|file| file.wrong.invalid_grids.count > 0),
            "Remove the invalid grids.",
        ),
        (
            any(|file| file.wrong.no_solution.count + file.wrong.several_solutions.count > 0),
            "Remove the puzzles without exactly one solution. `sudoku count` finds them all.",
        ),
        (
            any(|file| file.wrong.gave_up.count > 0),
            "Remove the puzzles on which the search gave up, or check them with another solver.",
        ),
        (
            any(|file| file.wrong.mismatched_solutions.count > 0),
            "Replace the mismatched solutions. `sudoku solve` gives the right ones.",
        ),
        (
            any(|file| file.duplicates.repeats.count > 0) || shares(true),
            "Keep only one row of each repeated board.",
        ),
        (
            shares(false),
            "Don't train on one file of a leaking pair and test on the other. Remove the shared\n\
             classes from one of them, or make new rows with `--exclude FILE`.",
        ),
        (
            shares(false) && has_unsided,
            "If such files belong together, name them as one side: train=a.csv,b.csv.",
        ),
        (
            any(|file| file.hidden_by_groups.is_some()),
            "Unless the column `group` marks a row's transforms, audit again with --ignore-groups.",
        ),
        (
            any(is_biased),
            "Some grids are not uniform. That doesn't fail the audit, but a model can learn the\n\
             bias, so test it on uniform grids too.",
        ),
    ];
    let due = Vec::from_iter(steps.into_iter().filter(|step| step.0).map(|step| step.1));
    match due.is_empty() {
        true => vec!["Nothing needs mending."],
        false => due,
    }
}

fn is_biased(file: &FileReport) -> bool {
    (file.uniformity.as_ref()).is_some_and(|found| found.looks_uniform == Some(false))
}

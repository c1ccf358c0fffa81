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
    let shared = |count: fn(&Leak) -> u64| across.iter().map(|leak| count(leak)).sum();
    let between_files = match report.leaking_files {
        Some(files) => vec![("files with a leak", files)],
        None => vec![
            ("repeats within a side", repeated.sum()),
            (
                "shared classes",
                shared(|leak| leak.shared_classes.found.count),
            ),
            ("shared solutions", shared(shared_solutions)),
            ("shared families", shared(|leak| leak.shared_families.count)),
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

fn shared_solutions(leak: &Leak) -> u64 {
    leak.shared_solutions
        .as_ref()
        .map_or(0, |found| found.count)
}

/// A step for each kind of finding: first those that fail the audit, then those that don't.
pub(super) fn advice(report: &Report) -> Vec<&'static str> {
    let any = |has: fn(&FileReport) -> bool| report.files.iter().any(has);
    let shares = |same_side| report.leaks.iter().any(|leak| leak.same_side == same_side);
    let any_leak = |has: fn(&Leak) -> bool| report.leaks.iter().any(|it| !it.same_side && has(it));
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
            "Don't train on one file of a leaking pair and test on the other. Remove what they\n\
             share from one of them, or make new sets with `--only train` and `--only test`.",
        ),
        (
            any_leak(|leak| leak.shared_classes.found.count + shared_solutions(leak) > 0),
            "To keep one of the files, make the other with `--exclude FILE`. If it is a split with\n\
             borders of its own, `--borders` with its proportions keeps new rows on their side.",
        ),
        (
            any_leak(|leak| leak.shared_families.count > 0),
            "The rows of a family are near copies of each other, so keep each `family` on one side.",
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

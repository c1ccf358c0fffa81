//! What an audit comes to, and what to do about it.

use std::collections::BTreeMap;

use sudoku_judge::audit::{Fault, FileReport, Leak, Report};
use sudoku_support::count;

pub(super) fn verdict(report: &Report) -> String {
    let are_one_side = |pair: &[FileReport]| pair[0].side.is_some() && pair[0].side == pair[1].side;
    let outcome = match (report.passed, report.files.windows(2).all(are_one_side)) {
        (true, true) => "Passed: no wrong rows, no repeats.".to_owned(),
        (true, false) => "Passed: no wrong rows, no repeats, no leaks.".to_owned(),
        (false, _) => format!("Failed: {}.", failures(report).join(", ")),
    };
    match report.files.iter().any(|it| it.hidden_by_groups.is_some()) {
        true => outcome + " But groups hide most rows of a file; see --ignore-groups.",
        false => outcome,
    }
}

fn failures(report: &Report) -> Vec<String> {
    let mut faults = BTreeMap::new();
    for (fault, found) in report.files.iter().flat_map(|file| &file.faults) {
        *faults.entry(fault).or_default() += found.count;
    }
    let mut totals = Vec::from_iter(faults.into_iter().map(|(it, rows)| (it.name(), rows)));
    let miscounted = (report.files.iter()).filter(|file| file.promised_rows.is_some());
    totals.push(("wrong row counts", miscounted.count() as u64));
    let (within, across): (Vec<&Leak>, _) = report.leaks.iter().partition(|leak| leak.same_side);
    let repeated = within.iter().map(|leak| leak.identical_boards.count);
    let shared = |count: fn(&Leak) -> u64| across.iter().map(|leak| count(leak)).sum();
    match report.leaking_files {
        Some(files) => totals.push(("files with a leak", files)),
        None => totals.extend([
            ("repeats within a side", repeated.sum()),
            ("shared classes", shared(|it| it.shared_classes.found.count)),
            ("shared solutions", shared(shared_solutions)),
            ("shared families", shared(|it| it.shared_families.count)),
        ]),
    }
    totals.retain(|&(_, count)| count > 0);
    let named = |(name, count)| format!("{name} ({})", count::grouped(count));
    totals.into_iter().map(named).collect()
}

fn shared_solutions(leak: &Leak) -> u64 {
    leak.shared_solutions.as_ref().map_or(0, |it| it.count)
}

/// A step for each kind of finding: first those that fail the audit, then those that don't.
pub(super) fn advice(report: &Report) -> Vec<&'static str> {
    let any = |has: fn(&FileReport) -> bool| report.files.iter().any(has);
    let faults = || report.files.iter().flat_map(|file| &file.faults);
    let has = |wanted| faults().any(|(&fault, found)| fault == wanted && found.count > 0);
    let shares = |same_side| report.leaks.iter().any(|leak| leak.same_side == same_side);
    let any_leak = |has: fn(&Leak) -> bool| report.leaks.iter().any(|it| !it.same_side && has(it));
    let steps = [
        (
            any(|file| file.promised_rows.is_some()),
            "A file has lost or gained rows since it was made. Copy it again, or make it again\n\
             with `sudoku-bulk remake`.",
        ),
        (
            has(Fault::UnreadableRows),
            "Mend the unreadable rows, or export the file again with its boards as text.",
        ),
        (has(Fault::InvalidGrids), "Remove the invalid grids."),
        (
            has(Fault::NoSolution) || has(Fault::SeveralSolutions),
            "Remove the puzzles without exactly one solution. `sudoku count` finds them all.",
        ),
        (
            has(Fault::GaveUp),
            "Remove the puzzles on which the search gave up, or check them with another solver.",
        ),
        (
            has(Fault::MismatchedSolutions),
            "Replace the mismatched solutions. `sudoku solve` gives the right ones.",
        ),
        (
            has(Fault::Repeats) || shares(true),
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
            shares(false) && any(|file| file.side.is_none()),
            "If such files belong together, name them as one side: train=a.csv,b.csv.",
        ),
        (
            any(|file| file.hidden_by_groups.is_some()),
            "Unless the column `group` marks a row's transforms, audit again with --ignore-groups.",
        ),
        (
            any(|file| file.uniformity.as_ref().and_then(|it| it.looks_uniform) == Some(false)),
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

//! An audit's results. Their serialized form is the output of `--json`, so fields may only be added.

use std::collections::BTreeMap;

use serde::Serialize;
use sudoku_sizes::{Feature, Rules, Size};

use super::classes::{Duplicates, expected_shared};
use super::examine::{Tally, WrongRows};
use super::finding::{Finding, FindingWithBaseline};
use super::groups;
use super::leaks::Leaks;
use super::settings::{Rule, Settings};
use super::uniformity::Uniformity;

const VERSION: u32 = 1;
pub const MISMATCHED: &str = "mismatched solutions";
pub const GAVE_UP: &str = "gave up";

#[derive(Debug, Serialize)]
pub struct Report {
    report_version: u32,
    pub passed: bool,
    /// This and the rule are left out at 9×9.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<usize>,
    /// Only for tall boxes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub box_rows: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<Rule>,
    pub files: Vec<FileReport>,
    pub leaks: Vec<Leak>,
    /// Only if `leaks` leaves pairs out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leaking_files: Option<u64>,
}

#[derive(Debug, Serialize)]
pub struct FileReport {
    pub name: String,
    /// Only if the user named one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<String>,
    pub rows: u64,
    /// Only if a manifest promises another number than `rows`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub promised_rows: Option<u64>,
    /// Only if doubtful groups hide most rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hidden_by_groups: Option<u64>,
    pub classes: u64,
    pub stored_solutions: u64,
    #[serde(flatten)]
    pub wrong: WrongRows,
    #[serde(flatten)]
    pub duplicates: Duplicates,
    pub clues: BTreeMap<usize, u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ratings: Vec<RatingCount>,
    /// Only at 9×9.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uniformity: Option<Uniformity>,
}

#[derive(Debug, Serialize)]
pub struct RatingCount {
    pub rating: String,
    pub tier: &'static str,
    pub count: u64,
}

#[derive(Debug, Serialize)]
pub struct Leak {
    pub files: [String; 2],
    /// Then only the identical boards are a fault: they are repeats.
    pub same_side: bool,
    pub shared_classes: FindingWithBaseline,
    /// Only under [`Rule::Both`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shared_solutions: Option<Finding>,
    #[serde(skip_serializing_if = "Finding::is_empty")]
    pub shared_families: Finding,
    pub identical_boards: Finding,
}

impl Report {
    pub(super) fn new(files: Vec<FileReport>, found: Leaks, settings: &Settings) -> Self {
        let size = settings.size;
        let has_puzzles = |file: &FileReport| {
            file.stored_solutions > 0 || file.clues.keys().any(|&clues| clues < size.cells())
        };
        let rule = settings.rule(files.iter().any(has_puzzles));
        let leaks: Vec<_> = (found.pairs.into_iter())
            .map(|(pair, overlap)| Leak {
                files: pair.map(|file| files[file].name.clone()),
                same_side: overlap.is_one_whole,
                shared_classes: FindingWithBaseline {
                    found: overlap.classes,
                    expected_by_chance: expected_shared(
                        pair.map(|file| files[file].classes),
                        &settings.rules(),
                    ),
                },
                shared_solutions: (rule == Rule::Both).then_some(overlap.solutions),
                shared_families: overlap.families,
                identical_boards: overlap.boards,
            })
            .collect();
        let is_sound = |file: &FileReport| {
            file.promised_rows.is_none() && file.faults().iter().all(|(_, found)| found.count == 0)
        };
        let passed = files.iter().all(is_sound) && leaks.is_empty();
        let is_other = size != Size::default();
        Self {
            report_version: VERSION,
            passed,
            size: is_other.then_some(size.side()),
            box_rows: (size.box_rows() > size.box_columns()).then_some(size.box_rows()),
            rule: is_other.then_some(rule),
            files,
            leaks,
            leaking_files: found.files_if_cut,
        }
    }
}

impl FileReport {
    pub(super) fn new(
        name: String,
        side: Option<String>,
        mut tally: Tally,
        classes: u64,
        duplicates: Duplicates,
        promised_rows: Option<u64>,
        rules: &Rules,
    ) -> Self {
        // The groups of a file that a manifest lists are our own, and small boards have too few
        // classes to judge groups by.
        let hidden_by_groups = groups::hidden_rows(&tally, classes, &duplicates)
            .filter(|_| promised_rows.is_none() && !rules.has_few_grids());
        if tally.clues.get(&rules.size().cells()).unwrap_or(&0) * 2 > tally.rows {
            tally.wrong.invalid_grids.merge(tally.nearly_full);
        }
        let ratings = tally.ratings.iter().map(|(rating, &count)| RatingCount {
            rating: rating.to_string(),
            tier: rating.tier().name(),
            count,
        });
        Self {
            name,
            side,
            rows: tally.rows,
            promised_rows: promised_rows.filter(|&rows| rows != tally.rows),
            hidden_by_groups,
            classes,
            stored_solutions: tally.stored_solutions,
            wrong: tally.wrong,
            duplicates,
            clues: tally.clues,
            ratings: ratings.collect(),
            uniformity: rules
                .offers(Feature::Ranks)
                .then(|| Uniformity::new(&tally.bands)),
        }
    }

    /// The findings that fail the audit, with their names for people.
    pub fn faults(&self) -> [(&'static str, &Finding); 7] {
        [
            ("unreadable rows", &self.wrong.unreadable_rows),
            ("invalid grids", &self.wrong.invalid_grids),
            ("no solution", &self.wrong.no_solution),
            ("several solutions", &self.wrong.several_solutions),
            (GAVE_UP, &self.wrong.gave_up),
            (MISMATCHED, &self.wrong.mismatched_solutions),
            ("repeats", &self.duplicates.repeats),
        ]
    }
}

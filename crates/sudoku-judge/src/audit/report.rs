//! An audit's results. Their serialized form is the output of `--json`, so fields may only be added.

use std::collections::BTreeMap;

use serde::Serialize;

use super::classes::{Duplicates, expected_shared};
use super::examine::{Tally, WrongRows};
use super::finding::{Finding, FindingWithBaseline};
use super::groups;
use super::leaks::Leaks;
use super::uniformity::Uniformity;

const VERSION: u32 = 1;
pub const MISMATCHED: &str = "mismatched solutions";

#[derive(Debug, Serialize)]
pub struct Report {
    report_version: u32,
    pub passed: bool,
    pub files: Vec<FileReport>,
    pub leaks: Vec<Leak>,
    /// Only if `leaks` leaves pairs out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leaking_files: Option<u64>,
}

#[derive(Debug, Serialize)]
pub struct FileReport {
    pub name: String,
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
    pub uniformity: Uniformity,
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
    pub shared_classes: FindingWithBaseline,
    pub identical_boards: Finding,
}

impl Report {
    pub(super) fn new(files: Vec<FileReport>, found: Leaks) -> Self {
        let leaks: Vec<_> = (found.pairs.into_iter())
            .map(|(pair, overlap)| Leak {
                files: pair.map(|file| files[file].name.clone()),
                shared_classes: FindingWithBaseline {
                    found: overlap.classes,
                    expected_by_chance: expected_shared(pair.map(|file| files[file].classes)),
                },
                identical_boards: overlap.boards,
            })
            .collect();
        let is_sound = |file: &FileReport| {
            file.promised_rows.is_none() && file.faults().iter().all(|(_, found)| found.count == 0)
        };
        let passed = files.iter().all(is_sound) && leaks.is_empty();
        Self {
            report_version: VERSION,
            passed,
            files,
            leaks,
            leaking_files: found.files_if_cut,
        }
    }
}

impl FileReport {
    pub(super) fn new(
        name: String,
        mut tally: Tally,
        classes: u64,
        duplicates: Duplicates,
        promised_rows: Option<u64>,
    ) -> Self {
        // The groups of a file that a manifest lists are our own.
        let hidden_by_groups =
            groups::hidden_rows(&tally, classes, &duplicates).filter(|_| promised_rows.is_none());
        if tally.clues.get(&81).unwrap_or(&0) * 2 > tally.rows {
            tally.wrong.invalid_grids.merge(tally.nearly_full);
        }
        let ratings = tally.ratings.iter().map(|(rating, &count)| RatingCount {
            rating: rating.to_string(),
            tier: rating.tier().name(),
            count,
        });
        Self {
            name,
            rows: tally.rows,
            promised_rows: promised_rows.filter(|&rows| rows != tally.rows),
            hidden_by_groups,
            classes,
            stored_solutions: tally.stored_solutions,
            wrong: tally.wrong,
            duplicates,
            clues: tally.clues,
            ratings: ratings.collect(),
            uniformity: Uniformity::new(&tally.bands),
        }
    }

    /// The findings that fail the audit, with their names for people.
    pub fn faults(&self) -> [(&'static str, &Finding); 6] {
        [
            ("unreadable rows", &self.wrong.unreadable_rows),
            ("invalid grids", &self.wrong.invalid_grids),
            ("no solution", &self.wrong.no_solution),
            ("several solutions", &self.wrong.several_solutions),
            (MISMATCHED, &self.wrong.mismatched_solutions),
            ("repeats", &self.duplicates.repeats),
        ]
    }
}

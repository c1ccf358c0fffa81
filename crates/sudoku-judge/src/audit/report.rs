//! An audit's results. Their serialized form is the output of `--json`, so fields may only be added.

use std::collections::BTreeMap;

use serde::Serialize;
use sudoku_sizes::{Rules, Size, SplitBy};

use super::classes::{by_chance, expected_shared};
use super::examine::Settings;
use super::finding::{Fault, Finding, FindingWithBaseline};
use super::leaks::{Leak, Leaks};
use super::uniformity::Uniformity;

const VERSION: u32 = 1;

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

#[derive(Debug, Default, Serialize)]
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
    /// The rows with further rules, if there are any.
    #[serde(skip_serializing_if = "is_zero")]
    pub variants: u64,
    pub classes: u64,
    pub stored_solutions: u64,
    #[serde(flatten)]
    pub faults: BTreeMap<Fault, Finding>,
    /// Rows of an earlier row's class that are neither its repeats nor of its group.
    pub equivalent_rows: FindingWithBaseline,
    /// Rows of an earlier row's class and group.
    pub grouped_transforms: u64,
    pub clues: BTreeMap<usize, u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ratings: Vec<RatingCount>,
    /// Only at 9×9, without variants.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uniformity: Option<Uniformity>,
}

#[derive(Debug, Serialize)]
pub struct RatingCount {
    pub rating: String,
    pub tier: &'static str,
    pub count: u64,
}

/// What makes two rows equivalent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    /// Either of the next two. Within a file, only the class counts.
    Both,
    /// A transform turns one puzzle into the other.
    Class,
    /// They have the same solution.
    Solution,
    /// They are the same grid.
    Grid,
    /// Their solutions have the same hash, which no transform changes.
    SolutionClass,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl Report {
    pub(super) fn new(files: Vec<FileReport>, found: Leaks, settings: &Settings) -> Self {
        let (size, rules) = (settings.size, Rules::new(settings.size));
        let has_puzzles = |file: &FileReport| {
            file.stored_solutions > 0 || file.clues.keys().any(|&clues| clues < size.cells())
        };
        let rule = match settings.split_by {
            _ if !rules.has_few_grids() => Rule::SolutionClass,
            _ if !files.iter().any(has_puzzles) => Rule::Grid,
            SplitBy::Class => Rule::Class,
            SplitBy::Solution => Rule::Solution,
            _ => Rule::Both,
        };
        let leaks = Vec::from_iter(found.pairs.into_iter().map(|(pair, mut leak)| {
            let expected = expected_shared(pair.map(|file| files[file].classes));
            leak.files = pair.map(|file| files[file].name.clone());
            let variants = pair.iter().map(|&file| files[file].variants).sum();
            leak.shared_classes.expected_by_chance = by_chance(&rules, variants, expected);
            leak.shared_solutions.take_if(|_| rule != Rule::Both);
            leak
        }));
        let is_sound = |file: &FileReport| {
            file.promised_rows.is_none() && file.faults.values().all(Finding::is_empty)
        };
        let is_other = size != Size::default();
        Self {
            report_version: VERSION,
            passed: files.iter().all(is_sound) && leaks.is_empty(),
            size: is_other.then_some(size.side()),
            box_rows: (size.box_rows() > size.box_columns()).then_some(size.box_rows()),
            rule: is_other.then_some(rule),
            files,
            leaks,
            leaking_files: found.files_if_cut,
        }
    }
}

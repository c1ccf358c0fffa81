//! What takes all of a file's rows to tell: repeats and equivalent rows.

use serde::Serialize;
use sudoku_sizes::{Feature, Rules};

use super::finding::{Finding, FindingWithBaseline};

/// How many classes of grids there are, as Russell and Jarvis counted.
const CLASSES: f64 = 5_472_730_538.0;

/// All that is remembered of a row. Sorted, rows of one class stand together, and repeats within.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fingerprint {
    pub(super) class: u64,
    /// A hash of the board.
    pub(super) board: u64,
    pub(super) line: u32,
    /// A hash of the `group` column.
    pub(super) group: u32,
}

impl Fingerprint {
    pub(super) const NO_GROUP: u32 = 0;
}

pub(super) fn by_class(prints: &[Fingerprint]) -> impl Iterator<Item = &[Fingerprint]> {
    prints.chunk_by(|a, b| a.class == b.class)
}

pub(super) fn by_board(class: &[Fingerprint]) -> impl Iterator<Item = &[Fingerprint]> {
    class.chunk_by(|a, b| a.board == b.board)
}

/// The rows of one file that resemble an earlier one.
#[derive(Debug, Default, Serialize)]
pub struct Duplicates {
    pub repeats: Finding,
    /// Rows of an earlier row's class that are neither its repeats nor of its group.
    pub equivalent_rows: FindingWithBaseline,
    /// Rows of an earlier row's class and group.
    pub grouped_transforms: u64,
}

/// How many of these uniform draws would be equivalent to an earlier one.
fn expected_equivalent(draws: f64) -> f64 {
    let classes_met = -CLASSES * (draws * (-1.0 / CLASSES).ln_1p()).exp_m1();
    (draws - classes_met).max(0.0)
}

/// The number of classes in one sorted file, and its duplicates.
pub(super) fn within(prints: &[Fingerprint], rules: &Rules) -> (u64, Duplicates) {
    let (mut classes, mut found) = (0, Duplicates::default());
    let equivalent = &mut found.equivalent_rows;
    let mut boards = Vec::new();
    for class in by_class(prints) {
        classes += 1;
        boards.clear();
        for same in by_board(class) {
            boards.push((same[0].group, same[0].line));
            for repeat in &same[1..] {
                found.repeats.add_pair(repeat.line, same[0].line);
            }
        }
        let distinct = boards.len();
        boards.sort_unstable();
        boards.dedup_by(|later, first| later.0 == first.0 && first.0 != Fingerprint::NO_GROUP);
        found.grouped_transforms += (distinct - boards.len()) as u64;

        let first = (0..boards.len()).min_by_key(|&index| boards[index].1);
        let (_, first_line) = boards.swap_remove(first.unwrap_or(0));
        for &(_, line) in &boards {
            equivalent.found.add_pair(line, first_line);
        }
    }
    equivalent.expected_by_chance = by_chance(
        rules,
        expected_equivalent((classes + equivalent.found.count) as f64),
    );
    (classes, found)
}

/// How many classes two uniform files with this many classes each would share.
pub(super) fn expected_shared(classes: [u64; 2], rules: &Rules) -> Option<f64> {
    by_chance(rules, classes[0] as f64 * classes[1] as f64 / CLASSES)
}

/// Large grids never meet by chance. How often small puzzles do depends on how they were made.
fn by_chance(rules: &Rules, counted: f64) -> Option<f64> {
    (!rules.has_few_grids()).then_some(if rules.offers(Feature::Ranks) {
        counted
    } else {
        0.0
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_takes_24_bytes() {
        assert_eq!(size_of::<Fingerprint>(), 24);
    }

    #[test]
    fn ten_million_uniform_rows_hold_about_nine_thousand_equivalent_ones() {
        assert!((expected_equivalent(1e7) - 9130.6).abs() < 0.1);
        assert!(expected_equivalent(1.0) < 1e-12);
    }
}

//! What takes all of a file's rows to tell: repeats and equivalent rows.

use sudoku_sizes::{Feature, Rules};

use super::finding::Finding;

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

pub(super) fn sort(prints: &mut Vec<Fingerprint>) {
    prints.shrink_to_fit();
    // Few rows share a class, and one number is compared without a branch.
    prints.sort_unstable_by_key(|print| print.class);
    (prints.chunk_by_mut(|a, b| a.class == b.class)).for_each(<[_]>::sort_unstable);
}

/// Each shard is freed once it is copied.
pub(super) fn joined(shards: Vec<Vec<Fingerprint>>) -> Vec<Fingerprint> {
    let mut all = Vec::with_capacity(shards.iter().map(Vec::len).sum());
    shards.into_iter().for_each(|shard| all.extend(shard));
    all
}

/// The rows of one file that resemble an earlier one.
#[derive(Default)]
pub(super) struct Duplicates {
    pub(super) repeats: Finding,
    /// Rows of an earlier row's class that are neither its repeats nor of its group.
    pub(super) equivalent: Finding,
    /// Rows of an earlier row's class and group.
    pub(super) grouped: u64,
}

/// The number of classes among sorted rows, and their duplicates.
pub(super) fn within(prints: &[Fingerprint]) -> (u64, Duplicates) {
    let (mut classes, mut found, mut boards) = (0, Duplicates::default(), Vec::new());
    for class in by_class(prints) {
        classes += 1;
        if class.len() == 1 {
            continue;
        }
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
        found.grouped += (distinct - boards.len()) as u64;

        boards.select_nth_unstable_by_key(0, |&(_, line)| line);
        for &(_, line) in &boards[1..] {
            found.equivalent.add_pair(line, boards[0].1);
        }
    }
    (classes, found)
}

/// How many of these uniform draws would be equivalent to an earlier one.
pub(super) fn expected_equivalent(draws: f64) -> f64 {
    let classes_met = -CLASSES * (draws * (-1.0 / CLASSES).ln_1p()).exp_m1();
    (draws - classes_met).max(0.0)
}

/// How many classes two uniform files with this many classes each would share.
pub(super) fn expected_shared(classes: [u64; 2]) -> f64 {
    classes[0] as f64 * classes[1] as f64 / CLASSES
}

/// Large grids never meet by chance. How often small puzzles and variants do depends on how they
/// were made.
pub(super) fn by_chance(rules: &Rules, variants: u64, at_nine: f64) -> Option<f64> {
    match rules.offers(Feature::Ranks) {
        _ if variants > 0 => None,
        true => Some(at_nine),
        false => (!rules.has_few_grids()).then_some(0.0),
    }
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

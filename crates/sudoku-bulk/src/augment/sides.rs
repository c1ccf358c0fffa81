//! Small boards have so few solutions that the copies of one split's rows get those of any other.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};
use sudoku_dataset::Borders;
use sudoku_read::inputs::alone;
use sudoku_sizes::{Boards, Engine, Rules, SplitBy};

use crate::rewrite::Read;

/// How many records of a file without a manifest are looked at.
const SAMPLE: usize = 256;
/// So many solutions are of one role by chance once in a million times.
const FEWEST_SOLUTIONS: usize = 20;

/// Refuses a file that was kept apart from other solutions, as its manifest or its first records show.
/// Returns the records that it took.
pub(super) fn check(
    file: &Path,
    rules: &Rules,
    records: impl Iterator<Item = Read>,
) -> Result<Vec<Read>> {
    if !rules.has_few_grids() {
        return Ok(Vec::new());
    }
    let sample = Vec::from_iter(records.take(SAMPLE));
    let is_a_side = match alone(&[file.to_owned()])[0].made_with() {
        Some(made) => {
            (made.only.is_some() || !made.recipe.splits.is_empty() || !made.exclude.is_empty())
                && made.recipe.split_by != SplitBy::Class
        }
        None => {
            let (mut puzzles, mut engine) = (Boards::new(rules.clone()), Engine::default());
            (sample.iter().flatten()).for_each(|record| puzzles.push_board(record.board(rules)));
            let solutions = engine.solve(&puzzles).iter().flatten();
            let keys = solutions.filter_map(|grid| grid.key(SplitBy::Solution, None));
            let keys = HashSet::<_>::from_iter(keys);
            let holds_all = |role: &std::ops::Range<u64>| keys.iter().all(|key| role.contains(key));
            keys.len() >= FEWEST_SOLUTIONS && Borders::of_roles(rules).iter().any(holds_all)
        }
    };
    ensure!(
        !is_a_side,
        "{} was kept apart from other {rules} rows, whose solutions its copies would get; make it \
         again with --augment, which keeps the copies on their side",
        file.display()
    );
    Ok(sample)
}

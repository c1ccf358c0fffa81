//! What is wrong with a board of the wrong shape.

use sudoku_sizes::Size;
use sudoku_support::count;
use sudoku_support::spelling::{option, option_with};

use super::alphabet;

const ONE_HOT: &str =
    "the array seems to be one-hot, which is read only from NumPy and Parquet files";

/// What follows the cause of an error, if boards with this many rows would explain it.
pub(crate) fn other_size(side: usize) -> String {
    match Size::from_side(side) {
        Some(size) => format!("; for {size} boards, give {}", option_with("size", side)),
        None => format!("; the sizes are 4, 6, 9, 12 and 16, by {}", option("size")),
    }
}

/// What is wrong with the shape of an array whose items are in `text`.
pub(super) fn array_fault(text: &str, size: Size) -> Option<String> {
    let (side, all) = (size.side(), size.cells());
    let length = |row: &str| {
        let row = row.rsplit('[').next()?.trim().trim_matches(',');
        let (words, items) = (alphabet::words(row).count(), row.split(',').count());
        (words > 0 || items > 1).then_some(words.max(items))
    };
    let mut rows = Vec::from_iter(text.split(']').filter_map(length));
    if rows.len() == 1 {
        rows = Vec::from_iter(text.split('"').skip(1).step_by(2).filter_map(length));
    }
    let (total, count) = (rows.iter().sum::<usize>(), rows.len());
    let has_digits = || text.contains(|mark| matches!(mark, '2'..='9')) && !text.contains('.');
    if [side * all, (side + 1) * all].contains(&total) && !has_digits() {
        Some(ONE_HOT.to_owned())
    } else if count < 2 || rows.iter().all(|&row| row <= side / 2 || row == all) {
        None
    } else if let Some(odd) = rows.iter().position(|&row| row != side) {
        let remedy = (total == count * count && count != side).then(|| other_size(count));
        let (cells, remedy) = (
            count::of(rows[odd] as u64, "cell"),
            remedy.unwrap_or_default(),
        );
        Some(format!("row {} has {cells}, not {side}{remedy}", odd + 1))
    } else {
        (!count.is_multiple_of(side)).then(|| format!("the board has {count} rows, not {side}"))
    }
}

//! Telling a file of another size from a damaged one. It only words an error: the size is never
//! guessed.

use sudoku_sizes::Size;

use crate::board::Shape;
use crate::error::ReadError;
use crate::record::Record;

/// How many records of a file's start are looked at.
const SAMPLE: usize = 64;

/// The remedy for a file whose start has no board of this shape, but begins with boards of another.
/// `read` reads that start afresh.
pub(crate) fn remedy<Records: Iterator<Item = Result<Record, ReadError>>>(
    shape: Shape,
    read: impl Fn(Shape) -> Option<Records>,
) -> Option<String> {
    let records = |shape| read(shape).into_iter().flatten();
    if records(shape).take(SAMPLE).any(|record| record.is_ok()) {
        return None;
    }
    let fits = |&other: &Shape| {
        let is_board =
            |record: Result<Record, _>| record.is_ok_and(|it| !other.has_clash(&it.puzzle));
        let first = Vec::from_iter(records(other).take(2).map(is_board));
        !first.is_empty() && !first.contains(&false)
    };
    let other = Size::ALL.iter().map(|&size| Shape::from(size)).find(fits)?;
    let (cells, side) = (other.cells(), other.side());
    Some(format!(
        "the boards have {cells} cells, so they are {other}, not {shape}; give --size {side}"
    ))
}

//! The crate through its public API.

mod classes;
mod pinned;
mod plain;
mod solving;
mod streams;

use sudoku_sizes::{Request, Row, Size, Stream};

const OTHER_SIZES: [Size; 4] = [Size::Four, Size::Six, Size::Twelve, Size::Sixteen];

/// Puzzles with this many clues, or with 0 minimal ones.
fn with_clues(size: Size, clues: u16) -> Request {
    let mut request = Request::puzzles(size);
    request.clues.extend((clues > 0).then_some(clues..=clues));
    request
}

/// Puzzles that are quick to make, though some need guesses.
fn usual(size: Size) -> Request {
    let clues = [(Size::Twelve, 60), (Size::Sixteen, 120)];
    with_clues(
        size,
        clues
            .iter()
            .find(|each| each.0 == size)
            .map_or(0, |each| each.1),
    )
}

/// The first rows of seed 1, or all if there are fewer.
fn rows(request: &Request, count: u64) -> Vec<Row> {
    let stream = Stream::new(request, 1).unwrap();
    (0..count.min(stream.rows()))
        .map(|row| stream.get(row).unwrap())
        .collect()
}

//! A stream of puzzles as an iterator.

use sudoku_core::{Method, PuzzleStream, Request, Stream};

fn puzzles() -> PuzzleStream {
    let grids = Stream::new(Method::Uniform, 5);
    PuzzleStream::new(grids, &Request::new().clues(40..=42)).unwrap()
}

#[test]
fn it_gives_the_rows_in_order_whatever_is_skipped() {
    let stream = puzzles();
    let count = 3 * stream.batch_rows() + 300;
    let rows = stream.get_many(0..count as u64).unwrap();
    assert_eq!(Vec::from_iter(stream.iter().take(count)), rows);

    let (mut made, mut listed) = (stream.into_iter(), rows.into_iter());
    for skipped in [0, 0, 0, 0, 1, 1, 0, 5, 0, 0, 0, 3, 100, 0, 0, 2, 0] {
        assert_eq!(made.nth(skipped).unwrap(), listed.nth(skipped).unwrap());
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn it_ends_with_the_last_row() {
    let (stream, end) = (puzzles(), Stream::FILTERED_ROWS);
    let last = Vec::from_iter(stream.iter().skip(end as usize - 13));
    assert_eq!(last, stream.get_many(end - 13..end).unwrap());

    let mut rows = stream.iter();
    assert_eq!([rows.nth(usize::MAX), rows.nth(9), rows.next()], [None; 3]);
}

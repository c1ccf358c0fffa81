use std::collections::HashSet;

use sudoku_core::{Error, Grid, Method, Stream};

const ALL: u64 = Grid::CLASS_HASHES;

fn rows(stream: Stream, count: usize) -> Vec<Grid> {
    let mut grids = vec![Grid::first(); count];
    stream.fill(0, &mut grids).unwrap();
    grids
}

#[test]
fn class_hashes_are_spread_evenly() {
    let mut counts = [0.0_f64; 64];
    for grid in rows(Stream::new(Method::Uniform, 1), 64 * 500) {
        counts[(grid.class_hash() / (ALL / 64)) as usize] += 1.0;
    }
    let chi_square: f64 = counts.iter().map(|n| (n - 500.0).powi(2) / 500.0).sum();
    assert!((30.0..110.0).contains(&chi_square), "{chi_square}");
}

#[test]
fn a_range_of_classes_follows_its_definition() {
    let hashes = ALL / 2..ALL / 2 + ALL / 10;
    let part = Stream::new(Method::Uniform, 3)
        .within(hashes.clone())
        .unwrap();
    let plain = Stream::new(Method::Uniform, part.seed());
    let draws = 64 * 11;
    let defined = |row: u64, attempt| {
        let drawn = (row * draws..).map(|row| plain.candidate(row, attempt).unwrap());
        { drawn }
            .find(|grid| hashes.contains(&grid.class_hash()))
            .unwrap()
    };

    let grids = rows(part, 300);
    assert!(
        (0..300)
            .map(|row| defined(row, 0))
            .eq(grids.iter().copied())
    );
    assert_eq!(grids.iter().collect::<HashSet<_>>().len(), 300);

    let (last_row, last_attempt) = (Stream::FILTERED_ROWS / draws - 1, Stream::ATTEMPTS - 1);
    assert_eq!(
        part.candidate(last_row, last_attempt),
        Ok(defined(last_row, last_attempt))
    );
    assert_eq!(
        part.get(last_row + 1),
        Err(Error::PastEndOfStream(part.rows()))
    );
}

#[test]
fn impossible_ranges_are_refused() {
    let stream = Stream::new(Method::Uniform, 3);
    for (start, end) in [(0, 0), (ALL, 0), (0, ALL + 1), (0, (ALL >> 16) - 1)] {
        assert!(crate::refusal(stream.within(start..end)).contains("1/65,536"));
    }
    let half = stream.within(0..ALL / 2).unwrap();
    assert!(crate::refusal(half.within(0..ALL / 4)).contains("1/65,536"));
    assert!(
        crate::refusal(Stream::new(Method::Shuffle, 3).within(0..ALL)).contains("can't be split")
    );
}

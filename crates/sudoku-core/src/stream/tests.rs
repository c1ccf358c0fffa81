use alloc::{collections::BTreeSet, vec, vec::Vec};

use super::*;
use crate::{Transform, order};

fn rows(stream: Stream, first_row: u64, count: usize) -> Vec<Grid> {
    let mut grids = vec![Grid::first(); count];
    stream.fill(first_row, &mut grids).unwrap();
    grids
}

/// The definition, one row at a time and with no vectors.
fn plain_row(stream: Stream, row: u64) -> Grid {
    let sizes = match stream.method {
        Method::Uniform => UNIFORM_SIZES,
        Method::Shuffle => shuffle::SIZES,
    };
    let mut pair = [Pair {
        major: row % sizes.major,
        minor: row / sizes.major,
    }];
    stream.permutation.apply(sizes, &mut pair);
    let [Pair { major, minor }] = pair;
    match stream.method {
        Method::Uniform => {
            Grid::unrank(u128::from(major) * u128::from(DRESSINGS) + u128::from(minor)).unwrap()
        }
        Method::Shuffle => swaps(minor as usize, major as u32).apply(&Grid::first()),
    }
}

fn swaps(lines: usize, digits: u32) -> Transform {
    Transform {
        transposed: false,
        rows: order::of_triples(lines / 216),
        columns: order::of_triples(lines % 216),
        digits: order::of_nine(digits),
    }
}

#[test]
fn every_back_end_gives_the_defined_rows() {
    for &method in Method::ALL {
        let stream = Stream::new(method, 9);
        // The start, a carry between the position's factors, and the end.
        let carry = match method {
            Method::Uniform => STRUCTURES,
            Method::Shuffle => shuffle::SIZES.major,
        };
        for first_row in [0, carry - 50, method.rows() - 101] {
            let expected: Vec<Grid> = (0..101).map(|n| plain_row(stream, first_row + n)).collect();
            for backend in Backend::available() {
                let mut grids = vec![Grid::first(); 101];
                stream.make_plain(backend, Wanted::RowsFrom(first_row), &mut grids);
                assert_eq!(grids, expected, "{method} on {backend:?}");
            }
        }
        assert_eq!(
            stream.get(method.rows()),
            Err(Error::PastEndOfStream(method.rows()))
        );
    }
}

#[test]
fn no_two_shuffles_of_the_first_grid_are_equal() {
    assert_eq!(Method::Shuffle.rows(), 16_930_529_280);
    // Grids that stay apart once their first rows are relabelled alike differ under any labels.
    let first = Grid::first();
    let relabelled = (0..216 * 216).map(|lines| {
        let grid = swaps(lines, 0).apply(&first);
        let labels = order::inverse(&core::array::from_fn(|cell| grid.0[cell] - 1));
        grid.0.map(|digit| labels[usize::from(digit - 1)])
    });
    assert_eq!(relabelled.collect::<BTreeSet<_>>().len(), 46_656);
}

#[test]
fn attempts_start_with_the_row_and_never_repeat() {
    let stream = Stream::new(Method::Uniform, 3);
    let wanted: Vec<(u64, u32)> = (0..2500).map(|n| (n % 50, (n / 50) as u32)).collect();
    let mut grids = vec![Grid::first(); wanted.len()];
    stream.fill_candidates(&wanted, &mut grids).unwrap();
    assert_eq!(grids[..50], rows(stream, 0, 50));
    assert_eq!(stream.candidate(7, 3), Ok(grids[157]));
    assert_eq!(grids.iter().collect::<BTreeSet<_>>().len(), grids.len());
    assert_eq!(
        stream.candidate(0, Stream::ATTEMPTS),
        Err(Error::NoSuchCandidate)
    );
    assert_eq!(
        stream.candidate(Stream::FILTERED_ROWS, 0),
        Err(Error::NoSuchCandidate)
    );

    let shuffled = Stream::new(Method::Shuffle, 3);
    assert_eq!(shuffled.candidate(7, 3), shuffled.get(7));
}

//! The chain against exact samplers. Each test must also notice a chain that is too short.

use alloc::{collections::BTreeMap, vec};

use sudoku_core::{Method, Stream, Symmetry};

use super::plain::look;
use super::*;
use crate::Transform;
use crate::catalogue::Catalogue;
use crate::random::Purpose;

/// The tests pass with this many, and the streams take eight times more.
const ENOUGH: u32 = MOVES / 8;

fn sample(size: Size, moves: u32, nth: u64) -> Board {
    let mut generator = Generator::new(Purpose::Chain, &[moves.into(), nth]);
    let grid = walk(size, moves, &mut generator);
    Transform::moves(size, Symmetry::None, &mut generator).apply(&grid)
}

/// Whether a chi-square is less than five standard deviations above its mean.
fn is_plausible(chi_square: f64, kinds: usize) -> bool {
    let freedom = (kinds - 1) as f64;
    chi_square < freedom || (chi_square - freedom) * (chi_square - freedom) < 50.0 * freedom
}

/// Compares how often each value comes up in two samples of one size.
fn agree(samples: u64, first: impl Fn(u64) -> usize, second: impl Fn(u64) -> usize) -> bool {
    let mut counts = BTreeMap::<usize, [f64; 2]>::new();
    for nth in 0..samples {
        counts.entry(first(nth)).or_default()[0] += 1.0;
        counts.entry(second(nth)).or_default()[1] += 1.0;
    }
    let chi_square = counts.values().map(|[a, b]| (a - b) * (a - b) / (a + b));
    is_plausible(chi_square.sum(), counts.len())
}

/// The rectangles whose corners hold two digits, of which the pattern grids have most or none.
fn rectangles(grid: &Board) -> usize {
    let (side, at) = (grid.size().side(), Places::of(grid));
    let pairs = (0..side).flat_map(|a| (0..a).map(move |b| (a, b)));
    let in_rows = |(a, b)| {
        let next = |column| look(&at.column, a, look(&at.digit, b, column));
        (0..side)
            .filter(|&column| next(next(column)) == column)
            .count()
            / 2
    };
    pairs.map(in_rows).sum()
}

#[test]
fn every_back_end_makes_the_moves_of_the_plain_chain() {
    for (&size, seed) in Size::ALL.iter().cycle().zip(0..70) {
        let end = |backend| {
            walk_on(
                backend,
                size,
                300,
                &mut Generator::new(Purpose::Chain, &[seed]),
            )
        };
        for backend in Backend::available() {
            assert_eq!(end(Some(backend)), end(None), "{size} on {backend:?}");
        }
    }
}

#[test]
fn at_six_every_form_is_equally_likely() {
    const SAMPLES: u64 = 40_000;
    let all = Catalogue::of(Size::Six);
    let is_uniform = |moves| {
        let mut counts = vec![0.0; all.forms() as usize];
        for nth in 0..SAMPLES {
            counts[(all.number(&sample(Size::Six, moves, nth)) / all.orders()) as usize] += 1.0;
        }
        let mean = SAMPLES as f64 / counts.len() as f64;
        let chi_square = counts
            .iter()
            .map(|count| (count - mean) * (count - mean) / mean);
        is_plausible(chi_square.sum(), counts.len())
    };
    assert_eq!([16, ENOUGH].map(is_uniform), [false, true]);
}

#[test]
fn at_nine_it_agrees_with_the_exact_stream() {
    let exact = Stream::new(Method::Uniform, 1);
    let agrees = |moves| {
        let exact = |nth| rectangles(&exact.get(nth).unwrap().into());
        agree(10_000, exact, |nth| {
            rectangles(&sample(Size::Nine, moves, nth))
        })
    };
    assert_eq!([32, ENOUGH].map(agrees), [false, true]);
}

#[test]
fn on_large_boards_more_moves_change_nothing() {
    for size in [Size::Twelve, Size::Sixteen] {
        assert!((0..20).all(|nth| sample(size, MOVES, nth).is_grid()));
        let after = |moves| move |nth| rectangles(&sample(size, moves, nth));
        let agrees = |moves| agree(1000, after(MOVES), after(moves));
        assert_eq!([32, ENOUGH].map(agrees), [false, true], "{size}");
    }
}

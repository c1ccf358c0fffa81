use alloc::vec::Vec;

use fearless_simd::dispatch;

use super::{classes::KEYS, *};
use crate::{
    Backend, Puzzle,
    random::{Purpose, SeededRng},
    solver::Variant,
};

fn rng() -> SeededRng {
    SeededRng::new(Purpose::Transform, &[2008])
}

/// The structures at both ends of every class, and of every bucket in it.
fn edge_structures() -> impl Iterator<Item = u64> {
    let tables = Tables::get();
    tables.classes.iter().flat_map(|class| {
        let per_completion = class.top_bands.value;
        tables
            .details(class)
            .buckets
            .edges()
            .flat_map(move |completion| {
                let first = class.start + u64::from(completion) * per_completion;
                [first, first + per_completion - 1]
            })
    })
}

fn test_ranks() -> Vec<Rank> {
    let mut rng = rng();
    let random: Vec<u64> = (0..20_000).map(|_| below(&mut rng, STRUCTURES)).collect();
    let structures = edge_structures().chain(random);
    let ranks = structures.map(|structure| Rank {
        structure,
        dressing: below(&mut rng, DRESSINGS) as u32,
    });
    ranks.collect()
}

fn assert_round_trip(rank: u128) {
    let grid = Grid::unrank(rank).unwrap();
    assert_eq!(Grid::new(*grid.digits()), Ok(grid));
    assert_eq!(grid.rank(), rank);
}

#[test]
fn derived_counts_sum_to_the_published_total() {
    let classes = &Tables::get().classes;
    assert_eq!(classes.len(), 44);
    assert_eq!(
        Grid::band_class_sizes().iter().sum::<u128>(),
        6_670_903_752_021_072_936_960
    );

    // Each class's keys, fillings in all row orders, and completions of one top band.
    let mut counts: Vec<(u64, u64, u64)> = classes
        .iter()
        .map(|class| {
            let (tops, weight) = (class.top_bands.value, class.weight.value);
            (
                tops / weight,
                weight * 6,
                (class.end - class.start) / tops * 72,
            )
        })
        .collect();
    counts.sort_by_key(|&(_, _, completions)| completions);
    assert_eq!(counts.iter().map(|count| count.0).sum::<u64>(), KEYS as u64);
    assert_eq!(counts[0], (72, 120, 6_831_977_472));
    assert_eq!(counts[4], (7776, 156, 6_946_725_312));
    assert_eq!(counts[43], (1, 1728, 7_802_998_272));
}

#[test]
fn rank_undoes_unrank_at_every_class_boundary() {
    let mut end = 0;
    for size in Grid::band_class_sizes() {
        assert_round_trip(end);
        end += size;
        assert_round_trip(end - 1);
    }
    assert!(matches!(Grid::unrank(end), Err(Error::Refused(_))));
}

#[test]
fn rank_undoes_unrank_at_random_and_at_every_bucket_boundary() {
    for rank in test_ranks() {
        assert_round_trip(
            u128::from(rank.structure) * u128::from(DRESSINGS) + u128::from(rank.dressing),
        );
    }
}

#[test]
fn unrank_undoes_rank_for_filled_and_transformed_grids() {
    let mut rng = rng();
    let filled = Variant::Original.solver().list(&Puzzle::EMPTY, 3000);
    for grid in filled.answer.unwrap() {
        for grid in [grid, Transform::random(&mut rng).apply(&grid)] {
            assert_eq!(Grid::unrank(grid.rank()), Ok(grid));
        }
    }
}

#[test]
fn every_back_end_matches_the_plain_twin() {
    let ranks = test_ranks();
    let expected: Vec<Grid> = ranks.iter().map(|&rank| unrank::unrank(rank)).collect();
    for backend in Backend::available() {
        let mut grids = alloc::vec![Grid([0; 81]); ranks.len()];
        let mut unranker = Unranker::new();
        for (ranks, grids) in ranks.chunks(BATCH).zip(grids.chunks_mut(BATCH)) {
            dispatch!(backend.0, simd => unranker.unrank(simd, ranks.iter().copied(), grids));
        }
        assert!(grids == expected, "{backend:?}");
    }
}

#[test]
fn transforms_only_reorder_the_band_classes() {
    let mut rng = rng();
    for _ in 0..500 {
        let grid = Grid::random(&mut rng);
        let moved = Transform::random(&mut rng).apply(&grid);
        let [mut before, mut after] = [grid, moved].map(|grid| grid.band_classes());
        before.sort();
        after.sort();
        assert_eq!(before, after);
    }
}

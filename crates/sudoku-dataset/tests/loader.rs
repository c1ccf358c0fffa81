//! Steps, orders, mixes and transforms, as `docs/spec/loaders.md` defines them.

use std::collections::HashSet;

use sudoku_core::{Request, Symmetry};
use sudoku_dataset::loader::{Mix, Seat, Steps, shuffle};
use sudoku_dataset::{Column, Exclusion, Kind, Recipe, Rows, Size, SplitBy};

fn order(rows: u64, stretch: u64, key: &[u64]) -> Vec<u64> {
    let mut places = Vec::from_iter(0..rows);
    shuffle(&mut places, rows, stretch, key);
    places
}

fn sources(mix: &Mix, rows: u64) -> Vec<usize> {
    mix.seats(0..rows).iter().map(|seat| seat.source).collect()
}

#[test]
fn released_values_stay() {
    assert_eq!(order(10, 10, &[42, 0]), [3, 0, 6, 7, 2, 8, 9, 5, 1, 4]);
    let mut far = [0, 1, 10u64.pow(15)];
    shuffle(&mut far, 10u64.pow(18), 10u64.pow(12), &[42, 7]);
    assert_eq!(
        far,
        [381_825_152_913, 896_756_114_680, 1_000_501_536_959_425]
    );
    let mix = Mix::new(42, &[(0, vec![3, 1, 0]), (10, vec![20, 13, 8])]).unwrap();
    let letters = sources(&mix, 60).into_iter().map(|it| ["a", "b", "c"][it]);
    assert_eq!(
        String::from_iter(letters),
        "aaabbaaabababbacaaaabaacbcbccbaabaaaababbcacabaabcaaacbbccaa"
    );
    let transformed = |size, symmetry| {
        let mut recipe = Recipe::new(Kind::Puzzles, 42);
        (recipe.size, recipe.request) = (size, Request::new().symmetry(symmetry));
        let dataset = recipe.open("test").unwrap().transformed(&[42, 0]);
        dataset.get(0).unwrap().puzzle.to_string()
    };
    assert_eq!(transformed(Size::Four, Symmetry::None), "2....4.....11.3.");
    assert_eq!(
        transformed(Size::Six, Symmetry::Mirror),
        ".2153.........62..1....55....6..43.."
    );
    assert_eq!(
        transformed(Size::Nine, Symmetry::None),
        "..6....2..1....84....3..7....3.18...1....6.75.........4.......9.2..9..6.98.7...1."
    );
    assert_eq!(
        transformed(Size::Nine, Symmetry::HalfTurn),
        "...8.2..6..2..59..3......7.....47.5...8...3...2.53.....4......1..19..8..5..1.6..."
    );
}

#[test]
fn shards_have_as_many_steps_and_each_place_once() {
    for (rows, size) in (0..70).flat_map(|rows| [1, 2, 3, 8, 100].map(|size| (rows, size))) {
        for shards in 1..=7 {
            let open = |nth| Steps::new(rows, size, format!("{nth}/{shards}").parse().unwrap());
            let all = Vec::from_iter((1..=shards).map(|nth| open(nth).unwrap()));
            let (steps, mut next) = (rows.div_ceil(size * shards), 0);
            for (step, shard) in (0..steps).flat_map(|step| all.iter().map(move |it| (step, it))) {
                let places = shard.places(step);
                let length = places.end - places.start;
                assert_eq!((shard.per_epoch(), places.start), (steps, next));
                assert!(length == size || length < size && step + 2 >= steps);
                assert!(
                    length > 0 || rows < steps * shards,
                    "{rows} {size} {shards}"
                );
                next = places.end;
            }
            assert_eq!(next, rows);
            let full = all[0].only_full();
            assert_eq!(full.per_epoch(), rows / (size * shards));
            assert!((0..full.per_epoch()).all(|step| full.places(step).count() as u64 == size));
        }
    }
}

#[test]
fn an_order_has_each_row_once_and_in_its_stretch() {
    for (rows, stretch) in [(1, 1), (2, 9), (33, 33), (1024, 1024), (5000, 700)] {
        let mut found = order(rows, stretch, &[1, 0]);
        assert!(rows < 3 || found != order(rows, stretch, &[1, 1]));
        let mut backwards = Vec::from_iter((0..rows).rev());
        shuffle(&mut backwards, rows, stretch, &[1, 0]);
        assert!(backwards.iter().rev().eq(&found));
        (found.chunks_mut(stretch as usize)).for_each(<[u64]>::sort_unstable);
        assert!(found.into_iter().eq(0..rows));
    }
}

#[test]
fn any_two_rows_are_as_likely_to_open_an_epoch() {
    let mut counts = [0u32; 36];
    for epoch in 0..6000 {
        let mut first = [0, 1];
        shuffle(&mut first, 6, 6, &[5, epoch]);
        counts[(first[0] * 6 + first[1]) as usize] += 1;
    }
    // Each of the 30 pairs is expected 200 times, give or take 14.
    let likely = counts.iter().filter(|count| count.abs_diff(200) < 60);
    assert_eq!(likely.count(), 30, "{counts:?}");
}

#[test]
fn a_mix_keeps_its_shares_and_the_order_of_its_sources() {
    let stages = [
        (0, vec![6, 2, 0]),
        (101, vec![0, 1, 0]),
        (110, vec![97, 3, 50]),
        (1000, vec![500_001, 0, 499_999]),
    ];
    for seed in 0..5 {
        let mix = Mix::new(seed, &stages).unwrap();
        let (mut counts, mut shares) = (vec![0; 3], [0.0; 3]);
        for (row, seat) in (0..).zip(mix.seats(0..1500)) {
            assert_eq!(mix.counts(row), counts);
            assert_eq!(seat.index, counts[seat.source]);
            assert_eq!((mix.row_of(seat), mix.seats([row])[0]), (Some(row), seat));
            counts[seat.source] += 1;
            let weights = &stages.iter().rfind(|stage| stage.0 <= row).unwrap().1;
            assert!(weights[seat.source] > 0);
            for source in 0..3 {
                shares[source] += weights[source] as f64 / weights.iter().sum::<u64>() as f64;
                assert!((shares[source] - counts[source] as f64).abs() < 7.0);
            }
        }
        assert!((0..=25).all(|nth| mix.counts(4 * nth) == [3 * nth, nth, 0]));
        let [before, after] = [260, 410].map(|rows| mix.counts(rows));
        assert_eq!([0, 1, 2].map(|it| after[it] - before[it]), [97, 3, 50]);
        let (source, index) = (1, counts[1]);
        assert_eq!(mix.row_of(Seat { source, index }), None);
    }
}

#[test]
fn no_stride_of_a_mix_sees_only_one_source() {
    for weights in [[1, 1], [3, 1], [16, 1], [39, 1], [500_001, 499_999]] {
        let all = sources(&Mix::new(3, &[(0, weights.into())]).unwrap(), 40_000);
        for (stride, first) in (1..=80).flat_map(|by| (0..by).map(move |first| (by, first))) {
            let mut seen = all[first..].iter().step_by(stride);
            assert!(seen.any(|&it| it != all[first]), "{weights:?} {stride}");
        }
    }
}

#[test]
fn a_mix_ends_before_a_source_runs_out() {
    let rows = |weights: [u64; 2], lengths: [u64; 2]| {
        Mix::new(1, &[(0, weights.into())]).unwrap().rows(&lengths)
    };
    assert_eq!(rows([3, 1], [1000, 100]), 400);
    assert_eq!(rows([701, 333], [701, 333]), 1034);
    assert_eq!(rows([1, 0], [7, 0]), 7);
    assert_eq!(rows([1, 1], [0, 9]), 0);
    assert_eq!(rows([5, 2], [u64::MAX; 2]), i64::MAX as u64);
}

#[test]
fn wrong_stages_are_refused() {
    for stages in [
        vec![],
        vec![(1, vec![1])],
        vec![(0, vec![])],
        vec![(0, vec![u64::MAX, 1])],
        vec![(0, vec![1]), (0, vec![2])],
        vec![(0, vec![1]), (5, vec![0])],
        vec![(0, vec![1]), (5, vec![1, 1])],
        vec![(0, vec![1]), (u64::MAX, vec![1])],
    ] {
        assert!(Mix::new(0, &stages).is_err(), "{stages:?}");
    }
}

fn keys(rows: &Rows, rule: SplitBy) -> Vec<u64> {
    let pairs = rows.solutions().boards().zip(rows.puzzles().boards());
    Vec::from_iter(pairs.map(|(grid, puzzle)| grid.key(rule, Some(puzzle)).unwrap()))
}

#[test]
fn transforms_keep_the_class_the_symmetry_and_the_solution() {
    for (size, clues) in [
        (Size::Four, 8),
        (Size::SixTall, 20),
        (Size::Nine, 36),
        (Size::Twelve, 100),
    ] {
        let mut recipe = Recipe::new(Kind::Puzzles, 1);
        recipe.size = size;
        recipe.request = (Request::new().clues(clues..=clues)).symmetry(Symmetry::HalfTurn);
        let dataset = recipe.open(None).unwrap();
        let epoch = |nth| dataset.clone().transformed(&[1, nth]);
        let [plain, first, second] =
            [&dataset, &epoch(0), &epoch(1)].map(|it| it.rows(0..6).unwrap());
        assert_eq!(keys(&first, SplitBy::Class), keys(&plain, SplitBy::Class));
        assert_ne!(first.puzzles(), second.puzzles());
        for id in 0..6 {
            let row = epoch(0).get(id as u64).unwrap();
            assert_eq!(row.puzzle.cells(), first.puzzles().get(id));
            assert_ne!(row.puzzle.cells(), plain.puzzles().get(id));
            assert_eq!(row.puzzle.solve().unwrap(), row.solution);
            let blanks = row.puzzle.cells().iter().map(|&cell| cell == 0);
            assert!(blanks.clone().eq(blanks.rev()));
        }
    }
}

#[test]
fn small_transforms_stay_in_their_split_and_off_excluded_grids() {
    for (kind, split, is_excluding) in [
        (Kind::Grids, Some("test"), false),
        (Kind::Grids, None, true),
        (Kind::Puzzles, Some("test"), true),
    ] {
        let mut recipe = Recipe::new(Kind::Grids, 1);
        recipe.size = Size::Four;
        let own = recipe.open(split).unwrap();
        let mut allowed = keys(&own.rows(0..own.capacity()).unwrap(), SplitBy::Solution);
        let excluded = allowed.split_off(if is_excluding { 50 } else { allowed.len() });
        (recipe.kind, recipe.columns) = (kind, Vec::new());
        recipe.exclude = Exclusion::from_class_hashes(excluded);
        let dataset = recipe.open(split).unwrap();
        let plain = keys(&dataset.rows(0..40).unwrap(), SplitBy::Solution);
        let mut seen = HashSet::new();
        for epoch in 0..30 {
            let rows = dataset.clone().transformed(&[epoch]).rows(0..40).unwrap();
            let found = keys(&rows, SplitBy::Solution);
            let moved = found.iter().zip(&plain).filter(|(new, old)| new != old);
            assert!(moved.count() > 30);
            seen.extend(found);
        }
        assert!(seen.len() > 20 && seen.iter().all(|key| allowed.contains(key)));
    }
}

#[test]
fn kept_rows_and_ratings_are_those_that_would_be_made() {
    for size in [Size::Six, Size::Nine] {
        let mut recipe = Recipe::new(Kind::Puzzles, 1);
        (recipe.size, recipe.augment) = (size, 4.into());
        if size == Size::Nine {
            recipe.columns.extend([Column::RATING, Column::TECHNIQUE]);
        }
        let plain = recipe.open(None).unwrap();
        let keeping = plain.clone().keeping(0..100);
        for (epoch, ids) in (0..).zip(order(100, 100, &[0]).chunks(30)) {
            let [made, kept] = [&plain, &keeping]
                .map(|it| it.clone().transformed(&[epoch]).rows(ids.to_vec()).unwrap());
            assert_eq!(made.columns(), kept.columns());
        }
    }
}

use alloc::vec::Vec;

use fearless_simd::dispatch;

use super::{
    clues::{Clues, Verdict},
    *,
};
use crate::{
    Method, Stream,
    random::{Purpose, SeededRng, below},
};

/// Full grids, with every orbit in a random order and assorted floors.
fn carvings(symmetry: Symmetry, count: u64) -> Vec<Carving> {
    let stream = Stream::new(Method::Uniform, 4);
    let new = |row| {
        let rng = &mut SeededRng::new(Purpose::Carving, &[row]);
        Carving {
            grid: stream.get(row).unwrap(),
            clues: ALL_CELLS,
            order: Order::shuffled(symmetry.leaders(), rng),
            floor: (row % 2 * below(rng, 82)) as u8,
        }
    };
    (0..count).map(new).collect()
}

#[test]
fn carving_matches_the_plain_twin_on_another_solver() {
    for &symmetry in Symmetry::ALL {
        let mut ours = carvings(symmetry, 37);
        // The second pass starts from sparse clues, where most removals fail.
        for _ in 0..2 {
            let start = ours.clone();
            plain::carve(&mut *Variant::Mrv.solver(), symmetry, &mut ours);
            for backend in Backend::available() {
                let mut fast = start.clone();
                lanes::carve(backend, symmetry, &mut fast);
                assert_eq!(fast, ours, "{symmetry} on {backend:?}");
            }
            for (row, carving) in (0..).zip(&mut ours) {
                let rng = &mut SeededRng::new(Purpose::Carving, &[row, 1]);
                carving.clues |= symmetry.orbit_of(below(rng, 81) as u8);
                carving.order = Order::shuffled(carving.clues & symmetry.leaders(), rng);
                carving.floor = carving.floor.saturating_sub(9);
            }
        }
    }
}

#[test]
fn an_orbit_stays_only_for_the_floor_or_for_uniqueness() {
    let mut solver = Variant::Dlx.solver();
    for &symmetry in Symmetry::ALL {
        let mut carved = carvings(symmetry, 6);
        carve(symmetry, &mut carved);
        for carving in carved {
            assert!(carving.clue_count() >= carving.floor && symmetry.holds(&carving.puzzle()));
            assert_eq!(solver.count(&carving.puzzle(), 2).answer, Ok(1));
            for cell in (0..81).filter(|cell| carving.clues >> cell & 1 == 1) {
                let clues = carving.clues & !symmetry.orbit_of(cell);
                let fewer = Carving { clues, ..carving };
                assert!(
                    fewer.clue_count() < carving.floor
                        || solver.count(&fewer.puzzle(), 2).answer == Ok(2)
                );
            }
        }
    }
}

#[test]
fn verdicts_are_true_and_spare_most_searches() {
    let level = Backend::best().0;
    let (mut clues, mut searches) = (Clues::new(), 0);
    for mut carving in carvings(Symmetry::None, 20) {
        dispatch!(level, simd => clues.fill(simd, &carving.grid, 0));
        for &cell in carving.order.as_slice() {
            let verdict = dispatch!(level, simd => clues.take(simd, cell.into()));
            carving.clues = clues.cells();
            let can_go = carving.puzzle().count_solutions(2) == 1;
            match verdict {
                Verdict::Forced => assert!(can_go),
                Verdict::Needed => assert!(!can_go),
                Verdict::Unknown => searches += 1,
            }
            if !can_go {
                dispatch!(level, simd => clues.toggle(simd, cell.into()));
            }
        }
    }
    assert!(searches < 20 * 29, "{searches}");
}

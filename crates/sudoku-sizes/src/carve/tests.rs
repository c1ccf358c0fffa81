use super::*;
use crate::chain;
use crate::random::Purpose;

/// Carves by counting solutions, as the specification does.
struct Plain(Board);

impl Clues for Plain {
    fn take(&mut self, orbit: &[usize]) -> bool {
        let mut fewer = self.0;
        orbit.iter().for_each(|&cell| fewer.cells[cell] = 0);
        let can_go = match fewer.size() {
            Size::Sixteen => matches!(fewer.guesses(), Ok(..=1000)),
            _ => fewer.count_solutions(2) == Ok(1),
        };
        if can_go {
            self.0 = fewer;
        }
        can_go
    }
}

#[test]
fn every_back_end_carves_what_counting_solutions_does() {
    for &size in Size::ALL.iter().filter(|&&size| size != Size::Nine) {
        for symmetry in [Symmetry::None, Symmetry::HalfTurn, Symmetry::Dihedral] {
            let orbits = Orbits::new(size, symmetry);
            for seed in 0..if size.is_small() { 200 } else { 1 } {
                let generator = || Generator::new(Purpose::Carving, &[seed]);
                let grid = chain::walk(size, 200, &mut generator());
                let carving = || Carving {
                    orbits: &orbits,
                    grid: &grid,
                    target: 0,
                    generator: generator(),
                    expected: None,
                };
                let puzzle = carving().run(Plain(grid)).unwrap();
                // Only the small sizes have vectors of their own.
                let backends = if size.is_small() { usize::MAX } else { 1 };
                for backend in Backend::available().into_iter().take(backends) {
                    assert_eq!(carving().run_on(backend), Some(puzzle), "{backend:?}");
                }
            }
        }
    }
}

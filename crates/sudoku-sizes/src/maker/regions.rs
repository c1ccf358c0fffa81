//! A jigsaw's regions, made by trading cells between the boxes.

use alloc::vec::Vec;

use sudoku_core::kernel::Bits;

use crate::random::Generator;
use crate::variant::geometry::Setting;

/// Sets of cells, and what lies beside them.
#[derive(Clone, Copy)]
struct Plane {
    side: usize,
    all: u128,
    first_column: u128,
}

impl Plane {
    fn beside(self, cells: u128) -> u128 {
        let sideways = (cells << 1 & !self.first_column) | (cells & !self.first_column) >> 1;
        (sideways | cells << self.side | cells >> self.side) & self.all
    }

    fn is_connected(self, cells: u128) -> bool {
        let (mut reached, mut before) = (cells & cells.wrapping_neg(), 0);
        while reached != before {
            (before, reached) = (reached, reached | self.beside(reached) & cells);
        }
        reached == cells
    }
}

/// The cells of each region of a setting.
pub(super) fn regions_of(setting: &Setting) -> Vec<u128> {
    let mut regions = alloc::vec![0; setting.size.side()];
    let cells = setting.regions[..setting.size.cells()].iter().enumerate();
    cells.for_each(|(cell, &region)| regions[usize::from(region)] |= 1 << cell);
    regions
}

/// Tries so many times to trade two cells between neighbouring regions, which must stay connected.
/// If a grid is given, only cells with the same digit are traded, so that it still fits.
pub(super) fn trade(
    setting: &mut Setting,
    tries: usize,
    grid: Option<&[u8]>,
    random: &mut Generator,
) {
    if tries == 0 {
        return;
    }
    let (size, mut regions) = (setting.size, regions_of(setting));
    let side = size.side();
    let plane = Plane {
        side,
        all: (1 << size.cells()) - 1,
        first_column: (0..side).fold(0, |cells, row| cells | 1 << (row * side)),
    };
    let mut draw = |cells: u128| cells.ones().nth(random.index(cells.size().max(1)));
    for _ in 0..tries {
        let mut pair = || {
            let first = draw(plane.all)?;
            let a = usize::from(setting.regions[first]);
            let b = usize::from(setting.regions[draw(plane.beside(1 << first) & !regions[a])?]);
            let mut border = regions[b] & plane.beside(regions[a] & !(1 << first));
            if let Some(grid) = grid {
                border &= 1 << regions[b].ones().find(|&cell| grid[cell] == grid[first])?;
            }
            Some((first, draw(border)?, a, b))
        };
        let Some((first, second, a, b)) = pair() else {
            continue;
        };
        let both = 1 << first | 1 << second;
        if plane.is_connected(regions[a] ^ both) && plane.is_connected(regions[b] ^ both) {
            (regions[a], regions[b]) = (regions[a] ^ both, regions[b] ^ both);
            setting.regions.swap(first, second);
        }
    }
}

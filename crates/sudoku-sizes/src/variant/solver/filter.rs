//! Deductions on a few cells. A cell's candidates are a `u16` in which bit 0 stands for 1.

use alloc::boxed::Box;

use smallvec::SmallVec;
use sudoku_core::kernel::Bits;

use super::sum::{EXACT_CELLS, Sum};
use crate::variant::geometry::Cells;

pub(super) struct Filter {
    pub(super) cells: Cells,
    pub(super) mask: u128,
    pub(super) test: Test,
}

pub(super) enum Test {
    /// Each cell and the next are in the model's relation of this number.
    Steps(usize),
    Sum(Sum),
    /// The cells hold one of these sets, which may be all that have a sum.
    Sets(SmallVec<[u16; 12]>, Option<Sum>),
    Other(Narrow),
}

type Narrow = Box<dyn Fn(&mut [u16])>;

/// What a filter has learned, besides the candidates that it took.
#[derive(Clone, Copy, Default)]
pub(super) struct Learned {
    /// Running it again at once would take no more.
    pub(super) is_done: bool,
    /// Digits that one of its open cells must hold.
    pub(super) needed: u16,
}

/// For a set of digits, those that may follow one of them, and those that may come before.
pub(super) struct Relation([Image; 2]);

/// A function of sets that keeps unions, by the lower five digits and the upper four.
#[derive(Default)]
struct Image([u16; 32], [u16; 16]);

impl Image {
    fn new(of_digit: [u16; 9]) -> Self {
        let mut image = Self::default();
        for (table, digits) in [
            (&mut image.0[..], &of_digit[..5]),
            (&mut image.1, &of_digit[5..]),
        ] {
            for set in 1..table.len() {
                table[set] = table[set & (set - 1)] | digits[set.trailing_zeros() as usize];
            }
        }
        image
    }

    #[inline(always)]
    fn of(&self, set: u16) -> u16 {
        self.0[usize::from(set & 31)] | self.1[usize::from(set >> 5 & 15)]
    }
}

impl Relation {
    pub(super) fn new(passes: impl Fn(u8, u8) -> bool) -> Self {
        let (mut after, mut before) = ([0; 9], [0; 9]);
        for (a, b) in (0..9).flat_map(|a| (0..9).map(move |b| (a, b))) {
            let bit = u16::from(passes(a as u8 + 1, b as u8 + 1));
            after[a] |= bit << b;
            before[b] |= bit << a;
        }
        Self([after, before].map(Image::new))
    }
}

impl Test {
    /// Takes candidates from the filter's cells, and empties one if they can't be filled.
    #[inline(always)]
    pub(super) fn narrow(&self, cells: &mut [u16], relations: &[Relation]) -> Learned {
        let is_done = match self {
            Self::Steps(relation) => {
                let [after, before] = &relations[*relation].0;
                (1..cells.len()).for_each(|k| cells[k] &= after.of(cells[k - 1]));
                (1..cells.len())
                    .rev()
                    .for_each(|k| cells[k - 1] &= before.of(cells[k]));
                true
            }
            Self::Sum(sum) => sum.narrow(cells),
            Self::Sets(sets, sum) => return narrow_to_sets(cells, sets, sum.as_ref()),
            Self::Other(narrow) => {
                narrow(cells);
                false
            }
        };
        Learned { is_done, needed: 0 }
    }
}

#[inline(always)]
fn narrow_to_sets(cells: &mut [u16], sets: &[u16], sum: Option<&Sum>) -> Learned {
    let (mut once, mut twice, mut filled, mut open) = (0, 0, 0, 0);
    for &cell in &*cells {
        twice |= once & cell;
        once |= cell;
        filled |= if cell.has_several() { 0 } else { cell };
        open += usize::from(cell.has_several());
    }
    if let Some(sum) = sum.filter(|_| open <= EXACT_CELLS) {
        sum.narrow(cells);
        let all = cells.iter().fold(0, |all, cell| all | cell);
        let needed = if all.count_ones() as usize == cells.len() {
            all & !filled
        } else {
            0
        };
        return Learned {
            is_done: true,
            needed,
        };
    }
    let (mut allowed, mut needed) = (0, !0);
    for &set in sets {
        let fits_all = cells
            .iter()
            .fold(true, |fits, cell| fits & (cell & set != 0));
        let is_possible = fits_all & (set & !once == 0);
        allowed |= if is_possible { set } else { 0 };
        needed &= if is_possible { set } else { !0 };
    }
    let lonely = needed & !twice;
    for cell in cells {
        let own = *cell & lonely;
        *cell &= match own {
            0 => allowed,
            _ if own.has_several() => 0,
            _ => own & allowed,
        };
    }
    Learned {
        is_done: false,
        needed: needed & allowed & !filled,
    }
}

/// The sets of so many digits up to `side` that have this sum.
pub(crate) fn sets_of(length: usize, total: u16, side: usize) -> impl Iterator<Item = u16> {
    /// By length and sum, each list ending in `NONE`.
    static SETS: [[[u16; 13]; 46]; 10] = {
        let (mut sets, mut counts, mut set) = ([[[NONE; 13]; 46]; 10], [[0; 46]; 10], 0u16);
        while set < 512 {
            let (length, mut sum, mut digit) = (set.count_ones() as usize, 0, 0);
            while digit < 9 {
                sum += (set as usize >> digit & 1) * (digit + 1);
                digit += 1;
            }
            sets[length][sum][counts[length][sum]] = set;
            counts[length][sum] += 1;
            set += 1;
        }
        sets
    };
    const NONE: u16 = u16::MAX;
    let sets = SETS
        .get(length)
        .and_then(|sums| sums.get(usize::from(total)));
    (sets.into_iter().flatten().copied()).take_while(move |set| set >> side == 0)
}

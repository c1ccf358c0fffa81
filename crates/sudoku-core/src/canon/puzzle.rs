//! The minlex form of any puzzle.
//!
//! The form is built from the top. Each **path** is a choice of rows, columns and digit labels that
//! gives the smallest rows so far; a step tries every row that may follow on every path, and keeps
//! the smallest results. Blank columns are left [undecided](super::columns) and paths with the same
//! future are merged, so empty and highly symmetric boards stay quick.

use alloc::vec::Vec;
use core::{array, mem};

use super::{Canonical, columns::Freedom};
use crate::{
    Puzzle, Transform,
    bits::Bits,
    order::{Order, UNMOVED},
};

/// Stands for the label of a digit not yet met, which will be above all labels given so far.
const NEW: u8 = 10;

/// With no more paths than this, merging costs more than it saves.
const FEW_PATHS: usize = 128;

/// The nine rows, then the nine columns, padded so that four bits index them.
type Lines = [[u8; 16]; 18];

#[derive(Clone, Copy)]
struct Path {
    /// The label of each digit, and 0 for a blank.
    labels: [u8; 16],
    columns: Order,
    /// The lines taken, in order.
    rows: Order,
    /// The same lines as a set.
    taken: u32,
    /// How many paths were merged into this one.
    merged: u32,
}

impl Path {
    const START: Self = {
        let mut labels = [NEW; 16];
        labels[0] = 0;
        Self {
            labels,
            columns: UNMOVED,
            rows: [0; 9],
            taken: 0,
            merged: 1,
        }
    };

    /// The lines that may become row `depth`.
    #[inline(always)]
    fn next_lines(&self, depth: usize) -> impl Iterator<Item = u8> + use<> {
        let allowed: u32 = match depth {
            0 => 0o777_777,
            3 | 6 => 0o777 << (self.rows[0] / 9 * 9),
            _ => 0o7 << (self.rows[depth - 1] / 3 * 3),
        };
        (allowed & !self.taken).ones().map(|line| line as u8)
    }

    /// A line in this path's column order and labels.
    #[inline(always)]
    fn view(&self, line: &[u8; 16]) -> [u8; 9] {
        let label = |column: u8| self.labels[usize::from(line[usize::from(column & 15)] & 15)];
        self.columns.map(label)
    }

    /// Appends a line, labels its new digits from `next_label` on, and returns it packed.
    #[inline(always)]
    fn take(&mut self, lines: &Lines, line: u8, depth: usize, mut next_label: u8) -> u64 {
        self.rows[depth] = line;
        self.taken |= 1 << line;
        let line = &lines[usize::from(line)];
        self.columns.iter().fold(0, |row, column| {
            let label = &mut self.labels[usize::from(line[usize::from(column & 15)] & 15)];
            let is_new = *label == NEW;
            *label = next_label.min(*label);
            next_label += u8::from(is_new);
            row << 4 | u64::from(*label)
        })
    }

    /// All that the rest of the search depends on: the lines left, the order of the columns, and
    /// the labels of the digits in those lines. `digits` has each line's digits as a set.
    fn future(&self, digits: &[u16; 18]) -> u128 {
        let first = usize::from(self.rows[0] / 9 * 9);
        let left = (first..first + 9).filter(|line| self.taken >> line & 1 == 0);
        let to_come = left.fold(0, |set, line| set | digits[line]);
        let labels = (1..10).map(|digit| self.labels[digit] * (to_come >> digit & 1) as u8);
        let append = |packed: u128, four_bits: u8| packed << 4 | u128::from(four_bits);
        labels.chain(self.columns).fold(self.taken.into(), append)
    }

    fn next_label(&self) -> u8 {
        self.labels[..10]
            .iter()
            .map(|&label| u8::from(label != NEW))
            .sum()
    }
}

/// The items offered with the smallest row.
struct Smallest<T> {
    row: u64,
    items: Vec<T>,
}

impl<T> Smallest<T> {
    fn new() -> Self {
        Self {
            row: u64::MAX,
            items: Vec::with_capacity(24),
        }
    }

    /// Makes way for any row. The items go when the first is offered.
    fn restart(&mut self) {
        self.row = u64::MAX;
    }

    #[inline(always)]
    fn offer(&mut self, row: u64, item: T) {
        if row <= self.row {
            if row < self.row {
                self.row = row;
                self.items.clear();
            }
            self.items.push(item);
        }
    }
}

pub(super) fn canonical(puzzle: &Puzzle) -> Canonical<Puzzle> {
    let (lines, has_repeats) = lines(puzzle);
    let mut freedom = Freedom::ALL;
    let (mut paths, mut longer, mut promising) =
        (Smallest::new(), Smallest::new(), Smallest::new());
    paths.offer(0, Path::START);
    for depth in 0..9 {
        // Sorting finds the smallest row without trying orders. It treats new digits as all
        // different, though, so it can rule nothing out if a line repeats one.
        promising.restart();
        for (index, path) in paths.items.iter().enumerate() {
            for line in path.next_lines(depth) {
                let row = match has_repeats {
                    true => 0,
                    false => freedom.smallest(&path.view(&lines[usize::from(line)])),
                };
                promising.offer(row, (index, line));
            }
        }

        longer.restart();
        let next_label = paths.items[0].next_label();
        for &(index, line) in &promising.items {
            let path = &paths.items[index];
            let mut extend = |&columns: &Order| {
                let mut path = Path { columns, ..*path };
                let row = path.take(&lines, line, depth, next_label);
                longer.offer(row, path);
            };
            match freedom.is_spent() {
                true => extend(&path.columns),
                false => freedom.arrange(&path.columns, &lines[usize::from(line)], extend),
            }
        }
        mem::swap(&mut paths, &mut longer);
        freedom = freedom.after(paths.row);
        if paths.items.len() > FEW_PATHS {
            merge(&mut paths.items, &lines);
        }
    }
    finish(puzzle, &paths.items, freedom)
}

/// The puzzle's lines, and whether any holds a digit twice.
fn lines(puzzle: &Puzzle) -> (Lines, bool) {
    let mut lines = [[0; 16]; 18];
    let (mut in_columns, mut repeated) = ([0u16; 9], 0);
    for (row, digits) in puzzle.0.as_chunks::<9>().0.iter().enumerate() {
        lines[row][..9].copy_from_slice(digits);
        let mut in_row = 0;
        for (column, &digit) in digits.iter().enumerate() {
            lines[9 + column][row] = digit;
            let bit = 1 << (digit & 15);
            repeated |= (in_row | in_columns[column]) & bit;
            in_row |= bit;
            in_columns[column] |= bit;
        }
    }
    (lines, repeated > 1)
}

fn merge(paths: &mut Vec<Path>, lines: &Lines) {
    let digits = lines.map(|line| line.iter().fold(0, |set, digit| set | 1 << digit));
    paths.sort_by_cached_key(|path| path.future(&digits));
    paths.dedup_by(|path, kept| {
        let same = path.future(&digits) == kept.future(&digits);
        if same {
            kept.merged += path.merged;
        }
        same
    });
}

fn finish(puzzle: &Puzzle, paths: &[Path], freedom: Freedom) -> Canonical<Puzzle> {
    let path = &paths[0];
    let (mut next_label, mut relabellings) = (path.next_label(), 1);
    let digits = array::from_fn(|digit| match path.labels[digit + 1] {
        NEW => {
            relabellings *= u64::from(NEW - next_label);
            next_label += 1;
            next_label - 2
        }
        label => label - 1,
    });
    let transform = Transform {
        transposed: path.rows[0] >= 9,
        rows: path.rows.map(|line| line % 9),
        columns: path.columns,
        digits,
    };
    let paths: u64 = paths.iter().map(|path| u64::from(path.merged)).sum();
    Canonical {
        form: transform.apply(puzzle),
        transform,
        automorphisms: paths * freedom.orders() * relabellings,
    }
}

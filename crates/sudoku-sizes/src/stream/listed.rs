//! Streams that shuffle a list of all that exists: grids of 4×4 and 6×6, and puzzles of 4×4.

use alloc::{vec, vec::Vec};

use super::plan::{Plan, Row};
use super::pool::Pool;
use crate::Board;
use crate::random::{Purpose, Shuffle};

#[derive(Debug)]
pub(super) struct Grids {
    pub(super) rows: u64,
    shuffle: Shuffle,
    struck: Vec<u64>,
}

impl Grids {
    pub(super) fn new(plan: &Plan) -> Self {
        let pool = Pool::new(plan);
        let struck = pool.struck();
        Self {
            rows: pool.len - struck.len() as u64,
            shuffle: Shuffle::new(pool.len, plan.generator(Purpose::Rows, 0, 0)),
            struck,
        }
    }

    pub(super) fn get(&self, plan: &Plan, row: u64) -> Row {
        let struck = |index| self.struck.binary_search(&index).ok().map(|nth| nth as u64);
        let solution = Pool::new(plan).grid(self.shuffle.get_remaining(row, self.rows, struck));
        Row {
            puzzle: solution,
            solution,
        }
    }
}

/// A set of cells of a 4×4 board, with a bit for each.
type Pattern = u16;

/// The patterns that make a fitting puzzle of one form, and so of all its relabellings.
#[derive(Debug)]
struct Patterns {
    all: Vec<Pattern>,
    /// The places of those whose class is excluded.
    struck: Vec<u64>,
}

/// A grid, and how many puzzles and excluded puzzles the grids before it have.
#[derive(Debug)]
struct Entry {
    grid: Board,
    form: usize,
    is_struck: bool,
    before: u64,
    struck_before: u64,
}

#[derive(Debug)]
pub(super) struct Puzzles {
    pub(super) rows: u64,
    shuffle: Shuffle,
    forms: Vec<Patterns>,
    entries: Vec<Entry>,
}

impl Puzzles {
    pub(super) fn new(plan: &Plan) -> Self {
        let pool = Pool::new(plan);
        let grids = Vec::from_iter((0..pool.all.grids()).map(|number| pool.all.grid(number)));
        let forms = grids.iter().step_by(pool.all.orders() as usize);
        let forms = Vec::from_iter(forms.map(|form| Patterns::new(plan, form, &grids)));
        let (mut entries, mut before, mut struck_before) = (Vec::new(), 0, 0);
        for index in 0..pool.len {
            let (number, is_struck) = (pool.number(index), pool.is_struck(index));
            let form = (number / pool.all.orders()) as usize;
            entries.push(Entry {
                grid: grids[number as usize],
                form,
                is_struck,
                before,
                struck_before,
            });
            let Patterns { all, struck } = &forms[form];
            before += all.len() as u64;
            struck_before += if is_struck { all.len() } else { struck.len() } as u64;
        }
        Self {
            rows: before - struck_before,
            shuffle: Shuffle::new(before, plan.generator(Purpose::Rows, 0, 0)),
            forms,
            entries,
        }
    }

    pub(super) fn get(&self, row: u64) -> Row {
        let find = |number: u64| {
            let entry =
                &self.entries[self.entries.partition_point(|entry| entry.before <= number) - 1];
            (entry, &self.forms[entry.form], number - entry.before)
        };
        let struck = |number| {
            let (entry, patterns, place) = find(number);
            let nth = match entry.is_struck {
                true => place,
                false => patterns.struck.binary_search(&place).ok()? as u64,
            };
            Some(entry.struck_before + nth)
        };
        let (entry, patterns, place) = find(self.shuffle.get_remaining(row, self.rows, struck));
        Row {
            puzzle: clues(&entry.grid, patterns.all[place as usize]),
            solution: entry.grid,
        }
    }
}

impl Patterns {
    fn new(plan: &Plan, form: &Board, grids: &[Board]) -> Self {
        let is_ambiguous = ambiguous(form, grids);
        let is_unique = |pattern: Pattern| !is_ambiguous[usize::from(pattern)];
        let bits = |orbit: &Vec<usize>| orbit.iter().map(|cell| 1 << cell).sum();
        let orbits: Vec<Pattern> = plan.orbits.0.iter().map(bits).collect();
        let counts = plan.targets.iter().fold(0u32, |all, it| all | 1 << it);
        let has_the_clues = |&pattern: &Pattern| match counts {
            1 => (orbits.iter()).all(|orbit| pattern & orbit == 0 || !is_unique(pattern & !orbit)),
            _ => counts >> pattern.count_ones() & 1 == 1,
        };
        let is_symmetric = |pattern: &Pattern| {
            let is_whole = |orbit: &Pattern| [0, *orbit].contains(&(pattern & orbit));
            orbits.iter().all(is_whole)
        };
        let fitting = (0..=Pattern::MAX).filter(|&pattern| is_unique(pattern));
        let (mut all, mut struck) = (Vec::new(), Vec::new());
        for pattern in fitting.filter(has_the_clues).filter(is_symmetric) {
            // Singles solve every 4×4 puzzle.
            if plan.depth > Some(0) && !plan.has_the_depth(&clues(form, pattern)) {
                continue;
            } else if plan.keys_puzzles() && plan.within.is_filtered() {
                let key = clues(form, pattern).class_hash();
                if !plan.within.keys.contains(&key) {
                    continue;
                } else if plan.within.excludes(key) {
                    struck.push(all.len() as u64);
                }
            }
            all.push(pattern);
        }
        Self { all, struck }
    }
}

/// For each pattern, whether another grid agrees with this one in all its cells.
fn ambiguous(grid: &Board, grids: &[Board]) -> Vec<bool> {
    let mut is_ambiguous = vec![false; 1 << Pattern::BITS];
    for other in grids.iter().filter(|&other| other != grid) {
        let shared = (0..16).filter(|&cell| other.cells[cell] == grid.cells[cell]);
        is_ambiguous[shared.map(|cell| 1 << cell).sum::<usize>()] = true;
    }
    for cell in 0..Pattern::BITS {
        for patterns in is_ambiguous.chunks_mut(2 << cell) {
            let (without, with) = patterns.split_at_mut(1 << cell);
            for (without, with) in without.iter_mut().zip(with) {
                *without |= *with;
            }
        }
    }
    is_ambiguous
}

fn clues(grid: &Board, pattern: Pattern) -> Board {
    let mut puzzle = *grid;
    (0..16).for_each(|cell| puzzle.cells[cell] *= (pattern >> cell & 1) as u8);
    puzzle
}

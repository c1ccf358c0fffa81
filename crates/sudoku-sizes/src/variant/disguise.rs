//! The transforms that keep a variant's rules: turns and flips, and some relabellings.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use sudoku_core::Symmetry;

use super::geometry::Cells;
use super::mark::{Form, Kind};
use super::marked::{Marked, parts_of};
use super::set::RuleSet;
use crate::order::{self, Order, UNMOVED};
use crate::random::hash;
use crate::{Board, Size, SplitBy};

/// What some marks can tell of each two digits. A relabelling must keep all that.
#[derive(Clone, Debug)]
pub(crate) struct Labels {
    side: usize,
    told: Vec<[[u8; 9]; 9]>,
}

impl Labels {
    fn new(size: Size, kinds: impl Iterator<Item = (&'static Kind, Option<u16>)>) -> Self {
        let mut kinds = Vec::from_iter(kinds);
        kinds.dedup();
        let table = |(kind, value): (&Kind, _)| {
            core::array::from_fn(|a| {
                core::array::from_fn(|b| kind.tells(value, a as u8 + 1, b as u8 + 1))
            })
        };
        let mut told = Vec::from_iter(kinds.into_iter().map(table));
        told.sort_unstable();
        told.dedup();
        told.retain(|table| *table != [[0; 9]; 9]);
        Self {
            side: size.side(),
            told,
        }
    }

    pub(crate) fn of_marks(marked: &Marked, size: Size) -> Self {
        Self::new(
            size,
            parts_of(&marked.0, size).map(|part| (part.kind, part.value)),
        )
    }

    pub(crate) fn of_rules(set: RuleSet, size: Size) -> Self {
        let values = |kind: &'static Kind| {
            let lettered: &[_] = if let Form::Edge(letters) = kind.form {
                letters
            } else {
                &[]
            };
            let values = lettered.iter().map(|letter| Some(letter.1));
            let usual = lettered
                .is_empty()
                .then(|| (kind.usual_value)(size.side() as u16));
            values.chain(usual).map(move |value| (kind, value))
        };
        Self::new(
            size,
            set.rules()
                .flat_map(|rule| rule.kinds)
                .copied()
                .flat_map(values),
        )
    }

    /// Gives `take` each relabelling that is kept, by ascending new labels of `digits`, until it breaks.
    fn each(&self, digits: &[u8], take: &mut dyn FnMut(&Order) -> ControlFlow<()>) {
        let _ = self.extend(digits, 0, &mut { UNMOVED }, take);
    }

    fn extend(
        &self,
        digits: &[u8],
        done: usize,
        labels: &mut Order,
        take: &mut dyn FnMut(&Order) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(&digit) = digits.get(done) else {
            return take(labels);
        };
        let a = usize::from(digit);
        for label in 0..self.side {
            labels[a] = label as u8;
            let keeps = |&other: &u8| {
                let (b, its) = (usize::from(other), usize::from(labels[usize::from(other)]));
                (a == b) == (label == its)
                    && self.told.iter().all(|told| {
                        (told[a][b], told[b][a]) == (told[label][its], told[its][label])
                    })
            };
            if digits[..=done].iter().all(keeps) {
                self.extend(digits, done + 1, labels, take)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The numbers of those that are kept, ascending, unless all are.
    fn listed(&self) -> Option<Vec<u32>> {
        let mut numbers = (!self.told.is_empty()).then(Vec::new)?;
        self.each(&UNMOVED[..self.side], &mut |labels| {
            numbers.push(order::number(&labels[..self.side]) as u32);
            ControlFlow::Continue(())
        });
        Some(numbers)
    }

    /// With fewer clues, some relabelling keeps them all as well as the marks.
    pub(crate) fn fewest_clues(&self) -> usize {
        let Some(numbers) = self.listed() else {
            return self.side - 1;
        };
        let moved = |&number: &u32| {
            let labels = order::numbered(self.side, number.into());
            (0..self.side).fold(0u16, |set, digit| {
                set | u16::from(labels[digit] != digit as u8) << digit
            })
        };
        let moved = Vec::from_iter(numbers[1..].iter().map(moved));
        let enough =
            (0..1u16 << self.side).filter(|digits| moved.iter().all(|moved| moved & digits != 0));
        enough.map(u16::count_ones).min().unwrap_or(0) as usize
    }

    /// The relabelling that makes a board smallest.
    fn least(&self, board: &Board) -> Order {
        let (mut digits, mut least) = (Cells::new(), UNMOVED);
        let shown = board
            .cells()
            .iter()
            .filter_map(|digit| digit.checked_sub(1));
        for digit in shown.chain(0..self.side as u8) {
            if !digits.contains(&digit) {
                digits.push(digit);
            }
        }
        self.each(&digits, &mut |labels| {
            least = *labels;
            ControlFlow::Break(())
        });
        least
    }
}

/// A move of the cells, and new labels for the digits from 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Disguise {
    size: Size,
    /// With bit 3, the first two and the last two lines trade places, both ways. Then bit 0 flips the
    /// rows, bit 1 the columns, and bit 2 transposes.
    turn: u8,
    labels: Order,
}

impl Disguise {
    fn turning(size: Size, turn: u8) -> Self {
        Self {
            size,
            turn,
            labels: UNMOVED,
        }
    }

    fn cell(&self, cell: u8) -> u8 {
        let side = self.size.side() as u8;
        let line = |line: u8, flip: u8| {
            let line = if self.turn & 8 != 0 && !(2..side - 2).contains(&line) {
                line ^ 1
            } else {
                line
            };
            if self.turn & flip != 0 {
                side - 1 - line
            } else {
                line
            }
        };
        let (row, column) = (line(cell / side, 1), line(cell % side, 2));
        if self.turn & 4 != 0 {
            column * side + row
        } else {
            row * side + column
        }
    }

    pub(crate) fn apply(&self, board: &Board) -> Board {
        let mut moved = Board::empty(self.size);
        for (cell, &digit) in (0..).zip(board.cells()).filter(|(_, digit)| **digit != 0) {
            moved.cells[usize::from(self.cell(cell))] = self.labels[usize::from(digit) - 1] + 1;
        }
        moved
    }

    pub(crate) fn apply_to_marks(&self, marked: &Marked) -> Marked {
        let moved = marked.0.iter().map(|mark| {
            let cells = Cells::from_iter(mark.cells.iter().map(|&cell| self.cell(cell)));
            mark.kind.on(&cells, mark.value)
        });
        Marked::new(moved.collect())
    }
}

/// Boxes that aren't square can't be transposed.
fn turns(size: Size, has_regions: bool) -> core::ops::Range<u8> {
    0..if has_regions || size.has_square_boxes() {
        8
    } else {
        4
    }
}

/// Numbered transforms. Number 0 changes nothing.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    size: Size,
    turns: Vec<u8>,
    labels: Option<Vec<u32>>,
}

impl Group {
    /// Those that also keep a symmetry of the clues' pattern.
    pub(crate) fn new(size: Size, labels: &Labels, has_regions: bool, symmetry: Symmetry) -> Self {
        let keeps = |&turn: &u8| {
            let moved = |cell: usize| usize::from(Disguise::turning(size, turn).cell(cell as u8));
            symmetry.images(size.side(), 1).iter().all(|&image| {
                symmetry
                    .images(size.side(), moved(1))
                    .contains(&moved(image))
            })
        };
        Self {
            size,
            turns: turns(size, has_regions).filter(keeps).collect(),
            labels: labels.listed(),
        }
    }

    pub(crate) fn len(&self) -> u64 {
        let labels = self.labels.as_ref().map(|numbers| numbers.len() as u64);
        self.turns.len() as u64 * labels.unwrap_or(order::count(self.size.side()))
    }

    pub(crate) fn get(&self, number: u64) -> Disguise {
        let (turn, nth) = (
            number as usize % self.turns.len(),
            number / self.turns.len() as u64,
        );
        let labels = self
            .labels
            .as_ref()
            .map_or(nth, |numbers| numbers[nth as usize].into());
        Disguise {
            size: self.size,
            turn: self.turns[turn],
            labels: order::numbered(self.size.side(), labels),
        }
    }

    /// Whether a turn gives a puzzle's marks, its pattern and, but for the labels, its solution again.
    pub(crate) fn repeats(&self, puzzle: &Board, solution: &Board, marked: &Marked) -> bool {
        let any = Labels::new(self.size, core::iter::empty());
        let seen = |&turn: &u8| {
            let turn = Disguise::turning(self.size, turn);
            let labels = any.least(&turn.apply(solution));
            let boards = [puzzle, solution].map(|board| Disguise { labels, ..turn }.apply(board));
            (boards, turn.apply_to_marks(marked))
        };
        let own = seen(&0);
        self.turns[1..].iter().map(seen).any(|turned| turned == own)
    }
}

/// A number below 2⁶³ for a board with its marks.
pub(crate) fn fingerprint(board: &Board, marked: &Marked) -> u64 {
    let mut bytes = board.cells().to_vec();
    for mark in &marked.0 {
        bytes.extend(mark.kind.key.bytes().chain([0, mark.cells.len() as u8]));
        bytes.extend(
            mark.value
                .unwrap_or(u16::MAX)
                .to_le_bytes()
                .iter()
                .chain(&mark.cells),
        );
    }
    let word = |bytes: &[u8]| {
        bytes
            .iter()
            .rev()
            .fold(0, |word, &byte| word << 8 | u64::from(byte))
    };
    hash(&Vec::from_iter(bytes.chunks(8).map(word))) >> 1
}

/// A number below 2⁶³ that no transform which keeps a puzzle's rules changes.
pub(crate) fn puzzle_key(puzzle: &Board, marked: &Marked) -> u64 {
    let (size, labels) = (puzzle.size(), Labels::of_marks(marked, puzzle.size()));
    let has_only_diagonals =
        size.is_small() && marked.0.iter().all(|mark| mark.kind.form == Form::Diagonal);
    let turns = turns(size, marked.has_regions());
    let traded = turns
        .clone()
        .filter(|_| has_only_diagonals)
        .map(|turn| turn | 8);
    let key = |turn| {
        let turn = Disguise::turning(size, turn);
        let labels = labels.least(&turn.apply(puzzle));
        fingerprint(
            &Disguise { labels, ..turn }.apply(puzzle),
            &turn.apply_to_marks(marked),
        )
    };
    // The least of several hashes is not uniform, so it is hashed again.
    hash(&Vec::from_iter(turns.chain(traded).map(key).min())) >> 1
}

/// What splits go by. A jigsaw's solution that fits the boxes too has the classic key.
pub(crate) fn solution_key(solution: &Board) -> u64 {
    let own = || match solution.size().is_small() {
        true => fingerprint(solution, Marked::NONE),
        false => puzzle_key(solution, Marked::NONE),
    };
    SplitBy::Solution
        .key(None, Some(solution))
        .unwrap_or_else(own)
}

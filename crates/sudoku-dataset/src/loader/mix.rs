//! Which source each row of a mix comes from.
//!
//! Weights hold for a *stage*. A stage is cut into *periods*, in which each source has as many rows
//! as its weight, and a period into *blocks*, whose rows are shuffled.

use std::iter::repeat_n;
use std::ops::Range;

use sudoku_core::seeded::{SeededRng, below};

use crate::error::{Result, refuse};

const PHASES: u64 = 162;
const SEATS: u64 = 163;
const BLOCK_ROWS: u64 = 16;
const MOST_ROWS: u64 = i64::MAX as u64;

/// A row of one of a mix's sources.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    /// The source's place among all, from 0.
    pub source: usize,
    /// How many earlier rows of the mix are of that source.
    pub index: u64,
}

/// Rows that take those of several sources in their order, in exact shares and in no fixed pattern.
///
/// ```
/// use sudoku_dataset::loader::Mix;
///
/// let mix = Mix::new(42, &[(0, vec![3, 1]), (100, vec![1, 1])])?;
/// assert_eq!(mix.counts(100), [75, 25]);
/// assert_eq!(mix.counts(200), [125, 75]);
/// # Ok::<(), sudoku_dataset::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mix {
    seed: u64,
    stages: Vec<Stage>,
}

#[derive(Clone, Debug)]
struct Stage {
    rows: Range<u64>,
    /// In lowest terms, with their sum.
    weights: Vec<u64>,
    period: u64,
    /// Each source's rows in earlier stages.
    before: Vec<u64>,
}

/// Some rows, and how many of each source come before their start and before their end.
struct Block {
    rows: Range<u64>,
    before: Vec<u64>,
    after: Vec<u64>,
}

impl Mix {
    /// Each stage is its first row and a weight for each source. The rows ascend from 0.
    pub fn new(seed: u64, stages: &[(u64, Vec<u64>)]) -> Result<Self> {
        let Some((0, first)) = stages.first() else {
            refuse!("a mix needs weights for row 0")
        };
        let (mut before, mut all) = (vec![0; first.len()], Vec::new());
        for (nth, (start, weights)) in stages.iter().enumerate() {
            let end = stages.get(nth + 1).map_or(MOST_ROWS, |next| next.0);
            let sum = weights.iter().fold(0u64, |sum, &it| sum.saturating_add(it));
            if *start >= end || end > MOST_ROWS {
                refuse!("the rows at which weights change must ascend, and stay below 2⁶³ − 1");
            } else if weights.len() != first.len() {
                refuse!("from row {start}, there must be a weight for each source");
            } else if sum == 0 {
                refuse!("from row {start}, no source has a weight above 0");
            } else if sum > MOST_ROWS {
                refuse!("from row {start}, the weights must add up to less than 2⁶³");
            }
            let common = weights.iter().copied().fold(0, greatest_divisor);
            let stage = Stage {
                rows: *start..end,
                weights: weights.iter().map(|weight| weight / common).collect(),
                period: sum / common,
                before,
            };
            before = stage.counts(seed, end);
            all.push(stage);
        }
        Ok(Self { seed, stages: all })
    }

    /// How many rows there are until one of the sources, which have these lengths, would run out.
    pub fn rows(&self, lengths: &[u64]) -> u64 {
        let overruns = |counts: &[u64]| counts.iter().zip(lengths).any(|(used, all)| used > all);
        (self.first_block(0..MOST_ROWS, overruns)).map_or(MOST_ROWS, |block| block.rows.start)
    }

    /// How many of the first `rows` rows each source has.
    pub fn counts(&self, rows: u64) -> Vec<u64> {
        let block = self.block(rows.min(MOST_ROWS - 1));
        let mut counts = block.before.clone();
        let seats = block.rows.clone().zip(self.seats_of(&block));
        (seats.filter(|(row, _)| *row < rows)).for_each(|(_, seat)| counts[seat.source] += 1);
        counts
    }

    /// Where these rows come from. It panics at a row from 2⁶³ − 1 on.
    pub fn seats(&self, rows: impl IntoIterator<Item = u64>) -> Vec<Seat> {
        let (mut known, mut seats) = (0..0, Vec::new());
        let seat = |row| {
            if !known.contains(&row) {
                let block = self.block(row);
                (seats, known) = (self.seats_of(&block), block.rows);
            }
            seats[(row - known.start) as usize]
        };
        rows.into_iter().map(seat).collect()
    }

    /// The row that has this seat, if any has.
    pub fn row_of(&self, seat: Seat) -> Option<u64> {
        let Seat { source, index } = seat;
        self.stages[0].weights.get(source)?;
        let stage =
            &self.stages[(self.stages).partition_point(|it| it.before[source] <= index) - 1];
        let periods = (index - stage.before[source]).checked_div(stage.weights[source])?;
        let start = (periods.checked_mul(stage.period)?).checked_add(stage.rows.start)?;
        let period = start..start.saturating_add(stage.period).min(stage.rows.end);
        let block = self.first_block(period, |counts| counts[source] > index)?;
        let place = self.seats_of(&block).iter().position(|it| *it == seat)?;
        Some(block.rows.start + place as u64)
    }

    /// The block among `rows` in which the counts become such that `has_passed` them.
    fn first_block(
        &self,
        mut rows: Range<u64>,
        has_passed: impl Fn(&[u64]) -> bool,
    ) -> Option<Block> {
        while !rows.is_empty() {
            let block = self.block(rows.start.midpoint(rows.end));
            match (has_passed(&block.before), has_passed(&block.after)) {
                (true, _) => rows.end = block.rows.start,
                (false, true) => return Some(block),
                (false, false) => rows.start = block.rows.end,
            }
        }
        None
    }

    fn block(&self, row: u64) -> Block {
        let stage = &self.stages[self.stages.partition_point(|stage| stage.rows.end <= row)];
        let offset = (row - stage.rows.start) % stage.period;
        let start = row - offset % BLOCK_ROWS;
        let end = (start + BLOCK_ROWS).min(row - offset + stage.period);
        let rows = start..end.min(stage.rows.end);
        Block {
            before: stage.counts(self.seed, rows.start),
            after: stage.counts(self.seed, rows.end),
            rows,
        }
    }

    fn seats_of(&self, block: &Block) -> Vec<Seat> {
        let shares = block.before.iter().zip(&block.after).enumerate();
        let mut seats = Vec::with_capacity(BLOCK_ROWS as usize);
        for (source, (before, after)) in shares {
            let seat = Seat { source, index: 0 };
            seats.extend(repeat_n(seat, (after - before) as usize));
        }
        let mut rng = SeededRng::numbered(SEATS, &[self.seed, block.rows.start]);
        let (mut next, length) = (block.before.clone(), seats.len());
        for place in 0..length {
            let drawn = place + below(&mut rng, (length - place) as u64) as usize;
            seats.swap(place, drawn);
            let seat = &mut seats[place];
            seat.index = next[seat.source];
            next[seat.source] += 1;
        }
        seats
    }
}

impl Stage {
    /// How many rows each source has before `row`, which is at the edge of a block.
    ///
    /// Within a period, each source in turn takes its share of the rows that the earlier ones leave.
    /// How that is rounded is drawn for each period, so a rare source has no fixed place.
    fn counts(&self, seed: u64, row: u64) -> Vec<u64> {
        let offset = row - self.rows.start;
        let (periods, mut left) = (offset / self.period, offset % self.period);
        let mut rng = SeededRng::numbered(PHASES, &[seed, row - left]);
        let mut total = self.period;
        let count = |(&weight, before): (&u64, &u64)| {
            let mut own = 0;
            if left > 0 {
                let phase = u128::from(below(&mut rng, total));
                own = ((u128::from(left) * u128::from(weight) + phase) / u128::from(total)) as u64;
                (left, total) = (left - own, total - weight);
            }
            before + periods * weight + own
        };
        self.weights.iter().zip(&self.before).map(count).collect()
    }
}

fn greatest_divisor(a: u64, b: u64) -> u64 {
    match b {
        0 => a,
        _ => greatest_divisor(b, a % b),
    }
}

//! What a caller has said of the rows that it wants, and the rows that are kept for it.

use std::collections::{HashMap, VecDeque};
use std::fmt;
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use sudoku_core::Carved;
use sudoku_core::rating::Difficulty;
use sudoku_sizes::{Row, RuledRow};

use crate::error::Result;

/// All of it counts original rows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    /// The rows before this one will all be wanted, so they may be searched ahead.
    pub(crate) wanted_end: u64,
    /// These will be wanted in any order, and there is room to keep them.
    pub(crate) revisited: Range<u64>,
    /// How many rows may be kept.
    pub(crate) room: usize,
    /// Set when the caller has gone.
    pub(crate) is_abandoned: Arc<AtomicBool>,
    /// A dataset's clones share these.
    pub(crate) puzzles: Arc<Kept<Carved>>,
    pub(crate) other_rows: Arc<Kept<Row>>,
    pub(crate) spoiled: Arc<Kept<Row>>,
    /// For a small board, the numbers of the copies that stay in its split.
    pub(crate) staying: Arc<Kept<Arc<[u32]>>>,
    pub(crate) variants: Arc<Kept<RuledRow>>,
    pub(crate) difficulties: Arc<Kept<Difficulty>>,
}

impl Reading {
    /// A row of another size than 9×9, which is made unless it is kept.
    pub(super) fn row(&self, number: u64, make: impl FnOnce() -> Result<Row>) -> Result<Row> {
        match self.room {
            0 => make(),
            room => Ok((self.other_rows).get(&[number], room, |_| Ok(vec![make()?]))?[0]),
        }
    }
}

/// Values by the numbers of their rows, and those numbers with the oldest first.
pub(crate) struct Kept<T>(Mutex<(ByRow<T>, VecDeque<u64>)>);
/// Up to half of a table is empty, which boards are too large for.
type ByRow<T> = HashMap<u64, Box<T>>;

impl<T: Clone> Kept<T> {
    /// The values of some rows. `make` gets those that aren't kept, and its values take the places
    /// of the oldest once there are `room`.
    pub(crate) fn get(
        &self,
        rows: &[u64],
        room: usize,
        make: impl FnOnce(&[u64]) -> Result<Vec<T>>,
    ) -> Result<Vec<T>> {
        if room == 0 {
            return make(rows);
        }
        let found = self.with(|all, _| {
            Vec::from_iter(rows.iter().map(|row| all.get(row).map(|it| T::clone(it))))
        });
        let lacking = rows.iter().zip(&found).filter(|(_, value)| value.is_none());
        let mut lacking = Vec::from_iter(lacking.map(|(&row, _)| row));
        if lacking.is_empty() {
            return Ok(found.into_iter().flatten().collect());
        }
        lacking.sort_unstable();
        lacking.dedup();
        let made = make(&lacking)?;
        self.with(|all, ages| {
            for (&row, value) in lacking.iter().zip(&made) {
                if all.insert(row, Box::new(value.clone())).is_none() {
                    ages.push_back(row);
                    if ages.len() > room {
                        ages.pop_front().and_then(|oldest| all.remove(&oldest));
                    }
                }
            }
        });
        let new = |row: &u64| made[lacking.partition_point(|other| other < row)].clone();
        let values = found.into_iter().zip(rows);
        Ok(Vec::from_iter(
            values.map(|(value, row)| value.unwrap_or_else(|| new(row))),
        ))
    }

    pub(super) fn has(&self, row: u64) -> bool {
        self.with(|all, _| all.contains_key(&row))
    }

    fn with<R>(&self, work: impl FnOnce(&mut ByRow<T>, &mut VecDeque<u64>) -> R) -> R {
        let (all, ages) = &mut *self.0.lock().expect("keeping rows doesn't panic");
        work(all, ages)
    }
}

impl<T> Default for Kept<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> fmt::Debug for Kept<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Kept")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_made_once_until_it_is_the_oldest_without_room() {
        let kept = Kept::default();
        let made_for = |rows: &[u64]| {
            let mut made = Vec::new();
            let values = kept.get(rows, 3, |rows| {
                made = rows.to_vec();
                Ok(rows.iter().map(|row| row * 10).collect())
            });
            assert!(
                values
                    .unwrap()
                    .into_iter()
                    .eq(rows.iter().map(|row| row * 10))
            );
            made
        };
        assert_eq!(made_for(&[7, 2, 7]), [2, 7]);
        assert_eq!(made_for(&[2, 5, 7]), [5]);
        assert_eq!(made_for(&[1, 2]), [1]);
        assert_eq!(made_for(&[1, 2, 5, 7]), [2]);
    }
}

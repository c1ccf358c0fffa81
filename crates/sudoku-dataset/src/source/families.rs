//! The searches of recent families, kept so that later calls and other threads go on with them.

use std::collections::VecDeque;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use sudoku_core::{Carved, Family, Grid, PuzzleStream};

use crate::error::{Result, refuse};

/// A finished family takes 16 kB for 100 rows, and an unfinished one megabytes.
const KEPT: usize = 64;
/// So few that a family which is searched ahead is still kept when its rows come.
const AHEAD: usize = KEPT / 2;

/// A process, and a family's number. A fork must not wait for the threads that it has left behind.
type Key = (u32, u64);
type Shared = Arc<Mutex<Family>>;
type Admits<'a> = &'a dyn Fn(&Grid) -> bool;

/// What a caller has said of the rows that it wants.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    /// The rows before this one will all be wanted, so they may be searched ahead.
    pub(crate) wanted_end: u64,
    /// Set when the caller has gone.
    pub(crate) is_abandoned: Arc<AtomicBool>,
}

#[derive(Default)]
pub(super) struct Families {
    /// The most recently used last.
    kept: Mutex<VecDeque<(Key, Shared)>>,
}

impl Families {
    /// The puzzles of some rows. A job can be far smaller than a family, so that many threads want
    /// the same one. Those that would wait search later families meanwhile.
    pub(super) fn rows(
        &self,
        stream: &PuzzleStream,
        rows: &[u64],
        admits: Admits<'_>,
        reading: &Reading,
    ) -> Result<Vec<Carved>> {
        stream.get_in_families(rows, admits, &|number, step| {
            let family = self.get(number);
            while !reading.is_abandoned.load(Relaxed) {
                let mut family = match family.try_lock() {
                    Ok(family) => family,
                    Err(_) if self.search_ahead(stream, rows, admits, reading) => continue,
                    Err(_) => family.lock().expect("a search doesn't panic"),
                };
                if !step(&mut family) {
                    return Ok(());
                }
            }
            refuse!("interrupted")
        })
    }

    /// Takes the first family a little further that no thread has, and that these rows or the
    /// wanted ones after them still need. It tells whether there was one.
    fn search_ahead(
        &self,
        stream: &PuzzleStream,
        rows: &[u64],
        admits: Admits<'_>,
        reading: &Reading,
    ) -> bool {
        let run = rows.chunk_by(|a, b| a + 1 == *b).next().unwrap_or(&[0]);
        let wanted = run[0]..reading.wanted_end.max(run[run.len() - 1] + 1);
        stream.last_of_families(wanted).take(AHEAD).any(|row| {
            let family = self.get(stream.family(row));
            (family.try_lock()).is_ok_and(|mut family| stream.advance(&mut family, row, admits))
        })
    }

    fn get(&self, number: u64) -> Shared {
        let key = (std::process::id(), number);
        let mut kept = self.kept.lock().expect("keeping a list doesn't panic");
        let place = kept.iter().position(|&(kept, _)| kept == key);
        let (_, family) = place.and_then(|it| kept.remove(it)).unwrap_or_default();
        if kept.len() == KEPT {
            kept.pop_front();
        }
        kept.push_back((key, Arc::clone(&family)));
        family
    }
}

impl fmt::Debug for Families {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Families")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searching_ahead_makes_just_the_wanted_rows() {
        use sudoku_core::{Method, Request, Stream};

        let ratings = "9.1".parse().unwrap()..="9.3".parse().unwrap();
        let request = Request::new().rating(ratings).per_family(3);
        let stream = PuzzleStream::new(Stream::new(Method::Uniform, 1), &request).unwrap();
        let excluded = stream.get(3).unwrap().solution.class_hash();
        let admits = &|grid: &Grid| grid.class_hash() != excluded;
        let families = Families::default();
        let reading = &Reading {
            wanted_end: 7,
            ..Reading::default()
        };

        let first = families.get(0);
        let held = first.lock().unwrap();
        while families.search_ahead(&stream, &[0], admits, reading) {}
        drop(held);
        let lacks = |row| {
            let family = families.get(stream.family(row));
            stream.advance(&mut family.lock().unwrap(), row, admits)
        };
        assert_eq!(
            [0, 3, 5, 6, 7].map(lacks),
            [true, false, false, false, true]
        );
        let rows = Vec::from_iter(0..8);
        assert_eq!(
            families.rows(&stream, &rows, admits, reading).unwrap(),
            stream.get_where(rows, admits).unwrap()
        );
    }
}

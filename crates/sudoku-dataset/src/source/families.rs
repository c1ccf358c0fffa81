//! The searches of recent families, kept so that later calls and other threads go on with them.

use std::collections::VecDeque;
use std::fmt;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard};

use sudoku_core::{Carved, Family, Grid, PuzzleStream};

use super::reading::Reading;
use crate::error::{Result, refuse};

/// A finished family takes 16 kB for 100 rows, and an unfinished one megabytes.
const KEPT: usize = 64;
/// So few that a family which is searched ahead is still kept when its rows come.
const AHEAD: usize = KEPT / 2;
/// The families of a list take turns, so a family's rows lie up to this many apart.
const TURNS: usize = 256;

type Admits<'a> = &'a dyn Fn(&Grid) -> bool;

struct Search {
    /// A process, and a family's number. A fork must not wait for the threads that it has left behind.
    key: (u32, u64),
    /// Any row of that family.
    row: u64,
    family: Arc<Mutex<Family>>,
}

#[derive(Default)]
pub(super) struct Families {
    /// The most recently used last.
    searches: Mutex<VecDeque<Search>>,
}

/// What stays the same throughout a call.
struct Call<'a> {
    families: &'a Families,
    stream: &'a PuzzleStream,
    admits: Admits<'a>,
    reading: &'a Reading,
}

impl Families {
    /// The puzzles of some rows, which needn't come in families.
    pub(super) fn rows(
        &self,
        stream: &PuzzleStream,
        rows: &[u64],
        admits: Admits<'_>,
        reading: &Reading,
    ) -> Result<Vec<Carved>> {
        if !stream.has_families() {
            let carve = |rows: &[u64]| stream.get_where(rows.iter().copied(), admits);
            return reading.puzzles.get(rows, reading.room, carve);
        }
        let call = Call {
            families: self,
            stream,
            admits,
            reading,
        };
        let by_family = |&row: &u64| (stream.family(row), row);
        let mut sorted = rows.to_vec();
        sorted.sort_unstable_by_key(by_family);
        let groups = Vec::from_iter(sorted.chunk_by(|&a, &b| stream.family(a) == stream.family(b)));
        let last_rows = Vec::from_iter(groups.iter().map(|group| group[group.len() - 1]));
        let mut puzzles = Vec::with_capacity(rows.len());
        for (nth, group) in groups.into_iter().enumerate() {
            puzzles.extend(call.rows_of_one(group, &last_rows[nth + 1..])?);
            call.make_room()?;
        }
        let place = |row| sorted.partition_point(|other| by_family(other) < by_family(row));
        Ok(rows.iter().map(|row| puzzles[place(row)]).collect())
    }

    fn searches(&self) -> MutexGuard<'_, VecDeque<Search>> {
        self.searches.lock().expect("keeping a list doesn't panic")
    }
}

impl Call<'_> {
    /// The puzzles of some rows of one family. A job can be far smaller than a family, so that many
    /// threads want the same one. Those that would wait search for `later` rows meanwhile.
    fn rows_of_one(&self, rows: &[u64], later: &[u64]) -> Result<Vec<Carved>> {
        let (stream, reading) = (self.stream, self.reading);
        reading.puzzles.get(rows, reading.room, |rows| {
            stream.get_in_families(rows, self.admits, &|_, step| {
                let family = self.family_of(rows[0]);
                while !reading.is_abandoned.load(Relaxed) {
                    let mut family = match family.try_lock() {
                        Ok(family) => family,
                        Err(_) if self.search_ahead(rows[0], later) => continue,
                        Err(_) => family.lock().expect("a search doesn't panic"),
                    };
                    if !step(&mut family) {
                        return Ok(());
                    }
                }
                refuse!("interrupted")
            })
        })
    }

    /// Takes the first family a little further that no thread has, and that the `later` rows or the
    /// wanted ones after `row` still need. It tells whether there was one.
    fn search_ahead(&self, row: u64, later: &[u64]) -> bool {
        let wanted = (self.stream).last_of_families(row..self.reading.wanted_end.max(row));
        let rows = later.iter().copied().chain(wanted).take(AHEAD);
        rows.filter(|&row| !self.reading.puzzles.has(row))
            .any(|row| {
                let family = self.family_of(row);
                let locked = family.try_lock();
                locked.is_ok_and(|mut family| self.stream.advance(&mut family, row, self.admits))
            })
    }

    /// Drops the oldest searches. Each first gives all its rows that will be wanted, so that no
    /// order of reading makes it run twice.
    fn make_room(&self) -> Result<()> {
        loop {
            let mut searches = self.families.searches();
            if searches.len() <= KEPT {
                return Ok(());
            }
            // Other threads still find it meanwhile, and take the next oldest.
            let Search { key, row, .. } = searches[0];
            searches.rotate_left(1);
            drop(searches);
            if key.0 == process_id() {
                let (all, reach) = (&self.reading.revisited, self.stream.family_rows());
                let reach = reach * TURNS as u64;
                let near = all.start.max(row.saturating_sub(reach))..all.end.min(row + reach);
                let own = near.filter(|&row| self.stream.family(row) == key.1);
                self.rows_of_one(&Vec::from_iter(own), &[])?;
            }
            self.families.searches().retain(|search| search.key != key);
        }
    }

    fn family_of(&self, row: u64) -> Arc<Mutex<Family>> {
        let key = (process_id(), self.stream.family(row));
        let mut searches = self.families.searches();
        let place = searches.iter().position(|search| search.key == key);
        let old = place.and_then(|place| searches.remove(place));
        let family = old.map(|search| search.family).unwrap_or_default();
        searches.push_back(Search {
            key,
            row,
            family: Arc::clone(&family),
        });
        family
    }
}

/// WebAssembly has no processes, and panics if asked.
fn process_id() -> u32 {
    match cfg!(target_family = "wasm") {
        true => 0,
        false => std::process::id(),
    }
}

impl fmt::Debug for Families {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Families")
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use sudoku_core::{Method, Request, Stream};

    use super::*;

    fn gentle(per_family: u32) -> PuzzleStream {
        let ratings = "9.1".parse().unwrap()..="9.3".parse().unwrap();
        let request = Request::new().rating(ratings).per_family(per_family);
        PuzzleStream::new(Stream::new(Method::Uniform, 1), &request).unwrap()
    }

    #[test]
    fn searching_ahead_makes_just_the_wanted_rows() {
        let stream = &gentle(3);
        let excluded = stream.get(3).unwrap().solution.class_hash();
        let admits = &|grid: &Grid| grid.class_hash() != excluded;
        let families = &Families::default();
        let reading = &Reading {
            wanted_end: 4,
            ..Reading::default()
        };
        let call = Call {
            families,
            stream,
            admits,
            reading,
        };

        let first = call.family_of(0);
        let held = first.lock().unwrap();
        while call.search_ahead(0, &[6]) {}
        drop(held);
        let lacks = |row| stream.advance(&mut call.family_of(row).lock().unwrap(), row, admits);
        assert_eq!([0, 3, 6, 7].map(lacks), [true, false, false, true]);
        let rows = [7, 0, 1, 2, 6, 5, 3, 4, 1];
        assert_eq!(
            families.rows(stream, &rows, admits, reading).unwrap(),
            stream.get_where(rows, admits).unwrap()
        );
    }

    #[test]
    fn a_search_gives_its_wanted_rows_before_it_is_dropped() {
        // A search asks this of each row that it finds.
        let finds = Cell::new(0);
        let admits = &|_: &Grid| {
            finds.set(finds.get() + 1);
            true
        };
        let (stream, families) = (&gentle(4), &Families::default());
        let reading = &Reading {
            revisited: 0..3,
            room: 3,
            ..Reading::default()
        };
        let call = Call {
            families,
            stream,
            admits,
            reading,
        };
        families.rows(stream, &[0], admits, reading).unwrap();
        (1..=KEPT as u64).for_each(|family| drop(call.family_of(4 * family)));
        assert_eq!(finds.get(), 1);
        call.make_room().unwrap();
        assert_eq!((finds.get(), families.searches().len()), (3, KEPT));

        // No search can run any more.
        reading.is_abandoned.store(true, Relaxed);
        assert_eq!(
            families.rows(stream, &[2, 0, 1], admits, reading).unwrap(),
            stream.get_where([2, 0, 1], |_| true).unwrap()
        );
    }
}

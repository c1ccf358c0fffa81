//! Named sets of rows that divide the classes of grids among them. `docs/spec/splits.md` defines
//! how, which can never change.

use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use sudoku_core::Grid;
use sudoku_support::count;

use crate::error::{Error, Result, refuse};

const MAX_SPLITS: usize = 100;
const MAX_NAME: usize = 64;
/// A split weighs at least one part in this many of all rows, since a row costs as many draws as
/// its split's share goes into the whole.
const LEAST_SHARE: u128 = 256;

/// Names and sizes, parsed from a text such as `train=900k,val=50k,test=50k`. The default has none.
///
/// Only the proportions decide the rows, and equal proportions never put a class on two sides.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Splits(Vec<Split>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Split {
    pub(crate) name: String,
    rows: u64,
    /// Its place among all splits by name.
    pub(crate) place: u64,
    /// The class hashes that it owns.
    pub(crate) hashes: Range<u64>,
}

impl Split {
    /// How many grids are drawn, on average, to find one of its classes.
    pub(crate) fn draws(&self) -> u64 {
        Grid::CLASS_HASHES.div_ceil(self.hashes.end - self.hashes.start)
    }
}

/// Divides the class hashes by the proportions, whatever order the splits came in. Names only tell
/// apart splits of one size, so renaming a held-out split never gives it classes of a larger one.
fn divide_classes(splits: &mut [Split]) {
    let total: u128 = splits.iter().map(|split| u128::from(split.rows)).sum();
    let weight = |split: &Split| total.max(u128::from(split.rows) * LEAST_SHARE);
    let whole: u128 = splits.iter().map(weight).sum();
    // To 32 bits, which keeps the product in range.
    let boundary = |weights: u128| ((weights << 32) / whole) as u64 * (Grid::CLASS_HASHES >> 32);

    let mut sorted: Vec<_> = splits.iter_mut().collect();
    sorted.sort_by(|a, b| a.name.cmp(&b.name));
    for (place, split) in (0..).zip(&mut sorted) {
        split.place = place;
    }
    sorted.sort_by_key(|split| Reverse(split.rows));
    let mut before = 0;
    for split in sorted {
        let after = before + weight(split);
        split.hashes = boundary(before)..boundary(after);
        before = after;
    }
}

impl Splits {
    /// Each split's name and size, in the order given.
    pub fn iter(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0.iter().map(|split| (split.name.as_str(), split.rows))
    }

    /// The split with this name. There is no name exactly if there are no splits.
    pub(crate) fn find(&self, name: Option<&str>) -> Result<Option<&Split>> {
        let found = self.0.iter().find(|split| Some(&*split.name) == name);
        let names = || Vec::from_iter(self.iter().map(|(name, _)| name)).join(", ");
        match (name, found, self.0.is_empty()) {
            (None, _, true) | (_, Some(_), _) => Ok(found),
            (None, ..) => refuse!("choose one of the splits: {}", names()),
            (Some(name), _, true) => refuse!("there are no splits, so none is named {name:?}"),
            (Some(name), ..) => refuse!("there is no split {name:?}; the splits are {}", names()),
        }
    }
}

impl FromStr for Splits {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut splits: Vec<Split> = Vec::new();
        let mut total = 0u128;
        for item in text.split(',') {
            let Some((name, size)) = item.split_once('=') else {
                refuse!("expected names and sizes, such as train=900k,val=50k,test=50k");
            };
            let name = check_name(name.trim())?;
            let rows = count::parse(size).map_err(|cause| Error(format!("{name}: {cause}")))?;
            // Some file systems don't tell Train.csv from train.csv.
            let is_namesake = |other: &Split| other.name.eq_ignore_ascii_case(name);
            total += u128::from(rows);
            if rows == 0 {
                refuse!("{name} needs at least one row");
            } else if splits.iter().any(is_namesake) {
                refuse!("{name} is named twice");
            } else if splits.len() == MAX_SPLITS {
                refuse!("there can be {MAX_SPLITS} splits at most");
            } else if total > u64::MAX.into() {
                refuse!("the sizes are too large");
            }
            splits.push(Split {
                name: name.to_owned(),
                rows,
                place: 0,
                hashes: 0..0,
            });
        }
        divide_classes(&mut splits);
        Ok(Self(splits))
    }
}

fn check_name(name: &str) -> Result<&str> {
    let is_plain = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
    let is_short = name.len() <= MAX_NAME;
    if name.starts_with(char::is_alphanumeric) && name.chars().all(is_plain) && is_short {
        return Ok(name);
    }
    refuse!(
        "{name:?} can't name a file: use up to {MAX_NAME} letters and digits, with _ or - between them"
    )
}

impl fmt::Display for Splits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = self.iter().map(|(name, rows)| format!("{name}={rows}"));
        f.write_str(&Vec::from_iter(items).join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each split's range of class hashes, in 2³²ths of them all.
    fn ranges(text: &str) -> Vec<Range<u64>> {
        let splits: Splits = text.parse().unwrap();
        let coarse = |split: &Split| split.hashes.start >> 31..split.hashes.end >> 31;
        splits.0.iter().map(coarse).collect()
    }

    #[test]
    fn classes_go_by_proportions_and_among_equals_by_name() {
        let [train, test, val] = [
            0..3_865_470_566,
            3_865_470_566..4_080_218_931,
            4_080_218_931..1 << 32,
        ];
        let expected = [train.clone(), val.clone(), test.clone()];
        assert_eq!(ranges("train=900k,val=50k,test=50k"), expected);
        assert_eq!(ranges("train=18e17,val=1e17,test=1e17"), expected);
        assert_eq!(ranges("z=18,y=1,x=1"), expected);
        assert_eq!(ranges("test=1,val=1,train=18"), [test, val, train]);
    }

    #[test]
    fn a_tiny_split_gets_a_workable_share() {
        assert_eq!(ranges("train=10M,test=10")[1], 4_278_255_344..1 << 32);
        let tiny: Vec<_> = (1..MAX_SPLITS).map(|name| format!("{name}=1")).collect();
        for range in ranges(&format!("big=1e19,{}", tiny.join(","))) {
            assert!(range.end - range.start > (1 << 32) / 356);
        }
    }

    #[test]
    fn bad_lists_are_refused() {
        for text in [
            "",
            "train",
            "=5",
            "a=0",
            "a=1,A=2",
            "../a=1",
            "a.b=1",
            "a=1e19,b=1e19",
        ] {
            assert!(text.parse::<Splits>().is_err(), "{text}");
        }
    }
}

//! Named sets of rows that divide the classes of grids among them. `docs/splits.md` defines how,
//! which can never change.

use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use anyhow::Result;
use sudoku_core::{Grid, Stream, Symmetry};
use sudoku_support::count;

use super::{Rows, Source};

const MAX_SPLITS: usize = 100;
const MAX_NAME: usize = 64;
/// A split weighs at least one part in this many of all rows, since a row costs as many draws as
/// its split's share goes into the whole.
const LEAST_SHARE: u128 = 256;
/// About as many draws as take ten milliseconds.
const JOB_DRAWS: u64 = 25_000;

/// The value of `--split`, in the order given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Splits(Vec<Split>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Split {
    pub(super) name: String,
    pub(super) rows: u64,
    /// Its place among all splits by name, and their number.
    place: (u64, u64),
    /// The class hashes that it owns.
    hashes: Range<u64>,
}

impl Split {
    /// The grids of `stream` that belong to this split.
    pub(super) fn confine(&self, stream: Stream) -> Result<Stream> {
        Ok(stream.within(self.hashes.clone())?)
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

    let count = splits.len() as u64;
    let mut sorted: Vec<_> = splits.iter_mut().collect();
    sorted.sort_by(|a, b| a.name.cmp(&b.name));
    for (place, split) in (0..).zip(&mut sorted) {
        split.place = (place, count);
    }
    sorted.sort_by_key(|split| Reverse(split.rows));
    let mut before = 0;
    for split in sorted {
        let after = before + weight(split);
        split.hashes = boundary(before)..boundary(after);
        before = after;
    }
}

/// A source whose stream is confined to a split.
pub(super) struct InSplit<'a> {
    source: Box<dyn Source + 'a>,
    split: Split,
}

impl<'a> InSplit<'a> {
    pub(super) fn new(source: Box<dyn Source + 'a>, split: &Split) -> Self {
        let split = split.clone();
        Self { source, split }
    }
}

impl Source for InSplit<'_> {
    fn fill(&self, ids: Range<u64>, rows: &mut Rows) -> Result<()> {
        rows.split = Some(self.split.place);
        self.source.fill(ids, rows)
    }

    fn job_rows(&self) -> u64 {
        let Range { start, end } = self.split.hashes;
        let draws = Grid::CLASS_HASHES.div_ceil(end - start);
        self.source.job_rows().min(JOB_DRAWS / draws)
    }

    fn batch_rows(&self) -> u64 {
        self.source.batch_rows()
    }

    fn symmetry(&self) -> Symmetry {
        self.source.symmetry()
    }
}

impl Splits {
    pub(super) fn iter(&self) -> impl Iterator<Item = &Split> {
        self.0.iter()
    }
}

impl FromStr for Splits {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut splits: Vec<Split> = Vec::new();
        let mut total = 0u64;
        for item in text.split(',') {
            let (name, size) = item
                .split_once('=')
                .ok_or("expected names and sizes, such as train=900k,val=50k,test=50k")?;
            let name = check_name(name.trim())?;
            let size = count::parse(size).map_err(|cause| format!("{name}: {cause}"))?;
            if size == 0 {
                return Err(format!("{name} needs at least one row"));
            }
            // Some file systems don't tell Train.csv from train.csv.
            if splits
                .iter()
                .any(|other| other.name.eq_ignore_ascii_case(name))
            {
                return Err(format!("{name} is named twice"));
            }
            if splits.len() == MAX_SPLITS {
                return Err(format!("there can be {MAX_SPLITS} splits at most"));
            }
            total = total.checked_add(size).ok_or("the sizes are too large")?;
            splits.push(Split {
                name: name.to_owned(),
                rows: size,
                place: (0, 0),
                hashes: 0..0,
            });
        }
        divide_classes(&mut splits);
        Ok(Self(splits))
    }
}

fn check_name(name: &str) -> Result<&str, String> {
    let is_plain = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
    if name.starts_with(char::is_alphanumeric)
        && name.chars().all(is_plain)
        && name.len() <= MAX_NAME
    {
        return Ok(name);
    }
    Err(format!(
        "{name:?} can't name a file: use up to {MAX_NAME} letters and digits, with _ or - between them"
    ))
}

impl fmt::Display for Splits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items: Vec<_> = self
            .iter()
            .map(|Split { name, rows, .. }| format!("{name}={rows}"))
            .collect();
        f.write_str(&items.join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each split's range of class hashes, in 2³²ths of them all.
    fn ranges(text: &str) -> Vec<Range<u64>> {
        let splits: Splits = text.parse().unwrap();
        let coarse = |split: &Split| split.hashes.start >> 31..split.hashes.end >> 31;
        splits.iter().map(coarse).collect()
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

//! The names and sizes of splits.

use std::fmt;
use std::str::FromStr;

use sudoku_support::count;

use crate::error::{Error, Result, refuse};

const MAX_SPLITS: usize = 100;
const MAX_NAME: usize = 64;

/// Names and sizes, parsed from a text such as `train=900k,val=50k,test=50k`. The default has none.
///
/// The names decide which classes each split owns. The sizes don't.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Splits(Vec<(String, u64)>);

impl Splits {
    /// Each split's name and size, in the order given.
    pub fn iter(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0.iter().map(|(name, rows)| (name.as_str(), *rows))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.iter().map(|(name, _)| name).collect()
    }
}

impl FromStr for Splits {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let splits = named_counts(text)?;
        let total: u128 = splits.iter().map(|split| u128::from(split.1)).sum();
        if let Some((name, _)) = splits.iter().find(|split| split.1 == 0) {
            refuse!("{name} needs at least one row");
        } else if total > u64::MAX.into() {
            refuse!("the sizes are too large");
        }
        Ok(Self(splits))
    }
}

/// Reads a number for each of some splits.
pub(crate) fn named_counts(text: &str) -> Result<Vec<(String, u64)>> {
    let mut all: Vec<(String, u64)> = Vec::new();
    for item in text.split(',') {
        let Some((name, number)) = item.split_once('=') else {
            refuse!("expected names and numbers, such as train=80,test=20");
        };
        let name = check_name(name.trim())?;
        // Some file systems don't tell Train.csv from train.csv.
        if all.iter().any(|other| other.0.eq_ignore_ascii_case(name)) {
            refuse!("{name} is named twice");
        } else if all.len() == MAX_SPLITS {
            refuse!("there can be {MAX_SPLITS} splits at most");
        }
        let number = count::parse(number).or_else(|cause| refuse!("{name}: {cause}"))?;
        all.push((name.to_owned(), number));
    }
    Ok(all)
}

pub(crate) fn check_name(name: &str) -> Result<&str> {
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

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use sudoku_support::count;

use crate::error::{Error, Result};
use crate::split::named_counts;

/// How many transforms follow each original row: one number for all rows, or parsed from a text
/// such as `train=9`, which leaves the other splits as they are. The default is none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Augment {
    everywhere: u32,
    by_split: BTreeMap<String, u32>,
}

impl Augment {
    /// The transforms of a row in this split.
    pub fn of(&self, split: Option<&str>) -> u32 {
        *(split.and_then(|name| self.by_split.get(name))).unwrap_or(&self.everywhere)
    }

    /// The most transforms that any row has.
    pub fn most(&self) -> u32 {
        *self.by_split.values().max().unwrap_or(&self.everywhere)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.by_split.keys().map(String::as_str)
    }
}

impl From<u32> for Augment {
    fn from(everywhere: u32) -> Self {
        let by_split = BTreeMap::new();
        Self {
            everywhere,
            by_split,
        }
    }
}

impl FromStr for Augment {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // A recipe refuses a number that is too large.
        let narrow = |number: u64| number.try_into().unwrap_or(u32::MAX);
        if !text.contains('=') {
            return Ok(narrow(count::parse(text).map_err(Error::Refused)?).into());
        }
        let mut augment = Self::default();
        for (name, transforms) in named_counts(text)? {
            augment.by_split.insert(name, narrow(transforms));
        }
        Ok(augment)
    }
}

impl fmt::Display for Augment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = self.by_split.iter().filter(|split| *split.1 > 0);
        match Vec::from_iter(named.map(|(name, transforms)| format!("{name}={transforms}"))) {
            items if items.is_empty() => self.everywhere.fmt(f),
            items => f.write_str(&items.join(",")),
        }
    }
}

//! The rules that puzzles are to be made with.

use alloc::vec::Vec;
use core::{fmt, str::FromStr};

use super::kinds::{Makes, RULES, Rule};
use crate::error::{Error, refuse};

/// A choice among the variants that can be made, such as `killer` or `thermo,arrow,antiknight`.
/// It is parsed from such a list, and the default, `classic`, has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RuleSet {
    /// A bit for each of `RULES`.
    chosen: u32,
    density: Option<u8>,
}

impl RuleSet {
    /// The names that a list can have.
    pub fn names() -> impl Iterator<Item = &'static str> {
        RULES.iter().map(|rule| rule.name)
    }

    /// Whether it has no rule beyond the classic ones.
    pub const fn is_classic(self) -> bool {
        self.chosen == 0
    }

    /// Asks for marks on this percentage of the cells, as far as they fit. Without it, each rule
    /// has its own.
    pub const fn with_density(mut self, percent: Option<u8>) -> Self {
        self.density = percent;
        self
    }

    /// The [percentage](Self::with_density) asked for.
    pub const fn density(self) -> Option<u8> {
        self.density
    }

    /// Whether boards have regions of their own in place of boxes.
    pub fn has_regions(self) -> bool {
        self.rules()
            .any(|rule| matches!(rule.makes, Makes::Regions))
    }

    /// Only the rules for the whole board, which decide the grids that puzzles are made on.
    #[must_use]
    pub fn without_marks(self) -> Self {
        let laws = (0..)
            .zip(RULES)
            .filter(|(_, rule)| !matches!(rule.makes, Makes::Marks { .. }));
        let chosen = laws.fold(0, |bits, (bit, _)| bits | self.chosen & 1 << bit);
        Self {
            chosen,
            density: None,
        }
    }

    pub(crate) fn rules(self) -> impl Iterator<Item = &'static Rule> + Clone {
        let numbered = RULES.iter().enumerate();
        numbered.filter_map(move |(bit, rule)| (self.chosen >> bit & 1 == 1).then_some(*rule))
    }
}

impl FromStr for RuleSet {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self, Error> {
        let mut set = Self::default();
        for name in list.split(',').map(str::trim) {
            let letters = |name: &str| name.to_lowercase().replace(['-', '_'], "");
            match Self::names().position(|known| letters(known) == letters(name)) {
                Some(bit) => set.chosen |= 1 << bit,
                None if letters(name) == "classic" => {}
                None => refuse!(
                    "there is no rule {name:?} to make puzzles with; the rules are {}",
                    Vec::from_iter(Self::names()).join(", ")
                ),
            }
        }
        Ok(set)
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_classic() {
            true => f.pad("classic"),
            false => f.pad(&Vec::from_iter(self.rules().map(|rule| rule.name)).join(",")),
        }
    }
}

//! Which keys each split owns. `docs/spec/splits.md` defines it, and it can never change.

use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use sudoku_core::Grid;
use sudoku_sizes::Rules;
use sudoku_support::words::words;

use crate::error::{Error, Result, refuse};
use crate::split::{Splits, check_name};

/// Borders are drawn to 32 bits, which keeps their products in range.
const STEP: u64 = Grid::CLASS_HASHES >> 32;
/// A split weighs at least one part in this many, since a row costs as many draws as its split's
/// share goes into the whole.
const LEAST_SHARE: u128 = 256;

/// In the order of their keys.
pub(crate) const ROLES: [&str; 3] = ["train", "val", "test"];
const ROLE_SHARES: [u64; 3] = [90, 8, 2];
/// Small boards have so few classes and grids that 2% of them would be next to none.
const SMALL_ROLE_SHARES: [u64; 3] = [50, 25, 25];

/// Each split's share of the classes, parsed from a text such as `train=80,test=20`.
///
/// By default a split's name alone decides: one with the word `train` or `training` owns 90% of the
/// classes, one with `test` 2%, and any other the remaining 8%. At 4×4 and 6×6 that is 50%, 25% and
/// 25%. Names of one kind divide their share equally.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Borders(Splits);

/// One split, as its rows need it.
pub(crate) struct Split {
    /// Its place among all splits by name, and the number of the others.
    pub(crate) place: u64,
    pub(crate) others: u64,
    /// The class hashes, or other keys, that it owns.
    pub(crate) keys: Range<u64>,
}

impl Borders {
    /// Whether they are the default, and not set by hand.
    pub fn are_fixed(&self) -> bool {
        self.0.is_empty()
    }

    /// The keys that the fixed borders give to train, val and test.
    pub fn of_roles(rules: &Rules) -> [Range<u64>; 3] {
        [0, 1, 2].map(|role| keys_of(of_role(role, rules)))
    }

    /// The split with this name, which must be one of `splits` if there are any.
    pub(crate) fn find(&self, name: &str, splits: &Splits, rules: &Rules) -> Result<Split> {
        let listed = self.names(splits);
        if !listed.is_empty() && !listed.contains(&name) {
            let listed = listed.join(", ");
            refuse!("there is no split {name:?}; the splits are {listed}");
        }
        check_name(name)?;
        let (steps, peers, own) = if !self.are_fixed() {
            (self.by_hand(name)?, self.0.names(), name)
        } else if listed.is_empty() {
            let role = ROLES[role(name)?];
            // Alone, it would be the same split as `testset`.
            if role == "val" && words(name).iter().any(|word| word.starts_with("train")) {
                refuse!(
                    "{name} lacks the word train, and so would be a validation set; name it train"
                );
            }
            (by_role(name, &[name], rules)?, ROLES.into(), role)
        } else {
            (by_role(name, &listed, rules)?, listed, name)
        };
        Ok(Split {
            place: peers.iter().filter(|&&other| other < own).count() as u64,
            others: peers.len() as u64 - 1,
            keys: keys_of(steps),
        })
    }

    /// Those of `splits`, or else those that have a share.
    pub(crate) fn names<'a>(&'a self, splits: &'a Splits) -> Vec<&'a str> {
        if splits.is_empty() { &self.0 } else { splits }.names()
    }

    /// The largest share comes first, whatever the order given. Names only tell equal ones apart.
    fn by_hand(&self, name: &str) -> Result<Range<u64>> {
        let mut sorted = Vec::from_iter(self.0.iter());
        sorted.sort_by_key(|&(name, share)| (Reverse(share), name));
        let (names, shares): (Vec<_>, Vec<_>) = sorted.into_iter().unzip();
        match names.iter().position(|&other| other == name) {
            Some(place) => Ok(part(&shares, place)),
            None => refuse!("the borders {self} give the split {name} no share"),
        }
    }
}

fn keys_of(steps: Range<u64>) -> Range<u64> {
    steps.start * STEP..steps.end * STEP
}

fn by_role(name: &str, all: &[&str], rules: &Rules) -> Result<Range<u64>> {
    let own = role(name)?;
    let range = of_role(own, rules);
    let alphabetical = |name: &str| (name.to_lowercase(), name.to_owned());
    let (mut before, mut peers) = (0, 0);
    for other in all {
        if role(other)? == own {
            before += u64::from(alphabetical(other) < alphabetical(name));
            peers += 1;
        }
    }
    let border = |place| range.start + (range.end - range.start) * place / peers;
    Ok(border(before)..border(before + 1))
}

fn of_role(role: usize, rules: &Rules) -> Range<u64> {
    match rules.has_few_grids() {
        true => part(&SMALL_ROLE_SHARES, role),
        false => part(&ROLE_SHARES, role),
    }
}

/// An index into [`ROLES`].
fn role(name: &str) -> Result<usize> {
    let words = words(name);
    let has = |wanted: &str| words.iter().any(|word| word == wanted);
    match (has("train") || has("training"), has("test")) {
        (true, true) => refuse!("{name} names both a training set and a test set; rename it"),
        (true, false) => Ok(0),
        (false, false) => Ok(1),
        (false, true) => Ok(2),
    }
}

/// The steps that one of several shares gets, if they are laid out in this order.
fn part(shares: &[u64], place: usize) -> Range<u64> {
    let total: u128 = shares.iter().map(|&share| u128::from(share)).sum();
    let weight = |&share: &u64| total.max(u128::from(share) * LEAST_SHARE);
    let weight_before = |end: usize| shares[..end].iter().map(weight).sum::<u128>();
    let border = |end| ((weight_before(end) << 32) / weight_before(shares.len())) as u64;
    border(place)..border(place + 1)
}

impl From<Splits> for Borders {
    /// Shares in proportion to the sizes.
    fn from(splits: Splits) -> Self {
        Self(splits)
    }
}

impl FromStr for Borders {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse().map(Self)
    }
}

impl fmt::Display for Borders {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps(borders: &str, splits: &str, name: &str) -> Range<u64> {
        let borders: Borders = borders.parse().unwrap_or_default();
        let found = borders.find(name, &splits.parse().unwrap_or_default(), &Rules::default());
        let keys = found.unwrap().keys;
        keys.start / STEP..keys.end / STEP
    }

    #[test]
    fn a_role_has_one_range_whatever_else_is_asked_for() {
        for role in ROLES {
            let expected = steps("train=90,val=8,test=2", "", role);
            assert_eq!(steps("", "", role), expected);
            assert_eq!(steps("", &format!("{role}=5"), role), expected);
            assert_eq!(steps("", "test=1G,val=7,train=1", role), expected);
        }
        assert_eq!(steps("", "", "train"), 0..3_865_470_566);
        assert_eq!(steps("", "", "test"), 4_209_067_950..1 << 32);
    }

    #[test]
    fn a_word_gives_the_role() {
        for (role, names) in [
            ("train", &["TRAINING", "train2", "big-Train", "myTrain"]),
            ("test", &["hard_test", "Test1", "hardTest", "tEsT"]),
            ("val", &["validation", "dev", "contest", "pretrain"]),
        ] {
            for name in names {
                assert_eq!(steps("", "", name), steps("", "", role), "{name}");
            }
        }
        assert!(role("train_test").is_err());
        let alone = Borders::default().find("trainset", &Splits::default(), &Rules::default());
        assert!(alone.is_err());
    }

    #[test]
    fn names_of_one_role_divide_its_range_alphabetically() {
        let splits = "Hard_test=1,train=5,easy_test=1k,val=1";
        let [easy, hard] = ["easy_test", "Hard_test"].map(|name| steps("", splits, name));
        assert_eq!(easy.start..hard.end, steps("", "", "test"));
        assert_eq!(easy.end, hard.start);
        assert_eq!(easy.end, easy.start.midpoint(hard.end));
    }

    #[test]
    fn borders_by_hand_go_by_shares_and_among_equals_by_name() {
        for borders in ["train=900k,val=50k,test=50k", "test=1,val=1,train=18"] {
            let ranges = ["train", "test", "val"].map(|name| steps(borders, "", name));
            let [first, second] = [3_865_470_566, 4_080_218_931];
            assert_eq!(ranges, [0..first, first..second, second..1 << 32]);
        }
    }

    #[test]
    fn a_tiny_share_is_widened() {
        let tiny = steps("train=10M,test=10", "", "test");
        assert_eq!(tiny, 4_278_255_344..1 << 32);
        let many = Vec::from_iter((1..100).map(|name| format!("{name}=1"))).join(",");
        let range = steps(&format!("big=1e19,{many}"), "", "50");
        assert!(range.end - range.start > (1 << 32) / 356);
    }
}

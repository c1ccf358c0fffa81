//! One of several contiguous parts of a run.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

/// Part `number` of `count`, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    pub(crate) count: u64,
}

impl Shard {
    /// This shard's share of `rows`. Shares differ in size by one row at most.
    pub(crate) fn of(self, rows: Range<u64>) -> Range<u64> {
        let total = u128::from(rows.end - rows.start);
        let boundary =
            |shards: u64| rows.start + (total * u128::from(shards) / u128::from(self.count)) as u64;
        boundary(self.number - 1)..boundary(self.number)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = |text: &str| text.trim().parse::<u64>().ok();
        let (number, count) = text.split_once('/').unwrap_or_default();
        let parts = parse(number).zip(parse(count));
        let (number, count) =
            parts.ok_or("expected K/N, such as 2/8 for the second of eight shards")?;
        match count {
            0 => Err("there must be at least one shard".to_owned()),
            _ if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err(format!("the shards are 1/{count} to {count}/{count}")),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_tile_the_rows_evenly() {
        for rows in [0..0, 5..8, 10..110, 1..u64::MAX] {
            for count in 1..12 {
                let mut next = rows.start;
                for number in 1..=count {
                    let share = Shard { number, count }.of(rows.clone());
                    assert_eq!(share.start, next);
                    assert!((share.end - next).abs_diff((rows.end - rows.start) / count) <= 1);
                    next = share.end;
                }
                assert_eq!(next, rows.end);
            }
        }
    }

    #[test]
    fn impossible_shards_are_refused() {
        for text in ["5/4", "0/4", "0/0", "1/0", "3", "-1/4", "1/2/3"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}

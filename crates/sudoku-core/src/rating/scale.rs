//! Ratings, and the tiers that group them.

use core::{fmt, ops::RangeInclusive, str::FromStr};

use super::Technique;
use crate::error::{Error, refuse};

/// A rating in tenths, such as 7.2.
///
/// ```
/// use sudoku_core::rating::{Rating, Tier};
///
/// let rating: Rating = "7.2".parse()?;
/// assert_eq!((rating.tenths(), rating.tier()), (Some(72), Tier::Expert));
/// assert!(rating < Rating::BEYOND);
/// assert_eq!(Rating::BEYOND.to_string(), "beyond");
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(u16);

impl Rating {
    /// The end of a range that is open at the top. It is above every figure, and no puzzle's rating.
    pub const BEYOND: Self = Self(u16::MAX);

    /// The highest rating of any step.
    pub(crate) const HIGHEST: Self = Self(119);

    /// The rating `tenths / 10`.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths as u16)
    }

    /// Ten times the rating, unless it is [`BEYOND`](Self::BEYOND).
    pub fn tenths(self) -> Option<u8> {
        self.0.try_into().ok()
    }

    /// The tier whose range holds this rating.
    pub fn tier(self) -> Tier {
        let mut tiers = Tier::ALL.into_iter();
        let found = tiers.find(|tier| tier.ratings().contains(&self));
        found.unwrap_or(Tier::Extreme)
    }

    /// Every rating that the rules allow a puzzle with a blank cell, lowest first. Some are very rare.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let allowed = |rating: &Self| Technique::ALL.iter().any(|t| t.ratings().contains(rating));
        let figures = (0..=u8::MAX).map(Self::from_tenths);
        figures.filter(allowed)
    }

    /// A ceiling that admits just the lower ratings. For 0.0 it is 0.0.
    pub(super) const fn just_below(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    pub(super) const fn plus(self, tenths: usize) -> Self {
        Self(self.0 + tenths as u16)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tenths() {
            Some(tenths) => f.pad(&alloc::format!("{}.{}", tenths / 10, tenths % 10)),
            None => f.pad("beyond"),
        }
    }
}

impl fmt::Debug for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Rating {
    type Err = Error;

    /// Reads `7`, `7.2`, `7.20` or `beyond`.
    fn from_str(text: &str) -> Result<Self, Error> {
        if text.eq_ignore_ascii_case("beyond") {
            return Ok(Self::BEYOND);
        }
        let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
        let tenth = match fraction.as_bytes() {
            [tenth @ b'0'..=b'9', rest @ ..] if rest.iter().all(|&b| b == b'0') => {
                Some(tenth - b'0')
            }
            _ => None,
        };
        let tenths = |(whole, tenth): (u8, u8)| whole.checked_mul(10)?.checked_add(tenth);
        match whole.parse().ok().zip(tenth).and_then(tenths) {
            Some(tenths) => Ok(Self::from_tenths(tenths)),
            None => refuse!("a rating is a number from 0 to 25.5 with at most one decimal"),
        }
    }
}

/// A named range of ratings. Together the tiers cover them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tier {
    /// Up to 1.5: hidden singles are enough.
    Easy,
    /// 1.6 to 2.5: every step places a digit, so no pencil marks are needed.
    Medium,
    /// 2.6 to 4.4: pairs, triples, small fish and wings.
    Hard,
    /// 4.5 to 7.4: uniqueness, quads and single chains.
    Expert,
    /// 7.5 and above: forcing chains.
    Extreme,
}

impl Tier {
    /// Every tier, easiest first.
    pub const ALL: [Self; 5] = [
        Self::Easy,
        Self::Medium,
        Self::Hard,
        Self::Expert,
        Self::Extreme,
    ];

    /// `easy`, `medium`, `hard`, `expert` or `extreme`.
    pub const fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "extreme"][self as usize]
    }

    /// The ratings in this tier.
    pub const fn ratings(self) -> RangeInclusive<Rating> {
        match self {
            Self::Easy => Rating(0)..=Rating(15),
            Self::Medium => Rating(16)..=Rating(25),
            Self::Hard => Rating(26)..=Rating(44),
            Self::Expert => Rating(45)..=Rating(74),
            Self::Extreme => Rating(75)..=Rating::BEYOND,
        }
    }
}

crate::names::names!(Tier);

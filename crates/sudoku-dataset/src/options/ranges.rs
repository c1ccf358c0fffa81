//! Ranges of clues and of ratings, as people write them.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use sudoku_core::rating::{Rating, Tier};
use sudoku_sizes::Size;

pub(super) fn range_text<T: ToString>(range: &RangeInclusive<T>) -> String {
    let mut ends = vec![range.start().to_string(), range.end().to_string()];
    ends.dedup();
    ends.join("..")
}

/// A tier's ratings as one would type them. Stored ranges name their open end, and these don't.
pub(super) fn tier_text(tier: Tier) -> String {
    range_text(&tier.ratings()).replace(&Rating::BEYOND.to_string(), "")
}

pub(super) fn clues_at(size: Size, text: &str) -> Result<RangeInclusive<u8>, String> {
    const OPEN: usize = usize::MAX;
    let expected = "a count such as 30, or a range such as 22..35";
    let (first, last) = parse_range(text, None, OPEN, expected)?.into_inner();
    // A count too large for a byte is still a count, which the library refuses as such.
    let narrow = |count: usize| u8::try_from(count).unwrap_or(u8::MAX);
    let last = match last {
        OPEN => first.max(narrow(size.cells()).into()),
        last => last,
    };
    match size.cells().min(last) <= u8::MAX.into() {
        true => Ok(narrow(first)..=narrow(last)),
        false => Err(format!("a {size} puzzle can have 255 clues at most")),
    }
}

pub(super) fn parse_rating_list(text: &str) -> Result<Vec<RangeInclusive<Rating>>, String> {
    let mut ends = text.split([',', '-']).flat_map(|item| item.split(".."));
    if text.contains(',') && ends.any(|end| end.trim().parse::<u8>().is_ok()) {
        return Err(
            "7,5 may be one rating or two, so write each with a point: 7.5 or 7.0,5.0".to_owned(),
        );
    }
    text.split(',').map(parse_ratings).collect()
}

fn parse_ratings(text: &str) -> Result<RangeInclusive<Rating>, String> {
    let expected = "a rating with at most one decimal such as 4.2, or a range such as 7.0..8.5";
    parse_range(text, Some(Rating::from_tenths(0)), Rating::BEYOND, expected)
}

/// Reads `A`, `A..B`, `A..=B` or `A-B`. An end left out after or before `..` is `most` or `least`.
fn parse_range<T: Copy + Ord + FromStr + Display>(
    text: &str,
    least: Option<T>,
    most: T,
    expected: &str,
) -> Result<RangeInclusive<T>, String> {
    let end = |text: &str, open: Option<T>| match text.trim() {
        "" => open,
        text => text.parse().ok(),
    };
    let ends = match text.split_once("..=").or(text.split_once("..")) {
        Some((first, last)) => end(first, least).zip(end(last, Some(most))),
        None => {
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            end(first, None).zip(end(last, None))
        }
    };
    match ends {
        Some((first, last)) if first <= last => Ok(first..=last),
        Some((first, last)) => Err(format!("the lower end comes first: {last}..{first}")),
        None => Err(format!("expected {expected}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_help_shows_each_tier_as_it_can_be_typed() {
        assert_eq!(tier_text(Tier::Extreme), "7.5..");
        for tier in Tier::ALL {
            assert_eq!(parse_ratings(&tier_text(tier)), Ok(tier.ratings()));
        }
    }

    #[test]
    fn ranges_are_read_as_people_write_them() {
        for text in ["22..35", "22..=35", "22-35", " 22 .. 35 "] {
            assert_eq!(clues_at(Size::Nine, text), Ok(22..=35), "{text}");
        }
        assert_eq!(clues_at(Size::Nine, "30"), Ok(30..=30));
        let at = |size, text| clues_at(size, text).ok();
        assert_eq!(at(Size::Nine, "70.."), Some(70..=81));
        assert_eq!(at(Size::Four, "4.."), Some(4..=16));
        assert_eq!(at(Size::Sixteen, "120.."), Some(120..=255));
        assert_eq!(at(Size::Sixteen, "300"), None);
        for text in [
            "", "..30", "-30", "30-", "35..22", "22...35", "2.5", "1..2..3",
        ] {
            assert!(clues_at(Size::Nine, text).is_err(), "{text}");
        }
        for (text, normal) in [
            ("7", "7.0"),
            ("7-8.50", "7.0..8.5"),
            ("8..", "8.0..beyond"),
            ("..2.5", "0.0..2.5"),
        ] {
            assert_eq!(range_text(&parse_ratings(text).unwrap()), normal);
            assert_eq!(parse_ratings(normal), parse_ratings(text));
        }
        assert_eq!(parse_rating_list("7.0,..2.5").map(|list| list.len()), Ok(2));
        for text in [
            "7.25", "7...8", "hard", "8..7", "-1", "7,5", "7,0..8,5", "7.0,",
        ] {
            assert!(parse_rating_list(text).is_err(), "{text}");
        }
    }
}

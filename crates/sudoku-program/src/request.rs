//! The options that say what kind of puzzle is wanted, in both programs.

use std::ops::RangeInclusive;

use anyhow::ensure;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use sudoku_core::rating::{Rating, Technique, Tier};
use sudoku_core::{Request, Symmetry};
use sudoku_sizes::Size;
use sudoku_support::count;

use crate::args::choice_parser;

/// Under this name, clap takes the whole list for one value.
type RatingList = Vec<RangeInclusive<Rating>>;

/// The end of a range of clues such as `70..`, which depends on the size.
const LAST_CELL: u16 = u16::MAX;

/// The clues, symmetry and difficulty of puzzles.
#[derive(Args, Clone, Debug)]
#[command(about = None, long_about = None)]
pub struct RequestArgs {
    /// Exact number of clues; or a range such as 22..35 or a list such as 25,30,35, whose counts
    /// rows take in turn [default: minimal puzzles, which can spare no clue]
    #[arg(long, value_name = "N|A..B,…", value_parser = parse_clues, value_delimiter = ',', allow_negative_numbers = true)]
    clues: Vec<RangeInclusive<u16>>,

    /// A tier, which is a named range of ratings; or a list such as easy,hard, which rows take in turn
    #[arg(long, value_name = "TIER,…", value_parser = tier_parser(), value_delimiter = ',', ignore_case = true, conflicts_with = "rating")]
    difficulty: Vec<Tier>,

    /// Symmetry of the pattern of clues
    #[arg(long, default_value_t = Symmetry::None, value_parser = choice_parser(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,

    /// Rating on Sudoku Explainer's scale: 4.2, a range such as 7.0..8.5, 8.0.. or ..2.5, or a list
    /// of those, which rows take in turn
    #[arg(long, value_name = "R|A..B,…", value_parser = parse_rating_list, allow_negative_numbers = true)]
    rating: Option<RatingList>,

    /// The hardest technique that a puzzle needs, such as x-wing or naked-pair, or a list of those
    #[arg(long, value_name = "NAME,…", value_parser = choice_parser(Technique::ALL, Technique::name), value_delimiter = ',')]
    #[arg(ignore_case = true, hide_possible_values = true, conflicts_with_all = ["rating", "difficulty"])]
    technique: Vec<Technique>,

    /// Depth of trial and error: 0 if singles must be enough, 1 if they must not be, 2 for the
    /// hardest puzzles [default: any]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    depth: Option<u8>,

    /// Rows in a family, which is the relatives that one search gives for --depth 2 or a rating
    /// above 9.0. With 1, rows are independent and far slower
    #[arg(long, value_name = "N", default_value_t = Request::new().family_rows(), value_parser = parse_per_family, allow_negative_numbers = true)]
    per_family: u32,
}

impl RequestArgs {
    /// The options as the library takes them, for boards of this size.
    pub fn request(&self, size: Size) -> anyhow::Result<Request> {
        let clues = self.clues.iter().map(|counts| clues_at(size, counts));
        let request = Request::new()
            .symmetry(self.symmetry)
            .per_family(self.per_family)
            .clues_in_turn(clues.collect::<anyhow::Result<Vec<_>>>()?);
        let request = self.depth.into_iter().fold(request, Request::depth);
        let tiers = self.difficulty.iter().map(|tier| tier.ratings());
        Ok(match self.technique.is_empty() {
            true => request.ratings_in_turn(self.rating.iter().flatten().cloned().chain(tiers)),
            false => request.techniques_in_turn(self.technique.clone()),
        })
    }
}

/// The options that make this request, each in one spelling, and without a value at its default.
pub fn options(request: &Request) -> [(&'static str, Option<String>); 6] {
    fn list<T: Clone>(items: &[T], text: impl Fn(T) -> String) -> Option<String> {
        (!items.is_empty()).then(|| Vec::from_iter(items.iter().cloned().map(text)).join(","))
    }
    let symmetry = Some(request.clue_symmetry()).filter(|&symmetry| symmetry != Symmetry::None);
    let per_family = Some(request.family_rows())
        .filter(|&rows| request.needs_search() && rows != Request::new().family_rows());
    [
        ("--clues", list(request.clue_ranges(), range_text)),
        ("--symmetry", symmetry.map(|symmetry| symmetry.to_string())),
        ("--rating", list(request.rating_ranges(), range_text)),
        (
            "--technique",
            list(request.hardest_techniques(), |each| each.to_string()),
        ),
        (
            "--depth",
            request.wanted_depth().map(|depth| depth.to_string()),
        ),
        ("--per-family", per_family.map(|rows| rows.to_string())),
    ]
}

/// The options that have a value, as an argument list.
pub fn words(options: impl IntoIterator<Item = (&'static str, Option<String>)>) -> Vec<String> {
    let given = |(name, value): (&str, _)| Some([name.to_owned(), value?]);
    options.into_iter().filter_map(given).flatten().collect()
}

fn range_text<T: ToString>(range: RangeInclusive<T>) -> String {
    let mut ends = vec![range.start().to_string(), range.end().to_string()];
    ends.dedup();
    ends.join("..")
}

fn tier_parser() -> impl TypedValueParser<Value = Tier> {
    let described = |tier: Tier| PossibleValue::new(tier.name()).help(range_text(tier.ratings()));
    PossibleValuesParser::new(Tier::ALL.map(described)).try_map(|name| name.parse::<Tier>())
}

fn clues_at(size: Size, counts: &RangeInclusive<u16>) -> anyhow::Result<RangeInclusive<u8>> {
    // A count too large for a byte is still a count, which the library refuses as such.
    let narrow = |count: usize| u8::try_from(count).unwrap_or(u8::MAX);
    let first = usize::from(*counts.start());
    let last = match *counts.end() {
        LAST_CELL => first.max(narrow(size.cells()).into()),
        last => last.into(),
    };
    ensure!(
        size < Size::Sixteen || last <= u8::MAX.into(),
        "a {size} puzzle can have {} clues at most",
        u8::MAX
    );
    Ok(narrow(first)..=narrow(last))
}

fn parse_clues(text: &str) -> Result<RangeInclusive<u16>, String> {
    let count = |text: &str| Some(text.parse::<u64>().ok()?.min((LAST_CELL - 1).into()) as u16);
    parse_range(
        text,
        count,
        None,
        LAST_CELL,
        "a count such as 30, or a range such as 22..35",
    )
}

fn parse_per_family(text: &str) -> Result<u32, String> {
    // Likewise, the library refuses a count that is too large.
    let rows = count::parse(text).map_err(|error| error.to_string())?;
    Ok(rows.try_into().unwrap_or(u32::MAX))
}

fn parse_rating_list(text: &str) -> Result<RatingList, String> {
    let mut ends = text.split([',', '-']).flat_map(|item| item.split(".."));
    if text.contains(',') && ends.any(|end| end.trim().parse::<u8>().is_ok()) {
        return Err(
            "7,5 may be one rating or two, so write each with a point: 7.5 or 7.0,5.0".to_owned(),
        );
    }
    text.split(',').map(parse_ratings).collect()
}

fn parse_ratings(text: &str) -> Result<RangeInclusive<Rating>, String> {
    parse_range(
        text,
        |text| text.parse().ok(),
        Some(Rating::from_tenths(0)),
        Rating::BEYOND,
        "a rating with at most one decimal such as 4.2, or a range such as 7.0..8.5",
    )
}

/// Reads `A`, `A..B`, `A..=B` or `A-B`. An end left out after or before `..` is `most` or `least`.
fn parse_range<T: Copy + Ord + ToString>(
    text: &str,
    parse: impl Fn(&str) -> Option<T>,
    least: Option<T>,
    most: T,
    expected: &str,
) -> Result<RangeInclusive<T>, String> {
    let end = |text: &str, open: Option<T>| match text.trim() {
        "" => open,
        text => parse(text),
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
        Some((first, last)) => Err(format!(
            "the lower end comes first: {}",
            range_text(last..=first)
        )),
        None => Err(format!("expected {expected}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_read_as_people_write_them() {
        for text in ["22..35", "22..=35", "22-35", " 22 .. 35 "] {
            assert_eq!(parse_clues(text), Ok(22..=35), "{text}");
        }
        assert_eq!(parse_clues("30"), Ok(30..=30));
        let at = |size, text| clues_at(size, &parse_clues(text).unwrap()).ok();
        assert_eq!(at(Size::Nine, "70.."), Some(70..=81));
        assert_eq!(at(Size::Four, "4.."), Some(4..=16));
        assert_eq!(at(Size::Sixteen, "120.."), Some(120..=255));
        assert_eq!(at(Size::Sixteen, "300"), None);
        for text in [
            "", "..30", "-30", "30-", "35..22", "22...35", "2.5", "1..2..3",
        ] {
            assert!(parse_clues(text).is_err(), "{text}");
        }
        for (text, normal) in [
            ("7", "7.0"),
            ("7-8.50", "7.0..8.5"),
            ("8..", "8.0..beyond"),
            ("..2.5", "0.0..2.5"),
        ] {
            assert_eq!(parse_ratings(text).map(range_text).as_deref(), Ok(normal));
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

//! Ratings, tiers and techniques as values and as text.

use crate::refusal;
use sudoku_core::rating::{Rating, Technique, Tier};

#[test]
fn ratings_are_read_as_people_write_them() {
    for (text, tenths) in [
        ("7", 70),
        ("7.2", 72),
        ("7.20", 72),
        ("0", 0),
        ("10.5", 105),
    ] {
        assert_eq!(text.parse(), Ok(Rating::from_tenths(tenths)));
    }
    for text in [
        "", ".", "7.", "7.25", "7,2", "-1", "25.6", "1e1", "7.2.1", "hard",
    ] {
        assert!(refusal(text.parse::<Rating>()).contains("one decimal"));
    }
    for rating in Rating::all() {
        assert_eq!(rating.to_string().parse(), Ok(rating));
    }
    assert_eq!(format!("{:>5}", Rating::from_tenths(72)), "  7.2");
}

#[test]
fn each_rating_is_in_one_tier() {
    for rating in (0..=u8::MAX)
        .map(Rating::from_tenths)
        .chain([Rating::BEYOND])
    {
        let tiers = Tier::ALL
            .into_iter()
            .filter(|tier| tier.ratings().contains(&rating));
        assert!(tiers.eq([rating.tier()]));
    }
}

#[test]
fn names_are_read_back() {
    for tier in Tier::ALL {
        assert_eq!(tier.name().parse(), Ok(tier));
    }
    for &technique in Technique::ALL {
        assert_eq!(technique.name().parse(), Ok(technique));
    }
    assert!(refusal("tough".parse::<Tier>()).ends_with("easy, medium, hard, expert, extreme"));
    assert!(refusal("guess".parse::<Technique>()).contains("x-wing"));
}

#[test]
fn the_scale_has_gaps() {
    let allowed = |text: &str| Rating::all().any(|rating| text.parse() == Ok(rating));
    assert_eq!(
        ["3.0", "3.1", "6.2", "6.3", "11.9", "beyond"].map(allowed),
        [true, false, true, false, true, false]
    );
}

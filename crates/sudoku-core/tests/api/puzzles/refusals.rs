use std::ops::RangeInclusive;

use sudoku_core::rating::{Rating, Technique, Tier};
use sudoku_core::{Method, PuzzleStream, Request, Stream, Symmetry};

use super::grids;

#[track_caller]
fn refusal(grids: Stream, request: &Request) -> String {
    crate::refusal(PuzzleStream::new(grids, request))
}

/// The ratings that a refusal names.
fn offered(message: &str) -> Vec<Rating> {
    let figures = message.split([' ', ';']).filter(|word| word.contains('.'));
    figures.map(|word| word.parse().unwrap()).collect()
}

fn tenths(range: RangeInclusive<u8>) -> RangeInclusive<Rating> {
    Rating::from_tenths(*range.start())..=Rating::from_tenths(*range.end())
}

#[test]
fn a_refusal_says_why_and_what_can_be_had() {
    let clues = |counts| Request::new().clues(counts);
    let cases = [
        (clues(16..=30), "fewer than 17 clues has a unique solution"),
        (clues(0..=0), "the fewest that can be had are 17"),
        (clues(30..=82), "81 clues are the most"),
        (clues(RangeInclusive::new(31, 30)), "lower end"),
        (
            clues(20..=30).symmetry(Symmetry::Mirror),
            "with mirror symmetry; the fewest that can be had are 21",
        ),
        (clues(30..=31).symmetry(Symmetry::Dihedral), "are 29 and 32"),
        (
            clues(79..=79).symmetry(Symmetry::QuarterTurn),
            "are 77 and 80",
        ),
        (
            clues(22..=23).symmetry(Symmetry::QuarterTurn),
            "can be had are 24",
        ),
        (
            Request::new().rating(tenths(63..=64)),
            "on the scale are 6.2 and 6.5",
        ),
        (Request::new().rating(tenths(1..=9)), "on the scale is 1.0"),
        (
            Request::new()
                .rating(tenths(95..=110))
                .symmetry(Symmetry::Mirror),
            "minimal puzzles; the nearest that can be had is 9.0; higher ones take a search",
        ),
    ];
    for (request, cause) in cases {
        let message = refusal(grids(), &request);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn what_a_trial_offers_instead_is_accepted() {
    let crowded = Request::new().clues(70..=70);
    let refused = refusal(grids(), &crowded.clone().rating(Tier::Extreme.ratings()));
    assert!(refused.contains("with 70 clues"), "{refused}");
    let [below] = offered(&refused)[..] else {
        panic!("{refused:?}");
    };
    let stream = PuzzleStream::new(grids(), &crowded.rating(below..=below)).unwrap();
    assert_eq!(
        stream.get(900_000).unwrap().puzzle.rate().unwrap().rating,
        below
    );
}

#[test]
#[ignore = "takes half a minute"]
fn no_rating_within_reach_is_nearer_than_those_offered() {
    let rated = |rating| Request::new().clues(20..=20).rating(rating..=rating);
    let asked = Rating::from_tenths(32);
    let refused = refusal(grids(), &rated(asked));
    let [below, above] = offered(&refused)[..] else {
        panic!("{refused:?}");
    };
    for rating in
        Rating::all().filter(|&rating| (below..=above).contains(&rating) && rating != asked)
    {
        let is_accepted = PuzzleStream::new(grids(), &rated(rating)).is_ok();
        assert_eq!(is_accepted, [below, above].contains(&rating), "{rating}");
    }
}

#[test]
fn a_rare_technique_is_refused_with_the_nearest_that_is_not() {
    let request = Request::new()
        .clues(80..=80)
        .techniques_in_turn([Technique::XWing]);
    assert_eq!(
        refusal(grids(), &request),
        "x-wing as the hardest technique is out of practical reach with 80 clues; \
         the nearest that can be had is last-cell"
    );
}

#[test]
fn a_range_is_refused_at_its_first_count_out_of_reach() {
    let request = Request::new().clues(79..=81).rating(tenths(10..=10));
    let message = refusal(grids(), &request);
    assert!(
        message.contains("with 81 clues") && message.ends_with("ask for 79 to 80 clues"),
        "{message}"
    );
}

#[test]
fn shuffled_grids_are_asked_only_for_what_each_of_them_has() {
    let shuffled = Stream::new(Method::Shuffle, 1);
    let symmetric = Request::new().symmetry(Symmetry::Dihedral);
    let easy = Tier::Easy.ratings();
    for request in [
        Request::new().clues(19..=19),
        symmetric.clone().clues(28..=40),
        symmetric.clone().rating(easy.clone()),
    ] {
        assert!(refusal(shuffled, &request).contains("a single grid"));
    }
    for request in [symmetric.clues(40..=40), Request::new().rating(easy)] {
        let row = PuzzleStream::new(shuffled, &request)
            .unwrap()
            .get(3)
            .unwrap();
        assert_eq!(Ok(row.solution), shuffled.get(3));
    }
}

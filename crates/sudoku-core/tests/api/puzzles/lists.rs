use std::collections::BTreeMap;

use sudoku_core::rating::{Technique, Tier};
use sudoku_core::{Carved, PuzzleStream, Request};

use super::grids;

fn rows(request: &Request, count: u64) -> Vec<Carved> {
    let stream = PuzzleStream::new(grids(), request).unwrap();
    stream.get_many(0..count).unwrap()
}

#[test]
fn each_row_of_a_list_is_the_row_of_its_own_entry() {
    let listed = rows(&Request::new().clues_in_turn([35..=35, 25..=26]), 9);
    for (place, clues) in [35, 25, 26].into_iter().enumerate() {
        let alone = rows(&Request::new().clues(clues..=clues), 9);
        assert!((place..9).step_by(3).all(|row| listed[row] == alone[row]));
    }
}

#[test]
fn every_pair_of_two_lists_is_equally_frequent() {
    let tiers = [Tier::Easy, Tier::Medium];
    for (counts, first_tiers) in [(26..=28, [0, 1, 0, 1]), (26..=27, [0, 1, 1, 0])] {
        let pairs = 2 * counts.len();
        let request = Request::new().ratings_in_turn(tiers.map(Tier::ratings));
        let rows = rows(&request.clues(counts), 2 * pairs as u64);
        let tier = |row: &Carved| row.puzzle.rate().unwrap().rating.tier();
        assert!(
            rows[..4]
                .iter()
                .map(tier)
                .eq(first_tiers.map(|nth| tiers[nth]))
        );
        let mut seen = BTreeMap::new();
        for row in &rows {
            *seen
                .entry((row.puzzle.clue_count(), tier(row)))
                .or_insert(0) += 1;
        }
        assert_eq!(Vec::from_iter(seen.into_values()), vec![2; pairs]);
    }
}

#[test]
fn rows_have_the_hardest_technique_asked_for() {
    // The first two have ratings in common.
    let wanted = [Technique::XChain, Technique::XyChain, Technique::XWing];
    let rows = rows(&Request::new().techniques_in_turn(wanted), 6);
    let hardest = rows
        .iter()
        .map(|row| row.puzzle.rate().unwrap().technique.unwrap());
    assert!(hardest.eq(wanted.repeat(2)));
}

#[test]
fn a_row_that_is_not_admitted_moves_on_alone() {
    let stream = PuzzleStream::new(grids(), &Request::new()).unwrap();
    let plain = stream.get_many(0..6).unwrap();
    let found = stream
        .get_where([5, 2, 0], |grid| *grid != plain[2].solution)
        .unwrap();
    assert_eq!((found[0], found[2]), (plain[5], plain[0]));
    assert_eq!(Ok(found[1].solution), grids().candidate(2, 1));
}

//! Released rows. A failure here means that users' seeds have changed meaning: mend the code, never
//! these values.

use sudoku_core::rating::Tier;
use sudoku_core::{Carved, Request, Symmetry};

use super::{assert_sound, make};
use crate::pinned::checksum;

pub fn sum(rows: &[Carved]) -> u64 {
    checksum(rows.iter().flat_map(|row| row.puzzle.to_ascii(b'.')))
}

#[test]
fn minimal_puzzles() {
    let rows = make(&Request::new(), 0..1000);
    assert_eq!(
        (rows[0].puzzle.to_string().as_str(), sum(&rows)),
        (
            "...9.17....9.2.......38..648...46...6.....5..59.......16..............2...2..934.",
            0xc7d3f86278f63236
        )
    );
}

#[test]
fn every_symmetry_and_count() {
    let sums = Symmetry::ALL.iter().map(|&symmetry| {
        let minimal = Request::new().symmetry(symmetry);
        sum(&[make(&minimal, 0..50), make(&minimal.clues(23..=81), 0..59)].concat())
    });
    assert_eq!(
        sums.collect::<Vec<_>>(),
        [
            0xfbcc58b3734f95ff,
            0x981e003e0b4196f4,
            0x8abf9c376ad1bb97,
            0xc17649b43d88854e,
            0xd49d4c141f74ef34,
            0xa84627267081931f
        ]
    );
}

#[test]
fn the_fewest_clues_of_each_symmetry() {
    let fewest = Symmetry::ALL.iter().zip([19, 21, 24, 21, 21, 24]);
    let sums = fewest.map(|(&symmetry, clues)| {
        let rows = make(
            &Request::new().symmetry(symmetry).clues(clues..=clues),
            0..1,
        );
        assert_sound(&rows, symmetry);
        assert_eq!(rows[0].puzzle.clue_count(), usize::from(clues));
        sum(&rows)
    });
    assert_eq!(
        sums.collect::<Vec<_>>(),
        [
            0x4fd664f932254b4f,
            0xd71b225e33135144,
            0xd60dcfbfb0ee4336,
            0x43b19a9890f45582,
            0xa8ee3f6f6d534d7b,
            0x1134e2020e92d30a
        ]
    );
}

#[test]
fn every_tier() {
    let sums = Tier::ALL.map(|tier| sum(&make(&Request::new().rating(tier.ratings()), 0..8)));
    assert_eq!(
        sums,
        [
            0x4fb8014e1e717e6d,
            0x5e7561cb744f977c,
            0xc1b143b791d3a296,
            0x62655e91df7e3196,
            0xeca9cb0c34c4dc63
        ]
    );
}

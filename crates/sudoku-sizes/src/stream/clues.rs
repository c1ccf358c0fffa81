//! The numbers of clues that can be asked for.

use alloc::{format, string::String, vec, vec::Vec};

use sudoku_core::{Request, Symmetry};

use crate::Size;
use crate::error::{Error, refuse};

/// The counts that rows take in turn, with 0 for minimal. The symmetry gives multiples of `step`.
pub(super) fn targets(size: Size, request: &Request, step: u16) -> Result<Vec<u16>, Error> {
    let symmetry = request.clue_symmetry();
    let (cells, fewest) = (size.cells() as u16, fewest(size, symmetry));
    let mut targets = vec![];
    for counts in request.clue_ranges() {
        let (first, last) = (u16::from(*counts.start()), u16::from(*counts.end()));
        let lowest = first.next_multiple_of(step);
        if first.max(last) > cells {
            refuse!("a {size} board has only {cells} cells for clues");
        } else if first > last {
            refuse!("the range of clues is empty");
        } else if lowest < fewest {
            let pattern = match symmetry {
                Symmetry::None => String::new(),
                _ => format!(" and {symmetry} symmetry"),
            };
            let verdict = match (size.side(), lowest) {
                (4, _) | (6, ..8) => "never have one solution",
                _ => "are out of reach",
            };
            refuse!(
                "{size} puzzles with {first} clues{pattern} {verdict}; ask for {fewest} or more"
            );
        } else if lowest > last {
            let below = lowest - step;
            refuse!(
                "with {symmetry} symmetry, a {size} puzzle has a multiple of {step} clues, such as {below} or {lowest}"
            );
        }
        targets.extend((lowest..=last).step_by(step.into()));
    }
    Ok(if targets.is_empty() { vec![0] } else { targets })
}

/// The lowest count from which carving finds puzzles in practical time.
fn fewest(size: Size, symmetry: Symmetry) -> u16 {
    let [six, twelve, sixteen] = match symmetry {
        Symmetry::None => [8, 44, 92],
        Symmetry::Diagonal => [9, 48, 98],
        Symmetry::HalfTurn | Symmetry::Mirror => [10, 48, 98],
        Symmetry::QuarterTurn => [12, 52, 104],
        _ => [12, 56, 108],
    };
    match size.side() {
        4 => 4,
        6 => six,
        12 => twelve,
        _ => sixteen,
    }
}

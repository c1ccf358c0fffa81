//! The logical solver.

mod nested;
mod replay;
mod scale;

use std::collections::BTreeSet;

use sudoku_core::rating::{Candidate, Difficulty, Rating, Step, Technique, Tier};
use sudoku_core::{Cell, Digit, Error, Grid, Puzzle, Transform};

use crate::boards::Boards;
use replay::Replay;

/// Puzzles picked to cover the techniques, each with its rating and technique. Most are seeded.
/// The first four have an automorphism, so that several transforms lead to their canonical form.
/// The last three come from one by Arto Inkala, with clues exchanged or added.
pub fn samples() -> impl Iterator<Item = (Puzzle, &'static str)> {
    let lines = include_str!("samples.txt").lines();
    lines.map(|line| (line[..81].parse().unwrap(), &line[82..]))
}

fn seeded(seed: u64, count: usize) -> impl Iterator<Item = Puzzle> {
    let mut boards = Boards::new(seed);
    (0..count).map(move |_| boards.minimal().0)
}

fn samples_and_seeded(seed: u64, count: usize) -> impl Iterator<Item = Puzzle> {
    samples()
        .map(|(puzzle, _)| puzzle)
        .chain(seeded(seed, count))
}

fn describe(difficulty: Difficulty) -> String {
    format!(
        "{} {}",
        difficulty.rating,
        difficulty.technique.map_or("-", Technique::name)
    )
}

#[test]
fn samples_keep_their_ratings() {
    for (puzzle, expected) in samples() {
        assert_eq!(describe(puzzle.rate().unwrap()), expected, "{puzzle}");
    }
}

/// Datasets store these, so the checksum may never change.
#[test]
fn ratings_and_traces_are_pinned() {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for puzzle in samples_and_seeded(1, 1000) {
        let trace = puzzle.trace().unwrap();
        // What is pinned ends where nested chains begin. `nested` pins those.
        let placements = (trace.placements.iter())
            .take_while(|p| p.technique < Technique::NestedChains)
            .map(|p| format!("{}{}{}", p.cell, p.digit, p.technique));
        let difficulty = match trace.difficulty.technique < Some(Technique::NestedChains) {
            true => describe(trace.difficulty),
            false => "beyond -".to_owned(),
        };
        for byte in placements.chain([difficulty]).flat_map(String::into_bytes) {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }
    assert_eq!(hash, 0x202d_f9de_41bd_4b4b);
}

#[test]
fn every_step_is_sound_and_its_chains_can_be_followed() {
    let mut used = BTreeSet::new();
    for puzzle in samples_and_seeded(2, 100) {
        let mut replay = Replay::new(&puzzle);
        for step in puzzle.steps().unwrap() {
            replay.take(&step);
            used.insert(step.technique());
        }
        assert!(replay.is_solved(), "{puzzle}");
    }
    // Wherever direct claiming applies, an easier step does too. `nested` tries the harder ones.
    let unused: Vec<_> = Technique::ALL
        .iter()
        .take_while(|&&t| t <= Technique::NestedChains)
        .filter(|t| !used.contains(t))
        .collect();
    assert_eq!(unused, [&Technique::DirectClaiming]);
}

#[test]
fn no_step_contradicts_the_solution_in_many_puzzles() {
    for puzzle in seeded(3, 1500) {
        let solution = puzzle.solve().unique().unwrap();
        let trace = puzzle.trace().unwrap();
        assert_eq!(trace.placements.len(), 81 - puzzle.clue_count(), "{puzzle}");
        assert!(
            trace
                .placements
                .iter()
                .all(|p| solution.get(p.cell) == p.digit),
            "{puzzle}"
        );
    }
}

#[test]
fn chains_are_as_short_as_a_plain_search_finds() {
    let mut checked = [0, 0];
    for (puzzle, _) in samples().step_by(3) {
        let (mut replay, mut last) = (Replay::new(&puzzle), None);
        // Only the first step of a round was found on the board as it now stands.
        for step in puzzle.steps().unwrap() {
            let is_first = last.replace(step.technique()) != Some(step.technique());
            if is_first && step.technique() == Technique::XyChain {
                let claims = step.chains()[0].claims().len();
                assert_eq!(
                    replay.shortest_chain(step.removals()[0]),
                    Some(claims),
                    "{step}"
                );
                checked[0] += 1;
            } else if is_first && step.technique() == Technique::MultipleChains && checked[1] < 3 {
                assert!(
                    replay
                        .candidates()
                        .all(|c| replay.shortest_chain(c).is_none()),
                    "{step}"
                );
                checked[1] += 1;
            }
            replay.take(&step);
        }
    }
    assert!(checked[0] > 10 && checked[1] > 0, "{checked:?}");
}

#[test]
fn equivalent_puzzles_are_equally_difficult() {
    for (index, puzzle) in (0..).zip(samples_and_seeded(4, 500)) {
        let difficulty = puzzle.rate();
        for seed in 0..2 {
            let disguised = Transform::from_seed(seed, index).apply(&puzzle);
            assert_eq!(disguised.rate(), difficulty, "{puzzle} and {disguised}");
        }
    }
}

#[test]
fn steps_trace_and_rating_tell_one_story() {
    for puzzle in samples_and_seeded(5, 50) {
        let (trace, mut steps) = (puzzle.trace().unwrap(), puzzle.steps().unwrap());
        assert_eq!(steps.difficulty(), None);
        let grade = |step: &Step| (step.rating(), step.technique());
        let (mut placements, mut hardest, mut since) = (Vec::new(), None, None);
        for step in &mut steps {
            hardest = hardest.max(Some(grade(&step)));
            since = since.max(Some(grade(&step)));
            if let Some(Candidate { cell, digit }) = step.placement() {
                placements.push((cell, digit, since.take().unwrap().1));
            }
        }
        let traced = trace
            .placements
            .iter()
            .map(|p| (p.cell, p.digit, p.technique));
        assert!(traced.eq(placements), "{puzzle}");
        assert_eq!(steps.difficulty(), Some(trace.difficulty));
        assert_eq!(puzzle.rate(), Ok(trace.difficulty));
        if let Some(technique) = trace.difficulty.technique {
            assert_eq!(hardest, Some((trace.difficulty.rating, technique)));
        }
    }
}

#[test]
fn a_range_admits_exactly_the_ratings_in_it() {
    for (puzzle, _) in samples() {
        let difficulty = puzzle.rate().unwrap();
        let rating = difficulty.rating;
        assert_eq!(
            puzzle.rate_within(rating..=rating),
            Some(difficulty),
            "{puzzle}"
        );
        let below = Rating::from_tenths(rating.tenths().unwrap() - 1);
        assert_eq!(
            puzzle.rate_within(Rating::from_tenths(0)..=below),
            None,
            "{puzzle}"
        );
    }
    for puzzle in seeded(6, 50) {
        let tiers = Tier::ALL
            .into_iter()
            .filter(|tier| puzzle.rate_within(tier.ratings()).is_some());
        assert!(tiers.eq([puzzle.rate().unwrap().rating.tier()]));
    }
}

#[test]
fn hints_alone_solve_a_puzzle() {
    for mut puzzle in seeded(7, 12) {
        let (mut replay, mut ruled_out) = (Replay::new(&puzzle), Vec::new());
        assert_eq!(puzzle.hint(&[]).unwrap(), puzzle.steps().unwrap().next());
        while let Some(step) = puzzle.hint(&ruled_out).unwrap() {
            replay.take(&step);
            ruled_out.extend(step.removals());
            if let Some(Candidate { cell, digit }) = step.placement() {
                puzzle.set(cell, Some(digit));
            }
        }
        assert!(replay.is_solved());
    }
}

#[test]
fn hints_are_sound_whatever_a_player_has_ruled_out() {
    let mut boards = Boards::new(8);
    for puzzle in samples_and_seeded(8, 100) {
        let solution = puzzle.solve().unique().unwrap();
        let is_true = |c: &Candidate| solution.get(c.cell) == c.digit;
        let all =
            Cell::all().flat_map(|cell| Digit::all().map(move |digit| Candidate { cell, digit }));
        let ruled_out: Vec<_> = all
            .filter(|c| !is_true(c) && boards.below(12) == 0)
            .collect();
        if let Some(step) = puzzle.hint(&ruled_out).unwrap() {
            assert!(step.placement().iter().all(is_true) && !step.removals().iter().any(is_true));
        }
        let cell = Cell::all()
            .find(|&cell| puzzle.get(cell).is_none())
            .unwrap();
        let needed = Candidate {
            cell,
            digit: solution.get(cell),
        };
        assert_eq!(puzzle.hint(&[needed]), Err(Error::WronglyRuledOut(needed)));
    }
}

#[test]
fn a_puzzle_needs_exactly_one_solution() {
    let mut boards = Boards::new(9);
    let mut cases = vec![(Puzzle::EMPTY, Error::SeveralSolutions)];
    for _ in 0..100 {
        let clashing = boards.contradictory();
        cases.push((clashing, Error::Clash(clashing.clash().unwrap())));
        cases.push((boards.unsolvable(), Error::NoSolution));
        let mut loose = boards.minimal().0;
        loose.set(
            Cell::all().find(|&cell| loose.get(cell).is_some()).unwrap(),
            None,
        );
        cases.push((loose, Error::SeveralSolutions));
    }
    for (puzzle, error) in cases {
        assert_eq!(puzzle.rate(), Err(error.clone()), "{puzzle}");
        assert_eq!(puzzle.trace(), Err(error.clone()), "{puzzle}");
        assert_eq!(puzzle.hint(&[]), Err(error), "{puzzle}");
        assert!(
            Tier::ALL
                .iter()
                .all(|tier| puzzle.rate_within(tier.ratings()).is_none())
        );
    }
    for clues in (10..45).cycle().take(500) {
        let puzzle = boards.scattered(clues);
        assert_eq!(
            puzzle.rate().is_ok(),
            puzzle.count_solutions(2) == 1,
            "{puzzle}"
        );
    }
}

#[test]
fn a_full_board_needs_no_step() {
    let full = Puzzle::from(Grid::first());
    assert_eq!(describe(full.rate().unwrap()), "0.0 -");
    assert_eq!(full.hint(&[]), Ok(None));
}

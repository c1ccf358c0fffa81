//! Ratings by nested chains.

use std::collections::{BTreeMap, BTreeSet};

use sudoku_core::rating::{Candidate, Chain, Claim, Rating, Step, Technique};
use sudoku_core::{Cell, Digit, Puzzle, Transform};

use super::describe;
use super::replay::Replay;

/// Arto Inkala's puzzle of 2012; one that a local search found; and mith's Loki, which needs
/// trials three deep.
const HARD: [(&str, &str); 3] = [
    (
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
        "10.7 nested-chains",
    ),
    (
        "3.5....9..4....8..7.8.1...5.8...62..5...9..8...7.........2.16....1.3..7......4...",
        "11.3 nested-multiple-chains",
    ),
    (
        "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6..",
        "11.8 nested-dynamic-chains",
    ),
];

fn hard() -> impl Iterator<Item = Puzzle> {
    HARD.iter().map(|(text, _)| text.parse().unwrap())
}

#[test]
fn hard_puzzles_keep_their_ratings_under_any_transform() {
    for (index, (puzzle, (_, expected))) in (0..).zip(hard().zip(HARD)) {
        assert_eq!(describe(puzzle.rate().unwrap()), expected);
        let placements = puzzle.trace().unwrap().placements;
        assert_eq!(placements.len(), 81 - puzzle.clue_count());
        let disguised = Transform::from_seed(1, index).apply(&puzzle);
        assert_eq!(describe(disguised.rate().unwrap()), expected);
    }
}

/// Relatives have one more clue.
#[test]
fn relatives_are_pinned_and_rate_like_their_equivalents() {
    let mut ratings = Vec::new();
    for puzzle in hard().take(2) {
        let solution = puzzle.solve().unique().unwrap();
        for cell in Cell::all().filter(|&cell| puzzle.get(cell).is_none()) {
            let mut relative = puzzle;
            relative.set(cell, Some(solution.get(cell)));
            let difficulty = relative.rate().unwrap();
            if difficulty.technique >= Some(Technique::NestedChains) {
                let disguised = Transform::from_seed(2, cell.index() as u64).apply(&relative);
                assert_eq!(disguised.rate(), Ok(difficulty), "{relative}");
                ratings.push(difficulty.rating.to_string());
            }
        }
    }
    assert_eq!(
        ratings.join(" "),
        "10.6 10.5 10.7 10.4 10.6 10.4 10.4 10.6 10.6 10.6"
    );
}

#[test]
fn a_range_admits_exactly_the_nested_ratings_in_it() {
    let puzzle = hard().next().unwrap();
    let within =
        |low, high| puzzle.rate_within(Rating::from_tenths(low)..=Rating::from_tenths(high));
    assert_eq!(within(107, 107), puzzle.rate().ok());
    assert_eq!([within(0, 94), within(0, 106), within(108, 255)], [None; 3]);
}

/// Datasets store the ratings, so the checksum of the steps behind them may never change.
#[test]
fn nested_steps_are_pinned_and_can_be_followed() {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for (puzzle, (_, expected)) in hard().zip(HARD) {
        let (mut replay, mut steps) = (Replay::new(&puzzle), puzzle.steps().unwrap());
        for step in &mut steps {
            if Technique::NESTED.contains(&step.technique()) {
                check_argument(&replay, &step);
                let claims: usize = step.chains().iter().map(|chain| chain.claims().len()).sum();
                for byte in format!("{} {step} {claims}", step.rating()).bytes() {
                    hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
                }
            }
            replay.take(&step);
        }
        assert!(replay.is_solved());
        assert_eq!(describe(steps.difficulty().unwrap()), expected);
    }
    assert_eq!(hash, 0x7b77_a489_3221_d698);
}

/// Checks that inner chains prove each claim that cites them, and that they add up to the rating.
fn check_argument(replay: &Replay, step: &Step) {
    let (mut outer, mut inner) = (Vec::new(), BTreeMap::<_, Vec<&Chain>>::new());
    for chain in step.chains() {
        match chain.to_string().split_once(": ") {
            Some((purpose, _)) => inner.entry(purpose.to_owned()).or_default().push(chain),
            None => outer.push(chain),
        }
    }
    let holds = step.placement().is_some();
    let candidate = step.placement().unwrap_or_else(|| step.removals()[0]);
    replay.check_proof(&outer, Claim { candidate, holds });

    let mut lemmas = BTreeSet::new();
    for chain in &outer {
        let (claims, text) = (chain.claims(), chain.to_string());
        for (index, &claim) in claims.iter().enumerate() {
            let kinds = ["xy-chain", "multiple-chains", "dynamic-chains"];
            if !kinds
                .iter()
                .any(|kind| text.contains(&format!("{claim} ({kind})")))
            {
                continue;
            }
            // The chains rule the candidate out, or place another digit in its cell.
            let cell = claim.candidate.cell;
            let mates = Digit::all().map(|digit| Candidate { cell, digit });
            let goals = mates.map(|candidate| Claim {
                candidate,
                holds: candidate != claim.candidate,
            });
            let purpose = |goal: &Claim| format!("to show {goal} under {}", claims[0]);
            let cited = goals.filter(|goal| inner.contains_key(&purpose(goal)));
            let goal = cited.min_by_key(|goal| goal.holds).expect(&text);
            let chains = &inner[&purpose(&goal)];
            let board = replay.supposing(&claims[..index]);
            board.check_proof(chains, goal);
            chains
                .iter()
                .for_each(|chain| board.check_chain(chain, Technique::DynamicChains));
            let all = || chains.iter().flat_map(|chain| chain.claims());
            let nodes: BTreeSet<_> = all().map(|claim| claim.candidate).collect();
            let starts: Vec<_> = chains
                .iter()
                .map(|chain| chain.claims()[0].candidate)
                .collect();
            lemmas.insert((all().count(), goal.to_string(), nodes, starts));
        }
    }
    let own: usize = outer.iter().map(|chain| chain.claims().len()).sum();
    let length = own + lemmas.iter().map(|lemma| lemma.0).sum::<usize>() - 2;
    let thresholds = (0..12).flat_map(|power| [4 << power, 6 << power]);
    let tenths = thresholds.filter(|&threshold| length > threshold).count() as u8;
    let lowest = step.technique().ratings().start().tenths().unwrap();
    assert_eq!(
        step.rating().tenths(),
        Some((lowest + tenths).min(119)),
        "{step}"
    );
}

//! The closures against a plain search, and the level that no known puzzle needs.

use alloc::vec::Vec;

use super::graph::{Graph, Literal};
use super::links::Links;
use super::ripple::Ripple;
use super::search::Search;
use super::trail::{Front, Trail};
use crate::Puzzle;
use crate::rating::position::Position;
use crate::rating::set::Set;
use crate::rating::{Rating, Technique};

/// Arto Inkala's puzzle of 2012.
const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn position(puzzle: &Puzzle) -> Position {
    let mut position = Position::new(puzzle).unwrap();
    position.refresh(|_, _| ());
    position
}

#[test]
fn closures_remove_what_a_search_from_each_candidate_does() {
    let position = position(&HARD.parse().unwrap());
    let graph = Graph::<4>::new(&position);
    let (start, mut links) = (graph.stage(), Links::new(&graph));
    let mut front = Front::new(graph.stage());
    let mut seen = [0, 0];
    for assumed in start.open.ones() {
        let mut trail = Trail::new(assumed);
        trail.begin(&graph, &start, &mut front);
        trail.follow_singles(&graph, &mut front);
        if trail.contradiction.is_some() {
            continue;
        }
        links.connect(&front.stage);
        let (refuted, emptied) = (links.self_refuting(), links.emptied(&front.stage));
        let mut ripple = Ripple::new(&links);
        for node in links.open.ones() {
            assert_eq!(ripple.spread(Literal::new(node, true)), refuted.has(node));
            if refuted.has(node) {
                seen[0] += 1;
                continue;
            }
            let is_empty = |&group: &_| links.members(group).without(ripple.falses()).is_empty();
            let claimed = emptied.iter().filter(|(_, threats)| threats.has(node));
            let groups = front.stage.groups_of(3..=9).filter(is_empty);
            assert!(groups.eq(claimed.clone().map(|&(group, _)| group)));
            seen[1] += claimed.count();
        }
    }
    assert!(seen[0] > 100 && seen[1] > 100, "{seen:?}");
}

#[test]
fn wider_sets_give_the_same_proofs() {
    fn proofs<const W: usize>(position: &Position) -> Vec<super::lemma::Proof> {
        let graph = Graph::<W>::new(position);
        let technique = Technique::NestedMultipleChains;
        Search::new(&graph, false).proofs(technique, &graph.stage(), position)
    }
    let position = position(&HARD.parse().unwrap());
    let narrow = proofs::<4>(&position);
    assert!(!narrow.is_empty() && narrow == proofs::<9>(&position));
}

#[test]
fn twice_nested_chains_refute_more_and_never_the_solution() {
    let puzzle: Puzzle = HARD.parse().unwrap();
    let (position, solution) = (position(&puzzle), puzzle.solve().unique().unwrap());
    let graph = Graph::<4>::new(&position);
    let (stage, mut search) = (graph.stage(), Search::new(&graph, false));
    let [once, twice] = [Technique::NestedDynamicChains, Technique::TwiceNestedChains].map(|by| {
        let is_refuted = |&node: &usize| {
            let trail = search.follow(by, node, &stage, &position);
            trail.contradiction.is_some()
        };
        Set::<4>::of(stage.open.ones().step_by(8).filter(is_refuted))
    });
    assert!(once.without(twice).is_empty() && once != twice);
    for refuted in twice.ones().map(|node| graph.nodes[node].candidate()) {
        assert_ne!(solution.get(refuted.cell), refuted.digit);
    }
}

#[test]
fn the_quick_test_of_a_range_agrees_with_the_rating() {
    let (puzzle, at): (Puzzle, _) = (HARD.parse().unwrap(), Rating::from_tenths);
    let rating = puzzle.rate().unwrap().rating;
    let open = [0, 95, 107, 108, 120].map(|start| at(start)..=Rating::BEYOND);
    for range in open
        .into_iter()
        .chain([at(107)..=at(119), at(95)..=at(106)])
    {
        assert!(!Puzzle::EMPTY.is_rated_within(range.clone()));
        assert_eq!(range.contains(&rating), puzzle.is_rated_within(range));
    }
}

#[test]
fn carving_takes_a_puzzle_that_needs_nested_chains_only_for_an_open_range() {
    let (puzzle, at): (Puzzle, _) = (HARD.parse().unwrap(), Rating::from_tenths);
    let solution = puzzle.solve().unique().unwrap();
    for (end, is_taken) in [(at(110), false), (at(255), false), (Rating::BEYOND, true)] {
        assert_eq!(puzzle.is_unnested_within(&solution, at(80)..=end), is_taken);
        let found = puzzle.rate_unnested_within(at(80)..=end);
        assert_eq!(found.is_some(), is_taken);
    }
}

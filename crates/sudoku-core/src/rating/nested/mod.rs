//! Nested chains: dynamic chains in which other chains remove candidates once singles and
//! patterns have run out. `docs/spec/ratings.md` defines them.
//!
//! Like dynamic chains, they are sought in the puzzle's canonical form.

mod graph;
mod lemma;
mod linked_chains;
mod links;
mod proofs;
mod ripple;
mod search;
#[cfg(test)]
mod tests;
mod trail;

use alloc::{format, vec::Vec};
use core::cell::RefCell;

use super::cells::Bits;
use super::chains::Frame;
use super::round::{Round, Why};
use super::scene::Scene;
use super::{Chain, Rating, Technique};
use graph::{Graph, Literal};
use lemma::{Argument, Proof, Told};
use search::Search;

/// Offers the steps of the nested technique with this index.
pub fn find<const LEVEL: usize>(scene: &Scene, round: &mut Round) {
    let frame = Frame::new(scene.puzzle, scene.position);
    let technique = Technique::NESTED[LEVEL];
    let nodes: usize = frame.position.marks.0.iter().map(|set| set.size()).sum();
    // A puzzle with one solution has at most 64 blanks, so nine words hold any.
    match nodes {
        ..=256 => offer::<4>(scene, &frame, technique, round),
        _ => offer::<9>(scene, &frame, technique, round),
    }
}

fn offer<const W: usize>(scene: &Scene, frame: &Frame, technique: Technique, round: &mut Round) {
    let graph = Graph::<W>::new(&frame.position);
    let stage = graph.stage();
    let proofs = Search::new(&graph, false).proofs(technique, &stage, &frame.position);
    let explainer = RefCell::new(None);
    for proof in proofs {
        let mut grade = technique.with_claims(proof.claims as usize);
        grade.rating = grade.rating.min(Rating::HIGHEST);
        let conclusion = frame.own(graph.fact(proof.conclusion));
        round.settle(scene.position, grade, conclusion, || {
            let mut explainer = explainer.borrow_mut();
            let explainer = explainer.get_or_insert_with(|| Search::new(&graph, true));
            let told = explainer.explain(technique, &stage, proof);
            why(frame, &graph, proof, told)
        });
    }
}

fn why<const W: usize>(frame: &Frame, graph: &Graph<W>, proof: Proof, told: Vec<Told>) -> Why {
    let claim = |literal| frame.own(graph.fact(literal)).claim();
    let conclusion = claim(proof.conclusion);
    let reason = match proof.argument {
        Argument::Cell(group) | Argument::House(group) => {
            format!("every {} leads to {conclusion}", frame.own_group(group))
        }
        Argument::Contradiction => {
            let wrong = claim(proof.conclusion.negated());
            let outer = told.iter().filter(|chain| chain.purpose.is_none());
            let ends = outer.filter_map(|chain| Some(claim(chain.claims.last()?.0)));
            let ends = super::wording::list(ends, "and");
            format!("{wrong} would lead to both {ends}")
        }
    };
    let mut chains: Vec<Chain> = Vec::new();
    for Told { purpose, claims } in told {
        let facts = claims.into_iter();
        let mut chain = frame.tell(facts.map(|(fact, cause)| (graph.fact(fact), cause)));
        if let Some((shown, assumed)) = purpose {
            let (shown, assumed) = (claim(shown), claim(Literal::new(assumed, true)));
            chain.text = format!("to show {shown} under {assumed}: {}", chain.text);
        }
        if purpose.is_none() || !chains.contains(&chain) {
            chains.push(chain);
        }
    }
    Why::from_chains(reason, chains)
}

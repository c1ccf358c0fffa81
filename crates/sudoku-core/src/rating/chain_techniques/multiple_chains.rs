//! Multiple forcing chains: one member of a cell's candidates, or of a digit's places in a house,
//! is true. So if a chain leads from each of them to the same fact, that fact holds.
//!
//! The search runs backwards, from the fact's denial to every member being false.

use alloc::vec::Vec;

use super::prelude::*;
use crate::rating::Chain;
use crate::rating::chains::{Cause, Fact, Group, Links, Reach, Sources, Spread, tell};

const TECHNIQUE: Technique = Technique::MultipleChains;

pub fn find(scene: &Scene, round: &mut Round) {
    let (position, truth) = (scene.position, scene.truth());
    let links = Links::new(position, Reach::Xy, &position.marks);
    let groups: Vec<Group> = Group::all()
        .filter(|group| group.slots(position).size() > 2)
        .collect();
    let trues = links.nodes.iter().map(|node| node.is(true));
    let is_wrong = |fact: &Fact| fact.holds != (truth.digit(fact.node.cell()) == fact.node.digit());
    let denials: Vec<Fact> = trues.chain(links.false_ends()).filter(is_wrong).collect();
    for denials in denials.chunks(Sources::WIDTH) {
        let mut spread = Spread::new(&links, denials);
        let mut offered = [Sources::EMPTY; Group::COUNT];
        // Whatever is still to come has one chain past the last layer and two of two claims.
        while round.admits(TECHNIQUE.with_claims(spread.depth() + 6)) && spread.grow() {
            let mut emptied = [Sources::ALL; Group::COUNT];
            for (groups, &sources) in links.groups.iter().zip(spread.falsified()) {
                groups
                    .iter()
                    .for_each(|group| emptied[group.index()] = emptied[group.index()] & sources);
            }
            for &group in &groups {
                let members = || group.members(position).map(|node| links.number(node));
                let fresh = emptied[group.index()].without(offered[group.index()]);
                for source in fresh.ones() {
                    let claims = members()
                        .map(|node| spread.claims_to_false(source, node))
                        .sum();
                    let fact = denials[source].negated();
                    round.settle(position, TECHNIQUE.with_claims(claims), fact, || {
                        let chain = |node| {
                            let depth = spread.depth_of_false(source, node);
                            reversed(&spread.chain(source, node, depth))
                        };
                        let reason = format!("every {group} leads to {}", fact.claim());
                        Why::from_chains(reason, members().map(chain).collect())
                    });
                }
            }
            offered = emptied;
        }
    }
}

/// If a leads to b, then not b leads to not a, by the same links.
fn reversed(chain: &[(Fact, Cause)]) -> Chain {
    let facts = chain.iter().rev().map(|(fact, _)| fact.negated());
    let causes = chain.iter().rev().map(|&(_, cause)| cause);
    tell(facts.zip([Cause::Assumed].into_iter().chain(causes)))
}

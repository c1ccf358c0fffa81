//! Inner chains that use only the links of one stage: single chains, and multiple chains.

use alloc::vec::Vec;

use super::graph::{Literal, Stage};
use super::lemma::{Argument, Lemma, Proof, Told};
use super::links::Links;
use super::ripple::Ripple;
use crate::rating::Technique;
use crate::rating::set::Set;

/// Moves the links to a stage, and gives a lemma for each fact that a single chain proves there.
pub fn single<const W: usize>(
    links: &mut Links<W>,
    stage: &Stage<W>,
    explain: bool,
) -> Vec<Lemma<W>> {
    links.connect(stage);
    let mut ripple = Ripple::new(links);
    let lemma = |denial: Literal| {
        let conclusion = ripple.spread(denial).then_some(denial.negated())?;
        let proof = Proof {
            claims: ripple.claims(conclusion),
            argument: Argument::Contradiction,
            conclusion,
        };
        let mut lemma = Lemma::new(Technique::XyChain, Some(proof));
        ripple.trace(conclusion, explain, &mut lemma);
        Some(lemma)
    };
    denials(links, links.self_refuting())
        .filter_map(lemma)
        .collect()
}

/// The same for multiple chains, at the stage where [`single`] has just found nothing.
///
/// The search runs backwards, from a fact's denial to every member of a group being false.
pub fn multiple<const W: usize>(
    links: &mut Links<W>,
    stage: &Stage<W>,
    explain: bool,
) -> Vec<Lemma<W>> {
    let emptied = links.emptied(stage);
    let doomed = Set::union(emptied.iter().map(|&(_, threats)| threats));
    let mut ripple = Ripple::new(links);
    let ends = |group| {
        links
            .members(group)
            .ones()
            .map(|case| Literal::new(case, false))
    };
    let lemma = |denial: Literal| {
        ripple.spread(denial);
        let groups = emptied.iter().map(|&(group, _)| group);
        let (claims, argument, group) = groups
            .filter(|&group| links.members(group).without(ripple.falses()).is_empty())
            .map(|group| {
                let claims: u32 = ends(group).map(|end| ripple.claims(end)).sum();
                (claims, Argument::by_cases(group), group)
            })
            .min()?;
        let proof = Proof {
            claims,
            argument,
            conclusion: denial.negated(),
        };
        let mut lemma = Lemma::new(Technique::MultipleChains, Some(proof));
        lemma.support = links.graph.members(group);
        ends(group).for_each(|end| ripple.trace(end, explain, &mut lemma));
        lemma.chains.iter_mut().for_each(Told::reverse);
        Some(lemma)
    };
    denials(links, doomed).filter_map(lemma).collect()
}

/// That each doomed node is true, and that the last node of a cell that they leave is false.
fn denials<const W: usize>(links: &Links<W>, doomed: Set<W>) -> impl Iterator<Item = Literal> {
    let (graph, spared) = (links.graph, links.open.without(doomed));
    let beside = Set::union(doomed.ones().map(|node| graph.cell_mates(node)));
    let is_last = move |&node: &usize| (graph.cell_mates(node) & spared).is_empty();
    let lasts = (beside & links.linked).ones().filter(is_last);
    let trues = doomed.ones().map(|node| Literal::new(node, true));
    trues.chain(lasts.map(|node| Literal::new(node, false)))
}

//! Cycles and forcing chains, which alternate strong and weak links.
//!
//! A chain from "a is false" to "b is true" proves that one of the two is true, so a candidate
//! that excludes both is false. If a and b exclude each other as well, the chain is a cycle, and
//! counts as two claims shorter. X-chains and X-cycles keep to one digit, and Y-cycles to cells
//! with two candidates.

use alloc::{vec, vec::Vec};

use super::prelude::*;
use super::shortest::Graph;
use crate::rating::chains::{Cause, Fact, Links, Reach, Sources, Spread, tell};
use crate::rating::round::Grade;
use crate::rating::truth::Truth;
use Technique::{XChain, XCycle, XyChain, XyCycle, YCycle};

pub fn find(scene: &Scene, round: &mut Round) {
    let position = scene.position;
    if !round.is_explained() {
        return offer_unexplained(position, scene.truth(), round);
    }
    // The search that can explain steps is much slower, so it is told what it will find.
    let mut found = Round::default();
    offer_unexplained(position, scene.truth(), &mut found);
    round.grade = found.grade;
    if let Some(grade) = found.grade {
        search(position, grade.technique, &found.removed, round);
    }
}

fn offer_unexplained(position: &Position, truth: &Truth, round: &mut Round) {
    let graph = Graph::new(position, truth);
    graph.offer::<1>([XCycle, XChain], round);
    if round.admits(YCycle.grade()) && graph.may_have_y_cycle(position, truth) {
        search(position, YCycle, &Marks::NONE, round);
    }
    if round.admits(XyCycle.grade()) {
        graph.offer::<0>([XyCycle, XyChain], round);
    }
}

/// A chain that is no cycle can end only in one of the `victims`, or in a strong link.
fn search(position: &Position, technique: Technique, victims: &Marks, round: &mut Round) {
    // The claims of the next layers' steps are so many more than the last layer's number.
    let (reach, more) = match technique {
        XCycle => (Reach::X, 1),
        XChain => (Reach::X, 3),
        YCycle => (Reach::Y, 1),
        XyCycle => (Reach::Xy, 1),
        _ => (Reach::Xy, 3),
    };
    let links = Links::new(position, reach, victims);
    let starts = Vec::from_iter(links.false_ends());
    for starts in starts.chunks(Sources::WIDTH) {
        let spread = Spread::new(&links, starts);
        let mut of_digit = [Sources::EMPTY; 9];
        for (source, start) in starts.iter().enumerate() {
            of_digit[start.node.digit()].insert(source);
        }
        let mut search = Search {
            position,
            links: &links,
            starts,
            neighbours: spread.neighbours(),
            spread,
            of_digit,
        };
        let mut stretches = Vec::new();
        while round.admits(technique.with_claims(search.spread.depth() + more))
            && search.spread.grow()
        {
            match technique {
                XCycle | XyCycle => search.cycles(technique, round),
                YCycle => search.y_cycles(&mut stretches, round),
                _ => search.chains(technique, round),
            }
        }
    }
}

/// A chain from a digit being false in one cell to its being true in another.
struct Stretch {
    source: usize,
    end: usize,
    depth: usize,
    /// The digit's places that see both cells.
    victims: Cells,
}

struct Search<'a> {
    position: &'a Position,
    links: &'a Links,
    starts: &'a [Fact],
    spread: Spread<'a>,
    neighbours: Vec<Sources>,
    /// The sources that are about each digit.
    of_digit: [Sources; 9],
}

impl Search<'_> {
    /// Offers the cycles that end in the last true layer.
    fn cycles(&self, technique: Technique, round: &mut Round) {
        let depth = self.spread.depth() - 1;
        for (source, end) in self.closed() {
            if let Some(stretch) = self.stretch(source, end, depth) {
                self.offer(technique.with_claims(depth), &stretch, 0, round);
            }
        }
    }

    /// Any stretch of a Y-cycle removes candidates from cells outside the cycle, and counts as
    /// the cycle. In other cycles, the stretches are shorter chains, and have been found.
    fn y_cycles(&self, stretches: &mut Vec<Stretch>, round: &mut Round) {
        let depth = self.spread.depth() - 1;
        for (end, &reached) in self.spread.layer(depth).iter().enumerate() {
            let sources = (reached & self.of_digit[self.links.nodes[end].digit()]).ones();
            stretches.extend(sources.filter_map(|source| self.stretch(source, end, depth)));
        }
        for (source, end) in self.closed() {
            // A node is on a shortest way to the end if the end, walking back, meets it in time.
            // At most 64 cells are blank, so one spread holds all 128 nodes, each as the source
            // of its own number.
            let on_the_way =
                |node: usize, layer: usize| self.spread.layer(depth - layer + 1)[node].has(end);
            let is_part = |it: &&Stretch| it.source == source && on_the_way(it.end, it.depth);
            for stretch in stretches.iter().filter(is_part) {
                let mut cycle = 0;
                for layer in (2..=depth).step_by(2) {
                    for (node, reached) in self.spread.layer(layer).iter().enumerate() {
                        if reached.has(source) && on_the_way(node, layer) {
                            cycle |= 1 << self.links.nodes[node].cell();
                        }
                    }
                }
                self.offer(YCycle.with_claims(depth), stretch, cycle, round);
            }
        }
    }

    /// The sources and ends of the chains to the last true layer that a weak link closes.
    fn closed(&self) -> impl Iterator<Item = (usize, usize)> {
        let depth = self.spread.depth() - 1;
        // One strong link is no cycle.
        let ends = if depth > 2 { self.links.linked } else { 0 };
        let ends = self.spread.layer(depth)[..ends]
            .iter()
            .zip(&self.neighbours)
            .enumerate();
        ends.flat_map(|(end, (&reached, &near))| {
            (reached & near).ones().map(move |source| (source, end))
        })
    }

    #[inline]
    fn stretch(&self, source: usize, end: usize, depth: usize) -> Option<Stretch> {
        let (a, b) = (self.starts[source].node, self.links.nodes[end]);
        if a.digit() != b.digit() {
            return None;
        }
        let victims = peers(a.cell()) & peers(b.cell()) & self.position.marks[a.digit()];
        (victims != 0).then_some(Stretch {
            source,
            end,
            depth,
            victims,
        })
    }

    fn offer(&self, grade: Grade, stretch: &Stretch, spared: Cells, round: &mut Round) {
        let a = self.starts[stretch.source].node;
        let b = self.links.nodes[stretch.end];
        let excluded = Marks::of(1 << a.digit(), stretch.victims & !spared);
        round.remove(self.position, grade, excluded, || {
            let cells = say::cells(1 << a.cell() | 1 << b.cell(), "or");
            let digit = say::digit(a.digit());
            let reason =
                format!("a cycle puts {digit} in {cells}, so no cell that sees both is {digit}");
            let (source, end, depth) = (stretch.source, stretch.end, stretch.depth);
            Why::from_chains(reason, vec![tell(self.spread.chain(source, end, depth))])
        });
    }

    /// Offers the chains that end in the last false layer.
    fn chains(&self, technique: Technique, round: &mut Round) {
        let depth = self.spread.depth();
        let grade = technique.with_claims(depth + 1);
        let ends = self.spread.layer(depth).iter().zip(&self.neighbours);
        for (end, (&reached, &neighbours)) in ends.enumerate() {
            let Some(source) = (reached & neighbours).ones().next() else {
                continue;
            };
            let assumption = self.links.nodes[end].is(true);
            round.settle(self.position, grade, assumption.negated(), || {
                let mut chain = self.spread.chain(source, end, depth);
                chain[0].1 = Cause::Excluded;
                chain.insert(0, (assumption, Cause::Assumed));
                let reason = format!("{} would rule itself out", assumption.claim());
                Why::from_chains(reason, vec![tell(chain)])
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rating::techniques::intersection;
    use crate::rating::tests::each_stuck;

    #[test]
    fn the_graph_finds_what_the_search_explains() {
        let mut seen = alloc::collections::BTreeSet::new();
        each_stuck(400, |position, truth| {
            if intersection::digits(position) != 0 {
                return;
            }
            let graph = Graph::new(position, truth);
            for techniques in [[XCycle, XChain], [YCycle; 2], [XyCycle, XyChain]] {
                let (mut plain, mut quick) = (Round::default(), Round::default());
                for technique in techniques {
                    search(position, technique, &position.marks, &mut plain);
                }
                seen.extend(plain.grade.map(|grade| grade.technique));
                match techniques[0] {
                    XCycle => graph.offer::<1>(techniques, &mut quick),
                    XyCycle => graph.offer::<0>(techniques, &mut quick),
                    _ if graph.may_have_y_cycle(position, truth) => continue,
                    _ => {}
                }
                assert_eq!(quick.grade, plain.grade);
                assert!(quick.removed == plain.removed);
            }
        });
        assert_eq!(seen.len(), 5, "{seen:?}");
    }
}

//! What the shortest cycles and chains remove, found with a bit for each blank.
//!
//! A strong link joins a true candidate to the only rival in one of its groups. So a rival that is
//! assumed **denies** up to four true candidates, whose links force further rivals, and so on. A
//! true candidate is **proved** where one of those rivals rules out the other end of its link.
//!
//! - A chain leads from a rival to its own removal just if the rival both proves and denies some
//!   true candidate. It takes the way to the proof, and then the way to the denial backwards.
//! - A cycle leads from denying a true candidate to forcing a rival in one of its houses. It
//!   removes the other rivals there.
//!
//! No chain has just one link, since that would be an intersection.

use alloc::vec::Vec;

use super::prelude::*;
use crate::rating::round::Grade;
use crate::rating::set::Set;
use crate::rating::truth::{Against, Blanks, Rival, Truth, at};

/// The true candidates that are denied, and those that one more link proves.
type Effect = Set<2>;

/// What follows from denying each true candidate, by so many links at most.
type Layer = [Effect; 64];

/// The strong links of a position.
pub struct Graph {
    rivals: Vec<Rival>,
    /// Each link's true candidate and rival. Those in cells come first.
    links: Vec<(u8, Rival)>,
    in_cells: usize,
    /// For each kind of group, the true candidates that have several rivals there.
    crowded: [Blanks; 4],
}

impl Graph {
    pub fn new(position: &Position, truth: &Truth) -> Self {
        let rivals = truth.rivals(position);
        let (mut contested, mut crowded, mut latest) = ([0; 4], [0; 4], [[0u16; 64]; 4]);
        for (index, rival) in rivals.iter().enumerate() {
            for (kind, blank) in rival.against.map(at).into_iter().enumerate() {
                crowded[kind] |= contested[kind] & 1 << blank;
                contested[kind] |= 1 << blank;
                latest[kind][blank] = index as u16;
            }
        }
        let lone = |kind: usize| -> Blanks { contested[kind] & !crowded[kind] };
        let mut links = Vec::with_capacity((0..4).map(|kind| lone(kind).size()).sum());
        for (kind, latest) in latest.iter().enumerate() {
            for from in lone(kind).ones() {
                links.push((from as u8, rivals[usize::from(latest[from])]));
            }
        }
        Self {
            in_cells: lone(0).size(),
            rivals,
            links,
            crowded,
        }
    }

    /// Offers the steps, unexplained, of chains through the groups from kind `FIRST` on: 1 leaves
    /// out cells, and so keeps to one digit.
    pub fn offer<const FIRST: usize>(&self, [cycle, chain]: [Technique; 2], round: &mut Round) {
        let links = &self.links[FIRST * self.in_cells..];
        // For each group, the true candidates that have a link to one of its rivals.
        let mut into: [[Blanks; 64]; 4] = [[0; 64]; 4];
        for &(from, rival) in links {
            (FIRST..4).for_each(|kind| into[kind][at(rival.against[kind])] |= 1 << from);
        }
        let direct = |against: Against| {
            let (mut denied, mut linked) = (0, 0);
            for kind in FIRST..4 {
                denied |= 1 << at(against[kind]);
                linked |= into[kind][at(against[kind])];
            }
            // A link to the rival itself proves nothing, and comes from a candidate that it denies.
            Set([denied, linked & !denied])
        };
        let further = |layer: &Layer, against: Against| {
            Effect::union((FIRST..4).map(|kind| layer[at(against[kind])]))
        };
        // For each true candidate, those whose links would close a cycle in a house with more rivals.
        let mut closing: [Blanks; 64] = [0; 64];
        for &(start, _) in links {
            let of_kind = |kind: usize| into[kind][at(start)] * (self.crowded[kind] >> start & 1);
            closing[at(start)] = of_kind(1) | of_kind(2) | of_kind(3);
        }
        let directs = Vec::from_iter(self.rivals.iter().map(|rival| direct(rival.against)));

        let mut layers: Vec<Layer> = Vec::with_capacity(8);
        layers.resize(2, [Effect::EMPTY; 64]);
        for &(from, rival) in links {
            layers[1][at(from)] |= direct(rival.against);
        }
        loop {
            // This layer shows all the steps with one more link than it has, and some longer ones.
            let (taken, layer) = (layers.len() - 1, &layers[layers.len() - 1]);
            let closed = layer.iter().zip(closing);
            if closed.fold(0, |all, (effect, closing)| all | effect.0[0] & closing) != 0 {
                self.cycles(links, layer, cycle.with_claims(2 * taken + 2), round);
            }
            for (rival, &direct) in self.rivals.iter().zip(&directs) {
                let effect = |layer: &Layer| (direct | further(layer, rival.against)).0;
                let [denied, proved] = effect(layer);
                if denied & proved != 0 {
                    let length = |(proving, layer)| {
                        let proved = effect(layer)[1];
                        let denying = layers.iter().position(|it| effect(it)[0] & proved != 0)?;
                        Some(proving + 1 + denying)
                    };
                    let lengths = layers.iter().enumerate().filter_map(length);
                    let grade = chain.with_claims(2 * lengths.fold(usize::MAX, usize::min) + 2);
                    round.remove_unexplained(grade, rival.digit.into(), 1 << rival.cell);
                }
            }
            if !round.admits(cycle.with_claims(2 * taken + 4)) {
                return;
            }
            let mut next = *layer;
            for &(from, rival) in links {
                next[at(from)] |= further(layer, rival.against);
            }
            if next == *layer {
                return;
            }
            layers.push(next);
        }
    }

    /// Offers the rest of each house in which denying the true candidate forces a rival.
    fn cycles(&self, links: &[(u8, Rival)], layer: &Layer, grade: Grade, round: &mut Round) {
        for &(from, forced) in links {
            for (kind, &start) in forced.against.iter().enumerate().skip(1) {
                if layer[at(start)].0[0].has(at(from)) & self.crowded[kind].has(at(start)) {
                    let others = self.rivals.iter().filter(|it| it.against[kind] == start);
                    let cells = others.fold(0, |cells, it| cells | 1 << it.cell);
                    round.remove_unexplained(grade, forced.digit.into(), cells ^ 1 << forced.cell);
                }
            }
        }
    }

    /// Whether two cells of some Y-cycle have a digit, one as its true candidate and one as its
    /// rival, that is a candidate where both see it. Without that, no Y-cycle removes anything.
    pub fn may_have_y_cycle(&self, position: &Position, truth: &Truth) -> bool {
        let links = &self.links[..self.in_cells];
        let (mut reach, mut rivals, mut live) = ([0 as Blanks; 64], [(0, 0); 64], 0 as Blanks);
        for &(
            from,
            Rival {
                against,
                cell,
                digit,
            },
        ) in links
        {
            reach[at(from)] = (1..4).fold(0, |denied, kind| denied | 1 << at(against[kind]));
            rivals[at(from)] = (cell, digit);
            live |= 1 << from;
        }
        // Few cells have a way in and a way out, so the closure is of those alone.
        for _ in 0..3 {
            let (mut leading, mut reached) = (0, 0);
            for from in live.ones() {
                leading |= Blanks::from(reach[from] & live != 0) << from;
                reached |= reach[from];
            }
            live = leading & reached;
        }
        for via in live.ones() {
            for from in live.ones() {
                reach[from] |= reach[via] * (reach[from] >> via & 1);
            }
        }
        live.ones().any(|from| {
            let (cell, digit) = (rivals[from].0.into(), rivals[from].1.into());
            (live & reach[from]).ones().any(|end| {
                let other = rivals[end].0.into();
                (truth.digit(other) == digit)
                    & reach[end].has(from)
                    & (peers(cell) & peers(other) & position.marks[digit] != 0)
            })
        })
    }
}

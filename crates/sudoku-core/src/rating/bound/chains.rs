//! XY-chains, with a bit for each blank instead of one for each candidate.
//!
//! A strong link joins a true candidate to the only rival in one of its groups. So a rival that is
//! assumed denies up to four true candidates, whose links force further rivals, and so on. It is
//! refuted if two that it forces, or one and itself, share a group. For the way to the first, and
//! then the way to the second backwards, is an XY-chain by which it rules itself out.

use fearless_simd::{Simd, prelude::*, u64x2};

use super::rivals::{Groups, Rivals};
use crate::bits::Bits;
use crate::rating::truth::{Against, Blanks, at};

/// What follows from an assumption, as two sets of true candidates: those that are **denied**,
/// and those that one more link **proves**, since their only rival in some group is ruled out.
type Effect<S> = u64x2<S>;

/// Removes rivals that chains of at most `most_links` strong links refute, and says whether there
/// were any. `most_links` is at least 2.
#[inline(always)]
pub fn remove<S: Simd>(rivals: &mut Rivals<S>, most_links: usize) -> bool {
    let simd = rivals.simd;
    let mut links = Links::NONE;
    links.find(rivals);

    // A rival is refuted by a candidate that is denied within so many links and proved within so
    // many more. Other ways to share out the links would find few further chains.
    let proving = (most_links - 2) / 3;
    let denying = most_links - 1 - proving;

    // What follows from each true candidate being false, by one link and then by more.
    let mut effects = [Effect::splat(simd, 0); 64];
    for &(from, rival) in links.all() {
        effects[at(from)] |= links.direct_effect(simd, rival);
    }
    for taken in 1..denying {
        let before = effects;
        let growing = Effect::load_array(simd, [!0, if taken < proving { !0 } else { 0 }]);
        for &(from, rival) in links.all() {
            effects[at(from)] |= further_effect(&before, rival) & growing;
        }
    }
    let counted = Effect::load_array(simd, [!0, if proving > 0 { !0 } else { 0 }]);
    rivals.remove(
        #[inline(always)]
        |rival| {
            let rival = against(rival);
            let effect =
                links.direct_effect(simd, rival) | further_effect(&effects, rival) & counted;
            effect[0] & effect[1] != 0
        },
    )
}

struct Links {
    /// Each strong link's true candidate and rival.
    list: [(u8, Against); 4 * 64],
    len: usize,
    /// For each group, the true candidates that have a link to one of its rivals.
    into: [[Blanks; 64]; 4],
}

impl Links {
    const NONE: Self = Self {
        list: [(0, [0; 4]); _],
        len: 0,
        into: [[0; 64]; 4],
    };

    #[inline(always)]
    fn find<S: Simd>(&mut self, rivals: &Rivals<S>) {
        let [mut once, mut twice] = [Groups::splat(rivals.simd, 0); 2];
        let mut latest = [[[0; 4]; 64]; 4];
        for &rival in &rivals.list {
            twice |= once & rival;
            once |= rival;
            let rival = against(rival);
            for (latest, blank) in latest.iter_mut().zip(rival) {
                latest[at(blank)] = rival;
            }
        }
        for (lone, latest) in (once & !twice).to_array().into_iter().zip(&latest) {
            for from in u128::from(lone).ones() {
                let rival = latest[from % 64];
                self.list[self.len] = (from as u8, rival);
                self.len += 1;
                for (into, blank) in self.into.iter_mut().zip(rival) {
                    into[at(blank)] |= 1 << from;
                }
            }
        }
    }

    #[inline(always)]
    fn all(&self) -> &[(u8, Against)] {
        &self.list[..self.len]
    }

    /// What a rival does within its own groups. A link to the rival itself proves nothing, and
    /// comes from a candidate that it denies.
    #[inline(always)]
    fn direct_effect<S: Simd>(&self, simd: S, rival: Against) -> Effect<S> {
        let (mut denied, mut linked) = (0, 0);
        for (into, blank) in self.into.iter().zip(rival) {
            denied |= 1 << at(blank);
            linked |= into[at(blank)];
        }
        Effect::load_array(simd, [denied, linked & !denied])
    }
}

/// What a rival does through the true candidates that it denies.
#[inline(always)]
fn further_effect<S: Simd>(effects: &[Effect<S>; 64], [a, b, c, d]: Against) -> Effect<S> {
    effects[at(a)] | effects[at(b)] | effects[at(c)] | effects[at(d)]
}

#[inline(always)]
fn against<S: Simd>(rival: Groups<S>) -> Against {
    let [a, b, c, d] = rival.to_array();
    let blank = |group: Blanks| group.trailing_zeros() as u8;
    [blank(a), blank(b), blank(c), blank(d)]
}

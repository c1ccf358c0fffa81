//! The techniques that may be used inside a dynamic chain.

use alloc::vec::Vec;

use super::Node;
use crate::rating::Technique;
use crate::rating::marks::{Lock, Marks};
use crate::rating::position::Position;
use crate::rating::techniques::locked_set::{self, HIDDEN, NAKED};
use crate::rating::techniques::{fish, intersection};

pub struct Pattern {
    pub technique: Technique,
    /// The candidates that had to be false for it to appear, in reading order.
    pub premises: Vec<Node>,
    pub excluded: Marks,
}

/// The patterns that remove something from `position`, of the first kind that has any:
/// intersections, hidden pairs, naked pairs, X-wings. They are ordered by their premises, and
/// then by what they remove. `start` has none.
pub fn easiest(start: &Position, position: &Position) -> Vec<Pattern> {
    let changes = position.changes_since(start);
    let mut found = Vec::new();
    let note = |found: &mut Vec<Pattern>, technique, lock: Lock| {
        let excluded = lock.excluded() & position.marks;
        if !excluded.is_empty() {
            let absent = lock.base.without(lock.cover) & start.marks;
            let premises = absent.iter().map(|(cell, digit)| Node::new(cell, digit));
            found.push(Pattern {
                technique,
                premises: premises.collect(),
                excluded,
            });
        }
    };
    intersection::each(position, changes.digits, |pattern| {
        note(&mut found, pattern.technique(), pattern.lock())
    });
    if found.is_empty() {
        locked_set::each::<HIDDEN, 2>(position, changes.houses, |set| {
            note(&mut found, Technique::HiddenPair, set.lock())
        });
    }
    if found.is_empty() {
        locked_set::each::<NAKED, 2>(position, changes.houses, |set| {
            note(&mut found, Technique::NakedPair, set.lock())
        });
    }
    if found.is_empty() {
        fish::each::<2>(position, changes.digits, |fish| {
            note(&mut found, Technique::XWing, fish.lock())
        });
    }
    found.sort_by(|a, b| {
        a.premises
            .cmp(&b.premises)
            .then_with(|| a.excluded.iter().cmp(b.excluded.iter()))
    });
    found
}

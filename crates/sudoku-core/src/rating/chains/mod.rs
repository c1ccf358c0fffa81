//! What the chain techniques are built on.
//!
//! A **group** is a cell's candidates, or a digit's places in a house; exactly one member is true.
//! So a true candidate makes the others of its four groups false (a **weak link**), and in a
//! group of two, a false one makes the other true (a **strong link**).

mod frame;
mod group;
mod links;
pub mod patterns;
mod propagation;
mod spread;
mod telling;

pub use frame::Frame;
pub use group::{ByNode, Group, Node};
pub use links::{Links, Reach};
pub use propagation::{Propagation, Rules};
pub use spread::{Sources, Spread};
pub use telling::{Cause, Fact, tell};

use super::Technique;
use super::marks::Marks;
use super::position::Position;
use super::round::{Grade, Round, Why};

impl Technique {
    /// The grade of a step whose chains make this many claims in all. Its length is two less,
    /// and adds 0.1 for each of 4, 6, 8, 12, 16, 24… that it exceeds.
    #[inline]
    pub(super) fn with_claims(self, claims: usize) -> Grade {
        let threshold = |passed: usize| (4 + passed % 2 * 2) << (passed / 2);
        let exceeded = (0..).take_while(|&passed| claims > threshold(passed) + 2);
        self.plus(exceeded.count())
    }
}

impl Round {
    /// Offers to place a candidate that is proved true, or to remove one that is proved false.
    #[inline]
    pub fn settle(&mut self, position: &Position, grade: Grade, fact: Fact, why: impl Fn() -> Why) {
        let (cell, digit) = (fact.node.cell(), fact.node.digit());
        if fact.holds {
            self.place(grade, digit, 1 << cell, |_| why());
        } else {
            self.remove(position, grade, Marks::of(1 << digit, 1 << cell), why);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_add_a_tenth_for_each_threshold_passed() {
        let lengths = [2, 4, 5, 6, 7, 8, 9, 12, 13, 16, 17, 24, 25, 32, 33, 48, 49];
        let tenths = [
            70, 70, 71, 71, 72, 72, 73, 73, 74, 74, 75, 75, 76, 76, 77, 77, 78,
        ];
        let rate = |length: usize| Technique::XyChain.with_claims(length + 2).rating.tenths();
        assert_eq!(lengths.map(rate), tenths.map(Some));
    }
}

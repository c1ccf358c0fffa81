use super::cells::{Houses, Nine};
use super::marks::Marks;
use super::position::Position;
use super::truth::Truth;
use crate::Puzzle;

/// What a technique looks at. Hidden singles can count on neither the truth nor the leads.
pub struct Scene<'a> {
    pub puzzle: &'a Puzzle,
    pub position: &'a Position,
    pub truth: Option<&'a Truth>,
    pub leads: Leads,
    /// The candidates when this rung last found nothing, if it is above the chains, or else none.
    pub fruitless: &'a Marks,
}

/// Where patterns remove something. Their techniques need not look elsewhere.
#[derive(Clone, Copy, Default)]
pub struct Leads {
    pub intersections: Nine,
    pub sets: Houses,
    pub fish: Nine,
}

impl Scene<'_> {
    pub fn truth(&self) -> &Truth {
        self.truth.expect("hidden singles have run out")
    }

    /// The candidates that have come or gone since this rung last found nothing.
    pub fn changed(&self) -> Marks {
        self.position.marks ^ *self.fruitless
    }
}

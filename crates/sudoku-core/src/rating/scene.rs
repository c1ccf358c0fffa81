use super::position::{Changes, Position};
use crate::Puzzle;

/// What a technique looks at.
pub struct Scene<'a> {
    pub puzzle: &'a Puzzle,
    pub position: &'a Position,
    /// What has changed since this rung last found nothing. A technique that looks at one house
    /// or one digit need not look elsewhere.
    pub changes: Changes,
}

//! The techniques without chains. Each offers a round every step of its kind that the position allows.

pub mod aligned_exclusion;
pub mod bug;
pub mod direct_hidden_set;
pub mod direct_intersection;
pub mod fish;
pub mod hidden_single;
pub mod intersection;
pub mod last_cell;
pub mod locked_set;
pub mod naked_single;
pub mod search;
pub mod unique_loop;
pub mod xy_wing;
pub mod xyz_wing;

/// What every technique is written in terms of.
pub(super) mod prelude {
    pub use alloc::{format, string::String};

    pub use crate::rating::Technique;
    pub(in crate::rating) use crate::rating::{
        cells::*,
        marks::{Lock, Marks},
        position::Position,
        round::{Round, Why},
        scene::Scene,
        subsets, wording as say,
    };
}

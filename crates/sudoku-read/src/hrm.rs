//! The files of a split, in the folder that the trainers of HRM and TinyRecursiveModels load.

/// The puzzles, as tokens.
pub const INPUTS: &str = "all__inputs.npy";
/// Their solutions.
pub const LABELS: &str = "all__labels.npy";
/// The rows at which groups start.
pub const GROUP_INDICES: &str = "all__group_indices.npy";

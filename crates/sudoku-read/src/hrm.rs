//! The files of a split, in the folder that the trainers of HRM and TinyRecursiveModels load.

/// The puzzles, as tokens.
pub const INPUTS: &str = "all__inputs.npy";
/// Their solutions.
pub const LABELS: &str = "all__labels.npy";
/// The rows at which groups start.
pub const GROUP_INDICES: &str = "all__group_indices.npy";
/// All of them, in the order in which manifests list them.
pub const FILES: [&str; 6] = [
    INPUTS,
    LABELS,
    "all__puzzle_identifiers.npy",
    "all__puzzle_indices.npy",
    GROUP_INDICES,
    "dataset.json",
];

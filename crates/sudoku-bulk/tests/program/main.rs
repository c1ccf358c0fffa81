//! Runs the `sudoku-bulk` program as its users do.

mod annotate;
mod audit;
mod audit_families;
mod audit_folders;
mod audit_inputs;
mod audit_verdict;
mod augment;
#[cfg(unix)]
mod choosing;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod faults;
mod files;
mod formats;
mod grids;
mod hardest;
#[cfg(unix)]
mod inputs;
mod layouts;
mod manifests;
mod names;
#[cfg(unix)]
mod overlap;
#[cfg(feature = "parquet")]
mod parquet_versions;
mod puzzles;
mod reading_back;
#[cfg(unix)]
mod replacing;
#[cfg(unix)]
mod resume;
mod rewriting;
mod sandbox;
mod score;
mod score_intervals;
mod score_matching;
mod score_samples;
mod sizes;
mod sizes_judged;
mod sizes_rewritten;
mod solutions;
mod sources;
mod splits;
mod teaching;
mod threads;
mod variants_judged;
mod variants_made;
mod variants_rewritten;

//! Runs the manual's examples, for its tests and for the gate.

pub mod examples;

/// Makes doctests of the Rust examples. Here, unlike in a published crate, they are in reach.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/guides/game.md")]
struct Manual;

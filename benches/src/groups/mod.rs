//! The list of groups. To add one, write a file like `grids.rs` and name it here.

mod audit;
mod core;
mod formats;
mod forms;
mod grids;
mod puzzles;
mod python;
mod rating;
mod release;
mod score;
mod sizes;
pub mod solvers;

use anyhow::Result;

use crate::harness::Bench;

pub struct Group {
    pub name: &'static str,
    pub about: &'static str,
    pub run: fn(&mut Bench) -> Result<()>,
}

#[rustfmt::skip]
pub const ALL: &[Group] = &[
    core::GROUP,
    grids::GROUP,
    puzzles::GROUP,
    sizes::GROUP,
    formats::GROUP,
    solvers::GROUP,
    solvers::LATENCY,
    forms::GROUP,
    audit::GROUP,
    score::GROUP,
    rating::GROUP,
    python::GROUP,
    release::GROUP,
];

pub fn listing() -> String {
    let lines = ALL
        .iter()
        .map(|group| format!("\n  {:<12}{}", group.name, group.about));
    format!("Groups:{}", lines.collect::<String>())
}

//! The techniques that follow chains. Some use the simpler `techniques` inside.

pub mod chain;
pub mod dynamic_chains;
pub mod multiple_chains;
pub mod nishio;
mod shortest;

use super::techniques::prelude;

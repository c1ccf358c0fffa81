//! A step as serde reads it, before it is checked.

use alloc::{string::String, vec::Vec};

use serde::{Deserialize, Deserializer, de::Error};

use super::scale::Rating;
use super::step::{Candidate, Chain, Step};
use super::technique::Technique;
use crate::Cell;

#[derive(Deserialize)]
#[serde(remote = "Step", rename = "Step", expecting = "a step")]
struct Unchecked {
    technique: Technique,
    rating: Rating,
    placement: Option<Candidate>,
    removals: Vec<Candidate>,
    cells: Vec<Cell>,
    reason: String,
    chains: Vec<Chain>,
}

impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let step = Unchecked::deserialize(deserializer)?;
        let (technique, rating) = (step.technique, step.rating);
        if step.placement.is_some() != step.removals.is_empty() {
            let fault = "a step either places a digit or removes candidates";
            Err(Error::custom(fault))
        } else if !technique.ratings().contains(&rating) {
            let fault = format_args!("no step of {technique} is rated {rating}");
            Err(Error::custom(fault))
        } else {
            Ok(step)
        }
    }
}

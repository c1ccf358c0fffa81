//! A step as serde writes it, which [`Step`] documents.

use alloc::vec::Vec;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::step::{Chain, Step};
use crate::{Cell, Digit};

#[derive(serde::Serialize)]
struct Link {
    cell: Cell,
    digit: Digit,
    holds: bool,
}

fn links(chain: &Chain) -> Vec<Link> {
    let links = chain.claims.iter().map(|claim| Link {
        cell: claim.candidate.cell,
        digit: claim.candidate.digit,
        holds: claim.holds,
    });
    links.collect()
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rating = self.rating.tenths().map(|tenths| f64::from(tenths) / 10.0);
        let mut step = serializer.serialize_struct("Step", 7)?;
        step.serialize_field("technique", &self.technique)?;
        step.serialize_field("rating", &rating)?;
        step.serialize_field("placement", &self.placement)?;
        step.serialize_field("removals", &self.removals)?;
        step.serialize_field("cells", &self.cells)?;
        step.serialize_field("reason", &self.reason)?;
        step.serialize_field("chains", &Vec::from_iter(self.chains.iter().map(links)))?;
        step.end()
    }
}

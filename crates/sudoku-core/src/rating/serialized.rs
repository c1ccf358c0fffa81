//! A step as serde writes it, which [`Step`] documents.

use alloc::vec::Vec;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::scale::Rating;
use super::step::{Chain, Step, Terms};

#[derive(serde::Serialize)]
struct Link<C, D> {
    cell: C,
    digit: D,
    holds: bool,
}

fn links<C: Copy, D: Copy>(chain: &Chain<C, D>) -> Vec<Link<C, D>> {
    let links = chain.claims.iter().map(|claim| Link {
        cell: claim.candidate.cell,
        digit: claim.candidate.digit,
        holds: claim.holds,
    });
    links.collect()
}

impl<B: Terms<Cell: Serialize, Digit: Serialize, Technique: Serialize>> Serialize for Step<B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tenths = self.rating.into().and_then(Rating::tenths);
        let rating = tenths.map(|tenths| f64::from(tenths) / 10.0);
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

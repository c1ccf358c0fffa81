//! One solver for all rules. It knows houses and filters, and no kind of mark.
//!
//! A [`Model`] as the marks build it makes just the deductions that the spec fixes, on which
//! `guesses`, depths and grids are defined. [`Model::sharpened`] adds whatever makes searches faster.

mod by_part;
mod derive;
mod filter;
mod model;
#[cfg(test)]
pub(super) mod plain;
mod reference;
mod search;
mod settle;
mod sum;

pub(crate) use by_part::Deductions;
pub(super) use filter::sets_of;
pub(super) use model::Builder;
pub(crate) use model::Model;
pub(super) use search::Search;
pub(super) use settle::Position;

//! One solver for all rules. It knows houses and filters, and no kind of mark.
//!
//! A [`Model`] as the marks build it makes just the deductions that the spec fixes, on which
//! `guesses`, depths and grids are defined. [`Model::sharpened`] adds whatever makes searches faster.

mod by_part;
mod derive;
mod filter;
mod model;
mod position;
mod reference;
mod search;
mod settle;
mod sum;

pub(crate) use by_part::Deductions;
pub(crate) use filter::sets_of;
pub(crate) use model::Builder;
pub(crate) use model::Model;
pub(crate) use position::Position;
pub(crate) use search::Search;

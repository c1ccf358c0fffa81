//! Tells the solver what marks demand.

use alloc::vec::Vec;

use super::demands::Part;
use super::geometry::Setting;
use super::mark::{Demand, Mark};
use super::marked::{Marked, parts_of};
use super::solver::{Builder, Deductions, Model};
use crate::Size;

impl Model {
    pub(crate) fn new(size: Size, marked: &Marked) -> Self {
        Self::of(Setting::new(size, &marked.0), &marked.0)
    }

    pub(crate) fn of(setting: Setting, marks: &[Mark]) -> Self {
        let parts = Vec::from_iter(parts_of(marks, setting.size));
        apart(setting, parts.iter().map(|part| &**part))
            .told(|builder| parts.iter().for_each(|part| tie(part, builder)))
    }
}

impl Deductions {
    pub(crate) fn new(size: Size, marked: &Marked, parts: &[Part]) -> Self {
        let all = Vec::from_iter(parts_of(&marked.0, size));
        let model = apart(
            Setting::new(size, &marked.0),
            all.iter().map(|part| &**part),
        );
        Self::told(model, parts.len(), |part, builder| {
            tie(&parts[part].mark, builder)
        })
    }
}

/// The setting has the regions already.
fn apart<'a>(setting: Setting, parts: impl Iterator<Item = &'a Mark>) -> Model {
    let groups = parts.filter(|part| part.kind.has_no_repeats && !part.is_region());
    Model::apart(setting, groups.map(|part| &part.cells[..]))
}

fn tie(part: &Mark, builder: &mut Builder) {
    match part.kind.demand {
        Demand::Nothing => {}
        Demand::Steps(passes) => builder.steps(&part.cells, part.kind.key, passes, part.number()),
        Demand::Other { tie, .. } => tie(part, builder),
    }
}

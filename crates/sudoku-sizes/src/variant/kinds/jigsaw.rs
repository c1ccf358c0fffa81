//! Regions of any shape, in place of the boxes.

use alloc::vec;

use super::{Makes, Rule};
use crate::variant::mark::{Form, Kind};
use crate::variant::shape::Shape;

pub(super) static REGION: Kind = Kind {
    key: "region",
    form: Form::Region,
    words: "Jigsaw: there are no boxes. Instead, each outlined region holds each digit once.",
    draw: |region, _| {
        let cells = region.cells.to_vec();
        vec![Shape::Region { cells }]
    },
    has_no_repeats: true,
    ..Kind::PLAIN
};

pub(super) static RULE: Rule = Rule {
    name: "jigsaw",
    kinds: &[&REGION],
    makes: Makes::Regions,
};
